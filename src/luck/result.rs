//! What `luck` answers.

use std::sync::Arc;

use serde::Serialize;

use super::distribution::Distribution;
use super::measure::LuckMeasure;
use crate::figure::{Figure, Method};

/// The answer of [`Recording::luck`](crate::Recording::luck).
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Luck {
    /// The randomizer whose games the recorded ones are compared with.
    pub rule: String,
    /// The piece that is waited for.
    pub piece: String,
    /// In the recording's order.
    pub games: Vec<GameLuck>,
    /// With several different games, the worst by each measure.
    pub worst: Vec<WorstLuck>,
    /// With two games or players, how far apart they are by each count.
    pub gaps: Vec<LuckGap>,
    /// What a reader should know besides.
    pub notes: Vec<String>,
}

/// One game among all games of its length. Each chance includes the games that tie with it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GameLuck {
    /// Such as `Game 3` or `Player 1`.
    pub name: String,
    /// Its length, unseen pieces included.
    pub pieces: usize,
    /// The pieces that were not seen. They count as nothing and end a drought, both in this game and
    /// in those that it is compared with.
    pub unseen: usize,
    /// How often the piece came.
    pub count: usize,
    /// How often it comes on average.
    pub average_count: Figure,
    /// The chance of that count or less.
    pub as_few: Figure,
    /// The chance of that count or more.
    pub as_many: Figure,
    /// The longest stretch without the piece, the game's opening and end included.
    pub longest_drought: usize,
    /// The first piece of that stretch, counting from 1. `None` if there is no drought.
    pub longest_drought_at: Option<usize>,
    /// What it would be if no unseen piece was the piece.
    pub longest_possible_drought: usize,
    /// The chance of a drought that long or longer.
    pub as_long: Figure,
    /// The chance of no longer drought.
    pub as_short: Figure,
    /// The droughts of 13 or more.
    pub long_droughts: usize,
    /// The chance of that many or fewer.
    pub as_few_droughts: Figure,
    /// The chance of that many or more.
    pub as_many_droughts: Figure,
    /// How often S or Z came. `None`, as are its chances, if the set lacks one of them.
    pub snakes: Option<usize>,
    /// The chance of that many or fewer.
    pub as_few_snakes: Option<Figure>,
    /// The chance of that many or more.
    pub as_many_snakes: Option<Figure>,
    #[serde(skip)]
    pub(crate) count_distribution: Arc<Distribution>,
}

/// The game that stands worst by one measure, each game being judged for its own length.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct WorstLuck {
    /// What it is worst by.
    pub measure: LuckMeasure,
    /// Its number, counting from 1.
    pub game: usize,
    /// The chance that one game of its length is as bad.
    pub alone: Figure,
    /// The games that it is the worst of. Those that share their pieces count once.
    pub among: usize,
    /// The chance that at least one of so many games, of their lengths, stands as badly.
    pub as_bad: Figure,
}

/// Two games or players compared by one count, over the places that were seen in both.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LuckGap {
    /// What is counted.
    pub measure: LuckMeasure,
    /// Their numbers, counting from 1.
    pub games: [usize; 2],
    /// The places that are compared.
    pub pieces: usize,
    /// Whether both have the same piece at each of them.
    pub same_pieces: bool,
    /// Each one's count there.
    pub counts: [usize; 2],
    /// The number of the game with more of the piece, or with fewer droughts or snakes. `None` for a tie.
    pub better: Option<usize>,
    /// The chance that two games differ by that much or more, either way.
    pub as_wide: Figure,
}

/// A game's value by one measure, and the chances on either side.
#[derive(Clone, Copy)]
pub(crate) struct Standing<'a> {
    pub(crate) value: usize,
    pub(crate) at_most: &'a Figure,
    pub(crate) at_least: &'a Figure,
}

impl GameLuck {
    pub(crate) fn standing(&self, measure: LuckMeasure) -> Option<Standing<'_>> {
        let (value, at_most, at_least) = match measure {
            LuckMeasure::Count => (self.count, &self.as_few, &self.as_many),
            LuckMeasure::LongestDrought => (self.longest_drought, &self.as_short, &self.as_long),
            LuckMeasure::LongDroughts => {
                (self.long_droughts, &self.as_few_droughts, &self.as_many_droughts)
            }
            LuckMeasure::Snakes => {
                (self.snakes?, self.as_few_snakes.as_ref()?, self.as_many_snakes.as_ref()?)
            }
        };
        Some(Standing { value, at_most, at_least })
    }

    pub(crate) fn standings(&self) -> impl Iterator<Item = (LuckMeasure, Standing<'_>)> {
        LuckMeasure::ALL.iter().filter_map(|&measure| Some((measure, self.standing(measure)?)))
    }

    pub(super) fn chances(&self) -> impl Iterator<Item = &Figure> {
        self.standings().flat_map(|(_, standing)| [standing.at_most, standing.at_least])
    }
}

impl Luck {
    /// The least sure way in which any game's chance was found.
    pub(crate) fn method(&self) -> Method {
        let chances = self.games.iter().flat_map(GameLuck::chances);
        chances.map(Figure::method).max().unwrap_or(Method::Exact)
    }
}
