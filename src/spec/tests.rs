use std::collections::BTreeMap;

use super::*;
use crate::dice::{Dice, FairDice};
use crate::erased::{Classes, Move, Space, StateId};
use crate::piece::Piece;
use crate::rule::Relabelling;

/// Canonical specs that between them use every key.
const SPECS: &[&str] = &[
    "uniform",
    "uniform:first=IT,pieces=ABIT,loop=9",
    "bag",
    "bag:copies=1000000",
    "bag:copies=2,extra=1,deal=6,first=IJLT",
    "bag:extra=3/2/1/1/0,from=bag",
    "bag:extra=9,from=bag,deal=3,first=IJLT,opening=rotate",
    "bag:extra=1,from=self",
    "bag:pieces=pills",
    "bag:extra=1,pieces=012345ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "pairs",
    "pairs:kinds=7,copies=255",
    "runs:longest=1",
    "cycle:length=7",
    "history:size=30,tries=4",
    "history:size=7,tries=unlimited,start=OOZS,skip=3,first=IJLOSTZ",
    "history:size=1,tries=2,blanks=1",
    "pool:refill=tgm3,start=ZSSZ,first=IJLT,line=IZSJLOT",
    "pool:copies=1,size=2,tries=5,refill=techmino,skip=4",
    "drought:power=2.5",
    "drought:power=1,start=O:2/SZ:0/3,first=IJLT",
    "drought:base=2,cap=26,start=O:2/SZ:0/3,first=IJLT",
    "drought:weights=0/0/1/3,pieces=AB",
    "balance:base=2.718282,cap=9,first=I",
    "balance:weights=1/0",
    "shares:weights=I:12/SZ:8/9,first=IS,loop=1000",
    "table:after-I=L:9/5,after-SZ=IO:1/0,else=T:2/1,first=T",
    "list:order=IJLOT",
    "c2sim",
    "nes",
    "nes:stride=1,opening=2,counter=0",
    "nes:opening=3",
    "nes-table",
    "game-boy",
    "game-boy-independent",
    "dr-mario:loop=128",
    "bag:copies=I:2/1",
    "bag:copies=I:3/SZ:0/2,extra=1,deal=9,first=IS",
    "bag:max-run=1",
    "bag:copies=2,first=IJLT,max-drought=15,max-run=2",
    "history:size=2,tries=3,max-drought=9,max-run=1,pieces=ABCDE",
    "nes:max-drought=I:20,max-run=[SZ]:3",
    "uniform:max-drought=I:20/[SZ]:9/30",
    "freest",
    "freest:max-drought=9,max-run=2",
    "freest:max-drought=A:4/6,shares=even,pieces=ABCD",
];

fn deal(spec: &Spec, count: usize) -> Vec<Piece> {
    spec.rule.stream(7).take_pieces(count)
}

#[test]
fn a_canonical_spec_is_its_own_text_and_deals_its_own_pieces() {
    for &text in SPECS {
        let spec = parse(text).unwrap();
        assert_eq!(spec.text().as_deref(), Some(text));
        assert!(deal(&spec, 3000).iter().all(|piece| piece.index() < spec.rule.pieces().count()));
        assert!(spec.describe().ends_with('.'), "{text}");
    }
}

#[test]
fn equal_specs_have_one_text_and_deal_the_same() {
    for (canonical, other) in [
        ("bag", " BAG : Copies = 1, extra=0/0 ,deal=7,first=zstolji,pieces=TJZOSLI"),
        ("bag", "bag:"),
        ("bag:first=IJLT", "bag:opening=reject,first=TLJI"),
        ("bag:pieces=FILNPTUVWXYZ", "bag:pieces=pentominoes"),
        ("uniform", "history:tries=1"),
        ("uniform", "history:size=0"),
        ("uniform:first=I", "shares:weights=4,first=I"),
        ("shares:weights=I:10/9", "table:else=JLOSTZ:18/I:20"),
        ("shares:weights=SZ:1/0", "shares:weights=ZS"),
        ("history:size=1,tries=2,blanks=1", "nes-textbook"),
        ("drought:power=2.5", "drought:power=2.500,cap=255,start=1"),
        ("drought:weights=1/2", "drought:weights=3/6/6"),
        ("list:order=SZ", "list:order=SZSZSZ"),
        ("bag:copies=I:2/1", "bag:copies=i:2"),
        ("bag:copies=2", "bag:copies=I:2/2"),
        (
            "uniform:max-drought=I:9,max-run=[SZ]:2",
            "history:max-run=[^ijlot]:2,tries=1,max-drought=[I]:9",
        ),
        ("freest:max-run=2,pieces=AB", "freest:pieces=BA,shares=any,max-run=B:2/A:2"),
        ("nes:opening=3", "nes:opening=19,stride=4"),
    ] {
        let (canonical, other) = (parse(canonical).unwrap(), parse(other).unwrap());
        assert_eq!(canonical.text(), other.text());
        assert_eq!(deal(&canonical, 100), deal(&other, 100));
    }
}

#[test]
fn the_rule_text_leaves_the_loop_out() {
    let spec = parse("bag:loop=14,copies=2").unwrap();
    assert_eq!((spec.rule_text(), spec.lap), (Some("bag:copies=2"), Some(14)));
    assert_eq!(
        spec.describe(),
        "A bag holds 2 of each of the 7 pieces. It is dealt in random order, and then filled \
         again. A list of 14 pieces is dealt in advance, and then looped."
    );
}

#[test]
fn errors_give_the_place_and_the_remedy() {
    assert_eq!(
        parse("bag:extra=1,copys=2").err().unwrap().to_string(),
        "spec 'bag:extra=1,copys=2', character 13: bag has no key 'copys'; did you mean 'copies'?"
    );
    for (text, part) in [
        ("histroy:size=2", "did you mean 'history'?"),
        ("zebra:", "use one of uniform, bag,"),
        ("bag:copies", "character 5: expected key=value"),
        ("bag:extra=3,2,1", "a list with slashes"),
        ("bag:size=3", "its keys are copies, extra,"),
        ("bag:copies=1,COPIES=2", "given twice"),
        ("bag:copies=0", "from 1 to 100,000,000, not '0'"),
        ("bag:copies=99999999999999999999999", "from 1 to 100,000,000"),
        ("bag:deal=8", "from 1 to 7"),
        ("bag:first=IX", "piece 2 is 'X'"),
        ("bag:first=", "may open with"),
        ("bag:from=bag", "add extra=1"),
        ("bag:extra=2,from=self", "extra=1 alone"),
        ("bag:opening=rotate", "add first="),
        ("bag:pieces=AAB", "each piece once"),
        ("bag:loop=0", "from 1 to 10,000,000"),
        ("history:tries=0", "or unlimited"),
        ("history:size=2,start=ZZZ", "set size=3"),
        ("history:tries=1,blanks=1", "at least 2"),
        ("pool:line=IJL", "each of I J L O S T Z once"),
        ("pool:refill=tgm", "plain, tgm3, cambridge or techmino"),
        ("drought", "exactly one of"),
        ("drought:power=2,base=2", "exactly one of"),
        ("drought:power=0", "above 0"),
        ("drought:power=1.234", "at most 2 decimals"),
        ("drought:base=2,cap=60", "from 1 to 59"),
        ("shares", "weights is missing"),
        ("shares:weights=I:0", "above 0"),
        ("shares:weights=1/2/3", "as in I:3/SZ:1/2"),
        ("shares:weights=I:1/IJ:2", "two numbers"),
        ("shares:weights=I,first=J", "no first piece"),
        ("table:after-=I", "name 1 to 8 pieces"),
        ("cycle:length=8", "from 1 to 7"),
        ("nes:pieces=ABC", "works only on"),
        ("bag:copies=I:0/0", "the bag is empty"),
        ("bag:copies=I:0,first=I", "no first piece has a copy"),
        ("bag:copies=I:2,extra=1,from=self", "extra=1 alone"),
        ("bag:max-run=SZ:3", "write S:3/Z:3 for each, or [SZ]:3"),
        ("bag:max-run=0", "from 1 to 10,000"),
        ("bag:max-run=I", "as in 12, I:20/30 or [SZ]:3"),
        ("bag:max-run=1/2", "as in 12"),
        ("bag:max-run=[]:2", "a piece before a colon"),
        ("bag:max-run=[SZ]:2/[ZS]:3", "two limits"),
        ("bag:max-run=1,loop=70", "character 15: the seam of a loop"),
        ("freest:loop=9,max-drought=12", "the seam of a loop"),
        ("bag:max-drought=5,max-run=3", "no sequence can keep max-drought=5: there are too few"),
        ("bag:max-drought=5,max-run=3", "max-drought=6,max-run=3 can be kept"),
        ("bag:max-drought=I:5/20", "this rule cannot keep max-drought=I:5:"),
        (
            "uniform:max-drought=I:1/J:2/L:9",
            "no sequence can keep max-drought=I:1/J:2/L:9: whatever",
        ),
        ("uniform:max-run=[AB]:3,pieces=AB", "drop a limit"),
        ("list:order=SSSZ,max-run=1", "max-run=3 can be kept"),
        ("bag:copies=100000000,max-run=3", "takes too long"),
        ("freest:max-drought=5", "max-drought=6 can be kept"),
        ("freest:max-drought=60", "use uniform:max-drought=60"),
        ("freest:max-drought=I:5,max-run=3,shares=even", ": max-drought=I:5 makes some piece"),
        ("freest:shares=fair", "any or even"),
        ("bag:\u{1b}[2J=1", r"'\u{1b}[2j'"),
    ] {
        let message = parse(text).err().expect(text).to_string();
        assert!(message.contains(part), "{text}: {message}");
    }
}

/// The chance of each piece and next state, with both renamed.
fn renamed_moves(
    space: &mut dyn Space,
    state: StateId,
    renaming: &Relabelling,
    all: &Classes,
) -> BTreeMap<(Piece, StateId), f64> {
    let row = space.moves(state, all).unwrap();
    let rename = |step: &Move| {
        (
            (renaming.apply(step.piece), space.reduced(step.to, Some(renaming), all)),
            row.chance(step),
        )
    };
    row.moves.iter().map(rename).collect()
}

#[test]
fn a_rule_that_claims_symmetry_has_it() {
    let (mut dice, unchanged) = (FairDice::new(1), Relabelling(std::array::from_fn(Piece::new)));
    let small_pools = [
        "pool:tries=2,size=2,first=I",
        "pool:tries=3,copies=1,refill=tgm3",
        "pool:tries=2,refill=techmino",
    ];
    let mut checked = 0;
    for text in SPECS.iter().filter(|text| !text.starts_with("pool")).chain(&small_pools) {
        let rule = parse(text).unwrap().rule;
        let (mut space, all, count) =
            (rule.space(), Classes::distinct(rule.pieces()), rule.pieces().count());
        let mut row = space.starts(&all).unwrap();
        for _ in 0..30 {
            let state = row.moves[dice.roll(row.moves.len())].to;
            row = space.moves(state, &all).unwrap();
            let Some(mut roles) = space.roles(state) else { continue };
            let (one, other, mut swap) = (dice.roll(count), dice.roll(count), unchanged.clone());
            swap.0.swap(one, other);
            let swapped = space.reduced(state, Some(&swap), &all);
            assert_eq!(swapped == state, roles[one] == roles[other], "{text}");
            roles.swap(one, other);
            assert_eq!(space.roles(swapped), Some(roles), "{text}");
            let before = renamed_moves(&mut *space, state, &swap, &all);
            let after = renamed_moves(&mut *space, swapped, &unchanged, &all);
            assert!(before.keys().eq(after.keys()), "{text}");
            assert!(before.values().zip(after.values()).all(|(a, b)| (a / b - 1.0).abs() < 1e-12));
            checked += 1;
        }
    }
    assert!(checked > 600, "{checked}");
}
