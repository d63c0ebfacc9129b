//! Turning the seeds that meet the conditions, in order, into a search's result.

use super::condition::{count_of, longest_drought};
use super::order::SeedOrder;
use super::used::Used;
use super::{FoundSeed, Search, SearchEnd, SearchOptions};
use crate::error::Result;
use crate::game::Seed;
use crate::piece::Piece;
use crate::randomizer::Randomizer;
use crate::seed::Shard;
use crate::text::{counted, grouped, printable};
use crate::wording::{DISTINCT, RANDOM_ORDER, RANGE, SHARD};

const DEFAULT_LIMIT: usize = 10;
/// A list and its JSON have to fit in memory.
const MOST_LISTED: usize = 250_000;
const OPENING: usize = 14;

pub(super) struct List<'a> {
    randomizer: &'a Randomizer,
    options: &'a SearchOptions,
    order: &'a SeedOrder,
    shown: Piece,
    used: Used<'a>,
    limit: usize,
    /// The seeds that fit so far, twins included, and how many of them the list stands for.
    count: u64,
    listed: u64,
    pub(super) search: Search,
}

impl<'a> List<'a> {
    pub(super) fn new(
        randomizer: &'a Randomizer,
        options: &'a SearchOptions,
        order: &'a SeedOrder,
        shown: Piece,
    ) -> Result<Self> {
        let mut used = Used::new(randomizer, options.length);
        for (name, list) in &options.excluded {
            used.add_list(name, list)?;
        }
        let limit = options.limit.unwrap_or(if options.all { usize::MAX } else { DEFAULT_LIMIT });
        let range = options.range.as_deref().map(printable);
        let search = Search {
            id: randomizer.id().to_owned(),
            length: options.length,
            seeds: Vec::new(),
            count: None,
            piece: randomizer.pieces().name(shown).to_owned(),
            results: Vec::new(),
            ended: SearchEnd::Stopped,
            notes: Vec::new(),
            seed_width: order.seed_width(),
            part: if options.shard == Shard::default() { range } else { Some("this shard".into()) },
        };
        Ok(Self { randomizer, options, order, shown, used, limit, count: 0, listed: 0, search })
    }

    fn is_full(&self) -> bool {
        self.search.seeds.len() == self.limit.min(MOST_LISTED)
    }

    pub(super) fn has_enough(&self) -> bool {
        self.is_full() && !self.options.all
    }

    /// Takes the next seeds. Those of an earlier shard are not ours, and only use up sequences.
    pub(super) fn take(
        &mut self,
        seeds: &[u64],
        is_ours: bool,
        on_found: &mut impl FnMut(&Search),
    ) -> Result<()> {
        for &number in seeds {
            if self.has_enough() {
                break;
            }
            let (seed, weight) = (Seed::Number(number), self.order.weight(number));
            if weight == 0 || self.used.merges_with(&seed) {
                continue;
            }
            if self.options.distinct {
                self.used.add(&seed)?;
            }
            if is_ours {
                self.count += weight;
                if !self.is_full() {
                    self.listed += weight;
                    self.list(number);
                    on_found(&self.search);
                }
            }
        }
        Ok(())
    }

    fn list(&mut self, number: u64) {
        let seed = self.randomizer.seeds().notation.write(number);
        let pieces =
            self.randomizer.seeded_stream(&Seed::Number(number)).take_pieces(self.options.length);
        self.search.seeds.push(seed.clone());
        self.search.results.push(FoundSeed {
            seed,
            count: count_of(&pieces, self.shown.bit()),
            longest_drought: longest_drought(&mut 0, &pieces, self.shown.bit()),
            opening: self.randomizer.pieces().write(&pieces[..pieces.len().min(OPENING)]),
        });
    }

    pub(super) fn finish(mut self, ended: SearchEnd) -> Search {
        let (options, found) = (self.options, self.search.seeds.len());
        let is_cut = found == MOST_LISTED && self.limit > found;
        let mut note = |text: String| self.search.notes.push(text);
        if is_cut && (self.listed < self.count || ended == SearchEnd::Limit) {
            note(format!(
                "a list ends at {} seeds; for more, split it with {SHARD}",
                grouped(found)
            ));
        }
        if ended == SearchEnd::Stopped && options.all {
            note(format!("{} fitted before the stop, twins included", counted(self.count, "seed")));
        }
        if ended == SearchEnd::GaveUp {
            note(format!(
                "this game has too many seeds to try them all; choose others with {RANGE}"
            ));
        }
        if ended == SearchEnd::Limit && options.random_order.is_none() && found > 1 {
            note(format!(
                "these are the lowest seeds; {RANDOM_ORDER} with any text draws them at random"
            ));
        }
        if options.distinct && options.shard != Shard::default() {
            note(format!(
                "with {DISTINCT} a shard has to redo those before it, which saves no time"
            ));
        }
        let count = (options.all && ended == SearchEnd::Complete).then_some(self.count);
        Search { count, ended, ..self.search }
    }
}
