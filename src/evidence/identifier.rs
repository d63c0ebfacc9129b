//! Naming the rule behind a recording.

use std::fmt;

use super::candidates::candidates;
use super::contest::Contest;
use super::field::{Case, Contender, field};
use super::filter::Notation;
use super::identification::{Identification, Verdict};
use super::misreading::Misreading;
use super::observed::Observed;
use super::outlook::Rates;
use super::replay::{Replay, replays};
use super::tape::Tape;
use super::verdict::{Decision, decide};
use super::{generator, seeds};
use crate::error::Result;
use crate::progress::Progress;
use crate::randomizer::Randomizer;
use crate::recording::Recording;
use crate::text::printable;

/// No rule deals a longer lap than this for certain.
const LONGEST_OWN_LAP: usize = crate::piece::MAX_PIECES;

/// Tells which rules could have dealt a recording, and never guesses.
///
/// It keeps the rules' chains, so asking one `Identifier` again is much quicker than making another.
///
/// ```
/// use nextpiece::{Identifier, Recording, Status, Verdict};
///
/// let found = Identifier::new().identify(&Recording::parse("TZITIIZJZ")?)?;
/// assert_eq!(found.verdict, Verdict::Undecided);
/// assert_eq!(found.candidate("bag7").unwrap().status, Status::Impossible);
/// # Ok::<(), nextpiece::Error>(())
/// ```
pub struct Identifier {
    among: Vec<Randomizer>,
    also: Vec<Randomizer>,
    alpha: f64,
    tries_seeds: bool,
    progress: Progress,
    /// Empty until the first question.
    field: Vec<Contender>,
    rates: Rates,
}

impl Default for Identifier {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Identifier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Identifier");
        fields.field("among", &self.among).field("also", &self.also).field("alpha", &self.alpha);
        fields.finish_non_exhaustive()
    }
}

impl Identifier {
    /// The alpha unless another is set.
    pub const DEFAULT_ALPHA: f64 = 0.001;

    /// An identifier in which the whole catalog competes.
    pub fn new() -> Self {
        Self {
            among: Vec::new(),
            also: Vec::new(),
            alpha: Self::DEFAULT_ALPHA,
            tries_seeds: true,
            progress: Progress::new(),
            field: Vec::new(),
            rates: Rates::default(),
        }
    }

    /// Lets these compete instead of the catalog. An empty list means the catalog.
    #[must_use]
    pub fn among(self, rules: impl IntoIterator<Item = Randomizer>) -> Self {
        let among = rules.into_iter().collect();
        Self { among, field: Vec::new(), rates: Rates::default(), ..self }
    }

    /// Lets these compete as well.
    #[must_use]
    pub fn also(self, rules: impl IntoIterator<Item = Randomizer>) -> Self {
        let also = self.also.into_iter().chain(rules).collect();
        Self { also, field: Vec::new(), rates: Rates::default(), ..self }
    }

    /// Sets how often the true rule may be ruled out: above 0 and up to 0.5.
    #[must_use]
    pub fn alpha(self, alpha: f64) -> Self {
        Self { alpha, ..self }
    }

    /// Says whether to look for seeds, which is most of the work for a short recording. Without
    /// them, `seeds` is empty and a seed cannot speak for its rule.
    #[must_use]
    pub fn seeds(self, tries_seeds: bool) -> Self {
        Self { tries_seeds, ..self }
    }

    /// Lets another thread watch or cancel the work.
    #[must_use]
    pub fn progress(self, progress: &Progress) -> Self {
        Self { progress: progress.clone(), ..self }
    }

    /// Weighs the recording. It says itself whether it is from the start, with hold, or exact.
    pub fn identify(&mut self, recording: &Recording) -> Result<Identification> {
        super::check_alpha(self.alpha)?;
        if self.field.is_empty() {
            self.field = field(&self.among, &self.also)?;
        }
        let case = Case::new(recording, self.replays_beyond_the_rules(recording)?, self.alpha);
        let mut contest = Contest::run(&mut self.field, &case, &self.progress)?;
        self.check_slack(&mut contest, &case)?;
        let field = &mut self.field[..];
        generator::defend(field, &mut contest, &case)?;
        let seeds = if self.tries_seeds {
            seeds::defend(field, &mut contest, &case, &self.progress)?
        } else {
            Vec::new()
        };
        let decision = decide(field, &contest, &case)?;
        let more_pieces = match decision.verdict {
            Verdict::Undecided => {
                self.rates.more_pieces(field, &contest, &decision.survivors, &case)?
            }
            _ => None,
        };
        let candidates = candidates(field, &contest, &decision.survivors, &case)?;
        let mut survivors = decision.survivors.iter().map(|&index| field[index].id().to_owned());
        Ok(Identification {
            pieces: recording.piece_count(),
            games: recording.games().len(),
            observed: Observed::new(recording),
            verdict: decision.verdict,
            best: survivors.next(),
            also: survivors.collect(),
            more_pieces,
            candidates,
            seeds,
            misreading: decision
                .misreading
                .map(|best| Misreading::new(best, field, &contest, &case)),
            alpha: self.alpha,
            notes: notes(field, &decision),
            replays: case.replays,
        })
    }

    /// The slack that timed games get lets them pass for most rules that do not compete. So among
    /// chosen rules, a game keeps it only if it would stand against the whole catalog too.
    fn check_slack(&self, contest: &mut Contest, case: &Case) -> Result<()> {
        let bent = if self.among.is_empty() { Vec::new() } else { contest.bent(case) };
        if bent.is_empty() {
            return Ok(());
        }
        let mut whole = field(&[], &self.among)?;
        let trial = Contest::run(&mut whole, case, &self.progress)?;
        let needed = trial.accuser() - case.threshold;
        for index in bent {
            let standing = &mut contest.standings[index];
            standing.is_timed = standing.defence() > needed;
        }
        Ok(())
    }

    /// The replays, less the short laps that a competing rule deals by design: those are evidence.
    fn replays_beyond_the_rules(&mut self, recording: &Recording) -> Result<Vec<Replay>> {
        let mut found = replays(recording);
        let is_short_lap = |replay: &Replay| replay.lap().is_some_and(|lap| lap <= LONGEST_OWN_LAP);
        let Some(replay) = found.iter().find(|replay| is_short_lap(replay)) else {
            return Ok(found);
        };
        let (set, lap) = (recording.piece_set(), replay.at.piece - replay.of.piece);
        let pieces = &recording.games()[replay.of.game - 1].pieces()[replay.of.piece - 1..][..lap];
        let laps = |count| Tape::of_game(set, pieces.iter().copied().cycle().take(count * lap));
        for contender in self.field.iter_mut().filter(|c| c.randomizer.pieces() == set) {
            let filter = contender.filter(recording.is_from_start())?;
            if filter.is_exact() {
                let mut after = |count| filter.as_written(&laps(count), Notation::Dealt);
                if after(20)?.likeliest - after(2)?.likeliest > -1.0 {
                    found.retain(|replay| replay.lap() != Some(lap));
                    break;
                }
            }
        }
        Ok(found)
    }
}

impl Recording {
    /// Which rules of the catalog could have dealt it. [`Identifier`] has the options.
    pub fn identify(&self) -> Result<Identification> {
        Identifier::new().identify(self)
    }
}

fn notes(field: &[Contender], decision: &Decision) -> Vec<String> {
    let id = |index: usize| printable(field[index].id());
    let misread = decision.misreading.map(|tried| match tried.notation {
        Notation::Hold => "if the pieces were noted as placed, with hold, add --hold".to_owned(),
        _ => "noting only the changes of the next box loses every repeat; note each piece as it \
              appears"
            .to_owned(),
    });
    let wrapped = decision.fails_at_line_breaks.map(|index| {
        format!(
            "{} fails only at line breaks; if each line is a game, add --lines games",
            id(index)
        )
    });
    let bent = decision.is_bent.then(|| {
        let best = id(decision.survivors[0]);
        format!("{best} fits only if the timing was very regular, as when a script plays")
    });
    [misread, wrapped, bent].into_iter().flatten().collect()
}
