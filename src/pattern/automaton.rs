//! A pattern as a machine that reads pieces. Its states are built as they are reached.

use regex_automata::hybrid::LazyStateID;
use regex_automata::hybrid::dfa::{Cache, DFA};
use regex_automata::nfa::thompson::{self, WhichCaptures};
use regex_automata::util::{start, syntax};
use regex_automata::{Anchored, MatchKind};

use super::Pattern;
use crate::error::{Error, Result};
use crate::piece::Piece;

/// Where a match may begin.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Begins {
    AtOnce,
    Anywhere,
}

/// What the pieces read so far amount to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Reading {
    Matched,
    Failed,
    Open(LazyStateID),
}

#[derive(Clone)]
pub(crate) struct Automaton {
    dfa: DFA,
    cache: Cache,
    begins: Begins,
    longest_match: Option<usize>,
}

impl Automaton {
    /// A machine whose every [`Reading`] stays valid. It fails when its memory is full.
    pub(crate) fn keeping_states(pattern: &Pattern, begins: Begins) -> Result<Self> {
        Self::new(
            pattern,
            begins,
            DFA::config().cache_capacity(64 << 20).minimum_cache_clear_count(Some(0)),
        )
    }

    /// A machine that forgets its states when its memory is full. Only the last reading is valid.
    pub(crate) fn for_scanning(pattern: &Pattern, begins: Begins) -> Result<Self> {
        Self::new(pattern, begins, DFA::config().cache_capacity(16 << 20))
    }

    fn new(
        pattern: &Pattern,
        begins: Begins,
        config: regex_automata::hybrid::dfa::Config,
    ) -> Result<Self> {
        let too_large = || {
            Error::new(
                "the pattern is too long once its counts are written out; use smaller counts",
            )
        };
        let syntax = syntax::Config::new().unicode(false).utf8(false);
        let tree = syntax::parse_with(&pattern.regex, &syntax).map_err(|_| too_large())?;
        let limits = thompson::Config::new()
            .utf8(false)
            .which_captures(WhichCaptures::None)
            .nfa_size_limit(Some(8 << 20));
        let nfa = thompson::Compiler::new()
            .configure(limits)
            .build_from_hir(&tree)
            .map_err(|_| too_large())?;
        let dfa = DFA::builder()
            .configure(config.match_kind(MatchKind::All))
            .build_from_nfa(nfa)
            .map_err(|_| too_large())?;
        Ok(Self {
            cache: dfa.create_cache(),
            dfa,
            begins,
            longest_match: tree.properties().maximum_len(),
        })
    }

    /// The most pieces that a match can take, if there is a most.
    pub(crate) fn longest_match(&self) -> Option<usize> {
        self.longest_match
    }

    /// Whether it has built so many states that most pieces need a new one, which is slow.
    pub(crate) fn is_sprawling(&self) -> bool {
        self.cache.clear_count() > 0 || self.cache.memory_usage() > 1 << 20
    }

    /// About how many pieces the pattern names, with its counts written out.
    pub(crate) fn size(&self) -> usize {
        self.dfa.get_nfa().states().len()
    }

    pub(crate) fn start(&mut self) -> Result<Reading> {
        let anchored = if self.begins == Begins::AtOnce { Anchored::Yes } else { Anchored::No };
        let state = self.dfa.start_state(&mut self.cache, &start::Config::new().anchored(anchored));
        self.reading(state.map_err(|_| too_many_states())?)
    }

    #[inline]
    pub(crate) fn read(&mut self, reading: Reading, piece: Piece) -> Result<Reading> {
        let Reading::Open(state) = reading else { return Ok(reading) };
        let state = self.dfa.next_state(&mut self.cache, state, piece.index() as u8);
        self.reading(state.map_err(|_| too_many_states())?)
    }

    #[inline]
    fn reading(&mut self, state: LazyStateID) -> Result<Reading> {
        if state.is_dead() {
            return Ok(Reading::Failed);
        }
        // The library reports a match one step late, so ask what it would say if the input ended here.
        let clears = self.cache.clear_count();
        let at_end =
            self.dfa.next_eoi_state(&mut self.cache, state).map_err(|_| too_many_states())?;
        if at_end.is_match() {
            return Ok(Reading::Matched);
        }
        // That question can fill the memory, and then `state` names nothing any more.
        if self.cache.clear_count() != clears {
            Err(too_many_states())
        } else {
            Ok(Reading::Open(state))
        }
    }
}

fn too_many_states() -> Error {
    Error::over_budget("the pattern has to remember too much (its states take more than 16 MiB)")
}
