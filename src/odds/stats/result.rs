//! What `stats` answers.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::chain::Number;
use crate::figure::{ByPiece, Figure, Limit, Method};

/// A drought's tail is listed until it falls below this.
pub(super) const TAIL_END: f64 = 1e-5;
/// The lengths of snake runs whose odds are given.
pub(super) const SNAKE_RUNS: std::ops::RangeInclusive<usize> = 2..=5;

/// The answer of [`Randomizer::stats`](crate::Randomizer::stats). Chances are those of a random place in a long game;
/// limits hold for a whole game, its opening included.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Stats {
    /// The randomizer that was asked.
    pub id: String,
    /// Whether these are the figures of the game's own generator.
    pub real: bool,
    /// How much of a game each piece makes up.
    pub shares: ByPiece<Figure>,
    /// The chance that a piece is the same as the one before.
    pub repeat: Figure,
    /// The waits between two of a piece. `None` for a piece that does not keep coming.
    pub drought: ByPiece<Option<Drought>>,
    /// The most of each piece in a row.
    pub longest_run: ByPiece<Limit>,
    /// The most pieces in a row that are S or Z. `None` if the pieces are not the tetrominoes.
    pub longest_snake_run: Option<Limit>,
    /// The chance that the next 2, 3, 4 or 5 pieces are all S or Z.
    pub snakes_in_a_row: BTreeMap<usize, Figure>,
    /// The bits of surprise in a piece, for someone who knows the rule and has seen the game so
    /// far. `None` in a simulation or a census, and where the rule hides more than can be followed.
    pub entropy: Option<Figure>,
    /// How often that person's best guess is right.
    pub guess: Option<Figure>,
    /// The odds of a game's first piece. `None` in a simulation.
    pub first_piece: Option<ByPiece<Figure>>,
    /// After each piece that keeps coming, the chance of each piece being next.
    pub next_piece: Option<ByPiece<Option<ByPiece<Figure>>>>,
    /// The figures measured on the pieces that were asked to be simulated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub simulated: Option<Box<Stats>>,
    /// What a reader should know besides.
    pub notes: Vec<String>,
}

/// The number of other pieces between two of one piece.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Drought {
    /// Its average.
    pub mean: Figure,
    /// Its variance.
    pub variance: Figure,
    /// The longest.
    pub max: Limit,
    /// Lengths that a given share of droughts do not pass.
    pub percentiles: Percentiles,
    /// Entry `n` is the chance of a drought of `n` or more. The list ends with the first below
    /// 1 in 100,000, or after about 500 entries.
    pub at_least: Vec<Figure>,
}

/// Percentiles of a drought. One that lies past the end of [`Drought::at_least`] is `None`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Percentiles {
    /// The median.
    pub p50: Option<Figure>,
    /// 9 in 10 are no longer.
    pub p90: Option<Figure>,
    /// 99 in 100 are no longer.
    pub p99: Option<Figure>,
    /// 999 in 1,000 are no longer.
    pub p999: Option<Figure>,
}

impl Drought {
    pub(super) fn new(mean: Figure, variance: Figure, max: Limit, at_least: Vec<Figure>) -> Self {
        let [p50, p90, p99, p999] = [2, 10, 100, 1000].map(|one_in| percentile(&at_least, one_in));
        Self { mean, variance, max, percentiles: Percentiles { p50, p90, p99, p999 }, at_least }
    }
}

/// The shortest length that at most 1 in `one_in` droughts pass.
fn percentile(at_least: &[Figure], one_in: u32) -> Option<Figure> {
    let (exact_share, share) = (Number::ratio(1u8, one_in), 1.0 / f64::from(one_in));
    let first = |end: fn((f64, f64, f64)) -> f64| {
        at_least.iter().skip(1).position(|longer| match (&longer.number, &exact_share) {
            (Number::Exact(longer), Number::Exact(share)) => longer <= share,
            (longer, _) => end(longer.bounds()) <= share,
        })
    };
    let (value, low, high) = (first(|all| all.0)?, first(|all| all.1)?, first(|all| all.2)?);
    let deciding = &at_least[value + 1];
    let bounded = Figure::quantity(Number::Bounded {
        value: value as f64,
        low: low as f64,
        high: high as f64,
    });
    Some(match (deciding.samples(), deciding.method()) {
        (Some(samples), _) => bounded.sampled(samples),
        (None, Method::Exact) => Figure::quantity(Number::ratio(value, 1u8)),
        (None, _) => bounded,
    })
}
