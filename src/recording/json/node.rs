//! JSON that is parsed one level at a time, so that a million objects are never in memory at once.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::error::{Error, Result};
use crate::recording::limits::{MAX_FIELDS, MAX_NESTING, check_count};

/// The text of one valid JSON value, inside the file's text.
#[derive(Clone, Copy)]
pub(in crate::recording) struct Node<'a>(&'a str);

pub(in crate::recording) type Fields<'a> = Vec<(Cow<'a, str>, Node<'a>)>;

/// The values of a JSON or JSON Lines text.
pub(in crate::recording) fn values(text: &str) -> Result<impl Iterator<Item = Result<Node<'_>>>> {
    check_nesting(text)?;
    let values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
    Ok(values.map(|value| value.map(|raw| Node(raw.get())).map_err(invalid)))
}

fn invalid(error: serde_json::Error) -> Error {
    let remedy =
        if error.is_eof() { "the file is cut short, so save it again" } else { "correct it" };
    Error::new(format!("this is not valid JSON: {error}; {remedy}"))
}

fn check_nesting(text: &str) -> Result<()> {
    let (mut depth, mut is_in_string) = (0usize, false);
    let mut bytes = text.bytes();
    while let Some(byte) = bytes.next() {
        match (byte, is_in_string) {
            (b'"', _) => is_in_string = !is_in_string,
            (b'\\', true) => drop(bytes.next()),
            (b'[' | b'{', false) => depth += 1,
            (b']' | b'}', false) => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > MAX_NESTING {
            return Err(Error::new(format!(
                "its brackets are nested deeper than the limit of {MAX_NESTING}; give the list of \
                 pieces alone"
            )));
        }
    }
    Ok(())
}

impl<'a> Node<'a> {
    pub(in crate::recording) fn raw(self) -> &'a str {
        self.0
    }

    pub(in crate::recording) fn is_array(self) -> bool {
        self.0.starts_with('[')
    }

    pub(in crate::recording) fn is_object(self) -> bool {
        self.0.starts_with('{')
    }

    pub(in crate::recording) fn is_null(self) -> bool {
        self.0 == "null"
    }

    /// A string's contents, or any other value as it is written.
    pub(in crate::recording) fn text(self) -> Cow<'a, str> {
        match self.0.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(plain) if !plain.contains('\\') => plain.into(),
            _ => serde_json::from_str::<String>(self.0).map_or(self.0.into(), Cow::Owned),
        }
    }

    /// An object's fields. Any other value has none.
    pub(in crate::recording) fn fields(self) -> Result<Fields<'a>> {
        if !self.is_object() {
            return Ok(Vec::new());
        }
        let fields = serde_json::Deserializer::from_str(self.0).deserialize_map(FieldList);
        let fields = fields.map_err(invalid)?;
        check_count(fields.len(), MAX_FIELDS, "fields in an object")?;
        Ok(fields)
    }

    /// The value at a path of field names, unless it is missing or null.
    pub(in crate::recording) fn at(self, path: &[&str]) -> Option<Self> {
        path.iter().try_fold(self, |node, name| {
            let (_, value) = node.fields().ok()?.into_iter().rfind(|(key, _)| key == name)?;
            (!value.is_null()).then_some(value)
        })
    }

    /// Calls `take` with each item of an array. Any other value has none.
    pub(in crate::recording) fn for_each(self, take: impl FnMut(Self) -> Result<()>) -> Result<()> {
        if !self.is_array() {
            return Ok(());
        }
        serde_json::Deserializer::from_str(self.0).deserialize_seq(Items(take)).map_err(invalid)?
    }

    /// An array's first item that is not null.
    pub(in crate::recording) fn first(self) -> Option<Self> {
        let mut rest = self.0.strip_prefix('[')?;
        loop {
            let mut values = serde_json::Deserializer::from_str(rest).into_iter::<&RawValue>();
            let item = Self(values.next()?.ok()?.get());
            if !item.is_null() && item.0 != "\"?\"" && item.0 != "[]" {
                return Some(item);
            }
            rest = rest[values.byte_offset()..].trim_start().strip_prefix(',')?;
        }
    }
}

#[derive(Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

struct FieldList;

impl<'a> Visitor<'a> for FieldList {
    type Value = Fields<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> std::result::Result<Self::Value, A::Error> {
        let mut fields = Vec::new();
        while let Some((Key(key), value)) = map.next_entry::<Key<'_>, &RawValue>()? {
            if fields.len() <= MAX_FIELDS {
                fields.push((key, Node(value.get())));
            }
        }
        Ok(fields)
    }
}

struct Items<F>(F);

impl<'a, F: FnMut(Node<'a>) -> Result<()>> Visitor<'a> for Items<F> {
    type Value = Result<()>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array")
    }

    fn visit_seq<A: SeqAccess<'a>>(
        mut self,
        mut items: A,
    ) -> std::result::Result<Self::Value, A::Error> {
        let mut outcome = Ok(());
        while let Some(item) = items.next_element::<&RawValue>()? {
            outcome = outcome.and_then(|()| (self.0)(Node(item.get())));
        }
        Ok(outcome)
    }
}
