//! A rule within limits. It deals as it would, except that moves which would break a limit, now or
//! unavoidably later, are left out, and the others keep their relative odds.
//!
//! **What it deals can never change.** That depends on which states are viable, and on
//! [`roll_until`](crate::dice::Sealed::roll_until), but not on how the search finds out.

mod outlook;
mod search;
mod state;
#[cfg(test)]
mod tests;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use self::search::{MAX_PATHS, Problem, Search};
use self::state::LimitedState;
use super::bag::{BagState, Filling};
use super::builtin::{Builtin, BuiltinState};
use super::limits::{Lengths, Limits};
use super::{Relabelling, Rule};
use crate::dealer::Orders;
use crate::dice::{AnyDice, Dice, FairDice, Sealed, Steered, for_each_outcome};
use crate::piece::{Piece, PieceSet};

/// The moves that may be tried in all to find a start and deal the trial game.
pub(crate) const BUDGET: u64 = 1_000_000;
/// Dealing cannot fail, so a rule has to get through this many pieces before it is accepted.
const TRIAL_GAME: u64 = 4_096;
/// The moves that one search may try in the trial game, and in a real one. The wide margin is for
/// states that the trial did not meet.
const TRIAL_SEARCH: u64 = 300_000;
const REAL_SEARCH: u64 = 30_000_000;

/// Why a rule cannot be given some limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    /// No endless game keeps them.
    Impossible,
    /// Finding out takes too long.
    TooLarge,
}

#[derive(Clone)]
pub(crate) struct Limited {
    problem: Arc<Problem>,
    search: Arc<Mutex<Search>>,
    viable_start: LimitedState,
    /// The moves tried for each piece of the trial game.
    moves_a_piece: u64,
}

/// Whether some endless game of the rule keeps the limits. The moves tried come off the `budget`.
pub(crate) fn can_keep(rule: &Builtin, limits: &Limits, budget: &mut u64) -> Result<(), Refusal> {
    let mut search = Search::default();
    let found = viable_start(&Problem::new(rule.clone(), limits.clone()), &mut search, *budget);
    *budget = budget.saturating_sub(search.work);
    found.map(|_| ())
}

fn viable_start(
    problem: &Problem,
    search: &mut Search,
    budget: u64,
) -> Result<LimitedState, Refusal> {
    let Problem { rule, limits, .. } = problem;
    let never_ends = |inside: u32| !inside & limits.pieces.mask() == 0;
    if limits.are_too_dense() || limits.list().iter().any(|limit| never_ends(limit.inside())) {
        return Err(Refusal::Impossible);
    }
    let (mut found, mut is_unsure) = (None, false);
    let mut try_start = |rule: BuiltinState| {
        let state = LimitedState { rule, lengths: Lengths::ZERO };
        search.work += 1;
        let is_viable = match problem.glance(&state) {
            _ if search.work > budget => None,
            Ok(plain) => Some(plain),
            Err(unsettled) => search.run(problem, unsettled, budget - search.work),
        };
        is_unsure |= is_viable.is_none();
        found = (is_viable == Some(true)).then_some(state);
        is_viable != Some(false)
    };
    // Rolling comes first, since a start may have too many outcomes to list.
    let dice = &mut FairDice::new(0);
    let mut is_over = (0..16).any(|_| try_start(rule.start(dice)));
    let is_listed = is_over || {
        let visit = |start, _: f64| is_over = is_over || try_start(start);
        for_each_outcome(MAX_PATHS.min(budget), |dice| rule.start(dice), visit).is_ok()
    };
    let is_proved = is_listed && !is_unsure && !search.is_partial;
    found.ok_or(if is_proved { Refusal::Impossible } else { Refusal::TooLarge })
}

impl Limited {
    pub(crate) fn new(rule: Builtin, limits: Limits) -> Result<Self, Refusal> {
        let (problem, mut search) = (Problem::new(rule, limits), Search::default());
        let viable_start = viable_start(&problem, &mut search, BUDGET)?;
        let moves_a_piece = trial_game(&problem, &mut search, viable_start.clone())?;
        let (problem, search) = (Arc::new(problem), Arc::new(Mutex::new(search)));
        Ok(Self { problem, search, viable_start, moves_a_piece })
    }

    fn search(&self) -> MutexGuard<'_, Search> {
        self.search.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_viable(&self, state: &LimitedState) -> bool {
        self.problem.glance(state).unwrap_or_else(|unsettled| {
            self.search().run(&self.problem, unsettled, REAL_SEARCH) == Some(true)
        })
    }

    fn start_with(&self, dice: &mut dyn Dice) -> LimitedState {
        let mut start = self.viable_start.clone();
        let is_found = dice.roll_until(&mut |dice| {
            start.rule = self.problem.rule.start(dice);
            self.is_viable(&start)
        });
        if is_found { start } else { self.viable_start.clone() }
    }

    fn deal_with(&self, state: &mut LimitedState, dice: &mut dyn Dice) -> Piece {
        let mut dealt = (Piece::default(), None);
        let is_found = dice.roll_until(&mut |dice| {
            dealt = self.problem.play(state, dice);
            dealt.1.as_ref().is_some_and(|next| self.is_viable(next))
        });
        if !is_found {
            let found = self.search().viable_move(&self.problem, state, REAL_SEARCH);
            dealt = found.map_or(dealt, |(piece, next)| (piece, Some(next)));
        }
        if let Some(next) = dealt.1 {
            *state = next;
        }
        dealt.0
    }
}

/// Deals a game within the budget, and gives the moves tried for each piece of its second half.
fn trial_game(
    problem: &Problem,
    search: &mut Search,
    mut state: LimitedState,
) -> Result<u64, Refusal> {
    let (mut dice, mut halfway) = (FairDice::new(0), 0);
    for place in 0..TRIAL_GAME {
        let (mut next, mut is_too_slow) = (None, false);
        let is_found = dice.roll_until(&mut |dice| {
            search.work += 1;
            next = problem.play(&state, dice).1;
            let glance = if let Some(next) = &next { problem.glance(next) } else { Ok(false) };
            let is_viable = match glance {
                _ if is_too_slow || search.work > BUDGET => None,
                Ok(plain) => Some(plain),
                Err(unsettled) => search.run(problem, unsettled, TRIAL_SEARCH),
            };
            is_too_slow |= is_viable.is_none();
            is_viable != Some(false)
        });
        state = next.filter(|_| is_found && !is_too_slow).ok_or(Refusal::TooLarge)?;
        halfway = if place == TRIAL_GAME / 2 { search.work } else { halfway };
    }
    Ok((search.work - halfway).div_ceil(TRIAL_GAME / 2))
}

impl Rule for Limited {
    type State = LimitedState;

    fn pieces(&self) -> PieceSet {
        self.problem.limits.pieces
    }

    fn start(&self, dice: &mut impl Dice) -> LimitedState {
        self.start_with(dice)
    }

    fn deal(&self, state: &mut LimitedState, dice: &mut impl Dice) -> Piece {
        self.deal_with(state, dice)
    }

    fn filling(&self) -> Option<Filling> {
        Some(Filling { is_limited: true, ..self.problem.rule.filling()? })
    }

    fn bag_state<'a>(&self, state: &'a LimitedState) -> Option<&'a BagState> {
        self.problem.rule.bag_state(&state.rule)
    }

    fn slowness(&self) -> u64 {
        3 * self.moves_a_piece
    }

    fn relabel(&self, state: &LimitedState, relabelling: &Relabelling) -> Option<LimitedState> {
        let Problem { rule, limits, .. } = &*self.problem;
        limits.treat_all_pieces_alike().then_some(())?;
        let rule = rule.relabel(&state.rule, relabelling)?;
        Some(LimitedState { rule, lengths: limits.relabel(&state.lengths, relabelling) })
    }

    fn role(&self, state: &LimitedState, piece: Piece) -> u64 {
        let Problem { rule, limits, .. } = &*self.problem;
        // No rule's own role takes more than 40 bits. Of a run, only that there is one is needed.
        let own = limits.role(&state.lengths, piece).min(1 << 16);
        rule.role(&state.rule, piece) | u64::from(own) << 40
    }
}

/// Deals a seed's pieces. A plain 7-bag rolls whole bags at once, and with limits it has to deal
/// those same pieces, until one of them is left out.
#[derive(Clone)]
pub(crate) struct LimitedDealer {
    rule: Limited,
    state: LimitedState,
    dice: FairDice,
    orders: Option<Orders>,
    has_reached_plain_bags: bool,
}

impl LimitedDealer {
    pub(crate) fn new(rule: Limited, seed: u64) -> Self {
        let mut dice = FairDice::new(seed);
        let state = rule.start(&mut dice);
        Self { rule, state, dice, orders: None, has_reached_plain_bags: false }
    }

    pub(crate) fn deal(&mut self) -> Piece {
        let problem = &self.rule.problem;
        if !self.has_reached_plain_bags && problem.rule.is_at_plain_bag(&self.state.rule) {
            (self.orders, self.has_reached_plain_bags) = (Some(Orders::default()), true);
        }
        if let Some(orders) = &mut self.orders {
            let steered = &mut Steered(orders.deal(&mut self.dice));
            match problem.play(&self.state, &mut AnyDice(steered)) {
                (piece, Some(next)) if self.rule.is_viable(&next) => {
                    self.state = next;
                    return piece;
                }
                _ => self.orders = None,
            }
        }
        self.rule.deal(&mut self.state, &mut self.dice)
    }
}
