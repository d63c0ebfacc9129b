//! Cancelling without a clock: a rule counts its own deals, and cancels the job after some.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::*;

/// Some hundredths of a second's worth, for each thread.
const MOST_DEALS_AFTER: u64 = 10_000;

/// Its state is its last pieces, as the digits of a number below `states`.
#[derive(Clone)]
struct Canceller {
    states: u64,
    deals: Arc<AtomicU64>,
    cancels_at: u64,
    progress: Progress,
}

impl Rule for Canceller {
    type State = u64;

    fn pieces(&self) -> PieceSet {
        PieceSet::TETROMINOES
    }

    fn start(&self, _: &mut impl Dice) -> u64 {
        0
    }

    fn deal(&self, state: &mut u64, dice: &mut impl Dice) -> Piece {
        if self.deals.fetch_add(1, Relaxed) == self.cancels_at {
            self.progress.cancel();
        }
        let face = dice.roll(7);
        *state = (*state * 7 + face as u64) % self.states;
        Piece::new(face)
    }
}

/// Cancels the job after each of these numbers of deals. It tells whether it was stopped.
#[track_caller]
fn assert_stops(states: u64, moments: &[u64], job: impl Fn(Randomizer, &Progress) -> bool + Sync) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    for &cancels_at in moments {
        let (deals, progress) = (Arc::<AtomicU64>::default(), Progress::new());
        let rule =
            Canceller { states, deals: deals.clone(), cancels_at, progress: progress.clone() };
        let is_stopped = pool.install(|| job(Randomizer::from_rule("mine", rule), &progress));
        let deals = deals.load(Relaxed);
        assert!(is_stopped, "not stopped at {cancels_at} of {deals} deals");
        assert!(deals - cancels_at < MOST_DEALS_AFTER, "{deals} deals, cancelled at {cancels_at}");
    }
}

fn is_stopped<T>(result: Result<T, Error>) -> bool {
    result.is_err_and(|error| error.to_string().contains("stopped before the end"))
}

fn recording(pieces: usize) -> Recording {
    let pieces = Dealer::new(rule::Uniform::new(PieceSet::TETROMINOES), 1).take(pieces);
    Recording::from_pieces(PieceSet::TETROMINOES, pieces).unwrap()
}

#[test]
fn unfolding_stops() {
    let (states, moments) = (1 << 40, &[0, 20_000]);
    let odds = |progress: &Progress| OddsOptions::new().progress(progress);
    assert_stops(states, moments, |rule, p| is_stopped(rule.odds("II", &odds(p))));
    assert_stops(states, moments, |rule, p| is_stopped(rule.next_odds(&odds(p))));
    assert_stops(states, moments, |rule, p| {
        is_stopped(rule.stats(&StatsOptions::new().progress(p)))
    });
    assert_stops(states, moments, |rule, p| {
        is_stopped(rule.report(&ReportOptions::new().progress(p)))
    });
}

#[test]
fn solving_stops() {
    // The rule's one state is unfolded at once, and all the rest is arithmetic.
    let options = OddsOptions::new().start(true).within(5_000);
    assert_stops(1, &[0], |rule, p| is_stopped(rule.odds("I{9}", &options.clone().progress(p))));
}

#[test]
fn sampling_stops() {
    const ENDLESS: u64 = 1_000_000_000_000;
    assert_stops(1, &[50_000], |rule, progress| {
        is_stopped(rule.odds("II", &OddsOptions::new().simulate(ENDLESS).progress(progress)))
    });
    assert_stops(1, &[50_000], |rule, progress| {
        is_stopped(rule.stats(&StatsOptions::new().simulate(ENDLESS).progress(progress)))
    });
}

#[test]
fn identify_and_audit_stop() {
    let (recording, moments) = (recording(300), &[0, 3_000, 20_000]);
    assert_stops(1 << 40, moments, |rule, progress| {
        is_stopped(Identifier::new().among([rule]).progress(progress).identify(&recording))
    });
    assert_stops(1 << 40, &[20_000], |rule, progress| {
        is_stopped(recording.audit(&AuditOptions::new().expect(rule).progress(progress)))
    });
}

#[test]
fn an_identifier_that_was_cancelled_answers_the_next_question() {
    let (recording, cancelled) = (recording(100), Progress::new());
    cancelled.cancel();
    let mut identifier = Identifier::new().among([Randomizer::new("uniform").unwrap()]);
    let before = identifier.identify(&recording).unwrap().to_string();
    identifier = identifier.progress(&cancelled);
    assert!(is_stopped(identifier.identify(&recording)));
    let after = identifier.progress(&Progress::new()).identify(&recording);
    assert_eq!(after.unwrap().to_string(), before);
}

#[test]
fn a_search_stops_within_one_seed() {
    let long = SearchOptions::new(1_000_000);
    for options in [long.clone(), long.clone().distinct(true), long.count("I:1..500000")] {
        assert_stops(1, &[1_000], |rule, progress| {
            rule.search(&options.clone().progress(progress)).unwrap().ended == SearchEnd::Stopped
        });
    }
}

#[test]
fn a_recovery_stops_within_one_unit() {
    let (recording, options) = (recording(2_000), RecoverOptions::new().range("0..999999999"));
    assert_stops(1, &[1_000], |rule, progress| {
        !rule.recover(&recording, &options.clone().progress(progress)).unwrap().complete
    });
}

#[test]
fn reading_and_claims_stop() {
    let progress = Progress::new();
    progress.cancel();
    assert!(is_stopped(Recording::read("", b"TJZ", &ReadOptions::new().progress(&progress))));
    assert!(is_stopped(crate::claims::claims_with(&progress)));
}
