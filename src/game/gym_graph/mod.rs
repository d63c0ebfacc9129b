//! Every game that TetrisGYM deals at one stride, as one graph in which each pick leads to the next.
//!
//! Games merge, so the 262,136 sets of twins of a stride make only a third more picks than that in
//! all, however long they go on. Picks are numbered along the generator's cycle, so a pass over the
//! graph reads memory almost in order.

mod loops;
#[cfg(test)]
mod tests;
mod variant;

pub(crate) use loops::strides;

use crate::game::nintendo::{PERIOD, POWER_ON, Register};
use crate::game::{Nes, NesGym};
use crate::piece::Piece;
use crate::rule::nes::pick;

const PLACES: usize = PERIOD as usize;
/// A pick reads three bits of the counter.
const COUNTERS: usize = 8;
/// The picks that begin a game. They come first in a graph, by place and then by counter.
pub(crate) const OPENINGS: usize = PLACES * COUNTERS;
/// Stands for the previous piece before a game's first.
const NO_PIECE: usize = 7;

/// The generator's states in order, which all strides share.
pub(crate) struct GeneratorCycle {
    registers: Vec<Register>,
    /// The place of each state, without its unused bit 0.
    places: Vec<u16>,
    /// A pick, by the four random bits that it reads, its counter and the previous piece.
    picks: [[[(Piece, bool); NO_PIECE + 1]; COUNTERS]; 16],
}

impl GeneratorCycle {
    pub(crate) fn new() -> Self {
        let (mut register, mut registers, mut places) =
            (Register(POWER_ON), Vec::new(), vec![0; PLACES + 1]);
        for place in 0..PLACES as u16 {
            registers.push(register);
            places[usize::from(register.0 >> 1)] = place;
            register.advance(1);
        }
        let picks = std::array::from_fn(|random| {
            std::array::from_fn(|counter| {
                std::array::from_fn(|previous| {
                    let previous = (previous != NO_PIECE).then(|| Piece::new(previous));
                    pick(random as u8, counter as u8, previous)
                })
            })
        });
        Self { registers, places, picks }
    }

    /// The first pick of a game whose generator is alive, in the graph of its stride.
    #[inline]
    pub(crate) fn opening(&self, game: &NesGym) -> usize {
        let place = usize::from(self.places[usize::from(game.nes.register.0 >> 1)]);
        wrap(place + game.stride as usize) * COUNTERS
            + (usize::from(game.nes.counter) + 1) % COUNTERS
    }

    #[inline]
    fn pick(&self, place: usize, counter: usize, previous: usize) -> GymPick {
        let random = usize::from(self.registers[place].high_byte() % 16);
        let (piece, rerolled) = self.picks[random][counter][previous];
        GymPick { place: place as u16, counter: counter as u8, piece, rerolled }
    }
}

#[inline]
fn wrap(place: usize) -> usize {
    if place >= PLACES { place - PLACES } else { place }
}

#[derive(Clone, Copy)]
struct GymPick {
    /// Where the generator stood for the first roll.
    place: u16,
    counter: u8,
    piece: Piece,
    rerolled: bool,
}

impl GymPick {
    #[inline]
    fn place_after(self) -> usize {
        usize::from(self.place) + usize::from(self.rerolled)
    }
}

pub(crate) struct PickGraph<'a> {
    cycle: &'a GeneratorCycle,
    stride: u32,
    picks: Vec<GymPick>,
    next: Vec<u32>,
    /// The numbers of the picks that open no game, or 0 until they are met. At each place, seven
    /// counters can reroll a repeat, and the eighth rolls a blank and then any piece.
    later: Vec<[u32; 2 * COUNTERS]>,
}

impl<'a> PickGraph<'a> {
    pub(crate) fn new(cycle: &'a GeneratorCycle, stride: u32) -> Self {
        let mut picks = Vec::with_capacity(OPENINGS * 3 / 2);
        let next = Vec::with_capacity(picks.capacity());
        picks.extend((0..OPENINGS).map(|at| cycle.pick(at / COUNTERS, at % COUNTERS, NO_PIECE)));
        let mut graph = Self { cycle, stride: 0, picks, next, later: Vec::new() };
        graph.set_stride(stride);
        graph
    }

    /// Becomes the graph of a stride. Fresh memory would cost as much as building it does.
    pub(crate) fn set_stride(&mut self, stride: u32) {
        if std::mem::replace(&mut self.stride, stride) == stride {
            return;
        }
        let Self { cycle, picks, next, later, .. } = self;
        picks.truncate(OPENINGS);
        next.clear();
        later.clear();
        later.resize(PLACES, [0; 2 * COUNTERS]);
        while let Some(&last) = picks.get(next.len()) {
            let place = wrap(last.place_after() + stride as usize);
            let counter = (usize::from(last.counter) + 1) % COUNTERS;
            let pick = cycle.pick(place, counter, last.piece.index());
            let opening = picks[place * COUNTERS + counter];
            if (pick.piece == opening.piece) & (pick.rerolled == opening.rerolled) {
                next.push((place * COUNTERS + counter) as u32);
                continue;
            }
            let slot = if opening.rerolled { COUNTERS + pick.piece.index() } else { counter };
            let number = &mut later[place][slot];
            if *number == 0 {
                *number = picks.len() as u32;
                picks.push(pick);
            }
            next.push(*number);
        }
    }

    /// For each pick, the one that follows it.
    pub(crate) fn next(&self) -> &[u32] {
        &self.next
    }

    #[inline]
    pub(crate) fn piece(&self, pick: usize) -> Piece {
        self.picks[pick].piece
    }

    /// The game just after a pick. Twins come out equal.
    pub(crate) fn game_after(&self, pick: usize) -> NesGym {
        let pick = self.picks[pick];
        let register = self.cycle.registers[wrap(pick.place_after())];
        NesGym::resume(
            Nes { register, counter: pick.counter, previous: Some(pick.piece) },
            self.stride,
        )
    }
}
