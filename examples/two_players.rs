//! Two players get the same pieces, each at their own pace, and one of them rolls back.

use nextpiece::rule::History;
use nextpiece::{Dealer, Tetromino};

fn play(dealer: &mut Dealer<History, Tetromino>, turns: usize) -> String {
    dealer.take(turns).map(Tetromino::letter).collect()
}

fn main() {
    // Over a network, the seed is all that has to be sent.
    let mut quick = Dealer::new(History::TGM2, 2026).tetrominoes();
    let mut slow = quick.clone();

    let (ahead, behind) = (play(&mut quick, 20), play(&mut slow, 8));
    println!("quick: {ahead}\nslow:  {behind}");
    assert!(ahead.starts_with(&behind));

    let confirmed = slow.clone();
    let predicted = play(&mut slow, 5);
    slow = confirmed;
    println!("predicted {predicted}, then rolled back to piece {}", slow.dealt());
    assert_eq!(play(&mut slow, 5), predicted);

    // The rematch is level too, though the first games differed in length.
    quick.restart();
    slow.restart();
    assert_eq!(play(&mut quick, 20), play(&mut slow, 20));
}
