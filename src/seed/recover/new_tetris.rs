//! The New Tetris: two picks from a full bag need no bag, and leave one seed in 49 to be dealt.

use super::seed_scan::{SeedScan, Wanted};
use crate::erased::AnyGame;
use crate::game::new_tetris::{BAG, Cartridge, PIECES, step};
use crate::piece::Piece;
use crate::seed::Shortcuts;

impl Shortcuts for Cartridge {
    fn recover_seeds(&'static self, wanted: Wanted) -> Option<SeedScan<u64>> {
        Some(from_start(wanted))
    }
}

fn from_start(wanted: Wanted) -> SeedScan<u64> {
    let allowed = |place| wanted.get(place).copied().flatten().map_or(u32::MAX, Piece::bit);
    let entries = |place| {
        let fits = |&entry: &usize| PIECES[entry % 7].bit() & allowed(place) != 0;
        (0..BAG).filter(fits).fold(0u64, |entries, entry| entries | 1 << entry)
    };
    let (firsts, seconds) = (entries(0), entries(1));
    SeedScan::in_blocks(1 << 32, 1 << 22, false, move |seeds, found| {
        let may_open = |&seed: &u64| {
            let state = step(seed as u32);
            let (first, second) = (state % BAG as u32, step(state) % (BAG as u32 - 1));
            firsts >> first & seconds >> (second + u32::from(second >= first)) & 1 == 1
        };
        seeds.filter(may_open).filter(|&seed| Cartridge.deals(seed, &wanted)).for_each(found);
    })
}
