//! The one error type.

use core::fmt;

#[cfg(feature = "analysis")]
type Message = std::borrow::Cow<'static, str>;
#[cfg(not(feature = "analysis"))]
type Message = &'static str;

/// Something that could not be done. Its text says what, where, and what to do instead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    message: Message,
    over_budget: bool,
}

pub(crate) type Result<T> = core::result::Result<T, Error>;

impl Error {
    pub(crate) fn new(message: impl Into<Message>) -> Self {
        Self { message: message.into(), over_budget: false }
    }
}

#[cfg(feature = "analysis")]
impl Error {
    /// The question is sound, but this way of answering it costs too much. Another may do.
    pub(crate) fn over_budget(message: impl Into<Message>) -> Self {
        Self { message: message.into(), over_budget: true }
    }

    pub(crate) fn is_over_budget(&self) -> bool {
        self.over_budget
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
