//! Specs: a rule as one line of text, such as `bag:copies=2,extra=1`.

use std::sync::Arc;

use crate::erased::{AnyRule, erase};
use crate::error::{Error, Result};
use crate::piece::{PieceSet, mask};
use crate::rule::{Bag, DrMario, GameBoy, History, Nes, NesTable, NesTextbook, Uniform};
use crate::text::quoted;

/// What a spec or a rule file describes.
#[derive(Clone)]
pub(crate) struct Spec {
    pub(crate) rule: Arc<dyn AnyRule>,
    /// This many pieces are dealt in advance and then looped. The loop is no part of the chain.
    pub(crate) lap: Option<usize>,
}

pub(crate) fn parse(text: &str) -> Result<Spec> {
    let (family, keys) = text.split_once(':').unwrap_or((text, ""));
    let value =
        |key: &str| keys.split(',').find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='));
    let number = |key: &str| value(key).and_then(|value| value.parse::<u32>().ok());
    let pieces = value("pieces").map_or(Ok(PieceSet::TETROMINOES), PieceSet::new)?;
    let first =
        value("first").map(|names| pieces.read(names)).transpose()?.map(|first| mask(&first));
    let rule = match family {
        "uniform" => erase(Uniform::new(pieces)),
        "nes" => erase(Nes),
        "nes-table" => erase(NesTable),
        "nes-textbook" => erase(NesTextbook),
        "game-boy" => erase(GameBoy::TIMED),
        "game-boy-independent" => erase(GameBoy::INDEPENDENT),
        "dr-mario" => erase(DrMario),
        "bag" => erase(Bag {
            pieces,
            copies: number("copies").unwrap_or(1),
            extra: number("extra").unwrap_or(0),
            deal: number("deal"),
            first,
        }),
        "history" => {
            let mut start = History::REROLL.start;
            for (slot, &piece) in
                start.iter_mut().zip(pieces.read(value("start").unwrap_or(""))?.iter().rev())
            {
                *slot = Some(piece);
            }
            let size = number("size").unwrap_or(4) as usize;
            erase(History { pieces, size, tries: number("tries"), start, first })
        }
        _ => return Err(Error::new(format!("unknown family {}", quoted(family)))),
    };
    Ok(Spec { rule, lap: number("loop").map(|lap| lap as usize) })
}
