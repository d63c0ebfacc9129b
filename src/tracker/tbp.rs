//! The `randomizer` object of the Tetris Bot Protocol's `start` message.

use serde_json::{Value, json};

use super::Tracker;
use super::any::AnyTracker;
use crate::error::{Error, Result};
use crate::piece::{PieceSet, Tetromino};
use crate::rule::bag::{Counts, Filling, each_copy};
use crate::rule::uneven_bag::UnevenBag;
use crate::rule::{Bag, Uniform};
use crate::spec;
use crate::text::{grouped, quoted};

const SET: PieceSet = PieceSet::TETROMINOES;
/// A spec's bag can hold billions of pieces, which no list should.
const LONGEST_LIST: usize = 65_535;

/// What is in a bag, as a list.
pub(crate) fn listable<T>(pieces: impl Iterator<Item = T>) -> Result<Vec<T>> {
    let list: Vec<T> = pieces.take(LONGEST_LIST + 1).collect();
    if list.len() > LONGEST_LIST {
        let most = grouped(LONGEST_LIST);
        return Err(Error::new(format!("at most {most} pieces are listed; use a smaller bag")));
    }
    Ok(list)
}

/// A bag's copies when it is full, and those that are left.
struct BagObject {
    filled: Counts,
    left: Counts,
}

impl BagObject {
    /// `None` is the uniform randomizer.
    fn read(json: &str) -> Result<Option<Self>> {
        let object: Value = serde_json::from_str(json)
            .map_err(|error| Error::new(format!("the randomizer is not JSON: {error}")))?;
        match &object["type"] {
            _ if object.is_null() => Ok(None),
            Value::String(kind) if kind == "seven_bag" => {
                let (filled, left) = (Bag::SEVEN.even_filling().copies, counts(&object, "bag")?);
                if left.iter().any(|&count| count > 1) {
                    let remedy = "a seven_bag holds each piece once; make it a general_bag";
                    return Err(Error::new(remedy).at("bag"));
                }
                Ok(Some(Self { filled, left }))
            }
            Value::String(kind) if kind == "general_bag" => {
                let filled = counts(&object, "filled_bag")?;
                if filled == Counts::default() {
                    return Err(Error::new("it is empty; give it a piece").at("filled_bag"));
                }
                Ok(Some(Self { filled, left: counts(&object, "current_bag")? }))
            }
            // A whole message also has a type, and would pass for an unknown randomizer.
            Value::String(kind) if kind != "start" && kind != "rules" => Ok(None),
            _ => Err(Error::new(
                "give the start message's randomizer, an object such as \
                 {\"type\": \"seven_bag\", \"bag\": [\"S\", \"L\"]}",
            )),
        }
    }

    /// The rule, if it has as many copies of each piece.
    fn even_bag(&self) -> Option<Bag> {
        let copies = u16::try_from(self.filled[0]).ok().filter(|&copies| copies > 0)?;
        Some(Bag::new(SET, copies)).filter(|bag| bag.even_filling().copies == self.filled)
    }
}

fn counts(object: &Value, key: &str) -> Result<Counts> {
    let no_list = || Error::new("give a list of pieces, such as [\"S\", \"L\"]").at(key);
    let list = object[key].as_array().ok_or_else(no_list)?;
    let mut counts = Counts::default();
    for (number, name) in (1..).zip(listable(list.iter()).map_err(|error| error.at(key))?) {
        let piece = name.as_str().and_then(|name| SET.find(name)).ok_or_else(|| {
            let name = quoted(&name.as_str().map_or_else(|| name.to_string(), str::to_owned));
            Error::new(format!("piece {number} is {name}, which is not one of {SET}")).at(key)
        })?;
        counts[piece.index()] += 1;
    }
    Ok(counts)
}

fn write(plain_filling: Option<Filling>, left: Option<Counts>) -> Result<String> {
    let Some(Filling { copies, .. }) = plain_filling.filter(|it| it.bag.pieces == SET) else {
        return Err(Error::new(
            "the protocol can only describe uniform tetrominoes and plain bags of them, and what \
             follows here is neither; send {\"type\": \"uniform\"}, which promises nothing",
        ));
    };
    let left = left.ok_or_else(|| {
        Error::new("what is left in the bag is not certain; see more pieces first")
    })?;
    let list = |counts| listable(each_copy(counts).map(Tetromino::of));
    let is_seven = copies == Bag::SEVEN.even_filling().copies && left.iter().all(|&n| n <= 1);
    let object = match is_seven {
        true => json!({ "type": "seven_bag", "bag": list(left)? }),
        false => {
            json!({ "type": "general_bag", "current_bag": list(left)?, "filled_bag": list(copies)? })
        }
    };
    Ok(object.to_string())
}

impl AnyTracker {
    /// A tracker from the `randomizer` object of the Tetris Bot Protocol's `start` message, which
    /// is the state at the end of the queue. As the protocol asks, `null` and an unknown type count
    /// as uniform.
    ///
    /// ```
    /// use nextpiece::{AnyTracker, Tetromino::*};
    ///
    /// let mut tracker = AnyTracker::from_tbp(r#"{"type": "seven_bag", "bag": ["S", "L", "T"]}"#)?;
    /// tracker.see(L)?;
    /// assert_eq!(tracker.to_tbp()?, r#"{"bag":["S","T"],"type":"seven_bag"}"#);
    /// # Ok::<(), nextpiece::Error>(())
    /// ```
    pub fn from_tbp(json: &str) -> Result<Self> {
        let Some(object) = BagObject::read(json)? else {
            return Self::at(Uniform::TETROMINOES, spec::parse("uniform")?.identity(), ());
        };
        let copies = SET.iter().map(|it| format!("{}:{}", SET.name(it), object.filled[it.index()]));
        let spec = spec::parse(&format!("bag:copies={}", copies.collect::<Vec<_>>().join("/")))?;
        let filling = spec.rule.space().filling().expect("the spec is a bag's");
        let (Filling { bag, copies, .. }, state) = (filling, filling.state_with(&object.left));
        match spec.rule.as_bag() {
            Some(bag) => Self::at(bag, spec.identity(), state),
            None => Self::at(UnevenBag { bag, copies }, spec.identity(), state),
        }
    }

    /// That object, as JSON. Between two bags, the bag is empty. Fails if the protocol has no type
    /// for what follows, or if it is not certain what is left in the bag.
    pub fn to_tbp(&self) -> Result<String> {
        if self.spelling() == Some("uniform") {
            return Ok(json!({ "type": "uniform" }).to_string());
        }
        write(self.belief.plain_filling(), self.belief.left_in_bag())
    }
}

impl Tracker<Bag> {
    /// As [`AnyTracker::from_tbp`]. Fails unless the object is a bag with as many of each piece.
    pub fn from_tbp(json: &str) -> Result<Self> {
        match BagObject::read(json)?.and_then(|object| Some((object.even_bag()?, object.left))) {
            Some((bag, left)) => Self::with_bag(bag, each_copy(left)),
            None => Err(Error::new(
                "this is no bag with as many of each piece; use AnyTracker::from_tbp",
            )),
        }
    }

    /// As [`AnyTracker::to_tbp`].
    pub fn to_tbp(&self) -> Result<String> {
        write(self.0.plain_filling(), self.0.left_in_bag())
    }
}
