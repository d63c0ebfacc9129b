//! Jstris: hashing many seeds at once.
//!
//! A seed is hashed three times over. The first piece needs only the first pass, which seeds that
//! differ in their last character nearly share. One seed in 7 goes on to the other two.

use std::ops::Range;

use multiversion::multiversion;

use super::seed_scan::{SeedScan, Wanted};
use crate::erased::AnyGame;
use crate::game::jstris::{Hash, first_piece, mash};
use crate::game::{Deal, Jstris, JstrisRandomizer, SeedText};
use crate::piece::Piece;
use crate::seed::{SeedSpace, Shortcuts};

const LETTERS: usize = SeedText::ALPHABET.len();
/// Enough seeds side by side to hide the time that one step of the hash takes.
const LANES: usize = 64;

impl Shortcuts for JstrisRandomizer {
    fn recover_seeds_among(
        &'static self,
        space: SeedSpace,
        wanted: Wanted,
    ) -> Option<SeedScan<u64>> {
        Some(from_start(*self, space, wanted))
    }
}

fn from_start(kind: JstrisRandomizer, space: SeedSpace, wanted: Wanted) -> SeedScan<u64> {
    SeedScan::in_blocks(space.sets(), 1 << 21, space.sets() < 1 << 22, move |sets, found| {
        let seeds = space.seed(sets.start)..space.seed(sets.end - 1) + 1;
        if seeds.start == 0 && kind.deals(0, &wanted) {
            found(0);
        }
        for length in 1..=SeedText::LONGEST {
            let start = seeds.start.max(SeedText::last_of_length(length - 1) + 1);
            let end = seeds.end.min(SeedText::last_of_length(length) + 1);
            if start < end {
                scan(kind, start..end, &wanted, found);
            }
        }
    })
}

/// Seeds of one length that passed the first piece.
struct SeedBatch {
    count: usize,
    seeds: [u64; LANES],
    hashes: [f64; LANES],
    /// By place in the seed.
    characters: Vec<[f64; LANES]>,
}

/// The seeds are all of one length.
fn scan(
    kind: JstrisRandomizer,
    seeds: Range<u64>,
    wanted: &[Option<Piece>],
    found: &mut dyn FnMut(u64),
) {
    let (primed, words) = Hash::primed();
    let length = SeedText::new(seeds.start).as_str().len();
    let characters = vec![[0.0; LANES]; length];
    let mut batch = SeedBatch { count: 0, seeds: [0; LANES], hashes: [0.0; LANES], characters };
    let mut finish = |batch: &mut SeedBatch| {
        let second = take_in(&batch.hashes, &batch.characters);
        let third = take_in(&second, &batch.characters);
        for lane in 0..std::mem::take(&mut batch.count) {
            let hashes = [batch.hashes[lane], second[lane], third[lane]];
            let words =
                std::array::from_fn(|pass| words[pass].wrapping_sub(Hash(hashes[pass]).word()));
            if Jstris::from_words(kind, words).goes_on_with(wanted) {
                found(batch.seeds[lane]);
            }
        }
    };
    let allowed = wanted[0].map_or(u32::MAX, Piece::bit);
    let alphabet = [SeedText::ALPHABET.map(f64::from)];
    let mut stem_hash = None;
    for stem in (seeds.start - 1) / LETTERS as u64..=(seeds.end - 2) / LETTERS as u64 {
        // The stem is the seed but for its last character, and most share all but their own last.
        let text = SeedText::new(stem);
        let (root, last) = text.as_str().split_at(length.saturating_sub(2));
        let mut hash = *match &mut stem_hash {
            Some(hash) if last != "0" => hash,
            stale => stale.insert(primed.after(root)),
        };
        hash = hash.after(last);
        let hashes = take_in(&[hash.0; LETTERS], &alphabet);
        let mut passed = hashes.iter().enumerate().fold(0u64, |passed, (letter, &hash)| {
            let piece = first_piece(words[0].wrapping_sub(Hash(hash).word()));
            passed | u64::from(piece.bit() & allowed != 0) << letter
        });
        while passed != 0 {
            let letter = passed.trailing_zeros() as usize;
            passed &= passed - 1;
            let seed = stem * LETTERS as u64 + 1 + letter as u64;
            (batch.seeds[batch.count], batch.hashes[batch.count]) = (seed, hashes[letter]);
            let characters = text.as_str().bytes().chain([SeedText::ALPHABET[letter]]);
            for (place, character) in batch.characters.iter_mut().zip(characters) {
                place[batch.count] = character.into();
            }
            batch.count += usize::from(seeds.contains(&seed));
            if batch.count == LANES {
                finish(&mut batch);
            }
        }
    }
    finish(&mut batch);
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2", "x86_64+sse4.1"))]
fn take_in<const N: usize>(hashes: &[f64; N], characters: &[[f64; N]]) -> [f64; N] {
    let mut hashes = *hashes;
    for place in characters {
        for lane in 0..N {
            hashes[lane] = mash(hashes[lane], place[lane], f64::floor);
        }
    }
    hashes
}
