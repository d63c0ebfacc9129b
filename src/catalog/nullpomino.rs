//! NullpoMino's randomizer classes.

use super::entry::{Entry, row};
use super::sources::NULLPOMINO;
use crate::game::nullpomino::Class;
use crate::piece::order;

const CRASHES: &str = "In the game this class crashes at the eighth piece. These are the pieces \
                       of its other constructor, which does what was meant.";

pub(super) const ROWS: &[Entry] = &[
    row("nullpomino-memoryless", "uniform", "NullpoMino, Memoryless")
        .group("uniform")
        .game(&Class::Memoryless, &NULLPOMINO),
    row("nullpomino-bag", "bag", "NullpoMino, Bag")
        .group("bag7")
        .game(&Class::Bag { size: 7, dealt: 7 }, &NULLPOMINO),
    row("nullpomino-bag-noszo", "bag:first=IJLT", "NullpoMino, BagNoSZO")
        .group("bag7")
        .game(&Class::BagNoSzo, &NULLPOMINO),
    row("nullpomino-double-bag", "bag:copies=2", "NullpoMino, DoubleBag")
        .group("bag14")
        .game(&Class::Bag { size: 14, dealt: 14 }, &NULLPOMINO),
    row("nullpomino-nine-bag", "bag:copies=9", "NullpoMino, NineBag")
        .group("bag63")
        .game(&Class::Bag { size: 63, dealt: 63 }, &NULLPOMINO),
    row("nullpomino-bag-bonus", "bag:extra=1", "NullpoMino, BagBonus")
        .group("bag8")
        .game(&Class::BagBonus, &NULLPOMINO),
    row("nullpomino-bag-bonus-bag", "bag:extra=1,from=bag", "NullpoMino, BagBonusBag")
        .game(&Class::BagBonusBag, &NULLPOMINO),
    row("nullpomino-bag-minus", "bag:deal=6", "NullpoMino, BagMinus")
        .game(&Class::Bag { size: 7, dealt: 6 }, &NULLPOMINO)
        .details(CRASHES),
    row("nullpomino-bag-minus-two", "bag:deal=5", "NullpoMino, BagMinusTwo")
        .game(&Class::Bag { size: 7, dealt: 5 }, &NULLPOMINO)
        .details(CRASHES),
    row(
        "nullpomino-history4",
        "history:size=4,tries=4,start=ZZZZ,first=IJLT",
        "NullpoMino, History4Rolls",
    )
    .group("tgm1")
    .game(&Class::History { tries: 4, start: order(b"ZZZZ") }, &NULLPOMINO),
    row(
        "nullpomino-history6",
        "history:size=4,tries=6,start=ZSZS,first=IJLT",
        "NullpoMino, History6Rolls",
    )
    .group("tgm2")
    .game(&Class::History { tries: 6, start: order(b"SZSZ") }, &NULLPOMINO),
    row(
        "nullpomino-strict-history",
        "history:size=4,tries=unlimited,start=OOZS",
        "NullpoMino, StrictHistory",
    )
    .game(&Class::StrictHistory, &NULLPOMINO),
    row("nullpomino-nintendo", "history:size=1,tries=2,blanks=1", "NullpoMino, Nintendo")
        .group("nes-textbook")
        .game(&Class::Nintendo, &NULLPOMINO),
    row(
        "nullpomino-gameboy",
        "table:after-I=L:9/5,after-J=S:9/5,after-L=O:9/5,after-O=Z:9/5,after-S=I:9/5,\
         after-T=J:9/5,after-Z=T:9/5",
        "NullpoMino, GameBoy",
    )
    .game(&Class::GameBoy, &NULLPOMINO)
    .details("Despite its name, this is not the rule of the Game Boy."),
    row(
        "nullpomino-linear",
        "drought:power=1,start=O:2/SZ:0/3,first=IJLT",
        "NullpoMino, LinearDistWeight",
    )
    .game(&Class::Linear, &NULLPOMINO),
    row(
        "nullpomino-quadratic",
        "drought:power=2,start=O:2/SZ:0/3,first=IJLT",
        "NullpoMino, QuadraticDistWeight",
    )
    .game(&Class::Quadratic, &NULLPOMINO),
    row(
        "nullpomino-exp",
        "drought:base=2,cap=26,start=O:2/SZ:0/3,first=IJLT",
        "NullpoMino, ExpDistWeight",
    )
    .game(&Class::Exponential, &NULLPOMINO),
];
