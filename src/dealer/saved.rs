//! Saved state. A seed deals the same pieces for ever, so a seed and a position are a whole state,
//! for any rule and every later version, and no stored value can put a rule in a state that it
//! could not reach.

use crate::error::{Error, Result};
use crate::piece::Piece;

const VERSION: u32 = 1;
/// The pieces that tell one rule from another.
const COMING: usize = 256;

/// A dealer's place in a game. With the `serde` feature it can be stored in any format:
///
/// ```json
/// {"version": 1, "seed": "2026", "position": 10, "coming": 1262969205, "check": 3378565573}
/// ```
///
/// The seed is text because JavaScript and TOML cannot hold every 64-bit number. `coming` is a
/// hash of the next 256 pieces and `check` a hash of the other fields. They catch accidents; they
/// are no defence against a player who forges a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Saved {
    version: u32,
    #[cfg_attr(feature = "serde", serde(with = "seed_as_text"))]
    pub(super) seed: u64,
    pub(super) position: u64,
    coming: u32,
    check: u32,
}

/// 32-bit FNV-1a. A change to any one byte always changes it.
fn hash(bytes: impl Iterator<Item = u8>) -> u32 {
    bytes.fold(0x811C_9DC5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

fn hash_of_coming(pieces: impl Iterator<Item = Piece>) -> u32 {
    hash(pieces.take(COMING).map(|piece| piece.index() as u8))
}

impl Saved {
    pub(super) fn new(seed: u64, position: u64, coming: impl Iterator<Item = Piece>) -> Self {
        let saved =
            Self { version: VERSION, seed, position, coming: hash_of_coming(coming), check: 0 };
        Self { check: saved.hash_of_fields(), ..saved }
    }

    fn hash_of_fields(&self) -> u32 {
        let fields = [self.version.into(), self.seed, self.position, self.coming.into()];
        hash(fields.into_iter().flat_map(u64::to_le_bytes))
    }

    /// Comes before any dealing, since a damaged position could take years to reach.
    pub(super) fn check_intact(&self) -> Result<()> {
        if self.version > VERSION {
            Err(Error::new("this saved game is of a later format than version 1; update nextpiece"))
        } else if self.check != self.hash_of_fields() {
            Err(Error::new("this saved game is damaged; load another copy, or begin a new game"))
        } else {
            Ok(())
        }
    }

    pub(super) fn check_coming(&self, pieces: impl Iterator<Item = Piece>) -> Result<()> {
        if self.coming == hash_of_coming(pieces) {
            return Ok(());
        }
        Err(Error::new("this game was saved under another rule; restore it with that rule"))
    }
}

#[cfg(feature = "serde")]
mod seed_as_text {
    use core::fmt;

    use serde::de::{self, Deserializer, Unexpected, Visitor};
    use serde::ser::Serializer;

    pub(super) fn serialize<S: Serializer>(seed: &u64, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(seed)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
        deserializer.deserialize_str(Digits)
    }

    struct Digits;

    impl Visitor<'_> for Digits {
        type Value = u64;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a 64-bit seed, as text in decimal digits")
        }

        fn visit_str<E: de::Error>(self, text: &str) -> Result<u64, E> {
            text.parse().map_err(|_| E::invalid_value(Unexpected::Str(text), &self))
        }
    }
}
