//! A pattern as a machine that reads pieces. Its states are built as they are reached.

use regex_automata::hybrid::LazyStateID;
use regex_automata::hybrid::dfa::{Cache, DFA};
use regex_automata::nfa::thompson::{self, BuildError, NFA, Transition, WhichCaptures};
use regex_automata::util::primitives::StateID;
use regex_automata::util::{start, syntax};
use regex_automata::{Anchored, MatchKind};

use super::Pattern;
use crate::error::{Error, Result};
use crate::piece::Piece;
use crate::queue::{Node, Queues};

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
        let (nfa, longest_match) = match &pattern.queues {
            Some(queues) => (of_queues(queues).map_err(|_| too_large())?, Some(queues.length)),
            None => of_regex(&pattern.regex)?,
        };
        let dfa = DFA::builder()
            .configure(config.match_kind(MatchKind::All))
            .build_from_nfa(nfa)
            .map_err(|_| too_large())?;
        Ok(Self { cache: dfa.create_cache(), dfa, begins, longest_match })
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

/// The machine of a regular expression, and the length of its longest match.
fn of_regex(regex: &str) -> Result<(NFA, Option<usize>)> {
    let syntax = syntax::Config::new().unicode(false).utf8(false);
    let tree = syntax::parse_with(regex, &syntax).map_err(|_| too_large())?;
    let limits = thompson::Config::new()
        .utf8(false)
        .which_captures(WhichCaptures::None)
        .nfa_size_limit(Some(8 << 20));
    let nfa = thompson::Compiler::new().configure(limits).build_from_hir(&tree);
    Ok((nfa.map_err(|_| too_large())?, tree.properties().maximum_len()))
}

fn of_queues(queues: &Queues) -> std::result::Result<NFA, Box<BuildError>> {
    let mut builder = thompson::Builder::new();
    builder.start_pattern()?;
    let mut states = vec![StateID::ZERO; queues.root().index() + 1];
    for (node, children) in queues.nodes() {
        let open = children.iter().zip(0..).filter(|&(&child, _)| child != Node::NONE);
        let moves = open.map(|(child, piece)| Transition {
            start: piece,
            end: piece,
            next: states[child.index()],
        });
        states[node.index()] = match node {
            Node::END => builder.add_match()?,
            _ => builder.add_sparse(moves.collect())?,
        };
    }
    let at_once = states[queues.root().index()];
    let anywhere = builder.add_union(vec![at_once])?;
    let later = builder.add_range(Transition { start: 0, end: u8::MAX, next: anywhere })?;
    builder.patch(anywhere, later)?;
    builder.finish_pattern(at_once)?;
    Ok(builder.build(at_once, anywhere)?)
}

fn too_large() -> Error {
    Error::new("the pattern is too long once its counts are written out; use smaller counts")
}

fn too_many_states() -> Error {
    Error::over_budget("the pattern has to remember too much (its states take more than 16 MiB)")
}
