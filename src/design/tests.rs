use super::*;
use crate::figure::LimitStatus;
use crate::rule::limits::LimitKind;
use crate::{Piece, Progress};

fn specs(found: &Designs) -> Vec<&str> {
    found.designs.iter().map(|design| design.spec.as_str()).collect()
}

/// Deals each design from its spec, and counts its droughts and runs afresh.
fn check(found: &Designs) {
    let entropies: Vec<f64> = found.designs.iter().map(|design| design.entropy.value()).collect();
    assert!(entropies.is_sorted_by(|a, b| a >= b), "{entropies:?}");
    assert!(entropies[0] <= found.bound.bounds().unwrap().1, "{entropies:?}");
    for spec in specs(found) {
        let dealt = Randomizer::new(spec).unwrap().fair_stream(1).take_pieces(5_000);
        for limit in found.wishes.list() {
            let ends = |piece: &Piece| {
                (limit.named & piece.bit() != 0) == (limit.kind == LimitKind::Drought)
            };
            let longest = dealt.split(ends).map(<[Piece]>::len).max().unwrap();
            assert!(longest <= limit.most.into(), "{spec} breaks {limit:?}");
        }
    }
}

#[test]
fn the_limits_of_the_7_bag_allow_far_more_surprise() {
    let found = design(&DesignOptions::new().max_drought("12").max_run("2")).unwrap();
    check(&found);
    let limited = |family| format!("{family}:max-drought=12,max-run=2");
    assert_eq!(
        specs(&found),
        [
            &limited("freest"),
            &limited("uniform"),
            &limited("history").replace(':', ":size=4,tries=4,"),
            "bag"
        ]
    );
    assert!((found.bound.value() - 2.3893).abs() < 1e-4);
    let (freest, bag) = (&found.designs[0], &found.designs[3]);
    assert!(freest.entropy.value() > 0.999 * found.bound.value());
    assert!((bag.entropy.value() - 5040f64.log2() / 7.0).abs() < 1e-9);
    let longest = freest.longest_drought.get("T").unwrap();
    assert_eq!((longest.value, longest.status), (Some(12), LimitStatus::Proved));
}

#[test]
fn a_bag_is_given_only_the_limits_that_it_would_break() {
    // Three copies of three pieces wait at most 12, and run to 6.
    let bags = |drought, run| {
        let found = design(&DesignOptions::new().set("ABC").max_drought(drought).max_run(run));
        let found = found.unwrap();
        check(&found);
        specs(&found)
            .into_iter()
            .filter(|spec| spec.starts_with("bag"))
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(bags("12", "6"), "bag:copies=3,pieces=ABC bag:pieces=ABC");
    assert_eq!(bags("A:11/12", "3"), "bag:copies=2,max-run=3,pieces=ABC bag:pieces=ABC");
    assert_eq!(bags("3", "2"), "bag:max-drought=3,pieces=ABC");
}

#[test]
fn even_shares_cost_entropy_and_rule_out_uneven_rules() {
    let options = DesignOptions::new().set("ABCD").max_drought("A:5");
    let (any, even) = (design(&options).unwrap(), design(&options.even_shares(true)).unwrap());
    check(&even);
    assert!(even.bound.value() < any.bound.value() - 0.01);
    assert!(any.designs[0].shares.get("A").unwrap().value() > 0.3);
    assert!(even.designs.len() > 1);
    for design in &even.designs {
        let is_even = design.shares.iter().all(|(_, share)| (share.value() - 0.25).abs() < 1e-3);
        assert!(is_even, "{}", design.spec);
    }
}

#[test]
fn without_limits_the_bound_is_pure_chance() {
    for (set, count) in [("A", 1f64), ("pills", 9.0)] {
        let found = design(&DesignOptions::new().set(set)).unwrap();
        assert!((found.bound.value() - count.log2()).abs() < 1e-6);
        assert!(found.designs[0].spec.starts_with("uniform") && !found.to_string().contains("NaN"));
    }
}

#[test]
#[ignore = "slow"]
fn slow_where_the_freest_rule_is_too_large_the_bound_is_a_range() {
    let found = design(&DesignOptions::new().max_drought("60").max_run("1")).unwrap();
    check(&found);
    let (low, high) = found.bound.bounds().unwrap();
    assert!(low > 2.57 && (high - 6f64.log2()).abs() < 1e-4, "{low} to {high}");
    assert!(found.designs[0].spec.starts_with("uniform") && found.notes == [TOO_LARGE]);
    assert!(found.designs[0].export_bytes.is_none());
    assert!(found.designs.iter().any(|design| design.export_bytes.is_some()));
}

#[test]
fn a_bad_wish_is_refused_at_its_option() {
    let refusal = |options: DesignOptions| design(&options).unwrap_err();
    let error = refusal(DesignOptions::new().max_drought("5"));
    assert!(error.to_string().starts_with("--max-drought: no sequence can keep"), "{error}");
    assert_eq!(refusal(DesignOptions::new().max_run("2,first=I")).option(), Some("max_run"));
    assert_eq!(refusal(DesignOptions::new().set("AA")).option(), Some("set"));
    let uneven = DesignOptions::new().max_drought("I:3").even_shares(true);
    assert_eq!(refusal(uneven).option(), Some("even_shares"));
    let progress = Progress::new();
    progress.cancel();
    assert!(design(&DesignOptions::new().progress(&progress)).is_err());
}
