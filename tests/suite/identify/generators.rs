//! Unlisted rules, players and typists, written from the manual with `rand`. They share no code with
//! the crate, so that a mistake in one of its rules cannot hide here.

use nextpiece::{Piece, PieceSet, Recording};
use rand::prelude::*;

#[derive(Clone, Copy, Debug)]
pub enum Unlisted {
    /// The size, and the tries unless they are unlimited.
    History(usize, Option<usize>),
    /// The copies and the extras.
    Bag(usize, usize),
    /// The pieces dealt of each 7-bag.
    PartOfBag(usize),
    /// The base that is raised to a piece's wait.
    Drought(f64),
    /// The base that divides a piece's chance whenever it comes.
    Balance(f64),
}

pub const UNLISTED: [Unlisted; 22] = {
    use Unlisted::{Bag, Balance, Drought, History, PartOfBag};
    [
        History(1, Some(3)),
        History(1, None),
        History(2, Some(2)),
        History(2, Some(4)),
        History(2, None),
        History(3, Some(2)),
        History(3, Some(5)),
        History(3, None),
        History(4, Some(2)),
        History(4, Some(5)),
        History(5, Some(3)),
        History(5, Some(7)),
        History(6, Some(5)),
        Bag(3, 0),
        Bag(4, 0),
        Bag(5, 0),
        Bag(1, 3),
        Bag(2, 1),
        Bag(3, 2),
        PartOfBag(4),
        Drought(1.5),
        Balance(2.0),
    ]
};

impl Unlisted {
    pub fn spec(self) -> String {
        match self {
            Self::History(size, Some(tries)) => format!("history:size={size},tries={tries}"),
            Self::History(size, None) => format!("history:size={size},tries=unlimited"),
            Self::Bag(copies, extra) => format!("bag:copies={copies},extra={extra}"),
            Self::PartOfBag(deal) => format!("bag:deal={deal}"),
            Self::Drought(base) => format!("drought:base={base}"),
            Self::Balance(base) => format!("balance:base={base}"),
        }
    }

    /// A game from its first piece.
    pub fn game(self, length: usize, rng: &mut StdRng) -> Vec<usize> {
        let (mut game, mut counts) = (Vec::new(), [0; 7]);
        while game.len() < length {
            match self {
                Self::History(size, tries) => {
                    let recent = &game[game.len().saturating_sub(size)..];
                    let mut piece = rng.random_range(0..7);
                    for _ in 1..tries.unwrap_or(10_000) {
                        if !recent.contains(&piece) {
                            break;
                        }
                        piece = rng.random_range(0..7);
                    }
                    game.push(piece);
                }
                Self::Bag(copies, extras) => game.extend(bag(copies, extras, rng)),
                Self::PartOfBag(deal) => game.extend(&bag(1, 0, rng)[..deal]),
                Self::Drought(base) => {
                    game.push(weighted(|piece| base.powi(wait(&game, piece) as i32), rng));
                }
                Self::Balance(base) => {
                    let least = counts.into_iter().min().unwrap();
                    let piece = weighted(|piece| base.powi(least - counts[piece]), rng);
                    counts[piece] += 1;
                    game.push(piece);
                }
            }
        }
        game.truncate(length);
        game
    }
}

fn bag(copies: usize, extras: usize, rng: &mut StdRng) -> Vec<usize> {
    let mut bag: Vec<usize> = (0..7 * copies).map(|place| place % 7).collect();
    bag.extend((0..extras).map(|_| rng.random_range(0..7)));
    bag.shuffle(rng);
    bag
}

/// 1 for the piece just dealt, and for every piece before the first.
pub fn wait(game: &[usize], piece: usize) -> usize {
    1 + game.iter().rev().take_while(|&&other| other != piece).count()
}

pub fn weighted(weight: impl Fn(usize) -> f64, rng: &mut StdRng) -> usize {
    *[0, 1, 2, 3, 4, 5, 6].choose_weighted(rng, |&piece| weight(piece)).unwrap()
}

/// When a player presses hold.
#[derive(Clone, Copy, Debug)]
pub enum Player {
    AtRandom,
    /// Holds each I, and now and then takes it out.
    SavesTheI,
    AvoidsRepeats,
    SeeksRepeats,
    /// Places whichever of the two pieces comes first in the alphabet.
    HasFavourites,
    Always,
}

impl Player {
    pub const ALL: [Self; 6] = [
        Self::AtRandom,
        Self::SavesTheI,
        Self::AvoidsRepeats,
        Self::SeeksRepeats,
        Self::HasFavourites,
        Self::Always,
    ];

    /// The pieces in the order placed.
    pub fn places(self, dealt: &[usize], rng: &mut StdRng) -> Vec<usize> {
        let (mut placed, mut held) = (Vec::new(), None);
        for &current in dealt {
            let last = placed.last().copied();
            let holds = match self {
                Self::AtRandom => rng.random_bool(0.35),
                Self::SavesTheI => current == 0 || held == Some(0) && rng.random_bool(0.2),
                Self::AvoidsRepeats => Some(current) == last,
                Self::SeeksRepeats => held.is_none() || held == last,
                Self::HasFavourites => held.is_none_or(|held| held < current),
                Self::Always => true,
            };
            placed.extend(if holds { held.replace(current) } else { Some(current) });
        }
        placed
    }
}

/// Gets a share of the pieces wrong, leaves them out, adds one or doubles them, each as often.
pub fn with_typos(game: &[usize], share: f64, rng: &mut StdRng) -> Vec<usize> {
    let mut typed = Vec::new();
    for &piece in game {
        match rng.random_bool(share).then(|| rng.random_range(0..4)) {
            None => typed.push(piece),
            Some(0) => typed.push((piece + rng.random_range(1..7)) % 7),
            Some(1) => typed.extend([rng.random_range(0..7), piece]),
            Some(2) => typed.extend([piece, piece]),
            Some(_) => {}
        }
    }
    typed
}

pub fn recording(games: impl IntoIterator<Item = Vec<usize>>) -> Recording {
    let games = games.into_iter().map(|game| game.into_iter().map(Piece::new));
    Recording::from_games(PieceSet::TETROMINOES, games).unwrap()
}
