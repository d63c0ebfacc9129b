//! The languages that a rule is exported to.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::text::{listed, quoted};

/// A language for [`Randomizer::export`](crate::Randomizer::export). It parses from and displays
/// as `c`, `csharp`, `gdscript`, `js` or `lua`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Language {
    /// C99, as a header that C++ can include too.
    C,
    /// C#, for Unity, MonoGame or Godot.
    CSharp,
    /// GDScript, for Godot 4.
    GdScript,
    /// JavaScript, as an ES module.
    Js,
    /// Lua 5.1 and later, as a module.
    Lua,
}

/// What differs between the languages, besides their code.
pub(super) struct Syntax {
    pub(super) template: &'static str,
    pub(super) comment: &'static str,
    /// What comes before and after the numbers of a row.
    pub(super) row: [&'static str; 2],
    /// The types of whole numbers with 32 and 64 bits, where types are written.
    pub(super) integers: [&'static str; 2],
    pub(super) first_index: usize,
}

impl Language {
    pub(super) const ALL: [Self; 5] = [Self::C, Self::CSharp, Self::GdScript, Self::Js, Self::Lua];

    /// Its own name first, and then what else people call it.
    fn names(self) -> &'static [&'static str] {
        match self {
            Self::C => &["c", "c99", "c++", "cpp"],
            Self::CSharp => &["csharp", "c#", "cs"],
            Self::GdScript => &["gdscript", "gd"],
            Self::Js => &["js", "javascript"],
            Self::Lua => &["lua"],
        }
    }

    pub(super) fn syntax(self) -> Syntax {
        let syntax = |template, comment, row| Syntax {
            template,
            comment,
            row,
            integers: ["", ""],
            first_index: 0,
        };
        match self {
            Self::C => Syntax {
                integers: ["int32_t", "int64_t"],
                ..syntax(include_str!("templates/c.txt"), "//", ["    ", ","])
            },
            Self::CSharp => Syntax {
                integers: ["int", "long"],
                ..syntax(include_str!("templates/csharp.txt"), "//", ["        Row(", "),"])
            },
            Self::GdScript => syntax(include_str!("templates/gdscript.txt"), "#", ["\t[", "],"]),
            Self::Js => syntax(include_str!("templates/js.txt"), "//", ["  [", "],"]),
            Self::Lua => Syntax {
                first_index: 1,
                ..syntax(include_str!("templates/lua.txt"), "--", ["  {", "},"])
            },
        }
    }
}

impl FromStr for Language {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let is_named = |language: &Self| {
            language.names().iter().any(|known| known.eq_ignore_ascii_case(name.trim()))
        };
        Self::ALL.into_iter().find(is_named).ok_or_else(|| {
            Error::new(format!(
                "unknown language {}; use {}",
                quoted(name),
                listed(Self::ALL, "or")
            ))
        })
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.names()[0])
    }
}
