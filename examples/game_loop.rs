//! A game's loop with a preview, a save in mid-bag, and a second game.

use nextpiece::Bag7;
use rand::Rng;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
struct Game {
    pieces: Bag7,
    score: u32,
}

impl Game {
    fn turn(&mut self) {
        let falling = self.pieces.deal();
        let queue: String = self.pieces.preview().take(5).map(|piece| piece.letter()).collect();
        let left: String = self.pieces.left_in_bag().map(|piece| piece.letter()).collect();
        println!("{falling} falls; next {queue}; left in the bag: {left}");
        self.score += 10;
    }
}

fn main() -> Result<(), serde_json::Error> {
    let mut rng = rand::rng();
    let mut game = Game { pieces: Bag7::from_generator(|| rng.next_u64()), score: 0 };
    println!("seed for the replay: {}", game.pieces.seed());
    (0..4).for_each(|_| game.turn());

    let file = serde_json::to_string(&game)?;
    println!("saved: {file}");
    let mut loaded: Game = serde_json::from_str(&file)?;
    assert_eq!(loaded.pieces, game.pieces);
    (0..4).for_each(|_| loaded.turn());

    loaded.pieces.restart();
    println!("new game, with a fresh bag and the seed {}", loaded.pieces.seed());
    loaded.turn();
    Ok(())
}
