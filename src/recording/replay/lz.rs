//! LZ-String's URI flavour, in which Jstris saves a replay.
//!
//! The `lz-str` crate has no limit on its output, and a small file can unpack to gigabytes.

use std::ops::Range;

use crate::error::{Error, Result};
use crate::recording::limits::check_bytes;

/// The six bits of a character. A `+` that passed through a URL is a space.
fn bits_of(character: u8) -> Option<u8> {
    match character {
        b'A'..=b'Z' => Some(character - b'A'),
        b'a'..=b'z' => Some(character - b'a' + 26),
        b'0'..=b'9' => Some(character - b'0' + 52),
        b'+' | b' ' => Some(62),
        b'-' | b'/' => Some(63),
        _ => None,
    }
}

/// Whether a text is a packed JSON object. Any text that begins `{"` packs to these letters.
pub(super) fn is_packed_object(text: &str) -> bool {
    text.starts_with("N4I")
        && text.trim_end_matches('=').bytes().all(|byte| byte == b'\n' || bits_of(byte).is_some())
}

pub(super) fn unpack(text: &str) -> Result<String> {
    let damaged = || Error::new("the replay is damaged or cut short; copy all of it again");
    let mut bits = text
        .bytes()
        .filter_map(bits_of)
        .flat_map(|six| (0..6).rev().map(move |bit| six >> bit & 1));
    let mut number = |width: u32| {
        (0..width).try_fold(0, |sum, place| {
            Ok(sum | usize::from(bits.next().ok_or_else(damaged)?) << place)
        })
    };
    let mut output: Vec<u16> = Vec::new();
    // Each entry is a stretch of the output. Codes 0 to 2 are commands.
    let mut table: Vec<Range<u32>> = vec![0..0; 3];
    let mut previous: Option<Range<u32>> = None;
    loop {
        // A code is just wide enough to name the entry that is about to be added.
        let start = output.len() as u32;
        match (number(table.len().ilog2() + 1)?, &previous) {
            (2, _) => return Ok(String::from_utf16_lossy(&output)),
            (code @ (0 | 1), _) => {
                output.push(number(8 << code)? as u16);
                table.push(start..start + 1);
            }
            (code, _) if code < table.len() => {
                output.extend_from_within(table[code].start as usize..table[code].end as usize);
            }
            (code, Some(previous)) if code == table.len() => {
                output.extend_from_within(previous.start as usize..previous.end as usize);
                output.push(output[previous.start as usize]);
            }
            _ => return Err(damaged()),
        }
        check_bytes(output.len() * 2 + table.len() * 8, "unpacks to")?;
        table
            .extend(previous.replace(start..output.len() as u32).map(|last| last.start..start + 1));
    }
}
