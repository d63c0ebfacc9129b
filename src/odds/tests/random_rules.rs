//! Small random rules and patterns.

use super::brute_force::SimplePattern;
use crate::dice::{Dice, FairDice};
use crate::piece::{Piece, PieceSet};
use crate::randomizer::Randomizer;
use crate::rule::{Relabelling, Rule};

/// A table with few moves a state, so that periods, openings and several closed classes are common.
#[derive(Clone)]
struct RandomTable(Vec<Vec<(u64, Piece, usize)>>);

impl Rule for RandomTable {
    type State = usize;

    fn pieces(&self) -> PieceSet {
        PieceSet::new("ABC").unwrap()
    }

    fn start(&self, dice: &mut impl Dice) -> usize {
        dice.weighted(&[2, 1])
    }

    fn deal(&self, state: &mut usize, dice: &mut impl Dice) -> Piece {
        let row = &self.0[*state];
        let (_, piece, next) =
            row[dice.weighted(&row.iter().map(|step| step.0).collect::<Vec<_>>())];
        *state = next;
        piece
    }
}

/// Treats all pieces alike, but never forgets an opening that does not.
#[derive(Clone)]
struct KeepsItsFavourite;

impl Rule for KeepsItsFavourite {
    type State = Piece;

    fn pieces(&self) -> PieceSet {
        PieceSet::new("ABCD").unwrap()
    }

    fn start(&self, dice: &mut impl Dice) -> Piece {
        Piece::new(dice.weighted(&[3, 1, 0, 2]))
    }

    fn deal(&self, favourite: &mut Piece, dice: &mut impl Dice) -> Piece {
        Piece::new(dice.roll_avoiding(4, !favourite.bit(), Some(2)))
    }

    fn relabel(&self, favourite: &Piece, relabelling: &Relabelling) -> Option<Piece> {
        Some(relabelling.apply(*favourite))
    }

    fn role(&self, favourite: &Piece, piece: Piece) -> u64 {
        (*favourite == piece).into()
    }
}

fn pick<'a>(dice: &mut FairDice, options: &[&'a str]) -> &'a str {
    options[dice.roll(options.len())]
}

pub(super) fn random_rule(dice: &mut FairDice) -> Randomizer {
    let spec = match dice.roll(10) {
        0..=2 => format!(
            "bag:copies={}{}{}",
            1 + dice.roll(2),
            pick(
                dice,
                &[
                    "",
                    ",extra=1",
                    ",extra=2",
                    ",extra=1,from=bag",
                    ",extra=2/1/0,from=bag",
                    ",deal=2"
                ]
            ),
            pick(dice, &["", "", ",first=AB", ",first=B,opening=rotate"]),
        ),
        3..=5 => format!(
            "history:size={},tries={}{}{}",
            2 + dice.roll(2),
            pick(dice, &["1", "2", "5", "unlimited"]),
            pick(dice, &["", ",start=AB", ",start=CC"]),
            pick(dice, &["", ",first=AC"]),
        ),
        6 => pick(
            dice,
            &[
                "cycle:length=1",
                "cycle:length=2",
                "runs:longest=2",
                "pairs:kinds=2,copies=2",
                "drought:power=2,cap=3",
            ],
        )
        .to_owned(),
        7 if dice.roll(3) == 0 => return Randomizer::from_rule("favourite", KeepsItsFavourite),
        _ => {
            let states = 2 + dice.roll(6);
            let step = |dice: &mut FairDice| {
                (1 + dice.roll(3) as u64, Piece::new(dice.roll(3)), dice.roll(states))
            };
            let table =
                (0..states).map(|_| (0..1 + dice.roll(2)).map(|_| step(dice)).collect()).collect();
            return Randomizer::from_rule(&format!("{table:?}"), RandomTable(table));
        }
    };
    // Not every mix of keys makes a rule.
    Randomizer::new(&format!("{spec},pieces={}", pick(dice, &["ABC", "ABCD"])))
        .unwrap_or_else(|_| random_rule(dice))
}

pub(super) fn random_pattern(dice: &mut FairDice, pieces: PieceSet) -> SimplePattern {
    let item = |dice: &mut FairDice| {
        let least = dice.roll(3).min(1);
        (1 + dice.roll(pieces.mask() as usize) as u32, least, (least + dice.roll(2)).max(1))
    };
    let items = |dice: &mut FairDice| (0..1 + dice.roll(2)).map(|_| item(dice)).collect();
    SimplePattern((0..1 + dice.roll(2)).map(|_| items(dice)).collect())
}
