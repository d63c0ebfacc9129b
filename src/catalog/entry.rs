//! One row of the catalog, and how it is written.

use super::origin::Origin;
use super::sources;
use crate::erased::AnyGame;

/// One id of the catalog.
pub(crate) struct Entry {
    pub(crate) id: &'static str,
    /// Its rule with fair dice. Ids with the same spec, `loop=` aside, share a rule, and the first
    /// of them is that rule's plainest id.
    pub(crate) spec: &'static str,
    /// The plainest id among the rules that no ordinary recording can tell from this one.
    pub(crate) group: &'static str,
    pub(crate) title: &'static str,
    /// What deals it bit for bit. A plain rule has none.
    pub(crate) game: Option<&'static dyn AnyGame>,
    /// Where the figures of `spec` differ from well-known ones, or from the real generator's.
    pub(crate) note: Option<&'static str>,
    pub(super) aliases: &'static [&'static str],
    /// What the product does beyond its rule.
    pub(super) details: &'static str,
    pub(super) origin: &'static Origin,
}

/// A row for a rule, in a group of its own.
pub(super) const fn row(id: &'static str, spec: &'static str, title: &'static str) -> Entry {
    let (title, origin) = (if crate::DEALS_ONLY { "" } else { title }, &sources::DEFINITION);
    Entry { id, spec, group: id, title, game: None, note: None, aliases: &[], details: "", origin }
}

impl Entry {
    pub(super) const fn group(self, group: &'static str) -> Self {
        Self { group, ..self }
    }

    pub(super) const fn game(self, game: &'static dyn AnyGame, origin: &'static Origin) -> Self {
        Self { game: Some(game), ..self.origin(origin) }
    }

    pub(super) const fn origin(self, origin: &'static Origin) -> Self {
        if crate::DEALS_ONLY { self } else { Self { origin, ..self } }
    }

    pub(super) const fn note(self, note: &'static str) -> Self {
        if crate::DEALS_ONLY { self } else { Self { note: Some(note), ..self } }
    }

    pub(super) const fn aliases(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    pub(super) const fn details(self, details: &'static str) -> Self {
        if crate::DEALS_ONLY { self } else { Self { details, ..self } }
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        std::iter::once(self.id).chain(self.aliases.iter().copied())
    }
}
