//! The bytes of one video frame, in versions 1 to 4.

use crate::piece::Piece;
use crate::rule::nes::SPAWN_TABLE;

/// 200 cells of two bits, at the end of every frame.
const BOARD_BYTES: usize = 50;
/// The size of a version 4 frame by its kind: minimal, with counters, and the DAS trainer's.
const VERSION_4_SIZES: [usize; 3] = [64, LARGEST, 65];
pub(super) const LARGEST: usize = 74;

pub(super) struct Frame {
    pub(super) game: u16,
    pub(super) milliseconds: u32,
    pub(super) next: Option<Piece>,
    pub(super) counters: [Option<u16>; 7],
    /// How many pieces it took to fill the board and the cleared lines, if the game is in view.
    pub(super) spawned: Option<u16>,
}

/// The version and the size of the frame that begins with this byte.
pub(super) fn header(byte: u8) -> Option<(usize, usize)> {
    let byte = usize::from(byte);
    match (byte >> 5, byte >> 2 & 31) {
        (version @ 1..=3, _) => Some((version, 70 + version)),
        (4, 4) => Some((4, *VERSION_4_SIZES.get(byte & 3)?)),
        _ => None,
    }
}

impl Frame {
    pub(super) fn new(bytes: &[u8], version: usize) -> Self {
        // Version 4 is version 3 with one more byte in front.
        let (bytes, version) = if version == 4 { (&bytes[1..], 3) } else { (bytes, version) };
        let (fields, board) = bytes.split_at(bytes.len() - BOARD_BYTES);
        let (next_at, lines_at, lines_bits) = if version == 1 { (11, 73, 9) } else { (12, 52, 12) };
        let counter_bits = 7 + version;
        let counter =
            |index| number(fields, 8 * (next_at + 2) + counter_bits * index, counter_bits);
        let next = SPAWN_TABLE.get(usize::from(fields[next_at] % 8)).copied();

        let is_filled = |cell: &usize| board[cell / 4] >> (6 - cell % 4 * 2) & 3 != 0;
        // A pause hides the next box, and the curtain at a game's end begins with the top row.
        let is_in_view = next.is_some() && !(0..10).all(|cell| is_filled(&cell));
        let lines = number(fields, lines_at, lines_bits).filter(|_| is_in_view);
        let cells = (0..4 * BOARD_BYTES).filter(is_filled).count() as u16;
        Self {
            game: u16::from_be_bytes([fields[1], fields[2]]),
            milliseconds: u32::from_be_bytes([fields[3], fields[4], fields[5], fields[6]]) >> 4,
            next,
            counters: std::array::from_fn(counter),
            // A piece that is turned at the top has a cell or two above the board.
            spawned: lines.map(|lines| (cells + 10 * lines).div_ceil(4).max(1)),
        }
    }

    pub(super) fn total(&self) -> Option<u16> {
        self.counters.iter().copied().sum()
    }
}

/// The big-endian number of `width` bits from bit `first` on. All ones mean that it is not known.
fn number(bytes: &[u8], first: usize, width: usize) -> Option<u16> {
    let bit = |at: usize| Some(u16::from(bytes.get(at / 8)? >> (7 - at % 8) & 1));
    let value = (first..first + width).try_fold(0, |value, at| Some(value << 1 | bit(at)?))?;
    (value != (1 << width) - 1).then_some(value)
}
