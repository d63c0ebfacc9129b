//! The forward algorithm: a recording's likelihood, summed over the states that it keeps alive.

use super::beam::{Beam, Reader, Slip, Weight, width_at};
use super::notation::{Notation, NotedChain};
use super::pass::{Pace, Pass, Reading};
use crate::chain::{Entries, LiveChain};
use crate::error::Result;
use crate::evidence::bits::{NEVER, Product, largest, log2_mean};
use crate::evidence::rivals::Tilts;
use crate::evidence::tape::{Position, Tape};
use crate::piece::{MAX_PIECES, Piece};

/// The most states that are followed exactly, beyond those that a game is entered at.
const EXACT_WIDTH: usize = 2_000;
/// With mistakes every state stays alive, so only the likeliest are followed.
const LENIENT_WIDTH: usize = 64;
/// For a rule that is entered at sampled states, and so is estimated anyway.
const SAMPLED_WIDTH: usize = 192;
/// Enough to finish the estimate for a rule that has already lost.
const HOPELESS_WIDTH: usize = 2;
/// A rule that has lost is followed to the end only within this much work, about 0.3 s. A live
/// state costs 1 a piece.
const WORK_ON_A_LOSER: usize = 6_000_000;
/// Past that work, a rule has lost this many bits sooner.
const IMPATIENCE: f64 = 32.0;
const WORK_OF_A_PIECE: usize = 20;
const WORK_OF_UNFOLDING: usize = 40;

/// A state's chance if the game was entered at its start, early on, or in the long run.
#[derive(Clone, Copy)]
struct Lanes([f64; 3]);

impl Weight for Lanes {
    #[inline]
    fn times(self, chance: f64) -> Self {
        Self(self.0.map(|lane| lane * chance))
    }

    #[inline]
    fn merge(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(lane, more)| *lane += more);
    }

    #[inline]
    fn rank(&self) -> f64 {
        self.0.iter().sum()
    }
}

struct Summing {
    /// Each kind of mistake's chance, relative to that of no mistake.
    odds: f64,
    kinds: f64,
    /// How many pieces the noted one may be.
    noted: f64,
    /// States lighter than this are mistakes already, and seldom the scene of a second.
    lightest_to_slip: f64,
    expected: [Lanes; MAX_PIECES],
}

impl Reader<Lanes> for Summing {
    #[inline]
    fn may_slip(&self, weight: &Lanes) -> bool {
        self.odds > 0.0 && weight.rank() >= self.lightest_to_slip
    }

    #[inline]
    fn slip(&mut self, weight: Lanes, slip: Slip) -> Lanes {
        weight.times(match slip {
            Slip::Wrong(_) => self.odds * self.noted / (self.kinds - 1.0).max(1.0),
            Slip::Missing(_) => self.odds,
            Slip::Extra => self.odds * self.noted / self.kinds,
        })
    }

    #[inline]
    fn expect(&mut self, piece: Piece, weight: Lanes) {
        self.expected[piece.index()].merge(weight);
    }
}

/// The likelihood so far under each way of entering the games.
struct Scores {
    /// Of the games that are over: all entered in one lane, or, last, each in its own.
    past: [f64; 4],
    game: [Product; 3],
    /// How far each lane is believed.
    trust: [f64; 3],
    from_start: bool,
}

impl Scores {
    fn now(&self) -> [f64; 4] {
        let [start, early, late] = self.game.map(Product::log2);
        let any = if self.from_start { NEVER } else { log2_mean(&[start, early, late]) };
        [start + self.past[0], early + self.past[1], late + self.past[2], any + self.past[3]]
    }

    fn begin_game(&mut self) {
        self.past = self.now();
        self.game = [Product::ONE; 3];
        self.trust = self.trust.map(|trust| trust.max(0.01));
    }

    /// Takes in a piece's chance in each lane. Only chances below `counted_below` are evidence.
    fn take(&mut self, chances: [f64; 3], counted_below: f64) {
        let believed: f64 = self.trust.iter().zip(chances).map(|(t, chance)| t * chance).sum();
        for (lane, chance) in chances.into_iter().enumerate() {
            self.game[lane].times(if chance <= counted_below { chance } else { 1.0 });
            self.trust[lane] = (self.trust[lane] * chance / believed).max(1e-30);
        }
    }
}

/// Scales each lane to a total of 1, and gives the totals that they had.
fn normalise(beam: &mut Beam<Lanes>) -> [f64; 3] {
    let mut totals = Lanes([0.0; 3]);
    beam.live.iter().for_each(|&(_, weight)| totals.merge(weight));
    let scales = totals.0.map(|total| if total > 0.0 { total.recip() } else { 0.0 });
    for (_, Lanes(lanes)) in &mut beam.live {
        for (lane, scale) in lanes.iter_mut().zip(scales) {
            // A state that is possible must never round to one that is not.
            *lane = if *lane > 0.0 { (*lane * scale).max(1e-150) } else { 0.0 };
        }
    }
    totals.0
}

pub(super) fn run(
    chain: &mut LiveChain,
    entries: &Entries,
    from_start: bool,
    tape: &Tape,
    reading: Reading,
    pace: &Pace,
) -> Result<Pass> {
    let kinds = tape.set.count();
    let mut chain = NotedChain::new(chain, reading.notation, kinds);
    let odds = reading.mistake_rate / (1.0 - reading.mistake_rate);
    // A piece may be missing, and then the next is right, wrong or extra.
    let no_mistake = 1.0 / ((1.0 + odds) * (1.0 + 2.0 * odds));
    // Allowing for mistakes costs this many bits at each piece that has none, which is no sign of
    // a wrong rule.
    let toll = -no_mistake.log2();
    let expected = [Lanes([0.0; 3]); MAX_PIECES];
    let mut reader =
        Summing { odds, kinds: kinds as f64, noted: 1.0, lightest_to_slip: 0.0, expected };
    let mut scores =
        Scores { past: [0.0; 4], game: [Product::ONE; 3], trust: [0.0; 3], from_start };
    let (mut beam, mut tilts) = (Beam::new(), Tilts::new(tape.set));
    let mut pass = Pass::new(entries.is_complete && odds == 0.0);
    let (mut is_hopeless, mut work, unfolded_before) = (false, 0, chain.unfoldings());
    for (game, range) in tape.games.iter().enumerate().filter(|(_, range)| !range.is_empty()) {
        // The last entries of a sample are its long-run ones.
        let skipped = if is_hopeless { entries.states.len().saturating_sub(8) } else { 0 };
        let states = entries.states[skipped..].iter().map(|&(state, lanes)| (state, Lanes(lanes)));
        beam.enter(&chain, states, from_start);
        normalise(&mut beam);
        scores.begin_game();
        tilts.begin_game();
        for (place, &seen) in tape.game(game).iter().enumerate() {
            if odds > 0.0 {
                let heaviest = largest(beam.live.iter().map(|(_, weight)| weight.rank()));
                reader.lightest_to_slip = heaviest * 1e-3;
                beam.allow_missing(&mut chain, &mut reader)?;
            }
            reader.noted = f64::from(seen.mask.count_ones().max(1));
            reader.expected[..kinds].fill(Lanes([0.0; 3]));
            work += WORK_OF_A_PIECE + beam.live.len();
            beam.follow(&mut chain, seen.mask, &mut reader)?;
            if beam.live.is_empty() {
                return Ok(pass.ended_at(Position::of_indexes(game, place)));
            }
            let foreseen = reader.expected[..kinds].iter().map(|Lanes(lanes)| {
                lanes.iter().zip(scores.trust).map(|(lane, trust)| lane * trust).sum::<f64>()
            });
            tilts.take(foreseen, reading.mistake_rate, seen);
            let chances = normalise(&mut beam).map(|chance| chance * no_mistake);
            scores.take(chances, if seen.is_replayed { reading.mistake_rate } else { f64::MAX });
            let width = match is_hopeless {
                true => HOPELESS_WIDTH,
                false if odds > 0.0 => width_at(place, LENIENT_WIDTH, entries),
                false if !entries.is_complete || reading.notation == Notation::LostRepeats => {
                    width_at(place, SAMPLED_WIDTH, entries)
                }
                false if reading.notation == Notation::Hold => {
                    width_at(place, EXACT_WIDTH, entries)
                }
                false => EXACT_WIDTH + 8 * entries.states.len(),
            };
            pass.is_exact &= !beam.narrow(width);
            let unfolded = chain.unfoldings() - unfolded_before;
            let is_costly = work + WORK_OF_UNFOLDING * unfolded > WORK_ON_A_LOSER;
            let index = range.start + place;
            let grace = toll * index as f64 - if is_costly { IMPATIENCE } else { 0.0 };
            if pass.falls_behind(index, || largest(scores.now()), grace, pace) {
                if reading.may_give_up {
                    return Ok(pass.given_up());
                } else if is_costly {
                    return Ok(pass.extrapolated(largest(scores.now()), tape, index));
                }
                is_hopeless |= !entries.is_complete;
            }
        }
    }
    let scores = scores.now();
    Ok(pass.finished(if from_start { &scores[..1] } else { &scores }, Some(tilts)))
}
