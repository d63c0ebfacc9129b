//! The `[states]` of a rule file: each state lists its pieces, their weights, and what follows.

use std::collections::BTreeMap;

use toml::de::DeValue;

use super::Spec;
use super::keys::Keys;
use super::per_piece::{MAX_WEIGHT, reduce};
use super::plan::Plan;
use super::rule_file::{RuleFile, Value};
use crate::error::Result;
use crate::piece::{Piece, PieceSet};
use crate::rule::table::{TableRow, TableRule};
use crate::text::{counted, nearest, quoted};

const MOVE: &str = r#"{ pieces = "SZ", weight = 2, next = "calm" }"#;

struct StatesReader<'a> {
    source: &'a RuleFile,
    pieces: PieceSet,
    /// States are numbered in the order of their names, so the file's order does not matter.
    numbers: BTreeMap<&'a str, usize>,
}

pub(super) fn spec(
    source: &RuleFile,
    keys: &Keys,
    states: &Value,
    start: Option<&Value>,
) -> Result<Spec> {
    let Some(table) = states.get_ref().as_table().filter(|table| !table.is_empty()) else {
        return Err(
            source.error(states.span(), format!("[states] needs a state, such as calm = [{MOVE}]"))
        );
    };
    let named: BTreeMap<&str, &Value> =
        table.iter().map(|(name, moves)| (&**name.get_ref(), moves)).collect();
    let reader = StatesReader {
        source,
        pieces: keys.pieces,
        numbers: named.keys().copied().zip(0..).collect(),
    };
    let rows = named
        .values()
        .enumerate()
        .map(|(state, moves)| reader.row(state, moves))
        .collect::<Result<_>>()?;
    let start = match start {
        Some(start) => reader.start(start)?,
        None if named.len() == 1 => vec![1],
        None => {
            return Err(keys.error(
                "start",
                "start is missing; above [states], name the state that a game begins in",
            ));
        }
    };
    let words = format!(
        "It follows a table of {}, with the pieces {}.",
        counted(named.len() as u64, "state"),
        keys.pieces
    );
    let plan = Plan::new("", TableRule { pieces: keys.pieces, rows, start: start.into() });
    Ok(Spec { rule_text: None, ..Spec::of_plan(plan.say(words), keys, false)? })
}

impl StatesReader<'_> {
    /// The state of this name, which stands at `place`.
    fn state(&self, name: &str, place: &Value) -> Result<usize> {
        self.numbers.get(name).copied().ok_or_else(|| {
            let remedy = match nearest(name, self.numbers.keys().copied()) {
                Some(near) => format!("did you mean {}?", quoted(near)),
                None => "add it to [states]".into(),
            };
            self.source.error(place.span(), format!("there is no state {}; {remedy}", quoted(name)))
        })
    }

    fn named_state(&self, name: &Value) -> Result<usize> {
        let text = name.get_ref().as_str();
        self.state(
            text.ok_or_else(|| self.source.error(name.span(), "put the state's name in quotes"))?,
            name,
        )
    }

    fn weight(&self, value: &Value) -> Result<u64> {
        let entry = self.source.entry("weight", value)?;
        entry.number_in(&entry.value, &(0..=MAX_WEIGHT))
    }

    /// The weight of each state at the start of a game.
    fn start(&self, start: &Value) -> Result<Vec<u64>> {
        let mut weights = vec![0; self.numbers.len()];
        match start.get_ref() {
            DeValue::Table(choices) => {
                for (name, weight) in choices {
                    weights[self.state(name.get_ref(), weight)?] = self.weight(weight)?;
                }
            }
            _ => weights[self.named_state(start)?] = 1,
        }
        self.in_lowest_terms(weights, start, "state")
    }

    fn in_lowest_terms(
        &self,
        mut weights: Vec<u64>,
        place: &Value,
        noun: &str,
    ) -> Result<Vec<u64>> {
        let total = weights.iter().try_fold(0u64, |total, &weight| total.checked_add(weight));
        if total.is_none() || !reduce(&mut weights) {
            let message = format!("give some {noun} a weight above 0, and keep the sum below 2^64");
            return Err(self.source.error(place.span(), message));
        }
        Ok(weights)
    }

    fn row(&self, state: usize, list: &Value) -> Result<TableRow> {
        let Some(items) = list.get_ref().as_array() else {
            return Err(self
                .source
                .error(list.span(), format!("a state is a list of moves, such as [{MOVE}]")));
        };
        let mut moves: BTreeMap<(Piece, usize), u64> = BTreeMap::new();
        for item in items {
            let (pieces, weight, next) = self.one_move(state, item)?;
            for piece in pieces {
                let total = moves.entry((piece, next)).or_default();
                *total = total.saturating_add(weight);
            }
        }
        let weights = self.in_lowest_terms(moves.values().copied().collect(), list, "piece")?;
        Ok(moves
            .keys()
            .zip(weights)
            .map(|(&(piece, next), weight)| (weight, piece, next))
            .collect())
    }

    /// A move's pieces, the weight of each, and the state that follows.
    fn one_move(&self, state: usize, item: &Value) -> Result<(Vec<Piece>, u64, usize)> {
        let (mut pieces, mut weight, mut next) = (Vec::new(), 1, state);
        for (key, value) in item.get_ref().as_table().into_iter().flatten() {
            match &**key.get_ref() {
                "pieces" => {
                    let entry = self.source.entry("pieces", value)?;
                    pieces = entry.pieces_in(&entry.value, self.pieces)?;
                }
                "weight" => weight = self.weight(value)?,
                "next" => next = self.named_state(value)?,
                other => {
                    let message = format!(
                        "a move has no key {}; its keys are pieces, weight and next",
                        quoted(other)
                    );
                    return Err(self.source.error(key.span(), message));
                }
            }
        }
        if pieces.is_empty() {
            return Err(self
                .source
                .error(item.span(), format!("a move needs its pieces, as in {MOVE}")));
        }
        Ok((pieces, weight, next))
    }
}
