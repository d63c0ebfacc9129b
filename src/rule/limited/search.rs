//! Whether a state is viable: whether some endless game from it keeps the limits.
//!
//! The search is depth first, most urgent piece first. It succeeds on reaching a state that is
//! known to be viable, or one on its own path, since that closes a loop.

use rustc_hash::{FxHashMap, FxHashSet};

use super::outlook::{Freedom, can_go_round, freedom, is_hopeless, order_to_try};
use super::state::LimitedState;
use crate::dice::{AnyDice, Steered, for_each_outcome};
use crate::piece::{MAX_PIECES, Piece};
use crate::rule::builtin::{Builtin, BuiltinState};
use crate::rule::limits::Limits;
use crate::rule::{Rule, Uniform};

/// The states that are remembered between searches, and that one search may add.
const KEPT_STATES: usize = 50_000;
const MAX_STATES: usize = 300_000;
/// The dice paths that are tried for one move. Only pools of 9 tries or so have more.
pub(super) const MAX_PATHS: u64 = 200_000;

/// A rule and the limits that it has to keep.
pub(super) struct Problem {
    pub(super) rule: Builtin,
    pub(super) limits: Limits,
    /// It stands in for a rule that can deal anything, whose state then makes no difference.
    uniform: Builtin,
}

impl Problem {
    pub(super) fn new(rule: Builtin, limits: Limits) -> Self {
        Self { uniform: Uniform::new(limits.pieces).into(), rule, limits }
    }

    /// The rule's move, and the state after it if that breaks no limit yet.
    pub(super) fn play(
        &self,
        state: &LimitedState,
        dice: &mut AnyDice,
    ) -> (Piece, Option<LimitedState>) {
        let is_uniform = matches!(state.rule, BuiltinState::Uniform(()));
        let mut next = state.clone();
        let piece = if is_uniform { &self.uniform } else { &self.rule }.deal(&mut next.rule, dice);
        (piece, self.limits.count(&mut next.lengths, piece).then_some(next))
    }

    /// Whether the state is viable, if that is plain. If not, the state to search from.
    #[expect(clippy::result_large_err, reason = "a box would cost an allocation for each state")]
    pub(super) fn glance(&self, state: &LimitedState) -> Result<bool, LimitedState> {
        let freedom = freedom(&self.rule, &state.rule);
        if is_hopeless(&self.rule, &self.limits, state) {
            Ok(false)
        } else if can_go_round(&self.limits, &state.lengths, &freedom) {
            Ok(true)
        } else if matches!(freedom, Freedom::AnyPieces) {
            Err(LimitedState { rule: BuiltinState::Uniform(()), lengths: state.lengths.clone() })
        } else {
            Err(state.clone())
        }
    }

    /// Whether a die's face is as a rule the piece that it deals, so that steering finds that piece.
    fn can_steer(state: &LimitedState) -> bool {
        use BuiltinState as S;
        !matches!(state.rule, S::Nes(_) | S::NesTable(_) | S::TableRule(_) | S::Runs(_))
    }
}

/// What earlier searches found, and what they cost.
#[derive(Default)]
pub(super) struct Search {
    is_viable: FxHashMap<LimitedState, bool>,
    /// The moves tried so far.
    pub(super) work: u64,
    /// Whether some state had more moves than were tried.
    pub(super) is_partial: bool,
}

/// A state on the search's path, and the moves that are left to try.
struct Visit {
    state: LimitedState,
    order: [Piece; MAX_PIECES],
    /// How many of `order` were steered for. Past the last, all moves have been listed.
    steered: usize,
    listed: Vec<LimitedState>,
}

impl Search {
    /// Whether a state that a glance did not settle is viable. `None` if that takes more than
    /// `budget` moves or too many states.
    pub(super) fn run(
        &mut self,
        problem: &Problem,
        state: LimitedState,
        budget: u64,
    ) -> Option<bool> {
        if let Some(&known) = self.is_viable.get(&state) {
            return Some(known);
        }
        if self.is_viable.len() > KEPT_STATES {
            self.is_viable.clear();
        }
        let (most_work, most_states) = (self.work + budget, self.is_viable.len() + MAX_STATES);
        let mut path = vec![self.enter(problem, state)];
        while let Some(visit) = path.last_mut() {
            if self.work > most_work || self.is_viable.len() > most_states {
                path.iter().for_each(|visit| _ = self.is_viable.remove(&visit.state));
                return None;
            }
            let Some(next) = self.next_move(problem, visit) else {
                self.is_viable.insert(path.pop()?.state, false);
                continue;
            };
            match problem.glance(&next) {
                Ok(true) => return Some(true),
                Ok(false) => {}
                Err(next) => match self.is_viable.get(&next) {
                    Some(true) => return Some(true),
                    Some(false) => {}
                    None => path.push(self.enter(problem, next)),
                },
            }
        }
        Some(false)
    }

    /// A state counts as viable while it is on the path, and stays so if the search succeeds.
    fn enter(&mut self, problem: &Problem, state: LimitedState) -> Visit {
        self.is_viable.insert(state.clone(), true);
        let steered = if Problem::can_steer(&state) { 0 } else { problem.limits.pieces.count() };
        let order = order_to_try(&problem.limits, &state);
        Visit { state, order, steered, listed: Vec::new() }
    }

    /// Steering finds a likely move with one try. All moves are listed only when those have failed.
    fn next_move(&mut self, problem: &Problem, visit: &mut Visit) -> Option<LimitedState> {
        let order = &visit.order[..problem.limits.pieces.count()];
        while let Some(&wanted) = order.get(visit.steered) {
            (visit.steered, self.work) = (visit.steered + 1, self.work + 1);
            match problem.play(&visit.state, &mut AnyDice(&mut Steered(wanted))) {
                (piece, Some(next)) if piece == wanted => return Some(next),
                _ => {}
            }
        }
        if visit.steered == order.len() {
            visit.steered += 1;
            let moves = self.moves(problem, &visit.state);
            for &wanted in order.iter().rev() {
                let of_piece = moves.iter().filter(|(piece, _)| *piece == wanted);
                visit.listed.extend(of_piece.map(|(_, next)| next.clone()));
            }
        }
        visit.listed.pop()
    }

    /// The different moves that break no limit yet.
    fn moves(&mut self, problem: &Problem, state: &LimitedState) -> Vec<(Piece, LimitedState)> {
        let (mut moves, mut met) = (Vec::new(), FxHashSet::default());
        let tried = for_each_outcome(
            MAX_PATHS,
            |dice| problem.play(state, &mut AnyDice(dice)),
            |(piece, next), _: f64| {
                self.work += 1;
                moves
                    .extend(next.filter(|next| met.insert(next.clone())).map(|next| (piece, next)));
            },
        );
        self.is_partial |= tried.is_err();
        moves
    }

    /// A move from a viable state to another.
    pub(super) fn viable_move(
        &mut self,
        problem: &Problem,
        state: &LimitedState,
        budget: u64,
    ) -> Option<(Piece, LimitedState)> {
        let steer = |piece| problem.play(state, &mut AnyDice(&mut Steered(piece)));
        let steered = problem.limits.pieces.iter().map(steer);
        let steered = steered.filter_map(|(piece, next)| Some((piece, next?)));
        steered.chain(self.moves(problem, state)).find(|(_, next)| {
            problem
                .glance(next)
                .unwrap_or_else(|next| self.run(problem, next, budget) == Some(true))
        })
    }
}
