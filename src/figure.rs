//! Figures that say how they were found.

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::chain::Number;
use crate::piece::{Piece, PieceSet};

/// How a [`Figure`] was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Method {
    /// A fraction, from the rule's chain or from a census.
    Exact,
    /// Floating point on the exact chain. The true value lies within the bounds.
    Numeric,
    /// An estimate from dealt pieces. The bounds are a 99% interval.
    Sampled,
}

/// A probability, mean or other quantity, with how it was found and how far off it can be.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    pub(crate) number: Number,
    samples: Option<u64>,
    pub(crate) is_chance: bool,
}

impl Figure {
    pub(crate) fn chance(number: Number) -> Self {
        let number = match number {
            Number::Bounded { value, low, high } => {
                Number::Bounded { value: value.min(1.0), low, high: high.min(1.0) }
            }
            exact => exact,
        };
        Self { number, samples: None, is_chance: true }
    }

    pub(crate) fn quantity(number: Number) -> Self {
        Self { number, samples: None, is_chance: false }
    }

    /// Marks its bounds as a 99% interval from this many samples.
    pub(crate) fn sampled(self, samples: u64) -> Self {
        Self { samples: Some(samples), ..self }
    }

    /// The figure as a float.
    pub fn value(&self) -> f64 {
        self.number.value()
    }

    /// How it was found.
    pub fn method(&self) -> Method {
        match (&self.number, self.samples) {
            (Number::Exact(_), _) => Method::Exact,
            (_, None) => Method::Numeric,
            (_, Some(_)) => Method::Sampled,
        }
    }

    /// An exact figure in lowest terms, such as `4/1029` or `6/1`.
    pub fn fraction(&self) -> Option<String> {
        let Number::Exact(fraction) = &self.number else { return None };
        Some(format!("{}/{}", fraction.numerator(), fraction.denominator()))
    }

    /// The low and high bound of a figure that is not exact.
    pub fn bounds(&self) -> Option<(f64, f64)> {
        let Number::Bounded { low, high, .. } = self.number else { return None };
        Some((low, high))
    }

    /// How many observations a sampled figure rests on.
    pub fn samples(&self) -> Option<u64> {
        self.samples
    }
}

/// JSON leaves out a fraction of more than 200 characters. A format that is not human-readable
/// gets it whole, and the figure in words as `text`.
impl Serialize for Figure {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_for_a_binding = !serializer.is_human_readable();
        let longest = if is_for_a_binding { usize::MAX } else { 200 };
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("value", &self.value())?;
        map.serialize_entry("method", &self.method())?;
        if let Some(fraction) = self.fraction().filter(|fraction| fraction.len() <= longest) {
            map.serialize_entry("fraction", &fraction)?;
        }
        if let Some((low, high)) = self.bounds() {
            map.serialize_entry("low", &low)?;
            map.serialize_entry("high", &high)?;
        }
        if let Some(samples) = self.samples {
            map.serialize_entry("samples", &samples)?;
        }
        if is_for_a_binding {
            map.serialize_entry("text", &self.to_string())?;
        }
        map.end()
    }
}

/// How sure a [`Limit`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum LimitStatus {
    /// It can be reached, and never passed.
    Proved,
    /// Every length can occur.
    Unbounded,
    /// The longest in a sample. Longer ones may be possible.
    Seen,
}

/// The longest that a drought or a run can be.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Limit {
    /// The length, or `None` if it is unbounded.
    pub value: Option<u64>,
    /// How sure it is.
    pub status: LimitStatus,
    /// For a limit proved from the chain: a game's first pieces, ending in such a stretch.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub example: Option<String>,
}

/// One value for each piece of a set. It is written as a map from the pieces' names.
#[derive(Clone, Debug, PartialEq)]
pub struct ByPiece<T> {
    pub(crate) pieces: PieceSet,
    pub(crate) values: Vec<T>,
}

impl<T> ByPiece<T> {
    pub(crate) fn new(pieces: PieceSet, value: impl FnMut(Piece) -> T) -> Self {
        Self { pieces, values: pieces.iter().map(value).collect() }
    }

    /// The value for the piece of this name.
    pub fn get(&self, name: &str) -> Option<&T> {
        Some(&self[self.pieces.find(name)?])
    }

    /// Each piece's name and value, in the set's order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        self.pieces.iter().map(|piece| (self.pieces.name(piece), &self[piece]))
    }
}

impl<T> std::ops::Index<Piece> for ByPiece<T> {
    type Output = T;

    fn index(&self, piece: Piece) -> &T {
        &self.values[piece.index()]
    }
}

impl<T: Serialize> Serialize for ByPiece<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}
