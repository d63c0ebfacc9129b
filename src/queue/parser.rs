//! The notation, but for what stands in braces.

use super::choice::choose;
use super::cursor::Cursor;
use super::filter_parser;
use super::graph::{Graph, Node};
use super::set::{MOST_PIECES, Queues};
use crate::error::{Error, Result};
use crate::piece::PieceSet;

/// A set of queues, and their length.
type Part = (Node, usize);

impl Queues {
    /// The queues of a pattern, or of one a line.
    pub(crate) fn parse(text: &str, pieces: PieceSet) -> Result<Self> {
        let (mut graph, mut union) = (Graph::new(pieces), Union::default());
        let has_lines = text.trim().contains(['\n', '\r']);
        for (line, number) in text.replace("\r\n", "\n").split(['\n', '\r']).zip(1..) {
            let read = read_line(&mut graph, &mut Cursor::new(line, pieces), &mut union);
            read.map_err(
                |error| if has_lines { error.at(format!("line {number}")) } else { error },
            )?;
        }
        let nothing = || Error::new("there is no queue; write one such as TIO, *p4 or [SZ]!,T");
        let (root, length) = union.finish(&mut graph)?.ok_or_else(nothing)?;
        Ok(Self { graph, root, length })
    }
}

#[derive(Default)]
struct Union {
    sets: Vec<Node>,
    length: Option<usize>,
}

impl Union {
    fn add(&mut self, (set, length): Part, place: Cursor) -> Result<()> {
        self.sets.push(set);
        match *self.length.get_or_insert(length) {
            usual if usual == length => Ok(()),
            usual => Err(place.error(format!(
                "these queues have a length of {length}, and those before {usual}; fill the shorter \
                 up with *"
            ))),
        }
    }

    fn finish(self, graph: &mut Graph) -> Result<Option<Part>> {
        self.length.map(|length| Ok((graph.union(self.sets)?, length))).transpose()
    }
}

fn read_line(graph: &mut Graph, cursor: &mut Cursor, union: &mut Union) -> Result<()> {
    let begun = *cursor;
    if cursor.take("#Q=") {
        return union.add(quiz(graph, cursor)?, begun);
    }
    alternatives(graph, cursor, union)?;
    match cursor.peek() {
        None => Ok(()),
        Some(_) => Err(cursor.error("this ')' closes nothing; remove it, or add a '('")),
    }
}

/// `#Q=[T](Z)IL`, as a fumen diagram writes the held piece, the current one and the next.
fn quiz(graph: &mut Graph, cursor: &mut Cursor) -> Result<Part> {
    let mut parts = Vec::new();
    while cursor.peek().is_some() && parts.len() <= MOST_PIECES {
        if !["[", "]", "(", ")"].iter().any(|bracket| cursor.take(bracket)) {
            let piece = cursor.piece().ok_or_else(|| cursor.not_a_piece())?;
            parts.push((choose(graph, vec![piece.bit()], 1)?, 1));
        }
    }
    if parts.is_empty() { Err(cursor.not_a_piece()) } else { concat(graph, &parts, cursor) }
}

fn alternatives(graph: &mut Graph, cursor: &mut Cursor, union: &mut Union) -> Result<()> {
    loop {
        let begun = *cursor;
        sequence(graph, cursor)?.map_or(Ok(()), |part| union.add(part, begun))?;
        if !cursor.take(";") {
            return Ok(());
        }
    }
}

fn sequence(graph: &mut Graph, cursor: &mut Cursor) -> Result<Option<Part>> {
    let (mut parts, mut since_comma) = (Vec::new(), 0);
    while !matches!(cursor.peek(), None | Some(';' | ')')) && parts.len() <= MOST_PIECES {
        let opened = *cursor;
        if cursor.take(",") {
            since_comma = parts.len();
        } else if cursor.take("{") {
            if since_comma == parts.len() {
                return Err(opened.error("braces filter the pieces before them, as in *p4{T=1}"));
            }
            let (set, length) = concat(graph, &parts.split_off(since_comma), cursor)?;
            let mut filter = filter_parser::read(cursor, length)?;
            cursor.close("}", opened)?;
            parts.push((filter.apply(graph, set)?, length));
        } else {
            parts.push(element(graph, cursor)?);
        }
    }
    (!parts.is_empty()).then(|| concat(graph, &parts, cursor)).transpose()
}

fn concat(graph: &mut Graph, parts: &[Part], place: &Cursor) -> Result<Part> {
    let length = parts.iter().map(|(_, length)| length).sum();
    if length > MOST_PIECES {
        return Err(too_long(place));
    }
    // From the right, each part is copied only once.
    let set = parts.iter().try_rfold(Node::END, |rest, &(set, _)| graph.concat(set, rest))?;
    Ok((set, length))
}

fn too_long(place: &Cursor) -> Error {
    place.error(format!("a queue has at most {MOST_PIECES} pieces; shorten it"))
}

fn element(graph: &mut Graph, cursor: &mut Cursor) -> Result<Part> {
    let opened = *cursor;
    if cursor.take("(") {
        let mut union = Union::default();
        cursor.nested(|cursor| alternatives(graph, cursor, &mut union))?;
        let group = union.finish(graph)?.ok_or_else(|| cursor.not_a_piece())?;
        return cursor.close(")", opened).map(|()| group);
    }
    let slots = if cursor.take("*") {
        cursor.each(u32::MAX)
    } else if cursor.take("[") {
        slots(cursor, opened)?
    } else if let Some(piece) = cursor.piece() {
        return Ok((choose(graph, vec![piece.bit()], 1)?, 1));
    } else if matches!(cursor.peek(), Some('!' | 'p' | 'P')) {
        return Err(cursor.error("! and p come right after ] or *, as in [SZ]! or *p4"));
    } else {
        return Err(cursor.not_a_piece());
    };
    let repeats = (1..slots.len()).any(|slot| slots[..slot].contains(&slots[slot]));
    let (count, written) = match cursor.rest.as_bytes() {
        [b'!', ..] => (slots.len(), 1),
        [b'p' | b'P', digit @ b'0'..=b'9', ..] => (usize::from(digit - b'0'), 2),
        _ if repeats => return Err(opened.error("a piece is here twice; add ! to take them all")),
        _ => (1, 0),
    };
    if !(1..=slots.len()).contains(&count) {
        return Err(cursor.error(format!("take from 1 to {} of these pieces", slots.len())));
    }
    cursor.rest = &cursor.rest[written..];
    Ok((choose(graph, slots, count)?, count))
}

/// What a list in brackets offers, whose `[` has been taken: a mask for each piece or inner set.
fn slots<'a>(cursor: &mut Cursor<'a>, opened: Cursor<'a>) -> Result<Vec<u32>> {
    if matches!(cursor.peek(), Some('^' | ']')) {
        return cursor.mask(opened).map(|mask| cursor.each(mask));
    }
    let mut slots = Vec::new();
    while !cursor.take("]") {
        let inner = *cursor;
        slots.push(match cursor.peek() {
            None => return Err(opened.error("this is never closed; add a ']'")),
            _ if slots.len() == MOST_PIECES => return Err(too_long(cursor)),
            _ if cursor.take("[") => cursor.mask(inner)?,
            _ => cursor.piece().ok_or_else(|| cursor.not_a_piece())?.bit(),
        });
    }
    Ok(slots)
}
