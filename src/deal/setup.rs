//! From options to a game in progress.

use super::options::GivenSeed;
use super::{DealOptions, Dealing, DealtGame};
use crate::erased::stream_of;
use crate::error::{Error, Result};
use crate::game::{DrMario, GameBoy, Nes, NewTetris, Seed, Tetrio, TetrioBag};
use crate::game::{dr_mario, game_boy, nes, new_tetris};
use crate::piece::Tetromino;
use crate::randomizer::Randomizer;
use crate::rule::game_boy::CLOCK_CYCLES;
use crate::text::printable;
use crate::wording::{COUNTER, LEVEL, PREVIOUS, SEED, TIMING};

const HIGHEST_LEVEL: u8 = 24;

impl Randomizer {
    /// Begins a game. A randomizer and its options deal the same pieces for ever.
    ///
    /// ```
    /// use nextpiece::{DealOptions, Randomizer};
    ///
    /// let mut game = Randomizer::new("nes-gym")?.deal(&DealOptions::new().seed("123456"))?;
    /// assert_eq!(game.take_game(10).pieces, "ZTZIJIJOZT");
    /// # Ok::<(), nextpiece::Error>(())
    /// ```
    pub fn deal(&self, options: &DealOptions) -> Result<Dealing> {
        self.check_applies(options)?;
        let mut about = DealtGame::of(self.id());
        let seed = self.choose_seed(options, &mut about)?;
        let number = if let Seed::Number(number) = seed { number } else { 0 };
        let timing = options.timing.as_deref().unwrap_or_default();
        let mut timed = Vec::new();
        let stream = if self.game_as::<nes::Cartridge>().is_some() {
            let nes = Nes::new(number as u16).with_counter(options.counter.unwrap_or(0));
            let mut nes = nes.with_previous(options.previous);
            timed.extend(timing.iter().map(|&steps| nes.pick_after(steps)));
            let picks = if options.previous.is_some() { usize::MAX } else { timing.len() };
            stream_of(nes::Played::new(nes, picks, number))
        } else if self.game_as::<game_boy::Cartridge>().is_some() {
            let mut game = GameBoy::new(options.previous.unwrap_or(Tetromino::L));
            for (index, &clock) in timing.iter().enumerate() {
                timed.push(game.pick(check_clock(index, clock)?).into());
            }
            stream_of(game_boy::Played::new(game, timing.len(), number))
        } else {
            self.seeded_stream(&seed)
        };
        self.add_extras(number, options, &mut about)?;
        Ok(Dealing::new(self.pieces(), timed, stream, about))
    }

    fn check_applies(&self, options: &DealOptions) -> Result<()> {
        let is_timed = self.game().is_some_and(|game| game.is_timed());
        let is_nes = self.game_as::<nes::Cartridge>().is_some();
        let is_dr_mario = self.game_as::<dr_mario::Cartridge>().is_some();
        let misplaced = [
            (TIMING, options.timing.is_some() && !is_timed, "nes and game-boy"),
            (PREVIOUS, options.previous.is_some() && !is_timed, "nes and game-boy"),
            (COUNTER, options.counter.is_some() && !is_nes, "nes"),
            (LEVEL, options.level.is_some() && !is_dr_mario, "dr-mario"),
        ];
        if let Some((flag, _, games)) = misplaced.iter().find(|(_, is_misplaced, _)| *is_misplaced)
        {
            let id = printable(self.id());
            let why = format!("{flag} is only for {games}: leave it out for {id}");
            return Err(Error::new(why).about(*flag));
        }
        if options.timing.as_ref().is_some_and(Vec::is_empty) {
            return Err(Error::new("the timing is empty: give one number a piece, as in 1,1,48"));
        }
        Ok(())
    }

    fn choose_seed(&self, options: &DealOptions, about: &mut DealtGame) -> Result<Seed> {
        if self.game_as::<game_boy::Cartridge>().is_some() && options.timing.is_some() {
            return match options.seed {
                None => Ok(Seed::Number(0)),
                Some(_) => Err(Error::new(format!(
                    "game-boy has no seed: give {TIMING} or {SEED}, not both"
                ))),
            };
        }
        let notation = self.seeds().notation;
        let seed = match (&options.seed, options.entropy) {
            (Some(GivenSeed::Text(text)), _) => notation.parse(text),
            (Some(GivenSeed::Number(number)), _) => notation.of_number(*number),
            (None, Some(bits)) => {
                let number = self.game().map_or(bits, |game| game.random_seed(bits));
                let text = notation.write(number);
                about.notes.push(format!(
                    "picked the seed {text}; {} deals this again",
                    SEED.with_text(&text)
                ));
                Ok(Seed::Number(number))
            }
            (None, None) => Err(Error::new(format!("give a seed: {}", notation.description()))),
        };
        let seed = seed.map_err(|error| error.at(printable(self.id())))?;
        about.seed = Some(match &seed {
            Seed::Number(number) => notation.write(*number),
            Seed::Text(text) => text.clone(),
        });
        Ok(seed)
    }

    /// Adds what a game makes besides its pieces, and what its user should know.
    fn add_extras(&self, seed: u64, options: &DealOptions, about: &mut DealtGame) -> Result<()> {
        let Some(game) = self.game() else { return Ok(()) };
        if let Some(&bag) = game.downcast::<TetrioBag>() {
            Tetrio::new(bag, seed.cast_signed())?;
        }
        if let Some(flaw) = game.flaw(seed) {
            let seed = game.notation().write(seed);
            about.warnings.push(format!("{seed} is a dead seed: {flaw}; the game deals the same"));
        }
        if game.is_timed() && options.timing.is_none() {
            let note = format!(
                "this game depends on the player's timing, which was simulated from the \
                        seed; {TIMING} gives a real game's"
            );
            about.notes.push(note);
        }
        if game.downcast::<new_tetris::Cartridge>().is_some() {
            about.hold = Some(NewTetris::new(seed as u32).hold());
        }
        let Some(level) = options.level else { return Ok(()) };
        if level > HIGHEST_LEVEL {
            return Err(
                Error::new(format!("{LEVEL} is {level}: give 0 to {HIGHEST_LEVEL}")).about(LEVEL)
            );
        }
        about.level = Some(level);
        match DrMario::new(seed as u16).bottle(level) {
            Some(bottle) => {
                about.next_seed = Some(game.notation().write(bottle.next_seed().into()));
                about.bottle = Some(bottle.to_string());
            }
            None => {
                about.warnings.push("the game never finishes this bottle, and hangs".to_owned())
            }
        }
        Ok(())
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
