//! The long run: the share of a long game's time that is spent in each state.

use dashu_base::Gcd;

use super::Budget;
use super::graph::Graph;
use super::iterate::FloatGraph;
use super::mass::Mass;
use super::number::Number;
use crate::error::Result;

/// The closed classes of `graph`, and the long-run mass of their nodes, end to end, from `start`.
pub(super) fn long_run(
    graph: &Graph,
    start: &Mass,
    budget: Budget,
) -> Result<(Vec<Vec<usize>>, Mass)> {
    let classes = graph.closed_classes();
    if let [only] = &classes[..] {
        let mass = stationary(&graph.part(only), budget)?;
        return Ok((classes, mass));
    }
    let mut opening = graph.clone();
    classes.iter().flatten().for_each(|&node| opening.rows[node].moves.clear());
    let arrivals = start.visits(&opening, budget)?;
    let part = |class: &Vec<usize>| -> Result<(Number, Mass)> {
        Ok((arrivals.total_of(class.iter().copied()), stationary(&graph.part(class), budget)?))
    };
    let parts = classes.iter().map(part).collect::<Result<Vec<_>>>()?;
    Ok((classes, Mass::mixture(&parts)))
}

/// In one closed class, a state's share is in proportion to its visits between two to a root.
fn stationary(graph: &Graph, budget: Budget) -> Result<Mass> {
    let round_trip = |root: usize| {
        let numerators = (0..=root).map(|node| u8::from(node == root).into()).collect();
        (
            Mass::Exact { numerators, denominator: 1u8.into() },
            graph.keeping(|step| step.to as usize != root),
        )
    };
    let (departure, cut) = round_trip(bottleneck(graph));
    if let Some(visits) = departure.exact_visits(&cut, budget) {
        return Ok(visits.normalised());
    }
    let estimate = FloatGraph::new(graph, graph.len()).settle(budget)?;
    // The bound is tightest from the state that is returned to most often.
    let root = (0..graph.len()).max_by(|&a, &b| estimate[a].total_cmp(&estimate[b])).unwrap_or(0);
    let (departure, cut) = round_trip(root);
    let visits = estimate.iter().map(|share| share / estimate[root]).collect();
    Ok(FloatGraph::new(&cut, cut.len()).certify(visits, &departure, budget)?.normalised())
}

/// A node in the narrowest phase of a periodic chain. For a bag that is the empty bag, and without
/// it no cycle is left to solve.
fn bottleneck(graph: &Graph) -> usize {
    let distances: Vec<u32> = graph.distances([0]).into_iter().flatten().collect();
    let detours = (0..graph.len()).flat_map(|from| graph.followers(from).map(move |to| (from, to)));
    let detours =
        detours.map(|(from, to)| distances[from] + 1 - distances[to]).filter(|&detour| detour > 0);
    let period = detours.reduce(|period, detour| period.gcd(detour)).unwrap_or(1);
    let phase = |node: usize| (distances[node] % period) as usize;
    let mut widths = vec![0; period as usize];
    (0..graph.len()).for_each(|node| widths[phase(node)] += 1);
    (0..graph.len()).min_by_key(|&node| widths[phase(node)]).unwrap_or(0)
}
