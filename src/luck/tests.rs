//! Luck against closed forms, against every sequence of a short game, and against dealt games.

use statrs::distribution::{Binomial, Discrete};

use super::assess::assess;
use super::measure::LuckMeasure::{self, *};
use crate::chain::Budget;
use crate::{Figure, GameLuck, Luck, LuckOptions, Method, Piece, Progress, Randomizer, Recording};

fn rule(name: &str) -> Randomizer {
    Randomizer::new(name).unwrap()
}

fn recording(rule: &Randomizer, games: &[&str]) -> Recording {
    let set = rule.pieces();
    let game = |text: &&str| Vec::from_iter(text.chars().map(|name| set.find(&name.to_string())));
    Recording::from_games(set, games.iter().map(game)).unwrap()
}

fn luck(name: &str, games: &[&str]) -> Luck {
    let rule = rule(name);
    recording(&rule, games).luck(&LuckOptions::new().expect(rule)).unwrap()
}

fn dealt(name: &str, seed: u64, length: usize) -> String {
    let rule = rule(name);
    rule.pieces().write(&rule.fair_stream(seed).take_pieces(length))
}

#[track_caller]
fn assert_near(figure: &Figure, expected: f64) {
    let (value, low, high) = figure.number.bounds();
    assert!((value - expected).abs() <= 1e-7 * expected, "{value} is not {expected}");
    assert!(
        low <= expected * (1.0 + 1e-11) && expected * (1.0 - 1e-11) <= high,
        "{figure:?}, {expected}"
    );
    assert!(high - low <= 1e-5 * expected + 1e-270, "{figure:?} is loose");
}

fn binomial(trials: usize, chance: f64, counts: impl Iterator<Item = usize>) -> f64 {
    let binomial = Binomial::new(chance, trials as u64).unwrap();
    counts.map(|count| binomial.pmf(count as u64)).sum()
}

/// Feller's recurrence for a run of `run` misses in `length` independent pieces.
fn uniform_drought(length: usize, run: usize) -> f64 {
    let all_miss = (6.0f64 / 7.0).powi(run as i32);
    let mut within = vec![0.0; run];
    within.push(all_miss);
    for end in run + 1..=length {
        within.push(within[end - 1] + (1.0 - within[end - run - 1]) * all_miss / 7.0);
    }
    within[length]
}

/// Each measure, by other means than the library's.
fn measured(game: &str, measure: LuckMeasure) -> usize {
    let waits = game.split(['I', '?']).map(str::len);
    match measure {
        Count => game.matches('I').count(),
        LongestDrought => waits.max().unwrap(),
        LongDroughts => waits.filter(|&wait| wait >= 13).count(),
        Snakes => game.matches(['S', 'Z']).count(),
    }
}

fn masked(game: &str, like: &str) -> String {
    game.chars()
        .zip(like.chars())
        .map(|(own, other)| if other == '?' { '?' } else { own })
        .collect()
}

#[test]
fn uniform_games_match_the_closed_forms() {
    let games = [
        dealt("uniform", 1, 2_000),
        dealt("uniform", 2, 333),
        "TJZOSL".repeat(100),
        "T".to_owned(),
    ];
    let found = luck("uniform", &games.each_ref().map(String::as_str));
    for (game, text) in found.games.iter().zip(&games) {
        let (length, snakes) = (text.len(), measured(text, Snakes));
        assert_eq!(
            [game.count, game.longest_drought],
            [Count, LongestDrought].map(|by| measured(text, by))
        );
        assert_near(&game.average_count, length as f64 / 7.0);
        assert_near(&game.as_few, binomial(length, 1.0 / 7.0, 0..=game.count));
        assert_near(&game.as_many, binomial(length, 1.0 / 7.0, game.count..=length));
        assert_near(
            game.as_many_snakes.as_ref().unwrap(),
            binomial(length, 2.0 / 7.0, snakes..=length),
        );
        assert_near(&game.as_long, uniform_drought(length, game.longest_drought));
        assert_near(&game.as_short, 1.0 - uniform_drought(length, game.longest_drought + 1));
    }
}

/// Every game of a rule over I and O in which each piece is an I with a chance that depends on the last.
fn every_game(length: usize) -> Vec<(String, f64)> {
    let longer = |(game, chance): (String, f64)| {
        let of_i = if game.ends_with('I') { 0.5 } else { 0.125 };
        [(format!("{game}I"), chance * of_i), (format!("{game}O"), chance * (1.0 - of_i))]
    };
    // In the long run a fifth of the pieces are I.
    let first = vec![("I".to_owned(), 0.2), ("O".to_owned(), 0.8)];
    (1..length).fold(first, |games, _| games.into_iter().flat_map(longer).collect())
}

const STICKY: &str = "table:pieces=IO,after-I=I:1/1,after-O=I:1/7";

#[test]
fn short_games_with_unseen_pieces_match_every_sequence() {
    let games = ["OOOOOOOOOOOOOIO", "?OOOOOOOOOOOOO?", "OOI??OOOOIO?OOO", "IIOIOOOIOO", "?????"];
    let found = luck(STICKY, &games);
    for (game, text) in found.games.iter().zip(games) {
        let all = every_game(text.len());
        assert_eq!(game.standings().count(), 3);
        for (measure, standing) in game.standings() {
            assert_eq!(standing.value, measured(text, measure));
            let chance = |is_in: fn(&usize, &usize) -> bool| -> f64 {
                let is_in =
                    |game: &str| is_in(&measured(&masked(game, text), measure), &standing.value);
                all.iter().filter(|(game, _)| is_in(game)).map(|(_, chance)| chance).sum()
            };
            assert_near(standing.at_most, chance(usize::le));
            assert_near(standing.at_least, chance(usize::ge));
        }
    }
    let GameLuck { unseen, longest_drought_at, longest_possible_drought, .. } = found.games[2];
    assert_eq!((unseen, longest_drought_at, longest_possible_drought), (3, Some(6), 6));
}

#[test]
fn the_worst_of_several_matches_every_sequence() {
    let games = ["OIIOIOOI", "OOOOOOOOOI", "IOI?OIOIOOII", "OIOOIIOO"];
    for worst in luck(STICKY, &games).worst.iter().take(2) {
        let badness = |game: &str| {
            measured(game, worst.measure) as i32 * if worst.measure == Count { -1 } else { 1 }
        };
        let tails = games.map(|text| {
            let mut by_badness = std::collections::BTreeMap::new();
            for (game, chance) in every_game(text.len()) {
                *by_badness.entry(badness(&masked(&game, text))).or_insert(0.0) += chance;
            }
            let tail = |from: i32| by_badness.range(from..).map(|(_, chance)| chance).sum::<f64>();
            (
                tail(badness(text)),
                Vec::from_iter(by_badness.iter().map(|(&from, &chance)| (tail(from), chance))),
            )
        });
        let least = tails.iter().map(|(own, _)| *own).fold(1.0, f64::min);
        let better = |all: &[(f64, f64)]| {
            all.iter().filter(|(tail, _)| *tail > least).map(|(_, chance)| chance).sum::<f64>()
        };
        assert_eq!((worst.game, worst.among), (2, 4));
        assert_near(&worst.alone, least);
        assert_near(&worst.as_bad, 1.0 - tails.iter().map(|(_, all)| better(all)).product::<f64>());
    }
}

#[test]
fn two_games_are_compared_where_both_were_seen() {
    let found = luck("uniform", &["TJZOSL?TJZIIII", "IIOISLIT?I"]);
    let gap = &found.gaps[0];
    assert_eq!((gap.measure, gap.pieces, gap.counts, gap.better), (Count, 8, [0, 4], Some(2)));
    let one = |count: usize| binomial(8, 1.0 / 7.0, count..=count);
    let ahead = (0..=4).map(|count| one(count) * binomial(8, 1.0 / 7.0, count + 4..=8));
    assert_near(&gap.as_wide, 2.0 * ahead.sum::<f64>());
    assert_eq!((found.gaps[2].counts, found.gaps[2].better), ([3, 1], Some(2)));
}

#[test]
fn games_of_one_seed_count_once() {
    let (game, other) = (dealt("nes", 1, 90), dealt("nes", 2, 90));
    let pair = luck("nes", &[&game, &game[..60]]);
    assert!(pair.worst.is_empty() && pair.gaps[0].same_pieces);
    let (three, two) = (luck("nes", &[&game, &other, &game]), luck("nes", &[&game, &other]));
    assert_eq!((three.worst[0].among, &three.worst[0].as_bad), (2, &two.worst[0].as_bad));
}

/// Holds a game's every chance to within four standard errors of the shares of dealt games.
fn assert_matches_dealt_games(name: &str, game: &GameLuck, text: &str, lead_in: usize) {
    const GAMES: u64 = 4_000;
    let sample = (0..GAMES)
        .map(|seed| masked(&dealt(name, 100 + seed, lead_in + text.len())[lead_in..], text));
    let sample = Vec::from_iter(sample);
    for (measure, standing) in game.standings() {
        let values = Vec::from_iter(sample.iter().map(|game| measured(game, measure)));
        let at_most = values.iter().filter(|&&value| value <= standing.value).count();
        let at_least = values.iter().filter(|&&value| value >= standing.value).count();
        for (chance, hits) in [(standing.at_most, at_most), (standing.at_least, at_least)] {
            let (chance, share) = (chance.value(), hits as f64 / GAMES as f64);
            let error = (chance * (1.0 - chance) / GAMES as f64).sqrt();
            assert!(
                (chance - share).abs() <= 4.0 * error + 1e-9,
                "{name} {measure:?}: {chance}, {share}"
            );
        }
    }
}

#[test]
fn real_rules_match_dealt_games() {
    for (name, lead_in) in [("nes", 0), ("nes", 40), ("tgm1", 0), ("bag14", 0)] {
        let (rule, mut text) = (rule(name), dealt(name, 7, 250));
        text.replace_range(100..103, "?I?");
        let recording = recording(&rule, &[&text]).with_start(lead_in == 0);
        let found = recording.luck(&LuckOptions::new().expect(rule)).unwrap();
        assert_eq!(found.method(), Method::Numeric);
        assert_matches_dealt_games(name, &found.games[0], &text, lead_in);
    }
}

#[test]
fn sampled_figures_hold_the_numeric_ones() {
    let (rule, options) = (rule("nes"), LuckOptions::new());
    let games = [dealt("nes", 3, 80) + "??TJ", dealt("nes", 4, 60)];
    let recording = recording(&rule, &[&games[0], &games[1]]).with_start(true);
    let figures = |states: usize| {
        let luck = assess(&recording, &rule, &options, Budget { states, ..Budget::USUAL }).unwrap();
        let of_games =
            luck.games.iter().flat_map(|game| game.chances().chain([&game.average_count]));
        let all = of_games.chain(luck.gaps.iter().map(|gap| &gap.as_wide));
        Vec::from_iter(all.chain(luck.worst.iter().map(|worst| &worst.as_bad)).cloned())
    };
    let (numeric, sampled) = (figures(1_000), figures(2));
    assert!(sampled.iter().filter(|figure| figure.method() == Method::Sampled).count() >= 22);
    for (numeric, sampled) in numeric.iter().zip(&sampled) {
        // One 99% interval in so many may miss, but not by much.
        let (_, low, high) = sampled.number.bounds();
        let slack = (high - low) / 4.0;
        assert!((low - slack..=high + slack).contains(&numeric.value()), "{numeric} and {sampled}");
    }
}

#[test]
fn only_what_cannot_happen_is_called_impossible() {
    let bags = luck("bag7", &["ITJZOSLTJZOSLI", "ITJZOSLTJZOSLTI"]);
    assert_eq!(bags.games[0].as_long.method(), Method::Numeric);
    assert_eq!(bags.games[1].as_long.fraction().as_deref(), Some("0/1"));
    assert_eq!(bags.worst[1].as_bad.fraction().as_deref(), Some("0/1"));
    assert!(bags.notes[0].contains("game 2"), "{:?}", bags.notes);
    // These chances are too small for a float.
    let dry = &luck("uniform:pieces=IO", &[&"O".repeat(1_200)]).games[0];
    assert_eq!([dry.as_few.method(), dry.as_long.method()], [Method::Numeric; 2]);
}

#[test]
fn a_cancelled_job_stops_and_a_huge_one_is_refused() {
    let (nes, progress) = (rule("nes"), Progress::new());
    let options = LuckOptions::new().expect(nes.clone()).progress(&progress);
    let game =
        |length| Recording::from_pieces(nes.pieces(), vec![Piece::default(); length]).unwrap();
    assert!(game(100_001).luck(&options).unwrap_err().to_string().contains("limit of 100,000"));
    progress.cancel();
    for states in [1_000, 2] {
        let error =
            assess(&game(50), &nes, &options, Budget { states, ..Budget::USUAL }).unwrap_err();
        assert_eq!(error.to_string(), "stopped before the end");
    }
}
