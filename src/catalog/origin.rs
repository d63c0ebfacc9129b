//! Where the facts about a game come from.

use serde::Serialize;

/// Where a rule or a game comes from, and how well we know it.
pub(super) struct Origin {
    pub(super) year: Option<u16>,
    /// `none` for a definition; otherwise from `weak` to `highest`.
    pub(super) confidence: &'static str,
    pub(super) evidence: &'static str,
    pub(super) sources: &'static [Source],
}

/// A page or a repository that documents a game.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Source {
    /// Where it is.
    pub url: &'static str,
    /// The commit that was used, if it is a repository.
    pub commit: Option<&'static str>,
}

impl Source {
    pub(super) const fn page(url: &'static str) -> Self {
        Self { url, commit: None }
    }

    pub(super) const fn code(url: &'static str, commit: &'static str) -> Self {
        Self { url, commit: Some(commit) }
    }
}

/// A game whose randomizer has no published source.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Undocumented {
    /// Its name.
    pub title: &'static str,
    /// The little that is known.
    pub known: &'static str,
    /// What people may type for it.
    #[serde(skip)]
    pub(super) ids: &'static [&'static str],
}
