//! One lap of a rule that comes back to its first state at a fixed time, as a bag does.
//!
//! Averaging over that lap gives the long run with no system to solve. Only one place's states
//! are held at a time, in floats, which is several times quicker than building the whole chain.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::classes::Classes;
use crate::dice::for_each_outcome;
use crate::piece::{MAX_PIECES, Piece};
use crate::rule::Rule;

/// What a lap came to.
pub(crate) struct Lap {
    pub(crate) pieces: u64,
    /// The dice paths followed. Each adds at most a few roundings to any share.
    pub(crate) paths: u64,
}

/// Shows `visit` each state of a lap, up to the names of the pieces: its chance at its place, and
/// its odds of each piece. `None` if there is no lap within `max_paths`, or if a piece can come
/// about in two ways, and so might not tell which state follows.
pub(super) fn follow<R: Rule>(
    rule: &R,
    max_paths: u64,
    visit: &mut dyn FnMut(f64, &[f64]),
) -> Option<Lap> {
    let (classes, count) = (Classes::all_alike(rule.pieces()), rule.pieces().count());
    let mut first = None;
    for_each_outcome(1, |dice| rule.start(dice), |state, _: f64| first = Some(state)).ok()?;
    let first = classes.reduce(rule, first?);

    let mut place: IndexMap<R::State, f64, FxBuildHasher> =
        IndexMap::from_iter([(first.clone(), 1.0)]);
    let mut next_place = IndexMap::default();
    let mut lap = Lap { pieces: 0, paths: 0 };
    while lap.pieces == 0 || place.len() > 1 || !place.contains_key(&first) {
        for (before, &share) in &place {
            let (mut odds, mut is_telling) = ([0.0; MAX_PIECES], true);
            let play = |dice: &mut _| {
                let mut state = before.clone();
                let piece = rule.deal(&mut state, dice);
                (piece, classes.reduce(rule, state))
            };
            let arrive = |(piece, state): (Piece, R::State), chance: f64| {
                is_telling &= std::mem::replace(&mut odds[piece.index()], chance) == 0.0;
                *next_place.entry(state).or_insert(0.0) += share * chance;
            };
            lap.paths += for_each_outcome(max_paths - lap.paths, play, arrive)
                .ok()
                .filter(|_| is_telling)?;
            visit(share, &odds[..count]);
        }
        std::mem::swap(&mut place, &mut next_place);
        next_place.clear();
        lap.pieces += 1;
    }
    Some(lap)
}
