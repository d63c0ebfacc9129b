//! Typed and pasted text.

use super::{Lines, ReadOptions, RecordedGame, Recording};
use crate::error::{Error, Result};
use crate::piece::PieceSet;

pub(super) fn read(name: &str, bytes: &[u8], options: &ReadOptions) -> Result<Recording> {
    let text = std::str::from_utf8(bytes).map_err(|_| Error::new("this is not UTF-8 text"))?;
    let has_pills = text.trim_start().starts_with(['Y', 'R', 'B', 'y', 'r', 'b']);
    let set =
        options.set.unwrap_or(if has_pills { PieceSet::PILLS } else { PieceSet::TETROMINOES });
    let mut rows = Vec::new();
    for (number, line) in (1u32..).zip(text.lines()) {
        let mut pieces = Vec::new();
        for (index, part) in line.split('?').enumerate() {
            pieces.extend((index > 0).then_some(None));
            let known = set.read(part).map_err(|error| error.at(format!("line {number}")))?;
            pieces.extend(known.into_iter().map(Some));
        }
        rows.extend((!pieces.is_empty()).then_some((number, pieces)));
    }
    let is_narrow = rows.iter().all(|(_, row)| row.len() == 1);
    let lines = options.lines.unwrap_or(if is_narrow { Lines::Wrap } else { Lines::Games });
    let mut games: Vec<RecordedGame> = Vec::new();
    for (number, row) in &rows {
        if lines != Lines::Wrap || games.is_empty() {
            let file = (!name.is_empty()).then(|| name.into());
            games.push(RecordedGame { file, ..RecordedGame::default() });
        }
        let last = games.len() - 1;
        row.iter().for_each(|&piece| games[last].push(piece, *number));
    }
    let lines = options.lines.or((rows.len() > 1).then_some(lines));
    Ok(Recording { lines, ..Recording::new(set, games)? })
}
