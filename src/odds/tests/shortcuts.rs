use super::brute_force::BruteForce;
use super::random_rules::{random_pattern, random_rule};
use crate::chain::{Budget, Horizon, Model, Number};
use crate::dice::{Dice, FairDice};
use crate::erased::Classes;
use crate::piece::{Piece, PieceSet};
use crate::rule::{Bag, Relabelling, Rule};
use crate::{Figure, Limit, Method, OddsOptions, Randomizer, StatsOptions, catalog};

const FLOATS_ONLY: Budget = Budget { exact: 0, ..Budget::USUAL };

#[track_caller]
fn assert_close(figure: &Figure, truth: f64, case: &str) {
    assert_ne!(figure.method(), Method::Sampled, "{case}");
    assert!(
        (figure.value() - truth).abs() <= 1e-8 * (1.0 + truth),
        "{case}: {figure:?} is not {truth}"
    );
}

#[track_caller]
fn assert_encloses(numeric: &Figure, exact: &Figure, case: &str) {
    assert_eq!(exact.method(), Method::Exact, "{case}");
    let (_, low, high) = numeric.number.bounds();
    assert!(low <= exact.value() && exact.value() <= high, "{case}: {numeric:?} misses {exact:?}");
    assert!(high - low <= 1e-6 * (1.0 + high), "{case}: {numeric:?} is loose");
}

fn random_cases(count: u64, mut check: impl FnMut(&Randomizer, &BruteForce, &mut FairDice)) {
    for seed in 0..count {
        let mut dice = FairDice::new(seed);
        let rule = random_rule(&mut dice);
        check(&rule, &BruteForce::new(&rule, 10_000).unwrap(), &mut dice);
    }
}

#[test]
fn odds_equal_a_sum_over_every_sequence() {
    let (mut numeric_answers, mut refusals) = (0, 0);
    random_cases(500, |rule, brute, dice| {
        let (set, at_start) = (rule.pieces(), dice.roll(3) == 0);
        let pattern = random_pattern(dice, set);
        let after: Vec<Piece> =
            (0..dice.roll(3)).map(|_| Piece::new(dice.roll(set.count()))).collect();
        let within = (dice.roll(2) == 0).then(|| dice.roll(6));
        let options = OddsOptions::new().start(at_start).after(&set.write(&after));
        let options =
            within.into_iter().fold(options, |options, pieces| options.within(pieces as u64));
        let (text, case) = (pattern.text(rule), format!("{rule:?} {pattern:?} {options:?}"));

        let place = if at_start { brute.start.clone() } else { brute.long_run() };
        let place = after.iter().fold(place, |mass, piece| brute.step(&mass, piece.bit()));
        let given: f64 = place.iter().sum();
        if given == 0.0 {
            refusals += 1;
            return assert!(
                rule.odds(&text, &options).unwrap_err().to_string().contains("cannot come"),
                "{case}"
            );
        }
        let truth = match within {
            Some(length) => brute.chance(&place, &[], length, &|pieces| {
                (0..=length).any(|from| pattern.begins(&pieces[from..]))
            }),
            None => brute.chance(&place, &[], pattern.longest(), &|pieces| pattern.begins(pieces)),
        };
        let exact = rule.odds(&text, &options).unwrap().probability;
        assert_close(&exact, truth / given, &case);
        let numeric = rule.odds_under(FLOATS_ONLY, &text, &options).unwrap().probability;
        assert_encloses(&numeric, &exact, &case);
        numeric_answers += u32::from(numeric.method() == Method::Numeric);
    });
    assert!(numeric_answers > 150 && refusals > 10, "{numeric_answers} {refusals}");
}

#[test]
fn unbounded_patterns_and_waits_equal_their_series() {
    random_cases(150, |rule, brute, _| {
        let (a, b, case) = (Piece::new(0).bit(), Piece::new(1).bit(), format!("{rule:?}"));
        let (mut waiting, mut a_before_b) = (brute.long_run(), 0.0);
        // Those that wait for AB, by whether their last piece was an A.
        let (mut fresh, mut primed, mut wait) = (waiting.clone(), vec![0.0; waiting.len()], 0.0);
        for _ in 0..3_000 {
            a_before_b += brute.step(&waiting, a).iter().sum::<f64>();
            waiting = brute.step(&waiting, !(a | b));
            wait += fresh.iter().chain(&primed).sum::<f64>();
            let both = |x: Vec<f64>, y: Vec<f64>| {
                x.into_iter().zip(y).map(|(x, y)| x + y).collect::<Vec<_>>()
            };
            (fresh, primed) = (
                both(brute.step(&fresh, !a), brute.step(&primed, !(a | b))),
                both(brute.step(&fresh, a), brute.step(&primed, a)),
            );
            if fresh.iter().chain(&primed).chain(&waiting).sum::<f64>() < 1e-13 {
                break;
            }
        }
        let never: f64 = fresh.iter().chain(&primed).sum();
        for budget in [Budget::USUAL, FLOATS_ONLY] {
            assert_close(
                &rule.odds_under(budget, "[^AB]*A", &OddsOptions::new()).unwrap().probability,
                a_before_b,
                &case,
            );
            let odds = rule.odds_under(budget, "AB", &OddsOptions::new().wait(true)).unwrap();
            assert_close(&odds.probability, 1.0 - never, &case);
            assert_eq!(odds.wait.is_some(), never < 1e-9, "{case}");
            odds.wait.inspect(|figure| assert_close(figure, wait, &case));
        }
    });
}

#[test]
fn squaring_agrees_with_stepping() {
    let (rule, options) = (Randomizer::new("reroll").unwrap(), OddsOptions::new().within(30_000));
    let stepped = rule.odds("I{4}", &options).unwrap().probability;
    let squared = rule
        .odds_under(Budget { numeric: 100_000, ..Budget::USUAL }, "I{4}", &options)
        .unwrap()
        .probability;
    assert!(stepped.value() > 0.03 && stepped.value() < 0.04);
    assert_close(&squared, stepped.value(), "squared");
    assert_ne!(squared, stepped);
}

#[track_caller]
fn assert_reached(limit: &Limit, rule: &Randomizer, brute: &BruteForce, mask: u32, ends: usize) {
    let Some(length) = limit.value.filter(|&length| length + ends as u64 > 0) else { return };
    let game = rule.pieces().read(limit.example.as_ref().unwrap()).unwrap();
    let mass = game.iter().fold(brute.start.clone(), |mass, piece| brute.step(&mass, piece.bit()));
    assert!(mass.iter().sum::<f64>() > 0.0, "{rule:?} cannot deal {limit:?}");
    let found = game.iter().rev().skip(ends).take_while(|piece| piece.bit() & mask != 0).count();
    assert_eq!(found as u64, length, "{rule:?} {limit:?}");
}

fn check_stats(rule: &Randomizer, brute: &BruteForce) {
    let (stats, case) = (rule.stats(&StatsOptions::new()).unwrap(), format!("{rule:?}"));
    let long_run = brute.long_run();
    assert_close(&stats.repeat, brute.chance(&long_run, &[], 2, &|pair| pair[0] == pair[1]), &case);
    for piece in rule.pieces().iter() {
        let (own, others) = (piece.bit(), !piece.bit());
        assert_close(
            &stats.first_piece.as_ref().unwrap()[piece],
            brute.step(&brute.start, own).iter().sum(),
            &case,
        );
        let is_dealt = brute.longest(u32::MAX, own) != Some(0)
            || brute.step(&brute.start, own).iter().sum::<f64>() > 0.0;
        assert_eq!(
            stats.longest_run[piece].value,
            brute.longest(own, own).map(|more| more + u64::from(is_dealt)),
            "{case}"
        );
        assert_reached(&stats.longest_run[piece], rule, brute, own, 0);

        let mut waiting = brute.step(&long_run, own);
        let share: f64 = waiting.iter().sum();
        assert_close(&stats.shares[piece], share, &case);
        assert_eq!(stats.drought[piece].is_some(), share > 0.0, "{case}");
        let Some(drought) = &stats.drought[piece] else { continue };
        let mut tail = vec![1.0];
        while tail[tail.len() - 1] > 1e-15 {
            waiting = brute.step(&waiting, others);
            tail.push(waiting.iter().sum::<f64>() / share);
        }
        drought
            .at_least
            .iter()
            .zip(&tail)
            .for_each(|(figure, &truth)| assert_close(figure, truth, &case));
        let mean: f64 = tail[1..].iter().sum();
        let square: f64 = tail
            .iter()
            .zip(0..)
            .skip(1)
            .map(|(chance, length)| f64::from(2 * length - 1) * chance)
            .sum();
        assert_close(&drought.mean, mean, &case);
        assert_close(&drought.variance, square - mean * mean, &case);
        let ninth_decile = tail[1..].iter().position(|&longer| longer <= 0.1 + 1e-12).unwrap();
        assert_close(drought.percentiles.p90.as_ref().unwrap(), ninth_decile as f64, &case);
        assert_eq!(drought.max.value, brute.longest(own, others), "{case}");
        assert_reached(&drought.max, rule, brute, others, 1);
    }
}

#[test]
fn stats_of_random_rules_equal_those_of_the_whole_chain() {
    random_cases(120, |rule, brute, _| {
        check_stats(rule, brute);
        let [exact, numeric] = [Budget::USUAL, FLOATS_ONLY]
            .map(|budget| rule.stats_under(budget, &StatsOptions::new()).unwrap());
        for (exact, numeric) in
            exact.drought.values.iter().flatten().zip(numeric.drought.values.iter().flatten())
        {
            assert_encloses(&numeric.variance, &exact.variance, rule.id());
        }
    });
}

#[test]
fn stats_of_catalog_rules_equal_those_of_the_whole_chain() {
    let specs: std::collections::BTreeSet<&str> =
        catalog::entries().map(|entry| entry.spec).collect();
    let rules = specs.into_iter().map(|spec| Randomizer::new(spec).unwrap());
    let checked = rules
        .filter_map(|rule| BruteForce::new(&rule, 700).map(|brute| check_stats(&rule, &brute)));
    assert!(checked.count() >= 10);
}

#[test]
fn each_familys_symmetry_leaves_its_stats_as_they_are() {
    for spec in [
        "pool:copies=1,size=1,tries=2,pieces=ABC",
        "pool:copies=2,size=1,tries=2,pieces=ABC",
        "drought:power=2,cap=3,pieces=ABC",
        "history:size=2,tries=3,pieces=ABCD",
        "c2sim",
    ] {
        let rule = Randomizer::new(spec).unwrap();
        check_stats(&rule, &BruteForce::new(&rule, 700).expect(spec));
    }
}

#[test]
fn a_rules_own_mid_game_states_deal_as_its_long_run_does() {
    let mut checked = 0;
    random_cases(200, |rule, brute, _| {
        let mut model =
            Model::new(rule.rule(), Budget { states: 1_000, ..Budget::USUAL }, &Default::default());
        let distinct = Classes::distinct(rule.pieces());
        let Some(row) = model.space().mid_game(&distinct).unwrap() else { return };
        let sequence = rule.rule().stream(1).take_pieces(30).split_off(21);
        let mut spread = crate::chain::Spread::of_row(&row);
        let mut mass = brute.long_run();
        for piece in sequence {
            spread = model.chain(distinct.clone()).after(&spread, piece).unwrap().unwrap();
            mass = brute.step(&mass, piece.bit());
            assert_close(&Figure::chance(spread.mass.total()), mass.iter().sum(), rule.id());
        }
        checked += 1;
    });
    assert!(checked > 20);
}

/// A bag that declares its symmetry and nothing more, as a user's rule would.
#[derive(Clone)]
struct PlainBag;

impl Rule for PlainBag {
    type State = [u64; 7];

    fn pieces(&self) -> PieceSet {
        Bag::SEVEN.pieces()
    }

    fn start(&self, _: &mut impl Dice) -> [u64; 7] {
        [0; 7]
    }

    fn deal(&self, counts: &mut [u64; 7], dice: &mut impl Dice) -> Piece {
        if *counts == [0; 7] {
            *counts = [9; 7];
        }
        let index = dice.weighted(counts);
        counts[index] -= 1;
        Piece::new(index)
    }

    fn relabel(&self, counts: &[u64; 7], relabelling: &Relabelling) -> Option<[u64; 7]> {
        let mut renamed = [0; 7];
        self.pieces()
            .iter()
            .for_each(|piece| renamed[relabelling.apply(piece).index()] = counts[piece.index()]);
        Some(renamed)
    }

    fn role(&self, counts: &[u64; 7], piece: Piece) -> u64 {
        counts[piece.index()]
    }
}

#[test]
fn symmetry_alone_makes_the_63_bag_exact() {
    let mut model = Model::new(
        Randomizer::from_rule("plain", PlainBag).rule(),
        Budget::USUAL,
        &Default::default(),
    );
    let mut chain = model.chain(Classes::telling_apart(PieceSet::TETROMINOES, [Piece::I.bit()]));
    let long_run = chain.long_run(Horizon::Far).unwrap();
    let once = chain.after(&long_run, Piece::I).unwrap().unwrap();
    assert_eq!(
        chain.after(&once, Piece::I).unwrap().unwrap().mass.total(),
        Number::ratio(19u8, 1029u16)
    );
}

#[test]
fn entropy_is_that_of_a_whole_bag_over_its_size() {
    let log2_factorial =
        |count: u32| (1..=count).map(|factor| f64::from(factor).log2()).sum::<f64>();
    for copies in [1, 2, 9] {
        let stats = Randomizer::new(&format!("bag:copies={copies}"))
            .unwrap()
            .stats(&StatsOptions::new())
            .unwrap();
        let bits =
            (log2_factorial(7 * copies) - 7.0 * log2_factorial(copies)) / f64::from(7 * copies);
        assert_close(&stats.entropy.unwrap(), bits, "bag");
    }
    // A bag of eight has 7 * 8! / 2 orders, all as likely, whether or not the rule hides its extra.
    let entropy =
        Randomizer::new("bag8").unwrap().stats(&StatsOptions::new()).unwrap().entropy.unwrap();
    let (_, low, high) = entropy.number.bounds();
    assert!(
        (low - 1e-12..high + 1e-12).contains(&((log2_factorial(8) + 3.5f64.log2()) / 8.0)),
        "{entropy:?}"
    );
}
