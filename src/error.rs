//! The one error type.

use core::fmt;

#[cfg(feature = "analysis")]
use crate::wording::Mention;

#[cfg(feature = "analysis")]
type Message = std::borrow::Cow<'static, str>;
#[cfg(not(feature = "analysis"))]
type Message = &'static str;

/// Something that could not be done. Its text says what, where, and what to do instead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    message: Message,
    option: Option<&'static str>,
    over_budget: bool,
}

pub(crate) type Result<T> = core::result::Result<T, Error>;

impl Error {
    pub(crate) fn new(message: impl Into<Message>) -> Self {
        Self { message: message.into(), option: None, over_budget: false }
    }

    /// The option at fault, such as `within`, if it is one option. A form can show the error there.
    pub fn option(&self) -> Option<&'static str> {
        self.option
    }
}

#[cfg(feature = "analysis")]
impl Error {
    /// The question is sound, but this way of answering it costs too much. Another may do.
    pub(crate) fn over_budget(message: impl Into<Message>) -> Self {
        Self { over_budget: true, ..Self::new(message) }
    }

    /// Marks it as [`over_budget`](Self::over_budget).
    pub(crate) fn into_over_budget(self) -> Self {
        Self { over_budget: true, ..self }
    }

    pub(crate) fn is_over_budget(&self) -> bool {
        self.over_budget
    }

    /// Marks the option at fault, which its text names already.
    pub(crate) fn about(self, option: Mention<'_>) -> Self {
        Self { option: Some(option.name()), ..self }
    }

    /// Marks the option at fault, and puts its name before the text.
    pub(crate) fn in_option(self, option: Mention<'_>) -> Self {
        self.at(option.to_string().trim_end_matches('=')).about(option)
    }

    /// Puts the place of the error, such as a file and line, before its text.
    pub(crate) fn at(self, place: impl fmt::Display) -> Self {
        Self { message: format!("{place}: {}", self.message).into(), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.message)
    }
}

impl core::error::Error for Error {}
