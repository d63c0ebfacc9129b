//! The games that a recorded one is compared with: those of its length, unseen at the same places.

use std::collections::BTreeSet;
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::distribution::{Distribution, Split};
use super::measure::LuckMeasure;
use crate::error::Result;
use crate::piece::Piece;

/// All that matters about a game besides its pieces.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Layout {
    /// Its index in [`Layouts::groups`].
    pub(super) group: usize,
    pub(super) length: usize,
}

#[derive(Default)]
pub(super) struct Layouts {
    /// For each list of unseen places, the lengths that have it. One pass serves a whole group.
    pub(super) groups: IndexMap<Vec<usize>, BTreeSet<usize>, FxBuildHasher>,
}

impl Layouts {
    pub(super) fn add(&mut self, game: &[Option<Piece>]) -> Layout {
        let entry = self.groups.entry((0..game.len()).filter(|&at| game[at].is_none()).collect());
        let layout = Layout { group: entry.index(), length: game.len() };
        entry.or_default().insert(game.len());
        layout
    }
}

/// A way to find the chances of a rule's games.
pub(super) trait Reference {
    /// Not asked of the longest drought, whose every length costs a pass of its own.
    fn distribution(&mut self, measure: LuckMeasure, layout: Layout) -> Result<Arc<Distribution>>;

    fn split(&mut self, measure: LuckMeasure, layout: Layout, value: usize) -> Result<Split>;
}
