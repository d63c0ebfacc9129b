//! The values of a rule file, and their places for errors.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeString, DeValue};

use super::keys::Setting;
use crate::error::{Error, Result};
use crate::text::printable;

pub(super) type Value<'a> = Spanned<DeValue<'a>>;

/// A rule file's name and lines, for the places of errors.
pub(super) struct RuleFile {
    name: String,
    line_ends: Vec<usize>,
}

impl RuleFile {
    pub(super) fn new(name: &str, text: &str) -> Self {
        let line_ends = text.match_indices('\n').map(|(end, _)| end).collect();
        Self { name: printable(name), line_ends }
    }

    pub(super) fn place(&self, span: Range<usize>) -> String {
        format!(
            "{}, line {}",
            self.name,
            1 + self.line_ends.partition_point(|&end| end < span.start)
        )
    }

    pub(super) fn error(&self, span: Range<usize>, message: impl Into<String>) -> Error {
        Error::new(message.into()).at(self.place(span))
    }

    /// A key, with its value as a spec would spell it.
    pub(super) fn entry(&self, key: &str, value: &Value) -> Result<Setting> {
        let parts: Result<Vec<String>> = match value.get_ref() {
            DeValue::Array(items) => items.iter().map(|item| self.scalar(item)).collect(),
            DeValue::Table(numbers) => {
                let part = |(pieces, number): (&Spanned<DeString>, _)| match &**pieces.get_ref() {
                    "others" => self.scalar(number),
                    pieces => Ok(format!("{pieces}:{}", self.scalar(number)?)),
                };
                numbers.iter().map(part).collect()
            }
            _ => self.scalar(value).map(|text| vec![text]),
        };
        Ok(Setting::new(key, &parts?.join("/"), self.place(value.span())))
    }

    fn scalar(&self, value: &Value) -> Result<String> {
        match value.get_ref() {
            DeValue::String(text) => Ok(text.to_string()),
            DeValue::Integer(number) => Ok(i128::from_str_radix(number.as_str(), number.radix())
                .map_or_else(|_| number.to_string(), |number| number.to_string())),
            DeValue::Float(number) => Ok(number.as_str().to_owned()),
            other => Err(self.error(
                value.span(),
                format!("expected a number or text in quotes here, not this {}", other.type_str()),
            )),
        }
    }
}
