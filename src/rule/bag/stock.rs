//! What a bag has yet to deal, for any rule that draws from one.

use super::{BagState, Counts, Filling};
use crate::piece::{MAX_PIECES, Piece};
use crate::rule::Rule;

/// Each piece as often as it is counted.
pub(crate) fn each_copy(counts: Counts) -> impl Iterator<Item = Piece> + Clone {
    (0..MAX_PIECES).flat_map(move |at| core::iter::repeat_n(Piece::new(at), counts[at] as usize))
}

/// The rest of a bag: `to_deal` of these pieces and extras, every choice being equally likely.
pub(crate) struct Stock {
    pub(crate) counts: Counts,
    /// Pieces that are not yet decided.
    pub(crate) extras: u32,
    /// What those are drawn from, if they are not uniform.
    #[cfg(feature = "analysis")]
    pub(crate) side_bag: Option<Counts>,
    pub(crate) to_deal: u32,
}

impl Stock {
    /// `None` if the rule has no bag, or if some choices from it are likelier than others.
    pub(crate) fn of<R: Rule>(rule: &R, state: &R::State) -> Option<Self> {
        let (Filling { bag, is_limited, .. }, state) = (rule.filling()?, rule.bag_state(state)?);
        let (kinds, mut counts) = (bag.pieces.count(), Counts::default());
        counts[..kinds].copy_from_slice(bag.left(state));
        let stock = Self {
            counts,
            extras: state.counts[kinds],
            #[cfg(feature = "analysis")]
            side_bag: bag.extras.from_side_bag.then(|| state.side.map(u32::from)),
            to_deal: state.to_deal,
        };
        (stock.is_decided() || !(is_limited || state.opening)).then_some(stock)
    }

    pub(crate) fn total(&self) -> u32 {
        self.counts.iter().sum::<u32>() + self.extras
    }

    /// Whether just the pieces of `counts` will be dealt.
    fn is_decided(&self) -> bool {
        self.extras == 0 && self.total() == self.to_deal
    }

    /// The copies of each piece that will be dealt whatever is chosen.
    pub(crate) fn at_least(&self) -> Counts {
        let spare = self.total() - self.to_deal;
        self.counts.map(|count| count.saturating_sub(spare))
    }

    /// The pieces that will be dealt, if there is only one possibility.
    pub(crate) fn certain(&self) -> Option<Counts> {
        Some(self.at_least()).filter(|counts| counts.iter().sum::<u32>() == self.to_deal)
    }
}

impl Filling {
    /// The state that has these pieces left, in a game whose opening and schedule are over.
    pub(crate) fn state_with(&self, left: &Counts) -> BagState {
        let mut state = self.bag.between_lasting_bags();
        // A full bag is kept as an empty one, as it is when a game gets there.
        if *left != self.copies {
            state.counts[..MAX_PIECES].copy_from_slice(left);
            state.to_deal = left.iter().sum();
        }
        state
    }
}

#[cfg(feature = "analysis")]
impl Filling {
    /// Whether all that follows is the rest of this bag, and then whole bags of the copies alone,
    /// each in a uniformly random order.
    pub(crate) fn is_plain_from(&self, state: &BagState) -> bool {
        !self.is_limited && self.bag.is_at_whole_bags(&BagState { to_deal: 0, ..*state })
    }

    /// How many pieces the present bag has yet to deal, once a game has dealt this many.
    pub(crate) fn rest_after(&self, mut dealt: u64) -> u64 {
        let (extras, deal) = (self.bag.extras, self.bag.deal);
        let length = |extras: u16| {
            let size = self.copies.iter().sum::<u32>() + u32::from(extras);
            u64::from(deal.map_or(size, |deal| deal.min(size)))
        };
        for &extras in &extras.schedule[..extras.last_round.into()] {
            if dealt < length(extras) {
                return (length(extras) - dealt) % length(extras);
            }
            dealt -= length(extras);
        }
        let length = length(self.bag.lasting_extras());
        (length - dealt % length) % length
    }
}
