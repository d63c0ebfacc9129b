//! A bag as an onlooker knows it: by what it has dealt.
//!
//! The rule's own state also says which pieces were extras, and a piece that nobody saw could have
//! been any. Each would multiply the states to follow by hundreds.

use super::StateId;
use super::walk::{EntryPoint, States, Step, Walk};
use crate::dice::FairDice;
use crate::error::Result;
use crate::piece::{MAX_PIECES, Piece};
use crate::rule::Bag;

const MOST_EXTRAS: usize = 3;
const MOST_COPIES: u32 = 100;

/// The coefficients of 1, x, x² and x³.
type Polynomial = [f64; MOST_EXTRAS + 1];

/// The copies of each piece that the bag was seen to deal, and the pieces that it has yet to deal.
/// A shuffled bag's places are exchangeable, so a piece that went unseen only lowers the latter.
type State = ([u8; MAX_PIECES], u32);

pub(super) struct BagWalk {
    bag: Bag,
    extras: usize,
    size: u32,
    /// By a piece's dealt copies: as the coefficient of x^k, the ways to have dealt them if k of the
    /// extras are this piece, over k! and over the ways that the bag's own copies have.
    ways: Vec<Polynomial>,
    states: States<State>,
}

impl BagWalk {
    /// `None` unless all its bags are filled alike.
    pub(super) fn new(bag: Bag) -> Option<Self> {
        let extras = usize::from(bag.extras.schedule[0]);
        let is_plain = bag.first.is_none() && bag.extras.last_round == 0;
        if !is_plain || bag.extras.from_side_bag || extras > MOST_EXTRAS || bag.copies > MOST_COPIES
        {
            return None;
        }
        let next = |(dealt, ways): &(u32, Polynomial)| {
            let left =
                |extras: usize| f64::from((bag.copies + extras as u32).saturating_sub(*dealt));
            Some((dealt + 1, std::array::from_fn(|k| ways[k] * left(k) / left(0).max(1.0))))
        };
        let ways = std::iter::successors(Some((0, [1.0, 1.0, 1.0 / 2.0, 1.0 / 6.0])), next);
        let ways = ways.take(bag.copies as usize + extras + 2).map(|(_, ways)| ways).collect();
        Some(Self { bag, extras, size: bag.size(), ways, states: States::new() })
    }

    /// The state that has `left` pieces to deal. With none, that is the next bag.
    fn id(&mut self, dealt: [u8; MAX_PIECES], left: u32) -> StateId {
        let next_bag = ([0; MAX_PIECES], self.bag.deal.unwrap_or(self.size));
        self.states.id(if left == 0 { next_bag } else { (dealt, left) })
    }

    fn chance(&self, dealt: &[u8], piece: usize) -> f64 {
        let times = |a: Polynomial, b: &Polynomial| -> Polynomial {
            std::array::from_fn(|power| (0..=power).map(|k| a[k] * b[power - k]).sum())
        };
        let others =
            dealt.iter().enumerate().filter(|&(other, _)| self.extras > 0 && other != piece);
        let others = others.map(|(_, &count)| &self.ways[usize::from(count)]);
        let others = others.fold([1.0, 0.0, 0.0, 0.0], times);
        let ways = |count: u8| times(others, &self.ways[usize::from(count)])[self.extras];
        let own = self.bag.copies.saturating_sub(dealt[piece].into()).max(1);
        let left = self.size - dealt.iter().map(|&count| u32::from(count)).sum::<u32>();
        f64::from(own) * ways(dealt[piece] + 1) / (ways(dealt[piece]) * f64::from(left))
    }

    fn fresh(&mut self, left: u32, chance: f64) -> Step {
        Step { piece: Piece::default(), to: self.id([0; MAX_PIECES], left), chance }
    }
}

impl Walk for BagWalk {
    fn state_count(&self) -> usize {
        self.states.0.len()
    }

    fn starts(&mut self) -> Result<Vec<Step>> {
        Ok(vec![self.fresh(0, 1.0)])
    }

    fn mid_game(&mut self) -> Option<Vec<Step>> {
        let places = self.bag.deal.unwrap_or(self.size);
        Some((1..=places).map(|left| self.fresh(left, 1.0 / f64::from(places))).collect())
    }

    fn steps(
        &mut self,
        state: StateId,
        mask: u32,
        _: Option<(usize, &mut FairDice)>,
        steps: &mut Vec<Step>,
    ) -> Result<u64> {
        let (dealt, left) = *self.states.get(state);
        for piece in self.bag.pieces.iter().filter(|piece| piece.bit() & mask != 0) {
            let chance = self.chance(&dealt[..self.bag.pieces.count()], piece.index());
            if chance > 0.0 {
                let mut dealt = dealt;
                dealt[piece.index()] += 1;
                steps.push(Step { piece, to: self.id(dealt, left - 1), chance });
            }
        }
        // With extras, each piece's chance is a product over all the others.
        let kinds = self.bag.pieces.count() as u64;
        Ok(u64::from(mask.count_ones()) * if self.extras > 0 { kinds.div_ceil(8) } else { 1 })
    }

    fn skip(&mut self, state: StateId) -> Option<StateId> {
        let (dealt, left) = *self.states.get(state);
        Some(self.id(dealt, left - 1))
    }

    /// A bag's entries are all known, so there is nothing to sample.
    fn sample(&mut self, _: EntryPoint, _: usize) -> Vec<StateId> {
        Vec::new()
    }

    fn forget_from(&mut self, first: usize, kept: &mut [StateId]) {
        self.states.forget_from(first, kept);
    }
}
