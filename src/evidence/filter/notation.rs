//! How dealt pieces become noted ones.

use crate::chain::LiveChain;
use crate::erased::{Noter, StateId, Step};
use crate::error::Result;
use crate::piece::Piece;

/// The share of pieces at which the model's player presses hold.
const HOLD_RATE: f64 = 0.25;
/// Longer runs than this are too rare to matter in a capture that lost its repeats.
const LONGEST_LOST_RUN: usize = 6;

/// The order that a recording's pieces are in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Notation {
    /// As the game dealt them.
    Dealt,
    /// As placed by a player with one hold slot.
    Hold,
    /// As dealt, but with each run of one piece noted once.
    LostRepeats,
}

/// A rule's state together with the piece that is in hold, or was noted last.
pub(super) type Node = u32;

/// A chain as a notation shows it. Its steps lead to nodes.
pub(super) struct NotedChain<'a> {
    chain: &'a mut LiveChain,
    notation: Notation,
    /// The values that the noter's memory can take: nothing, or a piece.
    memories: u32,
    steps: Vec<Step>,
}

impl<'a> NotedChain<'a> {
    pub(super) fn new(chain: &'a mut LiveChain, notation: Notation, kinds: usize) -> Self {
        let memories = if notation == Notation::Dealt { 1 } else { kinds as u32 + 1 };
        Self { chain, notation, memories, steps: Vec::new() }
    }

    pub(super) fn unfoldings(&self) -> usize {
        self.chain.unfoldings()
    }

    /// The nodes that a recording may begin at in this state, and the share of each.
    pub(super) fn entered(&self, state: StateId, from_start: bool) -> (std::ops::Range<Node>, f64) {
        let count = if self.notation == Notation::Hold && !from_start { self.memories } else { 1 };
        let first = state * self.memories;
        (first..first + count, 1.0 / f64::from(count))
    }

    #[inline]
    pub(super) fn steps(&mut self, node: Node) -> Result<&[Step]> {
        if self.notation == Notation::Dealt {
            return self.chain.steps(node);
        }
        let memory = (node % self.memories).checked_sub(1).map(|index| Piece::new(index as usize));
        self.steps.clear();
        match self.notation {
            Notation::Hold => self.place(node / self.memories, memory)?,
            _ => self.skip_repeats(node / self.memories, memory)?,
        }
        Ok(&self.steps)
    }

    fn note(&mut self, piece: Piece, state: StateId, memory: Option<Piece>, chance: f64) {
        let to = state * self.memories + memory.map_or(0, |piece| piece.index() as u32 + 1);
        self.steps.push(Step { piece, to, chance });
    }

    fn place(&mut self, state: StateId, held: Option<Piece>) -> Result<()> {
        for index in 0..self.chain.steps(state)?.len() {
            let Step { piece, to, chance } = self.chain.steps(state)?[index];
            self.note(piece, to, held, chance * (1.0 - HOLD_RATE));
            if let Some(held) = held {
                self.note(held, to, Some(piece), chance * HOLD_RATE);
                continue;
            }
            for next in self.chain.steps(to)?.to_vec() {
                self.note(next.piece, next.to, Some(piece), chance * HOLD_RATE * next.chance);
            }
        }
        Ok(())
    }

    fn skip_repeats(&mut self, state: StateId, last: Option<Piece>) -> Result<()> {
        let mut runs = vec![(state, 1.0, 0)];
        while let Some((state, share, lost)) = runs.pop() {
            for Step { piece, to, chance } in self.chain.steps(state)?.to_vec() {
                if Some(piece) != last {
                    self.note(piece, to, Some(piece), share * chance);
                } else if lost < LONGEST_LOST_RUN && share * chance > 1e-6 {
                    runs.push((to, share * chance, lost + 1));
                }
            }
        }
        Ok(())
    }

    /// Bounds the chain's memory. The nodes that are still needed may get new numbers.
    pub(super) fn tidy<W>(&mut self, live: &mut [(Node, W)]) {
        if self.chain.is_crowded() {
            let mut states: Vec<StateId> = live.iter().map(|item| item.0 / self.memories).collect();
            self.chain.forget_all_but(&mut states);
            for ((node, _), state) in live.iter_mut().zip(states) {
                *node = state * self.memories + *node % self.memories;
            }
        }
    }
}

impl Notation {
    /// The same notation for sampled games, unless it notes what is dealt.
    pub(in crate::evidence) fn noter(self) -> Option<Noter> {
        match self {
            Self::Dealt => None,
            Self::Hold => Some(|deal, held, chance| match deal() {
                piece if chance < HOLD_RATE => held.replace(piece).unwrap_or_else(deal),
                piece => piece,
            }),
            Self::LostRepeats => Some(|deal, last, _| {
                let other = (0..LONGEST_LOST_RUN).map(|_| deal()).find(|&p| Some(p) != *last);
                *last.insert(other.unwrap_or_else(deal))
            }),
        }
    }
}
