//! Each fault, made afresh with several seeds, lengths and piece orders.

use nextpiece::{Piece, Recording};
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::{audit, dealt, recording};

struct Maker {
    random: StdRng,
    order: Vec<Piece>,
    /// 0, 1 or 2: how much longer than the least to make things.
    size: usize,
}

impl Maker {
    fn deal(&mut self, id: &str, count: usize) -> Vec<Piece> {
        dealt(id, self.random.random(), count)
    }

    fn below(&mut self, bound: usize) -> usize {
        self.random.random_range(0..bound)
    }

    /// Bags in which each slot is swapped with the one that `partner` picks.
    fn shuffled(&mut self, bags: usize, partner: impl Fn(&mut Self, usize) -> usize) -> Recording {
        let mut pieces = Vec::new();
        for _ in 0..bags {
            let mut bag = self.order.clone();
            (0..7).rev().for_each(|slot| bag.swap(slot, partner(self, slot)));
            pieces.extend(bag);
        }
        recording([pieces.split_off(self.size)])
    }

    fn games(&mut self, mut game: impl FnMut(&mut Self, usize) -> Vec<Piece>) -> Recording {
        let games = (0..12 + 15 * self.size).map(|_| {
            let length = 25 + self.below(30);
            game(self, length)
        });
        recording(games).with_start(true)
    }
}

#[track_caller]
fn assert_found(kind: &str, expect: Option<&str>, make: impl Fn(&mut Maker) -> Recording) {
    for size in 0..3 {
        let mut random = StdRng::seed_from_u64(size as u64);
        let mut order: Vec<Piece> = (0..7).map(Piece::new).collect();
        order.shuffle(&mut random);
        let audit = audit(&make(&mut Maker { random, order, size }), expect);
        let found = audit.findings.first().map(|finding| finding.kind.to_string());
        assert_eq!(found.as_deref(), Some(kind), "size {size}, expecting {expect:?}: {audit}");
    }
}

#[test]
fn repetition() {
    for expect in [None, Some("bag7"), Some("game-boy")] {
        assert_found("stuck", expect, |m| recording([vec![m.order[0]; 30 + 100 * m.size]]));
        assert_found("short-cycle", expect, |m| {
            let lap = m.deal("uniform", 9 + 30 * m.size);
            recording([lap.repeat(6)])
        });
        assert_found("fixed-seed", expect, |m| {
            let sequence = m.deal(expect.unwrap_or("nes"), 60);
            m.games(|_, length| sequence[..length].to_vec())
        });
    }
}

#[test]
fn a_missing_piece() {
    for (rule, expect) in
        [("uniform", None), ("bag7", Some("bag7")), ("tgm1", Some("tgm1")), ("nes", Some("nes"))]
    {
        assert_found("missing-piece", expect, |m| {
            let pieces = m.deal(rule, 150 + 300 * m.size);
            recording([pieces.into_iter().filter(|&piece| piece != m.order[6]).collect()])
        });
    }
}

#[test]
fn biased_shuffles() {
    for expect in [Some("bag7"), None] {
        assert_found("biased-shuffle", expect, |m| m.shuffled(80, |m, slot| m.below(slot.max(1))));
    }
    assert_found("biased-shuffle", Some("bag7"), |m| {
        m.shuffled(24, |m, slot| m.below(slot.max(1)))
    });
    assert_found("biased-shuffle", Some("bag7"), |m| m.shuffled(2500, |m, _| m.below(7)));
    // Shuffling the last bag in place leaves every piece equally often in every slot.
    assert_found("biased-shuffle", Some("bag7"), |m| {
        let bags = (0..120).flat_map(|_| {
            (1..7).rev().for_each(|slot| m.order.swap(slot, m.random.random_range(0..slot)));
            m.order.clone()
        });
        recording([bags.collect()])
    });
}

#[test]
fn restarts() {
    for rule in ["bag7", "bag14"] {
        assert_found("bag-not-reset", Some(rule), |m| {
            let mut stream = m.deal(rule, 3000).into_iter();
            m.games(|_, length| stream.by_ref().take(length).collect())
        });
    }
    for rule in ["bag7", "tgm2", "uniform"] {
        assert_found("stale-piece", Some(rule), |m| {
            let mut last = None;
            m.games(|m, length| {
                let game: Vec<Piece> = last.into_iter().chain(m.deal(rule, length)).collect();
                last = game.last().copied();
                game
            })
        });
    }
    for expect in ["bag7", "tgm-ace"] {
        assert_found("first-bag", Some(expect), |m| {
            m.games(|m, length| {
                let mut game = m.deal("bag7", length);
                if [Piece::S, Piece::Z, Piece::O].contains(&game[0]) {
                    game[0] = [Piece::I, Piece::J, Piece::L, Piece::T][m.below(4)];
                }
                game
            })
        });
    }
    for (rule, expect) in [("bag7", "tgm-ace"), ("history:size=4,tries=6", "tgm2")] {
        assert_found("first-piece-rule", Some(expect), |m| {
            m.games(|m, length| m.deal(rule, length))
        });
    }
}

#[test]
fn players() {
    for rule in ["bag7", "bag14"] {
        assert_found("shared-stream", Some(rule), |m| {
            let mut players = vec![Vec::new(); 2 + m.size / 2];
            let count = players.len();
            m.deal(rule, 500).into_iter().for_each(|piece| players[m.below(count)].push(piece));
            recording(players).with_players(true)
        });
    }
    for rule in ["bag7", "uniform"] {
        assert_found("desync", Some(rule), |m| {
            let first = m.deal(rule, 280);
            let second = [&first[..21 + 70 * m.size], &m.deal(rule, 70)].concat();
            recording([first, second]).with_players(true)
        });
    }
}

#[test]
fn other_rules() {
    for rule in ["uniform", "nes"] {
        assert_found("no-bag", Some("bag7"), |m| recording([m.deal(rule, 50 + 200 * m.size)]));
    }
    for (rule, expect) in
        [("bag14", "bag7"), ("nes-textbook", "nes"), ("tgm2", "tgm1"), ("bag7", "uniform")]
    {
        assert_found("wrong-rule", Some(expect), |m| {
            recording([m.deal(rule, 1200 + 300 * m.size)])
        });
    }
    assert_found("wrong-rule", Some("bag7"), |m| m.games(|m, length| m.deal("tetrio-7+x", length)));
    for expect in [Some("uniform"), None] {
        assert_found("skewed-shares", expect, |m| {
            let rounded = (0..900 + 900 * m.size)
                .map(|_| m.order[m.random.random_range(0..12usize).div_ceil(2)]);
            recording([rounded.collect()])
        });
    }
}

#[test]
fn flaws_of_single_pieces() {
    assert_found("skipped-piece", Some("bag7"), |m| {
        let pieces = m.deal("bag7", 600).into_iter().enumerate();
        recording([pieces
            .filter(|(at, _)| at % (120 - 37 * m.size) != 40)
            .map(|(_, p)| p)
            .collect()])
    });
    assert_found("mistakes", Some("bag7"), |m| {
        let mut pieces = m.deal("bag7", 400);
        (0..=m.size).for_each(|slip| {
            pieces[50 + 100 * slip] = Piece::new((pieces[50 + 100 * slip].index() + 1) % 7)
        });
        recording([pieces])
    });
    assert_found("hold", Some("bag7"), |m| {
        let mut held = None;
        let pieces = m.deal("bag7", 150 + 200 * m.size).into_iter();
        recording([pieces
            .filter_map(|p| if m.below(4) == 0 { held.replace(p) } else { Some(p) })
            .collect()])
    });
    for rule in ["bag7", "nes"] {
        assert_found("lost-repeats", Some(rule), |m| {
            let mut pieces = m.deal(rule, 1000 + 200 * m.size);
            pieces.dedup();
            recording([pieces])
        });
    }
    assert_found("too-short", Some("bag7"), |m| recording([m.deal("bag7", 3 + 7 * m.size)]));
}
