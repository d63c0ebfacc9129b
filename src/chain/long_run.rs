//! The long run: the share of a long game's time that is spent in each state.

use dashu_base::Gcd;

use super::Meter;
use super::float_graph::FloatGraph;
use super::graph::Graph;
use super::mass::Mass;
use crate::error::Result;

/// The closed classes of `graph`, and the long-run mass of their nodes, end to end, from `start`.
pub(super) fn long_run(
    mut graph: Graph,
    start: &Mass,
    meter: &Meter,
) -> Result<(Vec<Vec<usize>>, Mass)> {
    let classes = graph.closed_classes();
    let within = classes.iter().map(|class| stationary(graph.take_part(class), meter));
    let mut within = within.collect::<Result<Vec<Mass>>>()?;
    if classes.len() == 1 {
        return Ok((classes, within.remove(0)));
    }
    // What is left of the graph is the opening, which ends where it enters a class.
    let arrivals = start.visits(&graph, meter)?;
    let shares = classes.iter().map(|class| arrivals.total_of(class.iter().copied()));
    let mass = Mass::mixture(&shares.zip(within).collect::<Vec<_>>());
    Ok((classes, mass))
}

/// In one closed class, a state's share is in proportion to its visits between two to a root.
fn stationary(mut graph: Graph, meter: &Meter) -> Result<Mass> {
    let departure = |root: usize| {
        let numerators = (0..=root).map(|node| u8::from(node == root).into()).collect();
        Mass::Exact { numerators, denominator: 1u8.into() }
    };
    let root = bottleneck(&graph);
    let mut returns = Vec::new();
    for (from, row) in graph.rows.iter_mut().enumerate() {
        returns.extend(
            row.moves.extract_if(.., |step| step.to as usize == root).map(|step| (from, step)),
        );
    }
    if let Some(visits) = departure(root).exact_visits(&graph, meter)? {
        return Ok(visits.normalised());
    }
    returns.into_iter().for_each(|(from, step)| graph.rows[from].moves.push(step));

    let estimate = FloatGraph::new(&graph, graph.len()).settle(meter)?;
    // The bound is tightest from the state that is returned to most often.
    let root = (0..graph.len()).max_by(|&a, &b| estimate[a].total_cmp(&estimate[b])).unwrap_or(0);
    let cut = graph.keeping(|step| step.to as usize != root);
    let visits = estimate.iter().map(|share| share / estimate[root]).collect();
    Ok(FloatGraph::new(&cut, cut.len()).certify(visits, &departure(root), meter)?.normalised())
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
