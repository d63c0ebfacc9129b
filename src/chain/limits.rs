//! Hard limits, as longest paths through every state that a game can reach.

use super::graph::Graph;
use super::model::Chain;
use crate::erased::{Classes, Move, StateId};
use crate::error::Result;
use crate::piece::Piece;

/// A stretch of pieces whose length is asked about. The piece stands for its whole class.
#[derive(Clone, Copy)]
pub(crate) enum Stretch {
    /// Pieces of this class in a row.
    Run(Piece),
    /// Other pieces after one of this class.
    Drought(Piece),
}

#[derive(Clone)]
pub(crate) enum Longest {
    /// `example` is a game from its first piece to the end of such a stretch. A drought's ends
    /// with the piece that breaks it.
    Proved {
        length: usize,
        example: Option<Vec<Piece>>,
    },
    Unbounded,
}

impl Chain<'_> {
    pub(crate) fn longest(&mut self, stretch: Stretch) -> Result<Longest> {
        let start = self.start()?;
        let (states, graph) = self.graph(&start.states)?;
        let (Stretch::Run(piece) | Stretch::Drought(piece)) = stretch;
        let (name, is_run) = (self.name_of(piece), matches!(stretch, Stretch::Run(_)));
        let inside = graph.clone().keeping(|step| (step.piece == name) == is_run);
        let lengths = inside.path_lengths();

        // Both kinds begin with a move of the class. Nodes are in breadth-first order, so the
        // first of the longest has the shortest lead-in.
        let openers = graph
            .rows
            .iter()
            .enumerate()
            .flat_map(|(from, row)| row.moves.iter().map(move |step| (from, step)));
        let openers = openers.filter(|(_, step)| step.piece == name);
        let Some((from, opener)) = openers.rev().max_by_key(|(_, step)| lengths[step.to as usize])
        else {
            return Ok(if is_run {
                Longest::Proved { length: 0, example: None }
            } else {
                Longest::Unbounded
            });
        };
        let rest = lengths[opener.to as usize];
        if rest == Graph::ENDLESS {
            return Ok(Longest::Unbounded);
        }

        let (root, mut path) = lead_in(&graph, start.states.len(), from);
        path.push(opener);
        let mut node = opener.to as usize;
        while let Some(step) = inside.rows[node]
            .moves
            .iter()
            .find(|step| lengths[step.to as usize] + 1 == lengths[node])
        {
            path.push(step);
            node = step.to as usize;
        }
        path.extend(graph.rows[node].moves.first().filter(|_| !is_run));
        let example = self.name_pieces(
            states[root],
            path.iter().map(|step| (step.piece, states[step.to as usize])),
        )?;
        Ok(Longest::Proved { length: rest + usize::from(is_run), example })
    }

    /// Real pieces for a path of the reduced chain, found by following it in the unreduced one.
    fn name_pieces(
        &mut self,
        root: StateId,
        path: impl Iterator<Item = (Piece, StateId)>,
    ) -> Result<Option<Vec<Piece>>> {
        let distinct = Classes::distinct(self.model.pieces());
        let mut choices = self.model.space().starts(&distinct)?.moves;
        let mut pieces = Vec::new();
        for (name, reduced) in
            std::iter::once((None, root)).chain(path.map(|(name, to)| (Some(name), to)))
        {
            self.model.meter_paths()?;
            let space = self.model.space();
            choices.retain(|step| name.is_none_or(|name| self.classes.name_of(step.piece) == name));
            // Only a rule whose roles break their contract can lose the path.
            let Some(step) =
                choices.iter().find(|step| space.reduced(step.to, None, &self.classes) == reduced)
            else {
                return Ok(None);
            };
            pieces.extend(name.map(|_| step.piece));
            choices = space.moves(step.to, &distinct)?.moves;
        }
        Ok(Some(pieces))
    }
}

/// One of the first `roots` nodes, and a shortest path from it to `goal`.
fn lead_in(graph: &Graph, roots: usize, mut goal: usize) -> (usize, Vec<&Move>) {
    let mut found_by = vec![None; graph.len()];
    for (from, row) in graph.rows.iter().enumerate() {
        for step in row.moves.iter().filter(|step| step.to as usize >= roots) {
            found_by[step.to as usize].get_or_insert((from, step));
        }
    }
    let mut path = Vec::new();
    while let Some((from, step)) = found_by[goal] {
        path.push(step);
        goal = from;
    }
    path.reverse();
    (goal, path)
}
