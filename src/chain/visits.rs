//! The one system that every question comes down to: how often each node is visited, on average,
//! by chance that flows in and wanders until it leaves the graph.

use dashu_base::{DivRem, Gcd};
use dashu_int::{IBig, UBig};
use rustc_hash::FxHashMap;

use super::Meter;
use super::float_graph::FloatGraph;
use super::graph::Graph;
use super::lifting::{self, spend};
use super::mass::Mass;
use crate::erased::{Row, words};
use crate::error::Result;

impl Mass {
    /// The expected visits to each node. All chance that flows in must leave sooner or later.
    pub(crate) fn visits(&self, graph: &Graph, meter: &Meter) -> Result<Self> {
        match self.exact_visits(graph, meter)? {
            Some(visits) => Ok(visits),
            None => FloatGraph::new(graph, graph.len()).visits(self, meter),
        }
    }

    /// `None` if the mass is in floats already, or fractions would cost too much.
    pub(super) fn exact_visits(&self, graph: &Graph, meter: &Meter) -> Result<Option<Self>> {
        let (Self::Exact { numerators, denominator }, true) = (self, meter.allows_fractions())
        else {
            return Ok(None);
        };
        let work = meter.budget.exact;
        let mut flow = Flow { amounts: numerators.clone(), denominator: denominator.clone(), work };
        let solved = flow.solve(graph);
        meter.spend(work - flow.work)?;
        Ok(solved.map(|()| Self::Exact { numerators: flow.amounts, denominator: flow.denominator }))
    }
}

/// Whole numbers over one denominator, which grows only when a division would leave a remainder.
struct Flow {
    /// Each node's inflow until its component is solved, and its visits from then on.
    amounts: Vec<UBig>,
    denominator: UBig,
    work: u64,
}

impl Flow {
    fn solve(&mut self, graph: &Graph) -> Option<()> {
        self.amounts.resize(graph.len(), UBig::ZERO);
        for component in graph.components().iter() {
            match *component {
                _ if component.iter().all(|&node| self.amounts[node].is_zero()) => {}
                [node] if graph.followers(node).all(|follower| follower != node) => {
                    self.pass_through(graph, node)?
                }
                _ => self.circulate(graph, component)?,
            }
        }
        Some(())
    }

    /// Solves a node that cannot be returned to.
    fn pass_through(&mut self, graph: &Graph, node: usize) -> Option<()> {
        let total = &graph.rows[node].total;
        let (mut unit, remainder) = (&self.amounts[node]).div_rem(total);
        if !remainder.is_zero() {
            self.scale(&(total / total.gcd(remainder)))?;
            unit = &self.amounts[node] / total;
        }
        self.pass_on(graph, node, &unit)
    }

    /// Solves a component with cycles. The unknowns are each node's visits over its row's total.
    fn circulate(&mut self, graph: &Graph, component: &[usize]) -> Option<()> {
        let place: FxHashMap<usize, usize> = component.iter().copied().zip(0..).collect();
        let mut equations: lifting::Equations = vec![Vec::new(); component.len()];
        for (unknown, &node) in component.iter().enumerate() {
            let row = &graph.rows[node];
            equations[unknown].push((unknown, row.total.clone().into()));
            for step in &row.moves {
                if let Some(&to) = place.get(&(step.to as usize)) {
                    equations[to].push((unknown, -IBig::from(step.weight.clone())));
                }
            }
        }
        let inflow: Vec<IBig> =
            component.iter().map(|&node| self.amounts[node].clone().into()).collect();
        let (units, denominator) = lifting::solve(&equations, &inflow, &mut self.work)?;
        self.scale(&denominator)?;
        component.iter().zip(units).try_for_each(|(&node, unit)| self.pass_on(graph, node, &unit))
    }

    fn pass_on(&mut self, graph: &Graph, node: usize, unit: &UBig) -> Option<()> {
        let Row { total, moves } = &graph.rows[node];
        let product = 3 * unit.as_words().len() * words(total).div_ceil(2) as usize;
        spend(&mut self.work, (moves.len() + 1).saturating_mul(40 + product))?;
        for step in moves {
            self.amounts[step.to as usize] += unit * &step.weight;
        }
        Some(())
    }

    fn scale(&mut self, factor: &UBig) -> Option<()> {
        let mut words = 0;
        for amount in self
            .amounts
            .iter_mut()
            .chain([&mut self.denominator])
            .filter(|amount| !amount.is_zero())
        {
            *amount *= factor;
            words += 8 + amount.as_words().len();
        }
        spend(&mut self.work, self.amounts.len() + words.saturating_mul(factor.as_words().len()))
    }
}
