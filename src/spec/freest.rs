//! The spec of the rule with the most entropy within its limits.

use super::keys::Keys;
use super::limits;
use super::plan::{Plan, PlannedRule};
use crate::error::Result;
use crate::rule::Uniform;
use crate::rule::freest::Freest;
use crate::rule::limited::{BUDGET, Refusal, can_keep};
use crate::rule::limits::Limits;
use crate::text::grouped;

pub(super) fn freest(keys: &Keys) -> Result<Plan> {
    if crate::DEALS_ONLY {
        return Err(keys.error("", limits::NOT_IN_THE_SMALL_MODULE));
    }
    let (_, is_even) = keys.choice("shares", &[("any", false), ("even", true)])?;
    let limits = limits::read(keys)?;
    let rule =
        Freest::new(limits.clone(), is_even).map_err(|why| refuse(keys, &limits, why, is_even))?;
    Ok(Plan::of("freest", PlannedRule::Freest(rule))
        .say("Of all the rules that keep its limits, it is the hardest to predict.")
        .limits(&limits)
        .option("shares", is_even.then_some("even"), |_| {
            "In a long game, each piece comes equally often.".into()
        }))
}

fn refuse(keys: &Keys, limits: &Limits, refusal: Refusal, is_even: bool) -> crate::Error {
    let any = Uniform::new(keys.pieces).into();
    let text = limits::text(limits);
    let message = match (can_keep(&any, limits, &mut { BUDGET / 4 }), refusal) {
        (Err(Refusal::Impossible), _) => limits::why_refused(&any, limits, Refusal::Impossible),
        (Ok(()), Refusal::Impossible) if is_even => {
            let at_fault =
                limits.list().iter().find(|limit| limits.room_for_even_shares(limit) < 0);
            let reason = match at_fault {
                Some(&limit) => format!(
                    "{} makes some piece come more often than 1 time in {}",
                    limits::text(&Limits::new(keys.pieces, [limit])),
                    keys.pieces.count()
                ),
                None => format!("{text} leaves too little room for even shares"),
            };
            let message = format!("{reason}; raise a limit, or do without even shares");
            return keys.error("shares", message);
        }
        (_, Refusal::Impossible) => format!("no sequence can keep {text}; raise a limit"),
        (_, Refusal::TooLarge) => {
            let message = format!(
                "the freest rule within {text} is too large to work out (it may have {} states, and \
                 take a few seconds); lower the limits, give them to fewer pieces, or use uniform:{text}",
                grouped(Freest::most_states(keys.pieces))
            );
            return limits::error(keys, message).into_over_budget();
        }
    };
    limits::error(keys, message)
}
