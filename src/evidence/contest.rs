//! Ruling rules out, with a guarantee.
//!
//! The *accuser* is a mixture, with weights fixed in advance, of every model that we have. A rule
//! is out when the accuser makes the recording 1/alpha times likelier than the rule's *defence*
//! does. If the defence is at least the true likelihood, Markov's inequality says that this happens
//! to the true rule at most alpha of the time. So a model may always be left out of the accuser,
//! and anything may be added to a defence; the other way round is never safe.

use rayon::prelude::*;

use super::bits::{NEVER, largest, log2_sum};
use super::field::{Case, Contender};
use super::filter::{Cost, Pace, Pass, Reading};
use super::misreading::{self, Tried};
use super::rivals::context_likelihood;
use super::tape::{Position, fresh_count};
use crate::error::Result;
use crate::progress::Progress;

/// The accuser's weights, which add up to 1. The first three are shared evenly among the rules.
const AS_WRITTEN: f64 = 0.55;
const WITH_MISTAKES: f64 = 0.2;
const TILTED: f64 = 0.15;
const CONTEXTS: f64 = 0.05;
const MISREAD: f64 = 0.05;

/// A pass is hopeless when it is this many bits further behind than would rule it out.
const HOPELESS: f64 = 64.0;
/// The bits a piece that a player's choices with hold may move a recording away from a rule.
pub(super) const HOLD_ALLOWANCE: f64 = 0.05;

/// What is known for and against one rule. Likelihoods are base-2 logarithms.
pub(super) struct Standing {
    pub(super) written: Pass,
    /// With mistakes. It is run only for a rule that does not stand as written.
    pub(super) lenient: Option<Pass>,
    /// With rarer mistakes than usual.
    refitted: f64,
    /// Under the real generators of the games that use the rule.
    pub(super) real: f64,
    pub(super) is_timed: bool,
    allowance: f64,
}

impl Standing {
    fn passes(&self) -> impl Iterator<Item = &Pass> {
        std::iter::once(&self.written).chain(&self.lenient)
    }

    /// The best that the rule itself does, which is what rules are ranked by.
    pub(super) fn likelihood(&self) -> f64 {
        largest(self.passes().map(|pass| pass.likeliest).chain([self.refitted, self.real]))
    }

    /// The best that copies of the rule do by learning.
    pub(super) fn tilted(&self) -> f64 {
        largest(self.passes().map(tilted))
    }

    /// The defence, but for the slack that timed games get.
    pub(super) fn strict_defence(&self) -> f64 {
        let doubted = self.passes().map(|pass| pass.likeliest + pass.doubt);
        largest(doubted.chain([self.likelihood()])) + self.allowance
    }

    pub(super) fn defence(&self) -> f64 {
        self.strict_defence().max(if self.is_timed { self.tilted() } else { NEVER })
    }

    pub(super) fn defence_as_written(&self) -> f64 {
        let slack = if self.is_timed { tilted(&self.written) } else { NEVER };
        largest([self.written.likeliest + self.written.doubt + self.allowance, self.real, slack])
    }
}

fn tilted(pass: &Pass) -> f64 {
    pass.tilts.as_ref().map_or(NEVER, |tilts| tilts.likelihood())
}

pub(super) struct Contest {
    /// In the order of the field.
    pub(super) standings: Vec<Standing>,
    pub(super) misreadings: Vec<Tried>,
    pub(super) contexts: f64,
    has_hold: bool,
}

impl Contest {
    pub(super) fn run(field: &mut [Contender], case: &Case, progress: &Progress) -> Result<Self> {
        progress.begin(2 * field.len() as u64);
        let mut pace = Pace::with_margin(case.threshold + HOPELESS);
        let has_hold = case.recording.has_hold();
        let choices = if has_hold { fresh_count(&case.tape.seen) as f64 } else { 0.0 };
        let standing = |(written, contender): (Pass, &Contender)| Standing {
            written,
            lenient: None,
            refitted: NEVER,
            real: NEVER,
            is_timed: contender.is_timed(),
            allowance: HOLD_ALLOWANCE * choices,
        };
        let passes = as_written(field, case, &mut pace, progress)?;
        let standings = passes.into_iter().zip(&*field).map(standing).collect();
        let contexts = context_likelihood(&case.tape);
        let mut contest = Self { standings, misreadings: Vec::new(), contexts, has_hold };
        contest.allow_mistakes(field, case, &mut pace, progress)?;
        contest.misreadings = misreading::try_all(field, &contest.standings, case, &pace)?;
        contest.allow_mistakes(field, case, &mut pace, progress)?;
        contest.allow_rarer_mistakes(field, case, &pace)?;
        Ok(contest)
    }

    /// The recording's likelihood under the mixture of all models.
    pub(super) fn accuser(&self) -> f64 {
        let each = |weight: f64| (weight / self.standings.len() as f64).log2();
        // Copies that learn would learn which pieces the player likes to hold.
        let each_tilt = if self.has_hold { NEVER } else { each(TILTED / 2.0) };
        let rules = self.standings.iter().flat_map(|standing| {
            let passes = standing.passes().zip([AS_WRITTEN, WITH_MISTAKES]);
            passes
                .flat_map(|(pass, weight)| [pass.average + each(weight), tilted(pass) + each_tilt])
        });
        let misread = self.misreadings.iter().map(|tried| tried.average + each(MISREAD / 2.0));
        log2_sum(rules.chain(misread).chain([self.contexts + CONTEXTS.log2()]))
    }

    /// The places of the rules that stand only by the slack for timed games.
    pub(super) fn bent(&self, case: &Case) -> Vec<usize> {
        let needed = self.accuser() - case.threshold;
        let is_bent = |&index: &usize| {
            let standing = &self.standings[index];
            standing.strict_defence() <= needed && standing.defence() > needed
        };
        (0..self.standings.len()).filter(is_bent).collect()
    }

    /// The place in the field of the rule that fits best.
    pub(super) fn leader(&self) -> usize {
        let likelihood = |&index: &usize| self.standings[index].likelihood();
        let places = 0..self.standings.len();
        places.max_by(|a, b| likelihood(a).total_cmp(&likelihood(b))).unwrap_or(0)
    }

    /// Gives a pass with mistakes to each rule that is out without them. Each such pass strengthens
    /// the accuser, and so may put another rule out.
    fn allow_mistakes(
        &mut self,
        field: &mut [Contender],
        case: &Case,
        pace: &mut Pace,
        progress: &Progress,
    ) -> Result<()> {
        let reading = Reading::with_mistakes(case.notation(), case.mistake_rate());
        let mut is_settled = case.recording.is_exact();
        while !std::mem::replace(&mut is_settled, true) {
            let needed = self.accuser() - case.threshold;
            for dearest in Cost::ALL {
                let run = |(contender, standing): (&mut Contender, &mut Standing)| {
                    let is_out = standing.lenient.is_none() && standing.strict_defence() <= needed;
                    if !is_out || contender.is_foreign_to(case.tape.set) {
                        return Ok(false);
                    }
                    let tape = case.tape_for(contender);
                    let filter = contender.filter(case.recording.is_from_start())?;
                    if !filter.has_chain() || filter.cost() > dearest {
                        return Ok(false);
                    }
                    standing.lenient = Some(filter.pass(&tape, reading, pace)?);
                    progress.advance(1).map(|()| true)
                };
                let ran = field.par_iter_mut().zip(&mut self.standings).map(run);
                is_settled &= !ran.collect::<Result<Vec<_>>>()?.contains(&true);
                let passes = self.standings.iter_mut().filter_map(|s| s.lenient.as_mut());
                passes.for_each(|pass| pace.keep_up_with(pass));
            }
        }
        Ok(())
    }

    /// A long recording with hardly a mistake must not count against a rule for having too few.
    fn allow_rarer_mistakes(
        &mut self,
        field: &mut [Contender],
        case: &Case,
        pace: &Pace,
    ) -> Result<()> {
        let needed = self.accuser() - case.threshold;
        // What the chance of mistakes costs at the pieces that have none.
        let cost = |rate: f64| 3.0 * rate * case.tape.seen.len() as f64 / std::f64::consts::LN_2;
        for (contender, standing) in field.iter_mut().zip(&mut self.standings) {
            let Some(lenient) = &standing.lenient else { continue };
            let (mut rate, mut best) = (case.mistake_rate(), lenient.likeliest);
            while standing.defence() <= needed && best + cost(rate) > needed && cost(rate) > 1.0 {
                rate /= 4.0;
                let (tape, reading) =
                    (case.tape_for(contender), Reading::with_mistakes(case.notation(), rate));
                let filter = contender.filter(case.recording.is_from_start())?;
                let refitted = filter.pass(&tape, reading, pace)?.likeliest;
                if refitted <= best {
                    break;
                }
                (best, standing.refitted) = (refitted, refitted);
            }
        }
        Ok(())
    }
}

/// Every rule's pass without mistakes. The cheap ones go first, to show the costly ones a pace.
fn as_written(
    field: &mut [Contender],
    case: &Case,
    pace: &mut Pace,
    progress: &Progress,
) -> Result<Vec<Pass>> {
    let mut passes: Vec<Option<Pass>> = field.iter().map(|_| None).collect();
    for dearest in Cost::ALL {
        let run = |(contender, pass): (&mut Contender, &mut Option<Pass>)| {
            if pass.is_some() {
                return Ok(());
            }
            if contender.is_foreign_to(case.tape.set) {
                *pass = Some(Pass::new(true).ended_at(Position::of_indexes(0, 0)));
                return progress.advance(1);
            }
            let tape = case.tape_for(contender);
            let filter = contender.filter(case.recording.is_from_start())?;
            if filter.cost() > dearest {
                return Ok(());
            }
            *pass = Some(filter.pass(&tape, Reading::as_written(case.notation()), pace)?);
            progress.advance(1)
        };
        field.par_iter_mut().zip(&mut passes).try_for_each(run)?;
        passes.iter_mut().flatten().for_each(|pass| pace.keep_up_with(pass));
    }
    Ok(passes.into_iter().flatten().collect())
}
