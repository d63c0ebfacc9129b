//! A rule of one's own gets dealing, exact odds and identification from one function.

use nextpiece::{
    Dealer, Dice, Error, Identifier, OddsOptions, Piece, PieceSet, Randomizer, Recording, Rule,
};

/// Pieces are random, but after nine without an I comes an I.
#[derive(Clone)]
struct Mercy;

impl Rule for Mercy {
    /// The pieces since the last I.
    type State = u8;

    fn pieces(&self) -> PieceSet {
        PieceSet::TETROMINOES
    }

    fn start(&self, _: &mut impl Dice) -> u8 {
        0
    }

    fn deal(&self, drought: &mut u8, dice: &mut impl Dice) -> Piece {
        let piece = if *drought == 9 { Piece::I } else { Piece::new(dice.roll(7)) };
        *drought = if piece == Piece::I { 0 } else { *drought + 1 };
        piece
    }
}

fn main() -> Result<(), Error> {
    let pieces: Vec<Piece> = Dealer::new(Mercy, 1).take(600).collect();
    println!("{}", Mercy.pieces().write(&pieces[..60]));

    let mercy = Randomizer::from_rule("mercy", Mercy);
    println!("{}", mercy.odds("I", &OddsOptions::new())?);

    // It competes with the whole catalog.
    let recording = Recording::from_games(Mercy.pieces(), [pieces])?;
    let found = Identifier::new().also([mercy]).identify(&recording)?;
    println!("{found}");
    assert_eq!(found.best.as_deref(), Some("mercy"));
    Ok(())
}
