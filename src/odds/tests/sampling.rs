use crate::chain::Budget;
use crate::odds::stats::measured;
use crate::simulate::{PieceSource, Survey};
use crate::{Figure, Method, OddsOptions, Randomizer, Stats, StatsOptions};

fn covers(sampled: &Figure, exact: &Figure) -> bool {
    assert_eq!(sampled.method(), Method::Sampled);
    let (low, high) = sampled.bounds().unwrap();
    (low..=high).contains(&exact.value())
}

fn simulate(randomizer: &Randomizer, seed: u64, pieces: u64) -> Stats {
    let survey = Survey::of_long_run(PieceSource::Fair(randomizer), seed, pieces);
    measured::stats(randomizer, &survey, &Default::default()).unwrap()
}

/// 99% intervals should miss about 1 time in 100: far more would be too narrow, and none too wide.
#[test]
fn intervals_cover_the_exact_figures() {
    let (mut intervals, mut misses) = (0, 0);
    // In `runs` pieces come in clumps, and in `cycle` a game never changes, which plain intervals would miss.
    for id in ["bag7", "nes", "tgm1", "runs", "cycle:length=2"] {
        let randomizer = Randomizer::new(id).unwrap();
        let exact = randomizer.stats(&StatsOptions::new()).unwrap();
        let mut own_misses = 0;
        for seed in 0..30 {
            let sampled = simulate(&randomizer, seed, 100_000);
            let mut pairs = vec![(&sampled.repeat, &exact.repeat)];
            pairs.extend(sampled.shares.values.iter().zip(&exact.shares.values));
            pairs.extend(sampled.snakes_in_a_row.values().zip(exact.snakes_in_a_row.values()));
            if let (Some(sampled), Some(exact)) =
                (&sampled.drought.values[0], &exact.drought.values[0])
            {
                pairs.extend([(&sampled.mean, &exact.mean), (&sampled.variance, &exact.variance)]);
                pairs.extend(sampled.at_least.iter().zip(&exact.at_least).step_by(6));
            }
            intervals += pairs.len();
            own_misses += pairs.iter().filter(|(sampled, exact)| !covers(sampled, exact)).count();
        }
        assert!(own_misses <= 14, "{id}: {own_misses}");
        misses += own_misses;
    }
    assert!(misses > intervals / 500 && misses < intervals * 3 / 200, "{misses} of {intervals}");
}

#[test]
fn a_seed_gives_one_result_on_any_number_of_threads() {
    let randomizer = Randomizer::new("tgm2").unwrap();
    let on = |threads, seed| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        serde_json::to_string(&pool.install(|| simulate(&randomizer, seed, 50_000))).unwrap()
    };
    assert_eq!(on(1, 7), on(5, 7));
    assert_ne!(on(1, 7), on(1, 8));
}

#[test]
fn sampled_odds_cover_the_exact_ones() {
    let plain = OddsOptions::new;
    let questions = [
        ("[SZ]{3}", plain()),
        ("[^I]{12}", plain().after("I")),
        ("II", plain().within(50)),
        ("[^S]*Z", plain().start(true).after("T")),
        ("SZ", plain().wait(true)),
    ];
    let mut misses = 0;
    for id in ["bag7", "nes", "tgm1"] {
        for (seed, (pattern, options)) in (0..).zip(&questions) {
            let odds = Randomizer::new(id)
                .unwrap()
                .odds(pattern, &options.clone().simulate(200_000).seed(seed))
                .unwrap();
            let simulated = odds.simulated.unwrap();
            misses += u32::from(!covers(&simulated.probability, &odds.probability));
            misses +=
                u32::from(odds.wait.is_some_and(|wait| !covers(&simulated.wait.unwrap(), &wait)));
        }
    }
    assert!(misses <= 1, "{misses}");
}

#[test]
fn past_its_budget_an_answer_is_sampled_and_says_why() {
    let (randomizer, options) = (Randomizer::new("tgm2").unwrap(), OddsOptions::new());
    let sampled =
        randomizer.odds_under(Budget { states: 5, ..Budget::USUAL }, "SZ", &options).unwrap();
    assert!(covers(&sampled.probability, &randomizer.odds("SZ", &options).unwrap().probability));
    assert!(sampled.notes[0].contains("more than 5 states"), "{:?}", sampled.notes);
}

#[test]
fn a_cancelled_simulation_stops() {
    let progress = crate::Progress::new();
    progress.cancel();
    let options = StatsOptions::new().simulate(1_000_000_000_000).progress(&progress);
    assert_eq!(
        Randomizer::new("bag7").unwrap().stats(&options).unwrap_err().to_string(),
        "stopped before the end"
    );
}
