//! A bot joins a game in progress, and works out where the bags end.

use nextpiece::rule::Bag;
use nextpiece::{Bag7, Error, Tetromino, Tracker};

fn main() -> Result<(), Error> {
    let game = Bag7::new(2026).skip(38);
    let mut tracker = Tracker::mid_game(Bag::SEVEN)?;

    println!("seen      I     J     L     O     S     T     Z");
    for piece in game.take(18) {
        tracker.see(piece)?;
        let odds = Tetromino::ALL.map(|next| format!("{:5.0}%", 100.0 * tracker.chance(next)));
        println!("{piece:>4} {}", odds.concat());
    }
    Ok(())
}
