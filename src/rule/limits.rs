//! Hard limits on droughts and runs, and the counters that follow them.
//!
//! A drought of I is a run of the other pieces, so every limit has one form: at most so many pieces
//! of some kind in a row.

use super::Relabelling;
use crate::piece::{MAX_PIECES, Piece, PieceSet};

/// The most limits that name several pieces together, as `[SZ]:3` does.
pub(crate) const MAX_GROUPS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum LimitKind {
    Drought,
    Run,
}

/// The longest that one drought or run may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MaxLength {
    pub(crate) kind: LimitKind,
    /// The mask of the pieces that end the drought, or make up the run.
    pub(crate) named: u32,
    pub(crate) most: u16,
}

impl MaxLength {
    /// The mask of the pieces that make it longer. It may have bits outside the set.
    pub(crate) fn inside(&self) -> u32 {
        if self.kind == LimitKind::Run { self.named } else { !self.named }
    }

    /// Its piece, if it names only one.
    pub(crate) fn piece(&self) -> Option<Piece> {
        self.named.is_power_of_two().then(|| Piece::new(self.named.trailing_zeros() as usize))
    }
}

/// The present length of each limit's drought or run, in the order of [`Limits::list`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Lengths(pub(super) [u16; 2 * MAX_PIECES + MAX_GROUPS]);

impl Lengths {
    /// Before a game's first piece.
    pub(super) const ZERO: Self = Self([0; 2 * MAX_PIECES + MAX_GROUPS]);
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Limits {
    pub(crate) pieces: PieceSet,
    list: Vec<MaxLength>,
    /// For each piece, the places in `list` of its own drought limit and its own run limit.
    own: [[Option<u8>; 2]; MAX_PIECES],
    /// For each piece, the first piece that these limits treat just as they treat it.
    class: [Piece; MAX_PIECES],
}

impl Limits {
    pub(crate) fn none(pieces: PieceSet) -> Self {
        let (own, class) = ([[None; 2]; MAX_PIECES], [Piece::default(); MAX_PIECES]);
        Self { pieces, list: Vec::new(), own, class }
    }

    /// No two of `list` have the same kind and pieces, and at most [`MAX_GROUPS`] name several.
    pub(crate) fn new(pieces: PieceSet, limits: impl IntoIterator<Item = MaxLength>) -> Self {
        let mut list: Vec<MaxLength> = Vec::new();
        for limit in limits {
            let key = |limit: &MaxLength| (limit.kind, limit.named);
            list.insert(list.partition_point(|known| key(known) < key(&limit)), limit);
        }
        let (mut own, mut likeness) = ([[None; 2]; MAX_PIECES], [([None; 2], 0); MAX_PIECES]);
        for (place, limit) in list.iter().enumerate() {
            if let Some(piece) = limit.piece() {
                own[piece.index()][limit.kind as usize] = Some(place as u8);
                likeness[piece.index()].0[limit.kind as usize] = Some(limit.most);
            } else {
                for (index, (_, groups)) in likeness.iter_mut().enumerate() {
                    *groups = *groups << 1 | limit.named >> index & 1;
                }
            }
        }
        let first_like = |own| Piece::new(likeness.iter().take_while(|&&like| like != own).count());
        Self { pieces, list, own, class: likeness.map(first_like) }
    }

    /// Droughts first, then runs.
    pub(crate) fn list(&self) -> &[MaxLength] {
        &self.list
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// The most pieces of this mask in a row that any one of the limits allows.
    pub(crate) fn most_in_a_row(&self, mask: u32) -> Option<u16> {
        let covers = |limit: &&MaxLength| mask & self.pieces.mask() & !limit.inside() == 0;
        self.list.iter().filter(covers).map(|limit| limit.most).min()
    }

    /// The first piece that these limits treat just as they treat `piece`.
    pub(super) fn class_of(&self, piece: Piece) -> Piece {
        self.class[piece.index()]
    }

    pub(crate) fn treat_all_pieces_alike(&self) -> bool {
        self.pieces.iter().all(|piece| self.class_of(piece).index() == 0)
    }

    /// Counts one more piece, and tells whether every limit still holds.
    #[inline]
    pub(super) fn count(&self, lengths: &mut Lengths, piece: Piece) -> bool {
        let mut holds = true;
        for (length, limit) in lengths.0.iter_mut().zip(&self.list) {
            *length = length.wrapping_add(1) * u16::from(limit.inside() & piece.bit() != 0);
            holds &= *length <= limit.most;
        }
        holds
    }

    /// Each limit, with the number of pieces that its drought or run may still grow by.
    pub(super) fn slack<'a>(
        &'a self,
        lengths: &'a Lengths,
    ) -> impl Iterator<Item = (&'a MaxLength, u16)> {
        self.list.iter().zip(&lengths.0).map(|(limit, length)| (limit, limit.most - length))
    }

    /// Whether some turn to come is owed to two pieces.
    pub(super) fn is_overdue(&self, lengths: &Lengths) -> bool {
        let mut turns = Deadlines::default();
        !self.slack(lengths).all(|(limit, slack)| {
            limit.kind == LimitKind::Run || limit.piece().is_none() || turns.add(slack.into())
        })
    }

    /// Whether the limits ask for more than every turn. A piece with a longest drought of d takes
    /// at least 1 turn in d + 1.
    pub(crate) fn are_too_dense(&self) -> bool {
        const WHOLE: u64 = 1 << 56;
        let droughts = self.list.iter().filter(|limit| limit.kind == LimitKind::Drought);
        let singles = droughts.filter(|limit| limit.piece().is_some());
        singles.map(|limit| WHOLE / (u64::from(limit.most) + 1)).sum::<u64>() > WHOLE
    }

    /// How far a limit is from ruling out even shares. Of every `most + 1` pieces, one has to end
    /// its stretch, so below 0 it does, and at 0 every stretch has to be of the greatest length.
    pub(crate) fn room_for_even_shares(&self, limit: &MaxLength) -> i32 {
        let enders = (!limit.inside() & self.pieces.mask()).count_ones() as i32;
        enders * (i32::from(limit.most) + 1) - self.pieces.count() as i32
    }

    /// A piece's own wait and run as one number. One that has no limit counts as 0.
    pub(super) fn role(&self, lengths: &Lengths, piece: Piece) -> u32 {
        let length = |place: Option<u8>| place.map_or(0, |place| lengths.0[usize::from(place)]);
        let [wait, run] = self.own[piece.index()].map(length);
        // Only the last piece has a run, and its wait is 0.
        u32::from(wait) | u32::from(run) << 16
    }

    /// The lengths after a renaming that keeps each piece in its class.
    pub(super) fn relabel(&self, lengths: &Lengths, relabelling: &Relabelling) -> Lengths {
        let mut renamed = lengths.clone();
        for piece in self.pieces.iter() {
            let (old, new) = (self.own[piece.index()], self.own[relabelling.apply(piece).index()]);
            for kind in 0..2 {
                if let (Some(old), Some(new)) = (old[kind], new[kind]) {
                    renamed.0[usize::from(new)] = lengths.0[usize::from(old)];
                }
            }
        }
        renamed
    }
}

/// The coming turns that are promised to some piece, as bits.
#[derive(Default)]
pub(super) struct Deadlines(u64);

impl Deadlines {
    /// Promises the latest free turn up to `deadline`, counted from 0. Tells whether there was one.
    pub(super) fn add(&mut self, deadline: u64) -> bool {
        if deadline >= MAX_PIECES as u64 {
            return true;
        }
        let free = !self.0 & ((2 << deadline) - 1);
        free.checked_ilog2().inspect(|turn| self.0 |= 1 << turn).is_some()
    }
}

/// The pieces in rising order of a key. Ties keep the set's order.
pub(super) fn sorted_by(pieces: PieceSet, key: impl Fn(Piece) -> u64) -> [Piece; MAX_PIECES] {
    // An insertion sort is the quickest for so few, and the smallest in WebAssembly.
    let (mut keys, mut order) = ([0; MAX_PIECES], [Piece::default(); MAX_PIECES]);
    for piece in pieces.iter() {
        let (key, mut place) = (key(piece), piece.index());
        while place > 0 && keys[place - 1] > key {
            (keys[place], order[place]) = (keys[place - 1], order[place - 1]);
            place -= 1;
        }
        (keys[place], order[place]) = (key, piece);
    }
    order
}
