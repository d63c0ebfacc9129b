//! The rules decide things late and keep little state. Here each is held against the procedure as
//! its game spells it out, on a few pieces, over every way that the dice can fall.

use std::collections::BTreeMap;

use super::parse;
use crate::dice::{Dice, EveryRoll, for_each_outcome};
use crate::piece::Piece;
use crate::tracker::{AnyTracker, Joins};

type Rolls = EveryRoll<f64>;
type Weight = fn(u64) -> u64;

/// Checks that `spec` and `procedure` give each opening of `length` pieces the same chance.
fn check(spec: &str, length: usize, procedure: impl Fn(&mut Rolls) -> Vec<usize>) {
    let mut openings = BTreeMap::new();
    for_each_outcome(5_000_000, procedure, |pieces, chance: f64| {
        *openings.entry(pieces[..length].to_vec()).or_insert(0.0) += chance;
    })
    .unwrap();
    let start = parse(spec).unwrap().tracker(Joins::AtStart).unwrap();
    for (pieces, expected) in openings {
        let mut tracker: AnyTracker = start.clone();
        let mut chance = 1.0;
        for piece in pieces.iter().map(|&index| Piece::new(index)) {
            chance *= tracker.chance(piece);
            tracker.see(piece).unwrap_or_else(|_| panic!("{spec} cannot deal {pieces:?}"));
        }
        assert!(
            (chance / expected - 1.0).abs() < 1e-9,
            "{spec}, {pieces:?}: {chance}, not {expected}"
        );
    }
}

fn shuffled(mut list: Vec<usize>, dice: &mut Rolls) -> Vec<usize> {
    for last in (1..list.len()).rev() {
        list.swap(last, dice.roll(last + 1));
    }
    list
}

#[test]
fn a_bag_with_uniform_extras_cut_short() {
    check("bag:extra=2/1,deal=4,pieces=ABC", 8, |dice| {
        let bag = |extras| {
            let contents = (0..3).chain((0..extras).map(|_| dice.roll(3))).collect();
            shuffled(contents, dice)[..4].to_vec()
        };
        [2, 1].map(bag).concat()
    });
}

#[test]
fn extras_from_a_side_bag_that_runs_out_in_mid_bag() {
    for (spec, dealt) in [
        ("bag:extra=1/2/1,from=bag,pieces=AB", 4),
        ("bag:extra=1/2/1,from=bag,deal=2,pieces=AB", 2),
    ] {
        check(spec, dealt.min(3) * 2 + dealt, |dice| {
            let mut side = [shuffled(vec![0, 1], dice), shuffled(vec![0, 1], dice)].concat();
            let bag = |extras| {
                let contents = (0..2).chain(side.drain(..extras)).collect();
                shuffled(contents, dice).into_iter().take(dealt).collect::<Vec<_>>()
            };
            [1, 2, 1].map(bag).concat()
        });
    }
}

#[test]
fn a_bag_whose_extras_come_from_such_a_bag() {
    // The second level deals its two pieces and its extra; that extra is the third level's first
    // piece, which by symmetry is uniform.
    check("bag:extra=1,from=self,pieces=AB", 9, |dice| {
        let extras = shuffled(vec![0, 1, dice.roll(2)], dice);
        extras.into_iter().flat_map(|extra| shuffled(vec![0, 1, extra], dice)).collect()
    });
}

#[test]
fn an_opening_by_rotation() {
    let rotated = |contents: Vec<usize>, allowed: usize, dice: &mut Rolls| {
        let mut bag = shuffled(contents, dice);
        while bag[0] >= allowed {
            bag.rotate_left(1);
        }
        bag
    };
    check("bag:first=IJLO,opening=rotate", 7, |dice| rotated((0..7).collect(), 4, dice));
    check("bag:copies=2,extra=1,first=A,opening=rotate,pieces=ABC", 7, |dice| {
        rotated(vec![0, 0, 1, 1, 2, 2, dice.roll(3)], 1, dice)
    });
}

#[test]
fn pairs_runs_and_cycles() {
    check("pairs:pieces=ABCD", 7, |dice| {
        let kinds = shuffled((0..4).collect(), dice);
        [shuffled(kinds[..2].repeat(3), dice), vec![dice.roll(4)]].concat()
    });
    check("runs:longest=3,pieces=ABC", 6, |dice| {
        let bags = [shuffled(vec![0, 1, 2], dice), shuffled(vec![0, 1, 2], dice)].concat();
        bags.into_iter().flat_map(|piece| vec![piece; 1 + dice.roll(3)]).collect()
    });
    check("cycle:length=3,pieces=ABCD", 9, |dice| shuffled((0..4).collect(), dice)[..3].repeat(3));
}

#[test]
fn a_history_with_a_blank_and_skipped_results() {
    check("history:size=2,tries=3,blanks=1,start=BB,skip=1,pieces=ABC", 3, |dice| {
        let mut dealt = vec![1, 1];
        for _ in 0..4 {
            let mut face = dice.roll(4);
            for _ in 1..3 {
                if face == 3 || dealt[dealt.len() - 2..].contains(&face) {
                    face = dice.roll(3);
                }
            }
            dealt.push(face);
        }
        dealt.split_off(3)
    });
}

#[test]
fn nullpominos_distance_weights() {
    let curves: [(&str, Weight); 3] =
        [("power=1", |d| d), ("power=2", |d| d * d), ("base=2", |d| (1 << d) / 2)];
    for (curve, weight) in curves {
        check(&format!("drought:{curve},start=O:2/SZ:0/3,first=IJLT"), 4, |dice| {
            let mut distances = [3, 3, 3, 0, 0, 3, 0];
            let deal = |turn| {
                let piece = dice.weighted(&distances.map(weight));
                distances[piece] = 0;
                distances = distances.map(|distance| distance + 1);
                if turn == 0 {
                    distances[Piece::O.index()] = 3;
                }
                piece
            };
            (0..4).map(deal).collect()
        });
    }
}

#[test]
fn weights_by_count() {
    check("balance:base=3,pieces=ABC", 7, |dice| {
        let mut counts = [0; 3];
        let deal = |_| {
            let piece = dice.weighted(&counts.map(|count| 3u64.pow(7 - count)));
            counts[piece] += 1;
            piece
        };
        (0..7).map(deal).collect()
    });
}

#[test]
fn a_fractional_power_is_rounded_finely() {
    let mut tracker =
        parse("drought:power=2.5,pieces=AB").unwrap().tracker(Joins::AtStart).unwrap();
    (0..2).for_each(|_| tracker.see(Piece::new(0)).unwrap());
    assert!((tracker.odds()[1] / tracker.odds()[0] - 3f64.powf(2.5)).abs() < 1e-7);
}

#[test]
fn a_table_uses_its_longest_row_that_fits() {
    check(
        "table:after-A=B:3/1,after-ABA=C,after-BC=AB,else=A:2/1,first=AB,pieces=ABC",
        7,
        |dice| {
            let mut dealt = Vec::new();
            for _ in 0..7 {
                dealt.push(dice.weighted(match dealt[..] {
                    [] => &[2, 1, 0],
                    [.., 0, 1, 0] => &[0, 0, 1],
                    [.., 1, 2] => &[1, 1, 0],
                    [.., 0] => &[1, 3, 1],
                    _ => &[2, 1, 1],
                }));
            }
            dealt
        },
    );
}

#[test]
fn c2sim() {
    check("c2sim", 4, |dice| {
        let mut dealt = vec![dice.roll(7)];
        for _ in 1..4 {
            let (last, before) = (dealt[dealt.len() - 1], dealt[dealt.len().saturating_sub(2)]);
            let odds =
                if last == before { [28_105, 0, 971_895] } else { [27_055, 117_361, 855_584] };
            dealt.push(match dice.weighted(&odds) {
                0 => last,
                1 => before,
                _ => dice.roll_avoiding(7, 1 << last | 1 << before, None),
            });
        }
        dealt
    });
}

#[test]
fn nes_picks_that_share_the_generators_bits() {
    for (spec, gaps) in [
        ("nes", [1, 4, 0]),
        ("nes:stride=1,opening=2", [2, 1, 0]),
        ("nes:opening=3,stride=2", [3, 2, 0]),
    ] {
        check(spec, 3, |dice| {
            let (mut bits, mut counter, mut previous) =
                (dice.roll(1 << 11), dice.roll(8) as u8, None);
            let pick = |gap| {
                counter += 1;
                let (piece, rerolled) = crate::rule::nes::pick(bits as u8, counter, previous);
                bits >>= gap + usize::from(rerolled);
                previous = Some(piece);
                piece.index()
            };
            gaps.map(pick).to_vec()
        });
    }
}

/// TGM3's pool of slots, on three pieces with one slot each, a history of one and two rounds.
#[test]
fn a_pool_with_and_without_the_arcade_bug() {
    for refill in ["plain", "tgm3"] {
        let spec =
            format!("pool:copies=1,size=1,tries=2,refill={refill},first=AB,line=BCA,pieces=ABC");
        check(&spec, 7, |dice| {
            let (mut pool, mut line, mut dealt) = ([0, 1, 2], vec![1, 2, 0], vec![dice.roll(2)]);
            for _ in 1..7 {
                let (front, mut slot) = (line[0], dice.roll(3));
                let refused = dealt.last() == Some(&pool[slot]);
                if refused {
                    pool[slot] = front;
                    slot = dice.roll(3);
                }
                let piece = pool[slot];
                dealt.push(piece);
                line.retain(|&waiting| waiting != piece);
                line.push(piece);
                let all_seen = (0..3).all(|piece| dealt[1..].contains(&piece));
                if !(refill == "tgm3" && piece == front && refused && all_seen) {
                    pool[slot] = line[0];
                }
            }
            dealt
        });
    }
}
