use std::collections::BTreeMap;

use crate::dice::{Dice, FairDice};
use crate::rule::limits::{LimitKind, Limits};
use crate::spec::parse;
use crate::{Randomizer, Stats, StatsOptions};

fn bound(text: &str) -> f64 {
    parse(text).unwrap().bound.unwrap().0
}

fn stats(text: &str) -> Stats {
    Randomizer::new(text).unwrap().stats(&StatsOptions::new()).unwrap()
}

#[test]
fn bounds_are_those_worked_out_apart_from_this_code() {
    for (keys, bits) in [
        ("max-drought=12,max-run=2", 2.3893),
        ("max-drought=12", 2.3953),
        ("max-drought=10", 2.1150),
        ("max-drought=8", 1.5399),
        ("max-drought=I:20,max-run=[SZ]:3", 2.7916),
        ("max-drought=6", 0.0),
        ("max-run=1", 6f64.log2()),
        ("max-run=A:1,pieces=AB", ((1.0 + 5f64.sqrt()) / 2.0).log2()),
        ("pieces=pentominoes", 12f64.log2()),
        // With even shares, A has to come every other time, or every third.
        ("max-run=A:1,shares=even,pieces=AB", 0.0),
        ("max-drought=A:2,shares=even,pieces=ABC", 2.0 / 3.0),
    ] {
        let (found, margin) = parse(&format!("freest:{keys}")).unwrap().bound.unwrap();
        assert!((found - bits).abs() < 5e-5 + margin && margin < 2e-4, "{keys}: {found}");
    }
}

/// How fast the sequences that keep the limits multiply, in bits a piece, when each piece counts
/// for its weight. It follows every combination of lengths, in floats.
fn growth(limits: &Limits, weights: &[f64]) -> f64 {
    let mut ways = BTreeMap::from([(vec![0; limits.list().len()], 1.0)]);
    let mut total = 0.0;
    for _ in 0..300 {
        // Each sequence also stays as it is, which adds 1 to the growth and damps any period.
        let mut next = ways.clone();
        for (lengths, count) in &ways {
            for piece in limits.pieces.iter() {
                let grown = limits.list().iter().zip(lengths).map(|(limit, length)| {
                    let grows = (limit.named & piece.bit() != 0) == (limit.kind == LimitKind::Run);
                    Some(if grows { length + 1 } else { 0 }).filter(|&new| new <= limit.most)
                });
                if let Some(grown) = grown.collect() {
                    *next.entry(grown).or_default() += count * weights[piece.index()];
                }
            }
        }
        total = next.values().sum();
        ways = next.into_iter().map(|(lengths, count)| (lengths, count / total)).collect();
    }
    (total - 1.0).log2()
}

#[test]
fn the_rule_reaches_the_bound_that_counting_sequences_gives() {
    let (mut dice, mut checked) = (FairDice::new(2), 0);
    for _ in 0..25 {
        let [own, others, pair, run] =
            [(1, 5), (3, 4), (1, 3), (1, 3)].map(|(low, span)| low + dice.roll(span));
        let text =
            format!("freest:max-drought=A:{own}/{others},max-run=[BC]:{pair}/{run},pieces=ABCD");
        let Ok(spec) = parse(&text) else {
            assert!(parse(&text.replace("freest", "uniform")).is_err(), "{text}");
            continue;
        };
        let (counted, stats) = (growth(&spec.limits, &[1.0; 4]), stats(&text));
        assert!((bound(&text) - counted).abs() < 1e-4, "{text}");
        assert!((stats.entropy.unwrap().value() - counted).abs() < 1e-4, "{text}");
        assert!(stats.drought.get("A").unwrap().as_ref().unwrap().max.value <= Some(own as u64));
        checked += 1;
    }
    assert!(checked > 12, "{checked}");
}

#[test]
fn even_shares_are_even_and_cost_no_more_than_they_must() {
    for keys in [
        "max-drought=I:20,max-run=[SZ]:3",
        "max-drought=I:7",
        "max-drought=I:6",
        "max-drought=A:3/B:3/6,pieces=ABCD",
        "max-drought=A:4/B:5/7,max-run=[CD]:2,pieces=ABCD",
        "max-drought=A:2/5,pieces=ABC",
    ] {
        let text = format!("freest:shares=even,{keys}");
        let (stats, pieces) = (stats(&text), parse(&text).unwrap().rule.pieces());
        for piece in pieces.iter() {
            let share = stats.shares.get(pieces.name(piece)).unwrap().value();
            assert!((share * pieces.count() as f64 - 1.0).abs() < 5e-4, "{text}: {share}");
        }
        assert!((stats.entropy.unwrap().value() / bound(&text) - 1.0).abs() < 1e-3, "{text}");
    }
    // By duality, the bound is the least growth under weights whose product is 1.
    let text = "freest:max-drought=A:3,shares=even,pieces=ABC";
    let limits = parse(text).unwrap().limits;
    let under = |step| {
        let weight = 1.0 + f64::from(step) / 200.0;
        growth(&limits, &[1.0 / (weight * weight), weight, weight])
    };
    let least = (0..200).map(under).fold(f64::MAX, f64::min);
    assert!((bound(text) - least).abs() < 1e-4 && least < under(0) - 0.01, "{least}");
}

#[test]
fn an_opening_of_many_pieces_does_not_drown_the_rest() {
    // With a drought as long as the set, a node is the one wait that no piece has. Cycles of 1 to
    // n pieces pass through the first, so the growth g has 1 = 1/g + … + 1/g^n.
    for names in ["ABCDE", "ABCDEFGHIJKLMNOPQR", "012345ABCDEFGHIJKLMNOPQRSTUVWXYZ"] {
        let text = format!("freest:max-drought={},pieces={names}", names.len());
        let growth = bound(&text).exp2();
        let sum: f64 = (1..=names.len()).map(|length| growth.powi(-(length as i32))).sum();
        assert!((sum - 1.0).abs() < 1e-4, "{text}: {growth}");
        assert_eq!(parse(&text).unwrap().rule.stream(0).take_pieces(500).len(), 500);
    }
}

#[test]
fn the_7_bags_limits_allow_far_more_surprise() {
    let stats = stats("freest:max-drought=12,max-run=2");
    assert!((stats.entropy.unwrap().value() - 2.3893).abs() < 1e-4);
    assert_eq!(stats.drought.get("T").unwrap().as_ref().unwrap().max.value, Some(12));
    assert_eq!(stats.longest_run.get("T").unwrap().value, Some(2));
}
