//! Limits are seen where they are, and nowhere else. The games share no code with the library.

use nextpiece::{AuditOptions, AuditVerdict, FindingKind, Identifier, Randomizer, Verdict};
use rand::prelude::*;

use super::generators::recording;

/// Pieces at random, rolled again while `refuses` the game so far with that piece added.
fn rerolled(length: usize, rng: &mut StdRng, refuses: impl Fn(&[usize]) -> bool) -> Vec<usize> {
    let mut game = Vec::new();
    while game.len() < length {
        game.push(rng.random_range(0..7));
        game.truncate(game.len() - usize::from(refuses(&game)));
    }
    game
}

fn ends_in(game: &[usize], count: usize, belongs: impl Fn(usize) -> bool) -> bool {
    game.iter().rev().take(count).filter(|&&piece| belongs(piece)).count() == count
}

fn forced_i(length: usize, rng: &mut StdRng) -> Vec<usize> {
    rerolled(length, rng, |game| ends_in(game, 21, |piece| piece != 0))
}

/// 7-bags, each shuffled again while it would repeat the last piece, if `has_seam_rule`.
fn bags(count: usize, has_seam_rule: bool, rng: &mut StdRng) -> Vec<usize> {
    let (mut game, mut bag) = (Vec::new(), [0, 1, 2, 3, 4, 5, 6]);
    while game.len() < 7 * count {
        bag.shuffle(rng);
        if !has_seam_rule || game.last() != Some(&bag[0]) {
            game.extend(bag);
        }
    }
    game
}

fn expecting(name: &str) -> AuditOptions {
    AuditOptions::new().expect(Randomizer::new(name).unwrap())
}

#[test]
fn limits_are_fitted_and_fail_an_audit_without_them() {
    let (mut identifier, rng) = (Identifier::new().seeds(false), &mut StdRng::seed_from_u64(14));
    let snakes = |game: &[usize]| ends_in(game, 3, |piece| piece == 4 || piece == 6);
    let both = |game: &[usize]| {
        ends_in(game, 16, |piece| piece != 5) || ends_in(game, 3, |p| Some(&p) == game.last())
    };
    for (spec, plain, game) in [
        ("uniform:max-drought=I:20", "uniform", forced_i(3_000, rng)),
        ("bag:max-run=1", "bag7", bags(430, true, rng).split_off(3)),
        ("uniform:max-run=[SZ]:2", "uniform", rerolled(3_000, rng, snakes)),
        ("uniform:max-drought=T:15,max-run=2", "uniform", rerolled(3_000, rng, both)),
    ] {
        let recording = recording([game]);
        let found = identifier.identify(&recording).unwrap();
        assert_eq!(
            (found.verdict, found.fitted.as_deref()),
            (Verdict::None, Some(spec)),
            "{found}"
        );
        assert!(found.to_string().replace('\n', " ").contains("within limits"), "{found}");

        let audit = recording.audit(&expecting(plain)).unwrap();
        let kinds = Vec::from_iter(audit.findings.iter().map(|finding| finding.kind));
        assert_eq!((audit.verdict, kinds), (AuditVerdict::Fault, vec![FindingKind::WrongRule]));
        assert!(audit.findings[0].evidence.contains(spec), "{audit}");
        let unexpected = recording.audit(&AuditOptions::new()).unwrap();
        assert_eq!(
            (unexpected.verdict, unexpected.assumed.as_deref()),
            (AuditVerdict::Ok, Some(spec))
        );
    }
    let found = identifier.identify(&recording([bags(100, false, rng)])).unwrap();
    assert_eq!((found.verdict, found.best.as_deref()), (Verdict::Identified, Some("bag7")));
    assert!(found.rules.iter().all(|rule| !rule.spec.contains("max-")));
}

#[test]
fn one_long_drought_fails_an_audit_of_the_limit() {
    let mut game = forced_i(2_000, &mut StdRng::seed_from_u64(1));
    let options = expecting("uniform:max-drought=I:20");
    recording([game.clone()]).with_exact(true).audit(&options).unwrap().assert_ok();
    game[1_000..1_021].iter_mut().filter(|piece| **piece == 0).for_each(|piece| *piece = 3);
    let audit = recording([game]).with_exact(true).audit(&options).unwrap();
    assert_eq!(audit.verdict, AuditVerdict::Fault, "{audit}");
}

#[test]
#[ignore = "slow"]
fn slow_limits_are_seldom_missed_and_never_imagined() {
    let (mut identifier, rng) = (Identifier::new().seeds(false), &mut StdRng::seed_from_u64(2));
    let mut fitted =
        |game| identifier.identify(&recording([game])).unwrap().fitted.unwrap_or_default();
    let mut missed = 0;
    for length in [200, 700, 3_000].repeat(10) {
        assert!(!fitted(rerolled(length, rng, |_| false)).contains("max-"));
        assert!(!fitted(bags(length / 7, false, rng)).contains("max-"));
        missed += usize::from(fitted(forced_i(3_000, rng)) != "uniform:max-drought=I:20");
    }
    assert!(missed <= 1, "{missed}");
}
