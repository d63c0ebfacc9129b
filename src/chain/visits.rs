//! The one system that every question comes down to: how often each node is visited, on average,
//! by chance that flows in and wanders until it leaves the graph.

use dashu_int::IBig;
use dashu_ratio::RBig;
use rustc_hash::FxHashMap;

use super::Budget;
use super::graph::Graph;
use super::iterate::FloatGraph;
use super::lifting::{self, spend};
use super::mass::Mass;
use crate::erased::common_multiple;
use crate::error::Result;

impl Mass {
    /// The expected visits to each node. All chance that flows in must leave sooner or later.
    pub(crate) fn visits(&self, graph: &Graph, budget: Budget) -> Result<Self> {
        match self.exact_visits(graph, budget) {
            Some(visits) => Ok(visits),
            None => FloatGraph::new(graph, graph.len()).visits(self, budget),
        }
    }

    /// `None` if the mass is in floats already, or fractions would cost too much.
    pub(super) fn exact_visits(&self, graph: &Graph, budget: Budget) -> Option<Self> {
        let Self::Exact { numerators, denominator } = self else { return None };
        // Each node holds its inflow until its component is solved, and its visits from then on.
        let mut amounts: Vec<RBig> = numerators.iter().cloned().map(RBig::from).collect();
        amounts.resize(graph.len(), RBig::ZERO);
        let mut work = budget.exact;
        for component in graph.components() {
            if component.iter().all(|&node| amounts[node].is_zero()) {
                continue;
            }
            let units = match component[..] {
                [node] if graph.followers(node).all(|follower| follower != node) => {
                    vec![&amounts[node] / &graph.rows[node].total]
                }
                _ => visits_per_weight(graph, &component, &amounts, &mut work)?,
            };
            for (&node, unit) in component.iter().zip(units) {
                let row = &graph.rows[node];
                let words =
                    unit.denominator().as_words().len() + unit.numerator().as_sign_words().1.len();
                spend(&mut work, (row.moves.len() + 1) * (150 + 100 * words + 4 * words * words))?;
                for step in &row.moves {
                    amounts[step.to as usize] += &unit * &step.weight;
                }
            }
        }
        match Self::of_fractions(&amounts) {
            Self::Exact { numerators, denominator: own } => {
                Some(Self::Exact { numerators, denominator: own * denominator })
            }
            numeric => Some(numeric),
        }
    }
}

/// Each node's visits over its row's total, which makes the system one of whole numbers.
fn visits_per_weight(
    graph: &Graph,
    component: &[usize],
    inflow: &[RBig],
    work: &mut u64,
) -> Option<Vec<RBig>> {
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
    let inflow = component.iter().map(|&node| &inflow[node]);
    let scale = common_multiple(inflow.clone().map(RBig::denominator));
    let sums: Vec<IBig> =
        inflow.map(|amount| amount.numerator() * (&scale / amount.denominator())).collect();
    let (numerators, denominator) = lifting::solve(&equations, &sums, work)?;
    let denominator = denominator * scale;
    Some(
        numerators
            .into_iter()
            .map(|numerator| RBig::from_parts(numerator.into(), denominator.clone()))
            .collect(),
    )
}
