//! A filter as a machine that reads a queue: each of its tests keeps a small state.

use std::cmp::Ordering;
use std::ops::Range;

use regex_automata::hybrid::LazyStateID;
use regex_automata::hybrid::dfa::{Cache, DFA};
use regex_automata::nfa::thompson::{self, WhichCaptures};
use regex_automata::util::{start, syntax};

use super::graph::{Graph, Node, Rest};
use crate::error::{Error, Result};
use crate::piece::{Piece, PieceSet};

/// The most terms before a `<`, so that a piece's count fits in four bits.
pub(super) const MOST_TERMS: usize = 15;

pub(super) struct Filter {
    pub(super) formula: Formula,
    /// Each with the slice of the queue that it looks at.
    pub(super) tests: Vec<(Test, Range<usize>)>,
}

pub(super) enum Formula {
    Test(usize),
    Not(Box<Formula>),
    All(Vec<Formula>),
    Any(Vec<Formula>),
}

pub(super) enum Test {
    Count {
        piece: Piece,
        allowed: &'static [Ordering],
        number: usize,
    },
    /// Each term on the left needs a piece of its own, before any on the right has all of its pieces.
    Before {
        left: Vec<u32>,
        right: Vec<u32>,
    },
    Regex(Box<(DFA, Cache)>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum State {
    Decided(bool),
    Count(usize),
    /// The pieces seen of those on the right, and four bits of count for each on the left.
    Before(u32, u128),
    Regex(LazyStateID),
}

impl Filter {
    /// The queues of `set` that pass.
    pub(super) fn apply(&mut self, graph: &mut Graph, set: Node) -> Result<Node> {
        let Self { formula, tests } = self;
        let rest = |node, place: usize, states: Vec<State>| match formula.value(&states) {
            Some(true) => Rest::Known(node),
            Some(false) => Rest::Known(Node::NONE),
            None => Rest::Open((node, place, states)),
        };
        let begin = |(test, slice): &mut (Test, Range<usize>)| {
            let state = test.start()?;
            if slice.start == slice.end { test.end(state) } else { Ok(state) }
        };
        let start = rest(set, 0, tests.iter_mut().map(begin).collect::<Result<_>>()?);
        graph.build(
            start,
            |(.., states)| 3 * states.len(),
            |graph, (node, place, states), piece| {
                let node = graph.child(*node, piece);
                if node == Node::NONE {
                    return Ok(Rest::Known(node));
                }
                let mut states = states.clone();
                for ((test, slice), state) in tests.iter_mut().zip(&mut states) {
                    if slice.contains(place) {
                        *state = test.read(*state, piece, graph.pieces)?;
                    }
                    if slice.end == place + 1 {
                        *state = test.end(*state)?;
                    }
                }
                Ok(rest(node, place + 1, states))
            },
        )
    }
}

impl Formula {
    /// `None` while it depends on a test that is not decided.
    fn value(&self, states: &[State]) -> Option<bool> {
        let unless_one_is = |decisive: bool, parts: &[Self]| {
            let mut value = Some(!decisive);
            for part in parts {
                match part.value(states) {
                    Some(found) if found == decisive => return Some(decisive),
                    found => value = value.and(found),
                }
            }
            value
        };
        match self {
            Self::Test(index) => match states[*index] {
                State::Decided(value) => Some(value),
                _ => None,
            },
            Self::Not(inner) => inner.value(states).map(|value| !value),
            Self::All(parts) => unless_one_is(false, parts),
            Self::Any(parts) => unless_one_is(true, parts),
        }
    }
}

impl Test {
    pub(super) fn regex(text: &str) -> Option<Self> {
        let limits = thompson::Config::new().utf8(false).which_captures(WhichCaptures::None);
        let dfa = DFA::builder()
            .syntax(syntax::Config::new().unicode(false).utf8(false).case_insensitive(true))
            .thompson(limits.nfa_size_limit(Some(64 << 10)))
            .configure(DFA::config().minimum_cache_clear_count(Some(0)))
            .build(text)
            .ok()?;
        let cache = dfa.create_cache();
        Some(Self::Regex(Box::new((dfa, cache))))
    }

    fn start(&mut self) -> Result<State> {
        Ok(match self {
            Self::Count { .. } => State::Count(0),
            Self::Before { .. } => State::Before(0, 0),
            Self::Regex(regex) => {
                let (dfa, cache) = &mut **regex;
                State::Regex(dfa.start_state(cache, &start::Config::new()).map_err(too_large)?)
            }
        })
    }

    fn read(&mut self, state: State, dealt: Piece, pieces: PieceSet) -> Result<State> {
        Ok(match (self, state) {
            (Self::Count { piece, allowed, number }, State::Count(count)) if *piece == dealt => {
                match count == *number {
                    true => State::Decided(allowed.contains(&Ordering::Greater)),
                    false => State::Count(count + 1),
                }
            }
            (Self::Before { left, right }, State::Before(seen, counts)) => {
                let seen = seen | dealt.bit() & right.iter().fold(0, |all, term| all | term);
                let wanted = left.iter().filter(|&term| term & dealt.bit() != 0).count();
                let is_wanted = count_of(dealt, counts) < wanted;
                let counts = counts + (u128::from(is_wanted) << (4 * dealt.index()));
                if right.iter().any(|&term| term & !seen == 0) {
                    State::Decided(false)
                } else if is_wanted && each_gets_a_piece(left, counts, pieces) {
                    State::Decided(true)
                } else {
                    State::Before(seen, counts)
                }
            }
            (Self::Regex(regex), State::Regex(mut state)) => {
                let (dfa, cache) = &mut **regex;
                for letter in pieces.name(dealt).bytes() {
                    state = dfa.next_state(cache, state, letter).map_err(too_large)?;
                    if state.is_match() || state.is_dead() {
                        return Ok(State::Decided(state.is_match()));
                    }
                }
                State::Regex(state)
            }
            _ => state,
        })
    }

    fn end(&mut self, state: State) -> Result<State> {
        Ok(State::Decided(match (self, state) {
            (_, State::Decided(value)) => value,
            (Self::Count { allowed, number, .. }, State::Count(count)) => {
                allowed.contains(&count.cmp(number))
            }
            (Self::Regex(regex), State::Regex(state)) => {
                let (dfa, cache) = &mut **regex;
                dfa.next_eoi_state(cache, state).map_err(too_large)?.is_match()
            }
            _ => false,
        }))
    }
}

fn count_of(piece: Piece, counts: u128) -> usize {
    (counts >> (4 * piece.index())) as usize & 15
}

/// Whether the counted pieces can be matched to the terms, by Kuhn's augmenting paths.
fn each_gets_a_piece(terms: &[u32], counts: u128, pieces: PieceSet) -> bool {
    /// A piece at hand, and the term that has it.
    type Offer = (u32, Option<u32>);
    fn assign(term: u32, offers: &mut [Offer], is_tried: &mut [bool]) -> bool {
        (0..offers.len()).any(|index| {
            let (piece, holder) = offers[index];
            let is_won = term & piece != 0
                && !std::mem::replace(&mut is_tried[index], true)
                && holder.is_none_or(|holder| assign(holder, offers, is_tried));
            offers[index].1 = if is_won { Some(term) } else { offers[index].1 };
            is_won
        })
    }
    let copies = |piece: Piece| std::iter::repeat_n((piece.bit(), None), count_of(piece, counts));
    let mut offers: Vec<Offer> = pieces.iter().flat_map(copies).collect();
    let count = offers.len();
    count >= terms.len()
        && terms.iter().all(|&term| assign(term, &mut offers, &mut vec![false; count]))
}

fn too_large(_: impl Sized) -> Error {
    Error::new("a regular expression in the braces has to remember too much; simplify it")
}
