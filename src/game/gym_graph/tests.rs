//! The figures here were computed apart from this crate, by following every seed.

use super::loops::gym_loops;
use super::*;
use crate::game::{Deal, GymVersion};

/// Stride, different sequences, loops, their length, mean lead-in, longest lead-in.
const CENSUS: [(u32, usize, usize, usize, u32, u32); 17] = [
    (1, 257_528, 1, 26_528, 73, 868),
    (4, 257_153, 1, 7_696, 660, 3_203),
    (5, 257_131, 1, 6_240, 1_143, 5_275),
    (6, 257_064, 1, 5_248, 833, 3_272),
    (7, 257_146, 1, 4_512, 1_701, 4_865),
    (8, 257_138, 1, 3_968, 2_175, 7_435),
    (9, 257_116, 1, 3_544, 1_429, 4_836),
    (10, 257_119, 1, 3_192, 2_665, 8_193),
    (11, 257_109, 2, 2_912, 943, 4_556),
    (12, 257_122, 1, 2_672, 1_963, 5_389),
    (13, 257_096, 1, 2_472, 1_707, 4_653),
    (14, 257_209, 1, 4_600, 1_639, 5_348),
    (15, 257_143, 1, 6_448, 789, 2_947),
    (16, 257_068, 1, 2_016, 2_629, 6_655),
    (17, 257_120, 1, 3_800, 1_157, 4_108),
    (18, 257_120, 1, 5_384, 1_479, 5_600),
    (19, 257_126, 1, 6_808, 640, 2_866),
];

#[test]
fn every_live_seed_ends_in_one_of_17_loops() {
    let (today, oldest) = (gym_loops(GymVersion::V5), gym_loops(GymVersion::V3));
    assert_eq!((today.len(), oldest.len()), (17, 1));
    for loops in [&today, &oldest] {
        assert_eq!(loops.iter().map(|found| found.seeds).sum::<u64>(), (1 << 24) - 512);
    }
    let all = [oldest, today].concat();
    let by_stride = all.chunk_by(|a, b| a.dealer.stride == b.dealer.stride);
    for (loops, (stride, _, count, length, mean, longest)) in by_stride.zip(CENSUS) {
        assert_eq!((loops[0].dealer.stride, loops.len()), (stride, count));
        assert!(loops.iter().all(|found| found.length == length), "stride {stride}");
        let seeds: f64 = loops.iter().map(|found| found.seeds as f64).sum();
        let picks: f64 = loops.iter().map(|found| found.mean_lead_in * found.seeds as f64).sum();
        assert_eq!((picks / seeds).round() as u32, mean, "stride {stride}");
        assert_eq!(loops.iter().map(|found| found.longest_lead_in).max(), Some(longest));
    }
    for found in all {
        let mut game = found.dealer.clone();
        let is_back = |_: &usize| {
            game.deal();
            game.nes.counter %= 8;
            game == found.dealer
        };
        assert_eq!((1..=found.length).find(is_back), Some(found.length));
    }
}

#[test]
fn the_graph_deals_what_the_game_deals() {
    let cycle = GeneratorCycle::new();
    for (version, digit) in [(GymVersion::V5, 0), (GymVersion::V5, 0xB), (GymVersion::V4, 0)] {
        let graph = PickGraph::new(&cycle, version.stride(digit));
        for seed in (0x200..1 << 24).step_by(4099).map(|seed| seed & !0xF0 | digit << 4) {
            let mut game = NesGym::new(version, seed);
            let mut pick = cycle.opening(&game);
            for _ in 0..100 {
                assert_eq!(graph.piece(pick), game.deal(), "{seed:06X}");
                pick = graph.next()[pick] as usize;
            }
        }
    }
}

/// How many different values there are, and how many of them occur once.
fn different_and_alone(mut values: Vec<u64>) -> (usize, usize) {
    values.sort_unstable();
    let groups = values.chunk_by(u64::eq);
    (groups.clone().count(), groups.filter(|group| group.len() == 1).count())
}

/// Each opening's first pieces as a number: exact up to 22 pieces, and a hash beyond.
fn prefixes(graph: &PickGraph, length: usize) -> Vec<u64> {
    let mut numbers = vec![0u64; graph.next().len()];
    for _ in 0..length {
        let prepend = |(pick, &next): (usize, &u32)| {
            numbers[next as usize].wrapping_mul(7).wrapping_add(graph.piece(pick).index() as u64)
        };
        numbers = graph.next().iter().enumerate().map(prepend).collect();
    }
    numbers.truncate(OPENINGS);
    numbers
}

#[test]
#[ignore = "slow"]
fn slow_count_of_different_sequences_and_prefixes() {
    let cycle = GeneratorCycle::new();
    let graphs = CENSUS.map(|(stride, ..)| PickGraph::new(&cycle, stride));
    let mut sequences = Vec::new();
    for (graph, (stride, different, ..)) in graphs.iter().zip(CENSUS) {
        let numbers = prefixes(graph, 128);
        sequences.extend(numbers.iter().filter(|_| stride > 1));
        assert_eq!(different_and_alone(numbers).0, different, "stride {stride}");
    }
    assert_eq!(sequences.len(), 4_194_176);
    assert_eq!(different_and_alone(sequences), (4_113_980, 4_035_860));
    for (length, counts) in
        [(10, (3_812_673, 3_606_939)), (15, (4_098_943, 4_009_036)), (20, (4_113_959, 4_035_820))]
    {
        let all = graphs[1..].iter().flat_map(|graph| prefixes(graph, length)).collect();
        assert_eq!(different_and_alone(all), counts, "{length} pieces");
    }
}
