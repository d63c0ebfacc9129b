//! Limits against brute force, which lists every state of a small rule and uses no shortcut.

use std::collections::BTreeMap;

use indexmap::IndexSet;

use crate::dice::{Dice, FairDice};
use crate::erased::{AnyRule, Classes, Space, StateId};
use crate::piece::Piece;
use crate::rule::limits::LimitKind;
use crate::spec::{Spec, parse};

/// A limit as the pieces that lengthen its stretch, and the longest that may be.
type Stretch = (Vec<bool>, usize);
type Moves = Vec<(Piece, usize, f64)>;
type Belief = BTreeMap<usize, f64>;

fn joined(rule: &str, keys: &str) -> String {
    format!("{rule}{}{keys}", if rule.contains(':') { ',' } else { ':' })
}

fn moves(space: &mut dyn Space, rule: &dyn AnyRule, state: Option<usize>) -> Moves {
    let all = Classes::distinct(rule.pieces());
    let row = match state {
        Some(state) => space.moves(state as StateId, &all).unwrap(),
        None => space.starts(&all).unwrap(),
    };
    assert!(row.is_complete());
    row.moves.iter().map(|step| (step.piece, step.to as usize, row.chance(step))).collect()
}

/// The starts and each state's moves by the definition: moves to a dead end are left out until
/// there is none. `None` if the rule has too many states for this.
fn brute_force(rule: &dyn AnyRule, limits: &[Stretch]) -> Option<(Moves, Vec<Moves>)> {
    let (mut space, mut states) = (rule.space(), IndexSet::new());
    let mut starts = moves(&mut *space, rule, None);
    for start in &mut starts {
        start.1 = states.insert_full((start.1, vec![0; limits.len()])).0;
    }
    let mut rows: Vec<Moves> = Vec::new();
    while let Some((state, lengths)) = states.get_index(rows.len()).cloned() {
        let mut row = Vec::new();
        for (piece, to, chance) in moves(&mut *space, rule, Some(state)) {
            let grow = |((inside, most), length): (&Stretch, &usize)| {
                Some(if inside[piece.index()] { length + 1 } else { 0 }).filter(|new| new <= most)
            };
            if let Some(lengths) = limits.iter().zip(&lengths).map(grow).collect::<Option<Vec<_>>>()
            {
                row.push((piece, states.insert_full((to, lengths)).0, chance));
            }
        }
        rows.push(row);
        (states.len() < 6_000).then_some(())?;
    }
    let count = |rows: &[Moves]| rows.iter().map(Vec::len).sum::<usize>();
    loop {
        let (before, is_dead): (_, Vec<bool>) =
            (count(&rows), rows.iter().map(Vec::is_empty).collect());
        rows.iter_mut().chain([&mut starts]).for_each(|row| row.retain(|step| !is_dead[step.1]));
        if count(&rows) == before {
            break;
        }
    }
    for row in rows.iter_mut().chain([&mut starts]) {
        let total: f64 = row.iter().map(|step| step.2).sum();
        row.iter_mut().for_each(|step| step.2 /= total);
    }
    Some((starts, rows))
}

fn after(belief: &Belief, piece: Piece, mut moves: impl FnMut(usize) -> Moves) -> (Belief, f64) {
    let mut next = Belief::new();
    for (&state, weight) in belief {
        for (_, to, chance) in moves(state).into_iter().filter(|step| step.0 == piece) {
            *next.entry(to).or_default() += weight * chance;
        }
    }
    let total: f64 = next.values().sum();
    next.values_mut().for_each(|weight| *weight /= total);
    (next, total)
}

fn random_limits(names: &[&str], dice: &mut FairDice) -> (String, Vec<Stretch>) {
    let (count, mut keys, mut limits) = (names.len(), Vec::new(), Vec::new());
    let kinds = 1 + dice.roll(3);
    for (key, is_run) in [("max-drought", false), ("max-run", true)] {
        if kinds >> usize::from(is_run) & 1 == 0 {
            continue;
        }
        let mut number = || if is_run { 1 + dice.roll(3) } else { count - 2 + dice.roll(5) };
        let (own, group, others) = (number(), number(), number());
        let (one, parts) = (dice.roll(count), 1 + dice.roll(if count > 4 { 3 } else { 7 }));
        let (pair, mut value) = ([0, count - 1], Vec::new());
        let mut limit = |named: &[usize], most| {
            limits.push(((0..count).map(|piece| named.contains(&piece) == is_run).collect(), most));
        };
        if parts & 1 != 0 {
            value.push(format!("{}:{own}", names[one]));
            limit(&[one], own);
        }
        if parts & 2 != 0 {
            value.push(format!("[{}{}]:{group}", names[pair[0]], names[pair[1]]));
            limit(&pair, group);
        }
        if parts & 4 != 0 {
            value.push(others.to_string());
            (0..count)
                .filter(|&piece| parts & 1 == 0 || piece != one)
                .for_each(|piece| limit(&[piece], others));
        }
        keys.push(format!("{key}={}", value.join("/")));
    }
    (keys.join(","), limits)
}

const SMALL_RULES: &[&str] = &[
    "uniform:pieces=ABCD",
    "uniform:first=A,pieces=ABC",
    "bag:pieces=ABCD",
    "bag:copies=3,pieces=ABC",
    "bag:copies=A:4/C:0/1,pieces=ABCD",
    "bag:copies=A:2/1,extra=1,pieces=ABC",
    "bag:copies=2,deal=4,first=A,pieces=ABC",
    "bag:extra=2/0,from=bag,first=AB,opening=rotate,pieces=ABC",
    "pairs:copies=2,pieces=ABC",
    "runs:longest=3,pieces=ABC",
    "cycle:length=3,pieces=ABCD",
    "history:size=2,tries=3,skip=2,pieces=ABC",
    "history:size=2,tries=unlimited,start=AB,first=AC,pieces=ABCD",
    "history:size=3,tries=unlimited,skip=1,pieces=ABC",
    "pool:copies=1,size=1,tries=2,pieces=ABC",
    "pool:copies=1,size=2,tries=3,refill=tgm3,first=AB,pieces=ABCD",
    "pool:copies=1,size=3,tries=2,refill=cambridge,first=A,pieces=ABC",
    "pool:copies=1,size=1,tries=2,refill=techmino,pieces=ABC",
    "drought:weights=0/0/1,pieces=ABCD",
    "drought:power=2,cap=3,start=A:0/1,pieces=ABC",
    "balance:weights=1/1/0,pieces=ABC",
    "balance:base=2,cap=2,pieces=ABC",
    "table:after-A=B,after-BC=A:1/C:2,pieces=ABC",
    "list:order=AABCBC,pieces=ABC",
    "c2sim:pieces=ABC",
    "nes:",
    "nes:stride=1,counter=0",
    "nes-table",
    "game-boy-independent",
];

#[test]
fn odds_and_refusals_are_those_of_brute_force() {
    let (mut dice, mut kept, mut refused) = (FairDice::new(14), 0, 0);
    for text in SMALL_RULES {
        let rule = parse(text).unwrap().rule;
        let pieces = rule.pieces();
        let names: Vec<&str> = pieces.iter().map(|piece| pieces.name(piece)).collect();
        for _ in 0..if pieces.count() > 4 { 2 } else { 12 } {
            let (keys, limits) = random_limits(&names, &mut dice);
            let text = joined(text.trim_end_matches(':'), &keys);
            let Some((starts, rows)) = brute_force(&*rule, &limits) else { continue };
            let limited = match parse(&text) {
                Ok(spec) => spec.rule,
                Err(error) => {
                    let is_impossible = error.to_string().contains("a limit breaks")
                        || error.to_string().contains("too few turns");
                    assert!(starts.is_empty() && is_impossible, "{error}");
                    refused += 1;
                    continue;
                }
            };
            let mut space = limited.space();
            let belief =
                |starts: &Moves| starts.iter().map(|step| (step.1, step.2)).collect::<Belief>();
            let (mut theirs, mut ours) =
                (belief(&starts), belief(&moves(&mut *space, &*limited, None)));
            for dealt in limited.stream(kept).take_pieces(60) {
                let mut next = None;
                for piece in pieces.iter() {
                    let expected = after(&theirs, piece, |state| rows[state].clone());
                    let found =
                        after(&ours, piece, |state| moves(&mut *space, &*limited, Some(state)));
                    assert!((expected.1 - found.1).abs() < 1e-9, "{text}");
                    if piece == dealt && expected.1 > 0.0 {
                        next = Some((expected.0, found.0));
                    }
                }
                (theirs, ours) = next.expect(&text);
            }
            kept += 1;
        }
    }
    assert!(kept > 150 && refused > 30, "{kept} and {refused}");
}

/// Checks 3,000 pieces, and tells whether some limit was reached.
fn keeps_its_limits(spec: &Spec) -> bool {
    let pieces = spec.rule.stream(5).take_pieces(3_000);
    spec.limits.list().iter().fold(false, |is_reached, limit| {
        let ends =
            |piece: &Piece| (limit.named & piece.bit() != 0) == (limit.kind == LimitKind::Drought);
        let longest = pieces.split(ends).map(<[Piece]>::len).max().unwrap();
        assert!(longest <= limit.most.into(), "{:?}", spec.text());
        is_reached || longest == usize::from(limit.most)
    })
}

#[test]
fn rules_too_large_to_list_keep_their_limits() {
    for text in [
        "uniform:max-drought=40,max-run=2,pieces=012345ABCDEFGHIJKLMNOPQRSTUVWXYZ",
        "bag:copies=4,max-drought=14,max-run=1",
        "bag:extra=1,from=self,max-drought=10,max-run=1",
        "history:size=30,tries=1000,max-drought=I:4",
        "pool:refill=tgm3,first=IJLT,max-drought=10",
        "drought:power=2,max-drought=9",
        "balance:base=2,max-run=[SZ]:2",
        "nes:max-drought=12,max-run=[SZ]:2",
        "game-boy:max-drought=9",
        "dr-mario:max-drought=RR:12,max-run=[YYBB]:1",
    ] {
        assert!(keeps_its_limits(&parse(text).unwrap()), "{text}");
    }
}

#[test]
fn rules_that_are_taken_to_allow_every_piece_do() {
    for text in ["game-boy", "game-boy-independent", "dr-mario", "c2sim"] {
        let rule = parse(text).unwrap().rule;
        let mut space = rule.space();
        let (mut state, mut last) = (0, moves(&mut *space, &*rule, None).len() - 1);
        while state <= last {
            let row = moves(&mut *space, &*rule, Some(state));
            assert!(
                rule.pieces().iter().all(|piece| row.iter().any(|step| step.0 == piece)),
                "{text}"
            );
            (state, last) = (state + 1, row.iter().map(|step| step.1).fold(last, usize::max));
        }
    }
}

#[test]
fn a_seed_deals_as_without_limits_until_a_move_is_left_out() {
    for rule in
        ["bag", "bag:first=IJLT", "bag:copies=2", "uniform", "history:skip=3", "pool", "nes"]
    {
        let [free, limited] =
            [rule, &joined(rule, "max-run=1")].map(|text| parse(text).unwrap().rule);
        let mut longest = 0;
        for seed in 0..20 {
            let [free, limited] = [&free, &limited].map(|rule| rule.stream(seed).take_pieces(200));
            let same =
                free.iter().zip(&limited).take_while(|(free, limited)| free == limited).count();
            // With two copies, a move is also left out if it leaves two alike to end the bag.
            let breaks_at = |place: usize| place >= 200 || free[place] == free[place - 1];
            let looks_ahead = rule == "bag:copies=2" && same % 14 == 11 && breaks_at(same + 2);
            assert!(breaks_at(same) || looks_ahead, "{rule} {seed}");
            longest = longest.max(same);
        }
        assert!(longest > 14, "{rule}");
    }
}

#[test]
fn moves_too_rare_to_roll_for_keep_their_relative_odds() {
    let spec = parse("shares:weights=A:1000000000000/B:1/C:3,max-run=A:1,pieces=ABC").unwrap();
    let pieces = spec.rule.stream(1).take_pieces(4_000);
    let count = |index| pieces.iter().filter(|piece| piece.index() == index).count();
    assert_eq!(count(0), 2_000);
    assert!((430..570).contains(&count(1)), "{}", count(1));
}
