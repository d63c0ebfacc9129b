//! A pattern's odds, from its automaton crossed with the rule's chain.

use dashu_int::UBig;

use crate::chain::{Chain, Explorer, Graph, Mass, Meter, Number, Spread};
use crate::erased::{Move, Row};
use crate::error::Result;
use crate::pattern::{Automaton, Reading};
use crate::piece::Piece;

/// Pairs of a rule's state and a reading, and one node for all matches.
pub(super) struct Crossing {
    graph: Graph,
    mass: Mass,
    /// The node of all matches. The nodes before it are those that `mass` starts on.
    goal: usize,
    /// Whether a match comes sooner or later, whatever is dealt.
    is_certain: bool,
    meter: Meter,
}

impl Crossing {
    /// Follows at most `depth` pieces. The pattern does not match before any piece is read.
    pub(super) fn new(
        chain: &mut Chain,
        from: Spread,
        automaton: &mut Automaton,
        depth: u64,
    ) -> Result<Self> {
        const MATCHED: (u32, Reading) = (0, Reading::Matched);
        let (opening, goal, meter) = (automaton.start()?, from.states.len(), chain.meter());
        let roots = from.states.iter().map(|&state| (state, opening)).chain([MATCHED]);
        let mut explorer = Explorer::new(roots, meter.budget.states);
        let (mut node, mut level, mut level_end) = (0, 0, explorer.len());
        let mut can_fail = false;
        let graph = explorer.explore(|(state, reading), explorer| {
            if node == level_end {
                (level, level_end) = (level + 1, explorer.len());
            }
            node += 1;
            if reading == Reading::Matched || level == depth {
                return Ok(Row::EMPTY);
            }
            let row = chain.row(state)?;
            let mut moves = Vec::with_capacity(row.moves.len());
            for step in &row.moves {
                let to = match automaton.read(reading, step.piece)? {
                    Reading::Failed => None,
                    Reading::Matched => Some(MATCHED),
                    open => Some((step.to, open)),
                };
                can_fail |= to.is_none();
                moves.extend(to.map(|to| Move { to: explorer.node(to), ..step.clone() }));
            }
            Ok(Row { total: row.total.clone(), moves })
        })?;

        // Chance that can never match has to leave the graph, or its visits would have no end.
        let can_match = graph.leading_to(goal);
        let all_can_match = can_match.iter().all(|&can| can);
        let graph =
            if all_can_match { graph } else { graph.keeping(|step| can_match[step.to as usize]) };
        Ok(Self { graph, mass: from.mass, goal, is_certain: all_can_match && !can_fail, meter })
    }

    fn soonest_match(&self) -> Option<u64> {
        self.graph.distances(0..self.goal)[self.goal].map(u64::from)
    }

    /// The chance that a match ever comes.
    pub(super) fn chance(&self) -> Result<Number> {
        if self.is_certain {
            return Ok(Number::ONE);
        }
        if self.soonest_match().is_none() {
            return Ok(Number::ZERO);
        }
        Ok(self.mass.visits(&self.graph, &self.meter)?.at(self.goal))
    }

    /// The chance that a match is complete within this many pieces.
    pub(super) fn chance_within(mut self, pieces: u64) -> Result<Number> {
        if self.soonest_match().is_none_or(|soonest| soonest > pieces) {
            return Ok(Number::ZERO);
        }
        // Where every path ends in time, as when a bag forces the match, the count does not matter.
        let ends_in_time = |&length: &usize| length != Graph::ENDLESS && length as u64 <= pieces;
        if self.graph.path_lengths().iter().all(ends_in_time) {
            return self.chance();
        }
        let stay = Move { piece: Piece::default(), to: self.goal as u32, weight: UBig::ONE };
        self.graph.rows[self.goal].moves.push(stay);
        self.mass.arrived_within(&self.graph, self.goal, pieces, &self.meter)
    }

    /// The average number of pieces up to the end of the first match. `None` if it may never come.
    pub(super) fn wait(&self) -> Result<Option<Number>> {
        if !self.is_certain {
            return Ok(None);
        }
        let visits = self.mass.visits(&self.graph, &self.meter)?;
        Ok(Some(visits.total_of((0..self.graph.len()).filter(|&node| node != self.goal))))
    }
}
