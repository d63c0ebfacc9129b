//! Chances from the rule's chain.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::distribution::{Distribution, Split};
use super::event_graph::EventGraph;
use super::forward::distributions;
use super::measure::{LONG_DROUGHT, LuckMeasure, Subject};
use super::reference::{Layout, Layouts, Reference};
use crate::chain::{Model, Number};
use crate::error::Result;
use crate::figure::Figure;

/// Dropping counts under this leaves chances from [`RESOLVED`] up good to six digits or so.
const USUAL_FLOOR: f64 = 1e-22;
const LOWEST_FLOOR: f64 = 1e-290;
pub(super) const RESOLVED: f64 = 1e-11;
/// What it costs to keep one distribution. It bounds their memory too.
const WORK_OF_A_RESULT: u64 = 2_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Counted {
    Pieces(u32),
    LongDroughts,
    /// 1 if there is a drought of this length or more.
    AnyDrought(usize),
}

pub(super) struct Numeric<'a> {
    model: Model,
    subject: Subject,
    layouts: &'a Layouts,
    is_from_start: bool,
    floor: f64,
    /// By the mask of the pieces that they count.
    graphs: FxHashMap<u32, EventGraph>,
    known: FxHashMap<(Counted, Layout), Arc<Distribution>>,
}

impl<'a> Numeric<'a> {
    pub(super) fn new(
        model: Model,
        subject: Subject,
        layouts: &'a Layouts,
        is_from_start: bool,
    ) -> Self {
        let (graphs, known) = Default::default();
        Self { model, subject, layouts, is_from_start, floor: USUAL_FLOOR, graphs, known }
    }

    /// From now on it resolves the smallest chances too, at several times the cost.
    pub(super) fn keep_far_ends(&mut self) {
        self.floor = LOWEST_FLOOR;
        self.known.retain(|(counted, _), _| matches!(counted, Counted::AnyDrought(_)));
    }

    fn of(&mut self, counted: Counted, layout: Layout) -> Result<Arc<Distribution>> {
        if !self.known.contains_key(&(counted, layout)) {
            self.work_out(counted, layout.group)?;
        }
        Ok(self.known[&(counted, layout)].clone())
    }

    fn work_out(&mut self, counted: Counted, group: usize) -> Result<()> {
        let mask = if let Counted::Pieces(mask) = counted { mask } else { self.subject.wanted };
        let pieces = match self.graphs.entry(mask) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                place.insert(EventGraph::of_pieces(&mut self.model, mask, self.is_from_start)?)
            }
        };
        let meter = &self.model.meter;
        let (graph, floor) = match counted {
            Counted::Pieces(_) => (&*pieces, self.floor),
            Counted::LongDroughts => (&pieces.of_droughts(LONG_DROUGHT, false, meter)?, self.floor),
            Counted::AnyDrought(length) => {
                (&pieces.of_droughts(length, true, meter)?, LOWEST_FLOOR)
            }
        };
        let (unseen, lengths) = self.layouts.groups.get_index(group).expect("a layout has a group");
        meter.spend(WORK_OF_A_RESULT * lengths.len() as u64)?;
        for (&length, found) in
            lengths.iter().zip(distributions(graph, (unseen, lengths), floor, meter)?)
        {
            self.known.insert((counted, Layout { group, length }), Arc::new(found));
        }
        Ok(())
    }
}

impl Reference for Numeric<'_> {
    fn distribution(&mut self, measure: LuckMeasure, layout: Layout) -> Result<Arc<Distribution>> {
        let counted = match measure {
            LuckMeasure::Count => Counted::Pieces(self.subject.wanted),
            LuckMeasure::Snakes => Counted::Pieces(self.subject.snakes),
            LuckMeasure::LongDroughts => Counted::LongDroughts,
            LuckMeasure::LongestDrought => unreachable!("it is only asked to be split"),
        };
        self.of(counted, layout)
    }

    fn split(&mut self, measure: LuckMeasure, layout: Layout, value: usize) -> Result<Split> {
        let [never, always] = [Number::ZERO, Number::ONE].map(Figure::chance);
        Ok(match measure {
            _ if value == 0 => Split { below: never, at_least: always },
            _ if value > layout.length => Split { below: always, at_least: never },
            LuckMeasure::LongestDrought => self.of(Counted::AnyDrought(value), layout)?.split(1),
            _ => self.distribution(measure, layout)?.split(value),
        })
    }
}
