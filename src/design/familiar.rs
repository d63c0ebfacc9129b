//! The rules that players know, each with just the limits that it does not keep by itself.

use super::options::{BOTH_KINDS, Wishes};
use crate::chain::{Budget, Longest, Model, Stretch};
use crate::erased::Classes;
use crate::error::Result;
use crate::progress::Progress;
use crate::randomizer::Randomizer;
use crate::rule::limits::{LimitKind, MaxLength};

/// The history of the Grand Master games: four pieces, and four tries.
const HISTORY: usize = 4;
/// Bags beyond the plain one, as their copies and extras, the largest first.
const LARGER_BAGS: [(usize, usize); 6] = [(5, 0), (4, 0), (3, 0), (2, 0), (1, 2), (1, 1)];

struct Familiar {
    name: String,
    family: &'static str,
    keys: Vec<(&'static str, usize)>,
    /// Whether its shares stay even whichever moves are left out.
    deals_whole_bags: bool,
}

impl Familiar {
    fn new(name: &str, family: &'static str, keys: &[(&'static str, usize)]) -> Self {
        Self { name: name.to_owned(), family, keys: keys.to_vec(), deals_whole_bags: false }
    }

    fn bag(kinds: usize, (copies, extras): (usize, usize)) -> Self {
        let name = format!("{}-bag", kinds * copies + extras);
        let keys = [("copies", copies), ("extra", extras)];
        Self { deals_whole_bags: extras == 0, ..Self::new(&name, "bag", &keys) }
    }

    /// The kinds of limit that it can break. One that is too costly to decide counts as broken.
    fn kinds_broken(&self, wishes: &Wishes, progress: &Progress) -> Result<Vec<LimitKind>> {
        progress.check()?;
        let rule = wishes.rule(self.family, &self.keys, &[])?;
        let mut model = Model::new(rule.rule(), Budget::USUAL, progress);
        let mut limits = wishes.limits.list().to_vec();
        // These rules treat all pieces alike, so only a limit's length and breadth matter.
        limits.sort_by_key(|limit| (limit.kind, limit.named.count_ones(), limit.most));
        limits.dedup_by_key(|limit| (limit.kind, limit.named.count_ones()));
        limits.retain(|limit| !keeps(&mut model, limit));
        let is_broken = |kind: &LimitKind| limits.iter().any(|limit| limit.kind == *kind);
        Ok(BOTH_KINDS.into_iter().filter(is_broken).collect())
    }
}

/// None of these rules waits longer for a game's first piece of a kind than between two.
fn keeps(model: &mut Model, limit: &MaxLength) -> bool {
    let pieces = model.pieces();
    let Some(piece) = pieces.iter().find(|piece| limit.named & piece.bit() != 0) else {
        return false;
    };
    let stretch = if limit.kind == LimitKind::Run { Stretch::Run } else { Stretch::Drought };
    let longest =
        model.chain(Classes::telling_apart(pieces, [limit.named])).longest(stretch(piece));
    matches!(longest, Ok(Longest::Proved { length, .. }) if length <= limit.most.into())
}

/// Each with its name. Those that cannot keep the limits, or the even shares, are left out.
pub(super) fn rules(wishes: &Wishes, progress: &Progress) -> Result<Vec<(String, Randomizer)>> {
    let count = wishes.limits.pieces.count();
    let mut familiar = vec![Familiar::new("Pure chance", "uniform", &[])];
    if count > 1 {
        let size = HISTORY.min(count.div_ceil(2));
        familiar.push(Familiar::new("History", "history", &[("size", size), ("tries", HISTORY)]));
        familiar.extend(largest_bag_within_droughts(wishes, progress)?);
        familiar.push(Familiar::bag(count, (1, 0)));
    }
    let mut rules = Vec::new();
    for familiar in familiar {
        let added = familiar.kinds_broken(wishes, progress)?;
        let is_even =
            added.is_empty() || familiar.deals_whole_bags || wishes.limits.treat_all_pieces_alike();
        if (is_even || !wishes.options.even_shares)
            && let Ok(rule) = wishes.rule(familiar.family, &familiar.keys, &added)
        {
            let name = familiar.name + if added.is_empty() { "" } else { ", limited" };
            rules.push((name, rule));
        }
    }
    Ok(rules)
}

fn largest_bag_within_droughts(wishes: &Wishes, progress: &Progress) -> Result<Option<Familiar>> {
    if wishes.limits.list().iter().all(|limit| limit.kind != LimitKind::Drought) {
        return Ok(None);
    }
    for size in LARGER_BAGS {
        let bag = Familiar::bag(wishes.limits.pieces.count(), size);
        if !bag.kinds_broken(wishes, progress)?.contains(&LimitKind::Drought) {
            return Ok(Some(bag));
        }
    }
    Ok(None)
}
