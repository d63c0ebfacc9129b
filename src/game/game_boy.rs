//! Tetris on the Game Boy, which has no generator: it reads a clock.

use crate::piece::{Piece, Tetromino};
use crate::rule::game_boy::{CLOCK_CYCLES, PIECES, candidate, is_refused, reread};

/// The randomizer of Tetris on the Game Boy (1989): the catalog's `game-boy`.
///
/// A game's first three picks are its falling piece, its preview and one hidden behind that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameBoy {
    preview: u8,
    hidden: u8,
}

impl GameBoy {
    /// Begins a game. `leftover` is the hidden piece of the game before, and L after power-on.
    pub fn new(leftover: Tetromino) -> Self {
        let id = PIECES.iter().take_while(|&&piece| piece != leftover.into()).count();
        Self { preview: 0, hidden: id as u8 }
    }

    /// Picks a piece. `clock` is in machine cycles at the first read; it wraps at 16,384.
    pub fn pick(&mut self, clock: u16) -> Tetromino {
        Tetromino::of(self.pick_at(clock).0)
    }

    /// The piece, the clock at the last read, and whether that was the third.
    fn pick_at(&mut self, clock: u16) -> (Piece, u16, bool) {
        let mut clock = clock % CLOCK_CYCLES;
        let mut reads = 1;
        while reads < 3 && is_refused(candidate(clock), self.preview, self.hidden) {
            clock = reread(clock);
            reads += 1;
        }
        *self = Self { preview: self.hidden, hidden: candidate(clock) };
        (PIECES[usize::from(self.hidden)], clock, reads == 3)
    }
}

#[cfg(feature = "analysis")]
pub(crate) use simulated::Cartridge;

#[cfg(feature = "analysis")]
mod simulated {
    use super::{CLOCK_CYCLES, GameBoy, Piece, Tetromino};
    use crate::dice::FairDice;
    use crate::error::{Error, Result};
    use crate::game::nes::frames_for_a_piece;
    use crate::game::{Deal, Game, GivenTiming, Seeds, Timing};
    use crate::rule::game_boy::loop_count;

    const FRAME_CYCLES: u32 = 17_556;
    /// The cycles between two opening picks, by the id of the piece that moves up to the preview.
    const OPENING_GAPS: [u32; 7] = [1158, 1220, 1127, 1220, 1220, 1189, 1189];

    /// The cartridge with a simulated player.
    #[derive(Clone)]
    pub(crate) struct Played {
        game: GameBoy,
        player: FairDice,
        /// The clock at the next pick's first read.
        clock: u16,
        picks: u8,
    }

    impl Played {
        /// Takes over a game that has made so many picks.
        fn new(game: GameBoy, picks: usize, seed: u64) -> Self {
            let (mut player, picks) = (FairDice::new(seed), picks.min(3) as u8);
            Self { game, clock: player.below(CLOCK_CYCLES.into()) as u16, player, picks }
        }
    }

    impl Deal for Played {
        fn deal(&mut self) -> Piece {
            let gap = OPENING_GAPS[usize::from(self.game.hidden)];
            let (piece, last_read, was_third) = self.game.pick_at(self.clock);
            self.picks = self.picks.saturating_add(1);
            // The first three picks are made back to back, and the rest at one point in a frame.
            let next = if self.picks < 3 {
                let loops = u32::from(loop_count(last_read));
                u32::from(last_read) + 14 * loops - loops / 7 + gap - 6 * u32::from(was_third)
            } else {
                u32::from(self.clock) + FRAME_CYCLES * frames_for_a_piece(&mut self.player)
            };
            self.clock = (next % u32::from(CLOCK_CYCLES)) as u16;
            piece
        }
    }

    pub(crate) struct Cartridge;

    impl Game for Cartridge {
        type Dealer = Played;

        fn seeds(&self) -> Seeds {
            Seeds::OF_A_RULE
        }

        fn start(&self, seed: u64) -> Played {
            Played::new(GameBoy::new(Tetromino::L), 0, seed)
        }

        fn timing(&self) -> Option<Timing> {
            Some(Timing::Clock)
        }

        fn start_timed(
            &self,
            seed: u64,
            given: &GivenTiming,
        ) -> Result<Option<(Vec<Piece>, Played)>> {
            let mut game = GameBoy::new(given.previous.unwrap_or(Tetromino::L));
            let mut pieces = Vec::new();
            for (index, &clock) in given.times.iter().enumerate() {
                pieces.push(game.pick(check_clock(index, clock)?).into());
            }
            Ok(Some((pieces, Played::new(game, given.times.len(), seed))))
        }
    }

    fn check_clock(index: usize, clock: u32) -> Result<u16> {
        u16::try_from(clock).ok().filter(|&clock| clock < CLOCK_CYCLES).ok_or_else(|| {
            Error::new(format!(
                "timing number {} is {clock}, but the clock is below {CLOCK_CYCLES}: give the 16-bit \
                 divider shifted right twice",
                index + 1
            ))
        })
    }
}
