//! The best method for each game. A game that is not named here gets the plain loop.

use super::seed_scan::{MidGame, SeedScan, Wanted};
use super::{gym, jstris, new_tetris, plain, ppt, sega, tetrio, tgm};
use crate::erased::AnyGame;
use crate::game::{self, GymVersion, JstrisRandomizer, SegaGame, TetrioBag, TgmVersion};
use crate::piece::Piece;
use crate::randomizer::Randomizer;
use crate::seed::SeedSpace;

/// How far into a game a recording is looked for, where seeds are few and states are not.
const HORIZON: usize = 1000;

/// The lowest seed of each set of twins that deals the recording. `part` narrows the game's seeds.
pub(super) fn from_start(
    randomizer: &Randomizer,
    part: Option<SeedSpace>,
    wanted: Wanted,
) -> SeedScan<u64> {
    let space = part.unwrap_or(SeedSpace::whole(randomizer.seeds()));
    if let Some(&kind) = randomizer.game_as::<JstrisRandomizer>() {
        jstris::from_start(kind, space, wanted)
    } else if part.is_some() {
        plain::from_start(randomizer, space, wanted)
    } else if let Some(&kind) = randomizer.game_as::<TetrioBag>() {
        tetrio::from_start(kind, wanted)
    } else if let Some(version) = randomizer.game_as::<TgmVersion>() {
        tgm::from_start(version, wanted)
    } else if randomizer.game_as::<game::tgm3::TerrorInstinct>().is_some() {
        tgm::tgm3_from_start(wanted)
    } else if let Some(&version) = randomizer.game_as::<GymVersion>() {
        gym::from_start(version, wanted)
    } else if let Some(&game) = randomizer.game_as::<SegaGame>() {
        sega::from_start(game, wanted)
    } else if randomizer.game_as::<game::new_tetris::Cartridge>().is_some() {
        new_tetris::from_start(wanted)
    } else {
        plain::from_start(randomizer, space, wanted)
    }
}

/// `false` if a quick look shows that no seed or state deals the pieces.
pub(super) fn could_deal(game: &dyn AnyGame, wanted: &[Option<Piece>]) -> bool {
    match (game.downcast(), game.downcast()) {
        (Some(&version), _) => gym::could_deal(version, wanted),
        (_, Some(&kind)) => tetrio::could_deal(kind, wanted),
        _ => true,
    }
}

/// Whether a game goes on from any place as some seed begins, so that a seed found may be neither.
pub(super) fn every_state_is_a_seed(game: &dyn AnyGame) -> bool {
    game.downcast::<game::tengen::Cartridge>().is_some()
        || game.downcast::<SegaGame>().is_some()
        || game.downcast() == Some(&TetrioBag::Mayhem)
}

/// The states other than seeds that deal the recording, if they can be covered.
pub(super) fn states(
    game: &'static dyn AnyGame,
    wanted: Wanted,
    is_from_start: bool,
) -> Option<MidGame> {
    let space = SeedSpace::whole(game.seeds());
    if game.downcast::<game::nes_gym::Championships>().is_some() {
        Some(gym::championships(wanted, is_from_start))
    } else if is_from_start {
        None
    } else if let Some(kind) = game.downcast::<TetrioBag>() {
        tetrio::mid_game(kind, wanted)
    } else if let Some(&version) = game.downcast::<TgmVersion>() {
        tgm::mid_game(version, &wanted)
    } else if let Some(&version) = game.downcast::<GymVersion>() {
        gym::mid_game(version, &wanted)
    } else if let Some(game @ (SegaGame::Tetris | SegaGame::FlashPoint)) = game.downcast() {
        sega::mid_game(game, wanted)
    } else if game.downcast::<game::ppt::OnPc>().is_some() {
        Some(ppt::mid_game(&wanted))
    } else if game.downcast::<game::dr_mario::Cartridge>().is_some() {
        Some(plain::mid_game(game, space, wanted, game::dr_mario::RESERVE - 1))
    } else if space.sets() <= plain::FEW_SEEDS && !every_state_is_a_seed(game) {
        Some(plain::mid_game(game, space, wanted, HORIZON))
    } else {
        None
    }
}
