//! The one table from an id to its rule, game and sources.

/// One id of the catalog.
pub(crate) struct Entry {
    pub(crate) id: &'static str,
    /// Its rule with fair dice. Ids with the same spec, `loop=` aside, share a rule, and the first
    /// of them is that rule's plainest id.
    pub(crate) spec: &'static str,
    /// The plainest id among the rules that no ordinary recording can tell from this one.
    pub(crate) group: &'static str,
}

const fn row(id: &'static str, spec: &'static str, group: &'static str) -> Entry {
    Entry { id, spec, group }
}

static ENTRIES: &[Entry] = &[
    row("uniform", "uniform", "uniform"),
    row("reroll", "history:size=1,tries=2", "reroll"),
    row("bag7", "bag", "bag7"),
    row("bag8", "bag:extra=1", "bag8"),
    row("bag14", "bag:copies=2", "bag14"),
    row("bag63", "bag:copies=9", "bag63"),
    row("tgm-ace", "bag:first=IJLT", "bag7"),
    row("nes", "nes", "nes"),
    row("nes-table", "nes-table", "nes-table"),
    row("nes-textbook", "nes-textbook", "nes-textbook"),
    row("game-boy", "game-boy", "game-boy"),
    row("game-boy-independent", "game-boy-independent", "game-boy-independent"),
    row("tengen", "uniform", "uniform"),
    row("dr-mario", "dr-mario:loop=128", "dr-mario"),
    row("new-tetris", "bag:copies=9", "bag63"),
    row("tgm1", "history:size=4,tries=4,start=ZZZZ,first=IJLT", "tgm1"),
    row("tgm2", "history:size=4,tries=6,start=ZSSZ,first=IJLT", "tgm2"),
];

pub(crate) fn entries() -> impl Iterator<Item = &'static Entry> + Clone {
    ENTRIES.iter()
}

pub(crate) fn find(id: &str) -> Option<&'static Entry> {
    entries().find(|entry| entry.id.eq_ignore_ascii_case(id))
}
