//! Tetris on the NES, whose generator runs on between picks.

use super::nintendo::{POWER_ON, Register};
use crate::piece::{Piece, Tetromino};
use crate::rule::nes::pick;

/// The randomizer of Nintendo's Tetris (1989): the catalog's `nes`.
///
/// The cartridge steps its generator once a frame, so the player's timing decides the pieces.
/// A game's first two picks are one step apart.
///
/// ```
/// let mut nes = nextpiece::game::Nes::new(0x8988);
/// let opening = [nes.pick(1), nes.pick(1), nes.pick(1)].map(|piece| piece.letter());
/// assert_eq!(opening, ['L', 'S', 'S']);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Nes {
    pub(crate) register: Register,
    pub(crate) counter: u8,
    pub(crate) previous: Option<Piece>,
}

impl Nes {
    /// The first game after power-on, with this value in the generator.
    pub const fn new(seed: u16) -> Self {
        Self { register: Register(seed), counter: 0, previous: None }
    }

    /// Sets the count of picks so far, which carries over from game to game.
    #[must_use]
    pub const fn with_counter(self, counter: u8) -> Self {
        Self { counter, ..self }
    }

    /// Sets the piece picked last, to resume a game. A new game has none.
    #[must_use]
    pub fn with_previous(self, previous: Option<Tetromino>) -> Self {
        Self { previous: previous.map(Piece::from), ..self }
    }

    /// Steps the generator, once for each frame since the last pick, and picks a piece.
    pub fn pick(&mut self, steps: u32) -> Tetromino {
        Tetromino::of(self.pick_after(steps))
    }

    #[inline]
    pub(crate) fn pick_after(&mut self, steps: u32) -> Piece {
        self.register.advance(steps);
        self.counter = self.counter.wrapping_add(1);
        let (piece, rerolled) = pick(self.register.high_byte(), self.counter, self.previous);
        self.register.advance(rerolled.into());
        *self.previous.insert(piece)
    }
}

/// The state at power-on.
impl Default for Nes {
    fn default() -> Self {
        Self::new(POWER_ON)
    }
}

#[cfg(feature = "analysis")]
pub(crate) use simulated::{Cartridge, frames_for_a_piece};

#[cfg(feature = "analysis")]
mod simulated {
    use super::{Nes, Piece, Register};
    use crate::dice::FairDice;
    use crate::error::Result;
    use crate::game::{Deal, Game, GivenTiming, Seeds, Timing};

    /// How long a simulated player takes: half a second to two seconds. A narrower spread would
    /// leave one pick's random bits related to the next one's.
    pub(crate) fn frames_for_a_piece(player: &mut FairDice) -> u32 {
        30 + player.below(91) as u32
    }

    /// The cartridge with a simulated player.
    #[derive(Clone)]
    pub(crate) struct Played {
        nes: Nes,
        player: FairDice,
        opening_picks: u8,
    }

    impl Played {
        /// Takes over a game that has made so many picks.
        fn new(nes: Nes, picks: usize, seed: u64) -> Self {
            let opening_picks = 2 - picks.min(2) as u8;
            Self { nes, player: FairDice::new(seed), opening_picks }
        }
    }

    impl Deal for Played {
        fn deal(&mut self) -> Piece {
            let steps =
                if self.opening_picks > 0 { 1 } else { frames_for_a_piece(&mut self.player) };
            self.opening_picks = self.opening_picks.saturating_sub(1);
            self.nes.pick_after(steps)
        }
    }

    pub(crate) struct Cartridge;

    impl Game for Cartridge {
        type Dealer = Played;

        fn seeds(&self) -> Seeds {
            Seeds::hex(4)
        }

        // Only a sample has bits above the four digits, and it needs every phase of the counter.
        fn start(&self, seed: u64) -> Played {
            Played::new(Nes::new(seed as u16).with_counter((seed >> 16) as u8), 0, seed)
        }

        fn flaw(&self, seed: u64) -> Option<&'static str> {
            Register(seed as u16).flaw()
        }

        fn timing(&self) -> Option<Timing> {
            Some(Timing::NesFrames)
        }

        fn start_timed(
            &self,
            seed: u64,
            given: &GivenTiming,
        ) -> Result<Option<(Vec<Piece>, Played)>> {
            let nes = Nes::new(seed as u16).with_counter(given.counter.unwrap_or(0));
            let mut nes = nes.with_previous(given.previous);
            let pieces = given.times.iter().map(|&steps| nes.pick_after(steps)).collect();
            let picks = if given.previous.is_some() { usize::MAX } else { given.times.len() };
            Ok(Some((pieces, Played::new(nes, picks, seed))))
        }
    }
}
