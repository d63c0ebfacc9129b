//! What can be told at a glance of a rule's future. It spares most searches, and changes no answer.

use super::state::LimitedState;
use crate::piece::{MAX_PIECES, Piece};
use crate::rule::bag::BagState;
use crate::rule::builtin::{Builtin, BuiltinState};
use crate::rule::limits::{Deadlines, Lengths, LimitKind, Limits, MaxLength, sorted_by};

/// What a rule is sure to be able to deal, for ever, from some state. A lap is each piece once.
pub(crate) enum Freedom {
    Unknown,
    /// Every sequence.
    AnyPieces,
    /// Any one lap, over and over, that does not begin with a piece in this mask.
    AnyLap {
        not_first: u32,
    },
    /// This lap, over and over.
    Lap([Piece; MAX_PIECES]),
    /// Any laps, each with one more piece that cannot be chosen, but can be put anywhere in it.
    LapsWithAnExtra,
}

pub(super) fn freedom(rule: &Builtin, state: &BuiltinState) -> Freedom {
    use {Builtin as R, BuiltinState as S};
    match (rule, state) {
        (_, S::Uniform(()) | S::C2Sim(_) | S::DrMario(_) | S::GameBoy(_)) => Freedom::AnyPieces,
        (R::Bag(rule), S::Bag(state)) if rule.is_at_whole_bags(state) => {
            Freedom::AnyLap { not_first: 0 }
        }
        (_, S::NestedBag(drawn)) if drawn.iter().all(|depths| depths & 1 == 0) => {
            Freedom::LapsWithAnExtra
        }
        (R::History(rule), S::History(state)) if rule.can_deal_anything(state) => {
            Freedom::AnyPieces
        }
        (R::Weighted(rule), S::Weighted(state)) if rule.can_deal_anything(state) => {
            Freedom::AnyPieces
        }
        (R::Pool(rule), S::Pool(state)) => rule.lap(state).map_or(Freedom::Unknown, Freedom::Lap),
        (R::Nes(rule), S::Nes(state)) => match rule.only_refuses(state) {
            Some(previous) => Freedom::AnyLap { not_first: previous.bit() },
            None => Freedom::Unknown,
        },
        (_, S::NesTable(previous)) => Freedom::AnyLap { not_first: previous.map_or(0, Piece::bit) },
        _ => Freedom::Unknown,
    }
}

/// The pieces in an order that soon leads round a loop.
pub(super) fn order_to_try(limits: &Limits, state: &LimitedState) -> [Piece; MAX_PIECES] {
    let is_pressing = |(limit, slack): (&MaxLength, u16)| {
        limit.kind == LimitKind::Drought && usize::from(slack) < limits.pieces.count()
    };
    match &state.rule {
        // Any other order moves a pool's slots about, for a long time.
        BuiltinState::Pool(pool) if !limits.slack(&state.lengths).any(is_pressing) => pool.line(),
        _ => by_urgency(limits, &state.lengths),
    }
}

/// The pieces, those whose droughts must end soonest first.
fn by_urgency(limits: &Limits, lengths: &Lengths) -> [Piece; MAX_PIECES] {
    let mut deadlines = [u16::MAX; MAX_PIECES];
    let mut would_break = 0;
    for (limit, slack) in limits.slack(lengths) {
        let mut named = if limit.kind == LimitKind::Drought { limit.named } else { 0 };
        while named != 0 {
            let deadline = &mut deadlines[named.trailing_zeros() as usize];
            *deadline = slack.min(*deadline);
            named &= named - 1;
        }
        would_break |= if slack == 0 { limit.inside() } else { 0 };
    }
    let mut order = sorted_by(limits.pieces, |piece| deadlines[piece.index()].into());
    let lap = &mut order[..limits.pieces.count()];
    let first = lap.iter().position(|piece| would_break & piece.bit() == 0).unwrap_or(0);
    (0..first).rev().for_each(|place| lap.swap(place, place + 1));
    order
}

/// Whether a lap that the rule is free to repeat keeps the limits for ever.
pub(super) fn can_go_round(limits: &Limits, lengths: &Lengths, freedom: &Freedom) -> bool {
    let (order, not_first) = match *freedom {
        Freedom::Unknown => return false,
        Freedom::Lap(order) => (order, 0),
        Freedom::AnyLap { not_first } => (by_urgency(limits, lengths), not_first),
        _ => (by_urgency(limits, lengths), 0),
    };
    let lap = &order[..limits.pieces.count()];
    // A lap ends every drought and run, so the lengths after it do not depend on those before.
    let keeps = |lengths: &mut Lengths, pieces: &[Piece]| {
        pieces.iter().all(|&piece| limits.count(lengths, piece))
    };
    let mut lengths = lengths.clone();
    if !matches!(freedom, Freedom::LapsWithAnExtra) {
        return not_first & lap[0].bit() == 0
            && keeps(&mut lengths, lap)
            && keeps(&mut lengths, lap);
    }
    let keeps_with = |lengths: &mut Lengths, extra: Piece| {
        let would_repeat = extra == lap[0] || extra == lap[lap.len() - 1];
        let (before, after) = lap.split_at(if would_repeat { lap.len() / 2 } else { lap.len() });
        keeps(lengths, before) && keeps(lengths, &[extra]) && keeps(lengths, after)
    };
    let mut longest = lengths.clone();
    lap.iter().all(|&extra| {
        let mut after = lengths.clone();
        let holds = keeps_with(&mut after, extra);
        longest.0.iter_mut().zip(after.0).for_each(|(most, length)| *most = length.max(*most));
        holds
    }) && lap.iter().all(|&extra| keeps_with(&mut longest.clone(), extra))
}

/// Whether a limit is plainly bound to break.
pub(super) fn is_hopeless(rule: &Builtin, limits: &Limits, state: &LimitedState) -> bool {
    use {Builtin as R, BuiltinState as S};
    let lengths = &state.lengths;
    let comes_too_late = |soonest: &dyn Fn(Piece) -> u16| {
        limits.slack(lengths).any(|(limit, slack)| {
            limit.kind == LimitKind::Drought
                && limit.piece().is_some_and(|piece| soonest(piece) > slack)
        })
    };
    limits.is_overdue(lengths)
        || match (rule, &state.rule) {
            (_, S::Bag(bag) | S::UnevenBag(bag)) => runs_short(limits, lengths, bag),
            (R::History(rule), S::History(state)) => {
                comes_too_late(&|piece| rule.soonest(state, piece))
            }
            (R::Pool(rule), S::Pool(state)) => comes_too_late(&|piece| rule.soonest(state, piece)),
            _ => false,
        }
}

/// Whether the bag holds too few of the pieces that end some drought or run to last until the next.
fn runs_short(limits: &Limits, lengths: &Lengths, bag: &BagState) -> bool {
    let (copies, extras, to_deal) = bag.stock(limits.pieces);
    let mut next_bag = Deadlines::default();
    limits.slack(lengths).any(|(limit, slack)| {
        let (mut enders, mut mask) = (u64::from(extras), !limit.inside() & limits.pieces.mask());
        while mask != 0 {
            enders += u64::from(copies[mask.trailing_zeros() as usize]);
            mask &= mask - 1;
        }
        let lasts_for = u64::from(slack) + enders * (u64::from(limit.most) + 1);
        let is_own_drought = limit.kind == LimitKind::Drought && limit.piece().is_some();
        lasts_for
            .checked_sub(to_deal.into())
            .is_none_or(|deadline| is_own_drought && !next_bag.add(deadline))
    })
}
