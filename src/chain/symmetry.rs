//! From the long run with all pieces alike to the long run that a question needs.

use dashu_int::UBig;

use super::Meter;
use super::graph::{Explorer, Graph};
use super::spread::Spread;
use crate::dice::{Dice, FairDice};
use crate::erased::{Classes, Move, Row, Space, StateId};
use crate::error::Result;
use crate::piece::{Piece, PieceSet};
use crate::rule::Relabelling;

const WORK_OF_A_RENAMING: u64 = 300;

/// Whether every renaming of `state` lies in the same closed class as `state` itself.
///
/// A symmetric rule can keep an unfair opening for ever, as one that never changes its piece
/// does. But a swap that leaves any state of a class as it is maps the class onto itself, so it is
/// enough to meet swaps that link all the pieces. `false` only means that none were found.
pub(crate) fn forgets_names(
    space: &mut dyn Space,
    pieces: PieceSet,
    mut state: StateId,
) -> Result<bool> {
    const STEPS: usize = 300;
    let distinct = Classes::distinct(pieces);
    let mut dice = FairDice::new(0);
    let mut linked_to_first = 1;
    for _ in 0..STEPS {
        // A state that declares no symmetry was never merged with another.
        let Some(roles) = space.roles(state) else { return Ok(true) };
        for linked in pieces.iter() {
            if linked_to_first & linked.bit() != 0 {
                let twins =
                    pieces.iter().filter(|piece| roles[piece.index()] == roles[linked.index()]);
                linked_to_first |= twins.fold(0, |mask, piece| mask | piece.bit());
            }
        }
        if linked_to_first == pieces.mask() {
            return Ok(true);
        }
        let moves = space.moves(state, &distinct)?.moves;
        state = moves[dice.roll(moves.len())].to;
    }
    Ok(false)
}

/// Shares each state's mass among the ways to give its roles to the pieces of `classes`.
pub(super) fn split(
    space: &mut dyn Space,
    alike: &Spread,
    classes: &Classes,
    limit: usize,
    meter: &Meter,
) -> Result<Spread> {
    let mut found = Explorer::new([], limit);
    let mut rows = Vec::new();
    for &state in &alike.states {
        let mut moves = Vec::new();
        let mut add = |space: &mut dyn Space, renaming: Option<&Relabelling>, weight: UBig| {
            let to = found.node(space.reduced(state, renaming, classes));
            moves.push(Move { piece: Piece::default(), to, weight });
            meter.spend(WORK_OF_A_RENAMING)?;
            found.check_size()
        };
        match space.roles(state) {
            Some(roles) => ClassNaming::new(&roles, classes).cast(
                0,
                0,
                0,
                UBig::ONE,
                &mut |renaming, weight| add(space, Some(renaming), weight),
            )?,
            None => add(space, None, UBig::ONE)?,
        }
        rows.push(Row { total: moves.iter().map(|step| &step.weight).sum(), moves });
    }
    let mass = alike.mass.step(&Graph { rows }, found.len(), meter)?;
    Ok(Spread { states: found.into_keys(), mass })
}

/// Hands out the classes' names to the pieces of one state.
struct ClassNaming<'a> {
    /// The state's pieces with their roles, like roles together.
    cast_list: Vec<(u64, Piece)>,
    /// The names that each class has left.
    unused: Vec<&'a [Piece]>,
    renaming: Relabelling,
}

impl<'a> ClassNaming<'a> {
    fn new(roles: &[u64], classes: &'a Classes) -> Self {
        let mut cast_list: Vec<_> =
            roles.iter().copied().zip((0..roles.len()).map(Piece::new)).collect();
        cast_list.sort_unstable();
        let renaming = Relabelling(std::array::from_fn(Piece::new));
        Self { cast_list, unused: classes.groups().collect(), renaming }
    }

    /// Names the pieces from `place` on. Pieces of one role take their classes in rising order, and
    /// `weight` counts the orders that this stands for. The piece before took `last_class`, as the
    /// `streak`-th of its role to do so.
    fn cast(
        &mut self,
        place: usize,
        last_class: usize,
        streak: usize,
        weight: UBig,
        visit: &mut dyn FnMut(&Relabelling, UBig) -> Result<()>,
    ) -> Result<()> {
        let Some(&(role, piece)) = self.cast_list.get(place) else {
            return visit(&self.renaming, weight);
        };
        let is_twin = |&&(other, _): &&(u64, Piece)| other == role;
        let earlier_twins = self.cast_list[..place].iter().filter(is_twin).count();
        let twins_to_name = self.cast_list[place..].iter().filter(is_twin).count();
        for class in if earlier_twins == 0 { 0 } else { last_class }..self.unused.len() {
            if self.unused[class..].iter().map(|names| names.len()).sum::<usize>() < twins_to_name {
                break;
            }
            let names = self.unused[class];
            let Some((&name, rest)) = names.split_first() else { continue };
            let streak = if earlier_twins > 0 && class == last_class { streak + 1 } else { 1 };
            (self.renaming.0[piece.index()], self.unused[class]) = (name, rest);
            self.cast(place + 1, class, streak, &weight * (earlier_twins + 1) / streak, visit)?;
            self.unused[class] = names;
        }
        Ok(())
    }
}
