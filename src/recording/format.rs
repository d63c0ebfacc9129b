//! From bytes to the reader of their format. A file's name plays no part.

use std::borrow::Cow;
use std::io::Read;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use flate2::read::MultiGzDecoder;

use super::limits::{MAX_BYTES, check_bytes};
use super::vocabulary::Vocabulary;
use super::{ReadOptions, Recording, json, ngf, replay, table, text};
use crate::error::{Error, Result};

const GZIP: &[u8] = b"\x1f\x8b";

/// Files that people may try, and how to get their pieces out.
const FOREIGN: &[(&[u8], &str)] = &[
    (b"PK\x03\x04", "a workbook or a zip archive; save the sheet as CSV, or unpack the archive"),
    (b"\xd0\xcf\x11\xe0", "an Excel or Word file; save it as CSV or plain text"),
    (b"{\\rtf", "rich text; save it as plain text"),
    (b"%PDF", "a PDF; copy the pieces into a text file"),
    (b"\x89PNG", "a picture; type the pieces as letters"),
    (b"\xff\xd8\xff", "a picture; type the pieces as letters"),
    (b"\xff\xfe\0\0", "UTF-32 text; save it as UTF-8"),
    (GZIP, "packed twice; unpack it once"),
];

pub(super) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Recording> {
    check_bytes(bytes.len(), "holds")?;
    if !bytes.starts_with(GZIP) {
        return read_unpacked(bytes, options);
    }
    let mut unpacked = Vec::new();
    let end = MultiGzDecoder::new(bytes).take(MAX_BYTES as u64 + 1).read_to_end(&mut unpacked);
    check_bytes(unpacked.len(), "unpacks to")?;
    match end {
        Ok(_) => read_unpacked(&unpacked, options),
        // A capture ends like this when its program was stopped in mid-game.
        Err(error) if error.kind() == std::io::ErrorKind::UnexpectedEof && ngf::is(&unpacked) => {
            let mut recording = read_unpacked(&unpacked, options)?;
            recording.notes.push("the capture is cut short; read it as far as it goes".into());
            Ok(recording)
        }
        Err(error) => Err(Error::new(format!("its gzip data is damaged ({error}); copy it again"))),
    }
}

fn read_unpacked(bytes: &[u8], options: &ReadOptions) -> Result<Recording> {
    if let Some((_, what)) = FOREIGN.iter().find(|(magic, _)| bytes.starts_with(magic)) {
        return Err(Error::new(format!("this is {what}")));
    }
    let recording =
        if ngf::is(bytes) { ngf::read(bytes)? } else { read_text(&decode(bytes)?, options)? };
    match options.set.filter(|&set| set != recording.set) {
        Some(set) => recording.into_set(set),
        None => Ok(recording),
    }
}

fn read_text(text: &str, options: &ReadOptions) -> Result<Recording> {
    let text = &without_wrapping(text);
    if let Some(replay) = replay::read(text)? {
        return Ok(replay);
    }
    let vocabulary = Vocabulary::new(text, options)?;
    let draft = if json::is(text) {
        json::read(text, &vocabulary, options)?
    } else if let Some(shape) = table::Shape::find(text, &vocabulary, options) {
        table::read(text, &shape, &vocabulary, options)?
    } else {
        // Spaces part pieces far more often than columns, so such a table is the last resort.
        text::read(text, &vocabulary).or_else(|error| {
            let shape = table::Shape::find_spaced(text, &vocabulary, options).ok_or(error)?;
            table::read(text, &shape, &vocabulary, options)
        })?
    };
    draft.finish(&vocabulary, options.lines)
}

/// Blanks what a chat or an editor puts around data: code fences, and remarks above JSON.
fn without_wrapping(text: &str) -> Cow<'_, str> {
    let is_fence = |line: &str| line.trim_start().starts_with("```");
    let is_remark = |line: &&str| {
        line.trim().is_empty() || is_fence(line) || line.starts_with("//") || line.starts_with("# ")
    };
    let above = text.lines().take_while(is_remark).count();
    let is_json = text.lines().nth(above).is_some_and(|line| line.starts_with(['{', '[']));
    let above = if is_json { above } else { 0 };
    if above == 0 && !text.contains("```") {
        return text.into();
    }
    let lines = text.lines().enumerate();
    let kept = lines.map(|(index, line)| if index < above || is_fence(line) { "" } else { line });
    kept.flat_map(|line| [line, "\n"]).collect::<String>().into()
}

/// The text, with every line ending in LF.
fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess_encoding(bytes), 0));
    let (text, _) = encoding.decode_without_bom_handling(&bytes[mark..]);
    if text.contains('\0') {
        return Err(Error::new("this is not text, a capture or a replay; save it as text or CSV"));
    }
    const ENDINGS: [char; 4] = ['\r', '\u{85}', '\u{2028}', '\u{2029}'];
    if !text.contains(ENDINGS) {
        return Ok(text);
    }
    let mut plain = String::with_capacity(text.len());
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        if character != '\r' || !matches!(characters.peek(), Some('\n')) {
            plain.push(if ENDINGS.contains(&character) { '\n' } else { character });
        }
    }
    Ok(plain.into())
}

/// Pieces are ASCII, so a wrong guess at a legacy encoding can garble only titles and comments.
fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let pairs = || bytes.chunks_exact(2).take(512);
    let is_half_empty = |side: usize| {
        pairs().filter(|pair| pair[side] == 0 && pair[1 - side] != 0).count() * 4
            > pairs().count() * 3
    };
    if is_half_empty(1) {
        UTF_16LE
    } else if is_half_empty(0) {
        UTF_16BE
    } else if std::str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        WINDOWS_1252
    }
}
