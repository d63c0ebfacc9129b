//! From a rule to its table.
//!
//! A row stands for a state of the rule in which each piece is renamed to its place in the line.
//! Only a state that treats all pieces alike can be renamed, so the line stays as it is until the
//! rule comes to one.

use std::cmp::Reverse;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::merge::merged;
use super::table::{LineOrder, Move, Table, normalized};
use crate::erased::{AnyRule, Classes, Space, StateId};
use crate::error::{Error, Result};
use crate::piece::Piece;
use crate::progress::Progress;
use crate::rule::Relabelling;
use crate::text::grouped;

/// The most moves of an exported table, which then takes about 2 MB.
const MAX_MOVES: usize = 125_000;
/// The same before like states are joined.
const MAX_UNFOLDED_MOVES: usize = 2 * MAX_MOVES;
/// The most dice paths that are followed, for all orders together.
const MAX_PATHS: u64 = 2_500_000;

/// The table with the fewest moves, of those for each order of the line.
pub(super) fn smallest_table(rule: &dyn AnyRule, progress: &Progress) -> Result<Table> {
    let (mut best, mut paths_left) = (None::<Table>, MAX_PATHS);
    for order in [LineOrder::Recency, LineOrder::Role, LineOrder::Fixed] {
        let max_moves = best.as_ref().map_or(MAX_UNFOLDED_MOVES, Table::move_count);
        let mut unfolding = Unfolding::new(rule, order);
        match unfolding.table(max_moves, paths_left, progress) {
            Ok(table) => {
                // Of two that are as small, a line that never moves is easier to read.
                let is_better = table.move_count() < max_moves || table.order == LineOrder::Fixed;
                if best.is_none() || is_better {
                    best = Some(table);
                }
            }
            Err(error) if !error.is_over_budget() => return Err(error),
            Err(_) if unfolding.move_count > max_moves || best.is_some() => {}
            // It is the dice that are too many, and no order changes that.
            Err(error) => return Err(error),
        }
        if !unfolding.has_moved {
            break;
        }
        paths_left = paths_left.saturating_sub(unfolding.space.paths_followed());
    }
    best.filter(|table| table.move_count() <= MAX_MOVES).ok_or_else(too_many_moves)
}

fn too_many_moves() -> Error {
    Error::over_budget(format!("its table would have more than {} moves", grouped(MAX_MOVES)))
}

/// What a row stands for.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Node {
    /// Before a game, with the pieces so far taken from these places, to fill the line's front.
    Setup(Vec<usize>),
    State(StateId),
}

/// One way for a game to begin.
struct Start {
    /// For each place in the line, in turn, the place from which its piece is then taken.
    taken_from: Vec<usize>,
    state: StateId,
    weight: dashu_int::UBig,
}

struct Unfolding {
    space: Box<dyn Space>,
    distinct: Classes,
    piece_count: usize,
    order: LineOrder,
    nodes: IndexSet<Node, FxBuildHasher>,
    move_count: usize,
    /// Whether any piece has changed its place. If none has, every order gives this table.
    has_moved: bool,
}

impl Unfolding {
    fn new(rule: &dyn AnyRule, order: LineOrder) -> Self {
        Self {
            space: rule.space(),
            distinct: Classes::distinct(rule.pieces()),
            piece_count: rule.pieces().count(),
            order,
            nodes: IndexSet::default(),
            move_count: 0,
            has_moved: false,
        }
    }

    fn table(&mut self, max_moves: usize, max_paths: u64, progress: &Progress) -> Result<Table> {
        let starts = self.starts()?;
        let last_change =
            |start: &Start| (0..self.piece_count).rfind(|&to| start.taken_from[to] != to);
        let setup_moves = match starts.iter().filter_map(last_change).max() {
            Some(place) => place + 1,
            None => usize::from(starts.len() > 1),
        };
        self.node(if setup_moves == 0 {
            Node::State(starts[0].state)
        } else {
            Node::Setup(vec![])
        });

        let mut rows = Vec::new();
        while let Some(node) = self.nodes.get_index(rows.len()).cloned() {
            progress.check()?;
            let row = normalized(match node {
                Node::Setup(taken) => self.setup_row(&starts, &taken, setup_moves),
                Node::State(state) => self.row(state)?,
            });
            self.move_count += row.len();
            self.has_moved |= row.iter().any(|step| step.from != step.to);
            rows.push(row);
            if self.move_count > max_moves {
                return Err(too_many_moves());
            }
            if self.space.paths_followed() > max_paths {
                let paths = grouped(MAX_PATHS);
                return Err(Error::over_budget(format!("its dice fall in over {paths} ways")));
            }
        }
        let order = if self.has_moved { self.order } else { LineOrder::Fixed };
        Ok(merged(Table { order, setup_moves, rows }))
    }

    fn node(&mut self, node: Node) -> usize {
        self.nodes.insert_full(node).0
    }

    /// The roles of a state's pieces, if they may change places.
    fn roles(&self, state: StateId) -> Option<Vec<u64>> {
        if self.order == LineOrder::Fixed { None } else { self.space.roles(state) }
    }

    /// The state once the pieces, which stood in the set's order, stand in this line.
    fn renamed(&mut self, state: StateId, line: &[usize]) -> StateId {
        if line.is_sorted() {
            return state;
        }
        let mut renaming = Relabelling(std::array::from_fn(Piece::new));
        for (place, &piece) in line.iter().enumerate() {
            renaming.0[piece] = Piece::new(place);
        }
        self.space.reduced(state, Some(&renaming), &self.distinct)
    }

    fn row(&mut self, state: StateId) -> Result<Vec<Move>> {
        let moves = self.space.moves(state, &self.distinct)?.moves;
        let moves = moves.into_iter().map(|step| {
            let from = step.piece.index();
            let to = match self.roles(step.to) {
                None => from,
                Some(_) if self.order == LineOrder::Recency => 0,
                Some(roles) => roles.iter().filter(|&&role| role > roles[from]).count(),
            };
            let mut line: Vec<usize> = (0..self.piece_count).filter(|&at| at != from).collect();
            line.insert(to, from);
            let next = self.renamed(step.to, &line);
            Move { from, to, next: self.node(Node::State(next)), weight: step.weight }
        });
        Ok(moves.collect())
    }

    /// Each start with its line sorted by role, in the order of their `taken_from`.
    fn starts(&mut self) -> Result<Vec<Start>> {
        let mut starts = Vec::new();
        for start in self.space.starts(&self.distinct)?.moves {
            let roles = self.roles(start.to).unwrap_or_else(|| vec![0; self.piece_count]);
            let mut line: Vec<usize> = (0..self.piece_count).collect();
            let taken_from = (0..self.piece_count).map(|to| {
                let highest = (to..line.len()).min_by_key(|&at| Reverse(roles[line[at]]));
                let from = highest.unwrap_or(to);
                line[to..=from].rotate_right(1);
                from
            });
            let taken_from = taken_from.collect();
            let state = self.renamed(start.to, &line);
            starts.push(Start { taken_from, state, weight: start.weight });
        }
        starts.sort_by(|a, b| a.taken_from.cmp(&b.taken_from));
        Ok(starts)
    }

    /// Fills the next place of the line, with the odds of the starts that agree so far. The last
    /// such move also picks the state.
    fn setup_row(&mut self, starts: &[Start], taken: &[usize], setup_moves: usize) -> Vec<Move> {
        let to = taken.len();
        let first = starts.partition_point(|start| start.taken_from[..to] < *taken);
        let agreeing = starts[first..].iter().take_while(|start| start.taken_from[..to] == *taken);
        let moves = agreeing.map(|start| {
            let next = self.node(if to + 1 == setup_moves {
                Node::State(start.state)
            } else {
                Node::Setup(start.taken_from[..=to].to_vec())
            });
            Move { from: start.taken_from[to], to, next, weight: start.weight.clone() }
        });
        moves.collect()
    }
}
