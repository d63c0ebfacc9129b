//! Which field of an object holds the pieces.

use rustc_hash::FxHashMap;

use super::node::{Fields, Node};
use crate::error::{Error, Result};
use crate::recording::heading::{Role, is_same, names_a_game, role};
use crate::recording::limits::MAX_NESTING;
use crate::recording::scan::Scanner;
use crate::recording::sign::Token;
use crate::recording::vocabulary::Vocabulary;
use crate::text::quoted;
use crate::wording::{COLUMN, MATCH, ORDER};

/// Enough for any real file's keys, and a bound on the memory that a strange one takes.
const MAX_REMEMBERED_KEYS: usize = 1000;

pub(super) struct Chooser<'a> {
    vocabulary: &'a Vocabulary,
    wanted: Option<&'a str>,
    /// The key chosen at each depth. Later objects keep to it, so a stray field is never read.
    chosen: [Option<String>; MAX_NESTING + 1],
    roles: FxHashMap<String, Role>,
    /// The keys of the first object that had no pieces.
    passed_over: Option<String>,
    pub(super) notes: Vec<String>,
}

impl<'a> Chooser<'a> {
    pub(super) fn new(vocabulary: &'a Vocabulary, wanted: Option<&'a str>) -> Self {
        let chosen = [const { None }; MAX_NESTING + 1];
        Self {
            vocabulary,
            wanted,
            chosen,
            roles: FxHashMap::default(),
            passed_over: None,
            notes: Vec::new(),
        }
    }

    pub(super) fn role(&mut self, key: &str) -> Role {
        self.roles.get(key).copied().unwrap_or_else(|| {
            let role = role(key);
            if self.roles.len() < MAX_REMEMBERED_KEYS {
                self.roles.insert(key.to_owned(), role);
            }
            role
        })
    }

    /// The index of the field to read; of several if each is a game; of none if there is none.
    pub(super) fn choose(&mut self, fields: &Fields<'_>, depth: usize) -> Result<Vec<usize>> {
        let all = || 0..fields.len();
        let found: Vec<usize> = match &self.chosen[depth] {
            Some(chosen) => {
                let exact: Vec<usize> = all().filter(|&i| fields[i].0 == *chosen).collect();
                let alike = all().filter(|&index| is_same(&fields[index].0, chosen));
                if exact.is_empty() { alike.collect() } else { exact }
            }
            None => self.search(fields),
        };
        match found[..] {
            [] if self.passed_over.is_none() => self.passed_over = Some(keys(fields, all())),
            [] => {}
            [only] if self.chosen[depth].is_none() => self.remember(fields, only, depth),
            [_] => {}
            _ if found.iter().all(|&index| names_a_game(&fields[index].0)) => {}
            _ if is_indexed(fields) => return Ok(all().collect()),
            _ => {
                let keys = keys(fields, found.into_iter());
                return Err(Error::new(format!(
                    "the fields {keys} all hold pieces; pick one with {COLUMN}"
                )));
            }
        }
        Ok(found)
    }

    fn remember(&mut self, fields: &Fields<'_>, index: usize, depth: usize) {
        let (key, value) = &fields[index];
        self.chosen[depth] = Some(key.to_string());
        let is_obvious = matches!(role(key), Role::Pieces | Role::Games) || value.is_object();
        let has_rival =
            || fields.iter().any(|(other, value)| other != key && self.leads_to_pieces(*value));
        if self.wanted.is_none() && (!is_obvious || has_rival()) {
            self.notes
                .push(format!("read the pieces of field {}; {COLUMN} picks another", quoted(key)));
        }
    }

    /// The fields that are named for pieces if there are any, or else those that hold some.
    fn search(&self, fields: &Fields<'_>) -> Vec<usize> {
        let matching = |is_match: &dyn Fn(&str, Node<'_>) -> bool| -> Vec<usize> {
            (0..fields.len()).filter(|&i| is_match(&fields[i].0, fields[i].1)).collect()
        };
        let is_named = |key: &str| match self.wanted {
            Some(wanted) => is_same(key, wanted),
            None => matches!(role(key), Role::Pieces | Role::Games),
        };
        let is_free = |key: &str, value: Node<'_>| {
            value.is_array()
                || value.is_object()
                || matches!(role(key), Role::Other | Role::Time(None))
        };
        type Way<'a> = &'a dyn Fn(&str, Node<'_>) -> bool;
        let ways: [Way; 3] = [
            &|key, value| is_named(key) && (self.wanted.is_some() || self.leads_to_pieces(value)),
            &|key, value| is_free(key, value) && self.leads_to_pieces(value),
            // So that the message can say what is wrong with it.
            &|key, _| is_named(key),
        ];
        let mut found =
            ways.into_iter().map(matching).find(|found| !found.is_empty()).unwrap_or_default();
        // Beside a list of games, a number under "pieces" is their count.
        if found
            .iter()
            .any(|&index| role(&fields[index].0) == Role::Games && fields[index].1.is_array())
        {
            found.retain(|&index| {
                fields[index].1.is_array() || fields[index].1.text().parse::<u64>().is_err()
            });
        }
        found
    }

    /// Whether a value is pieces or holds some, going by the first item of each array.
    fn leads_to_pieces(&self, node: Node<'_>) -> bool {
        if node.is_array() {
            node.first().is_some_and(|first| self.leads_to_pieces(first))
        } else if node.is_object() {
            node.fields().unwrap_or_default().iter().any(|(key, value)| {
                let is_named =
                    self.wanted.map_or_else(|| role(key) == Role::Pieces, |w| is_same(key, w));
                is_named || self.leads_to_pieces(*value)
            })
        } else {
            self.wanted.is_none() && {
                let mut scanner = Scanner::new(self.vocabulary);
                scanner.splits_digits = node.raw().starts_with('"');
                let text = node.text();
                scanner.only_pieces(&text).is_ok_and(|all| all.iter().any(|&t| t != Token::Unknown))
            }
        }
    }

    pub(super) fn nothing_found(&self) -> Error {
        Error::new(match (&self.passed_over, self.wanted) {
            (Some(keys), Some(wanted)) => {
                return Error::new(format!("there is no field {}, only {keys}", quoted(wanted)))
                    .in_option(COLUMN);
            }
            (Some(keys), None) if !keys.is_empty() => format!(
                "none of the fields {keys} holds pieces as letters; name one with {COLUMN}, and \
                 give {ORDER} if they are numbers or your own names; {MATCH} reads a part of a string"
            ),
            _ => "there are no pieces; write them as letters, such as [\"T\", \"J\"]".to_owned(),
        })
    }
}

/// Whether an object is a list whose keys count its items, as a data frame's column is.
pub(super) fn is_indexed(fields: &Fields<'_>) -> bool {
    let first = usize::from(fields.first().is_some_and(|(key, _)| key != "0"));
    (first..).zip(fields).all(|(index, (key, _))| key.parse() == Ok(index))
}

fn keys(fields: &Fields<'_>, indices: impl Iterator<Item = usize>) -> String {
    indices.take(12).map(|index| quoted(&fields[index].0)).collect::<Vec<_>>().join(", ")
}
