//! The paths that a filter has followed, to fit its channel (Baum-Welch) or find its mistakes (Viterbi).

use std::rc::Rc;

use super::channel::{Channel, Choice, DOUBLED, EXTRA, MISSING, MistakeKind, NO_CHOICE, WRONG};
use crate::piece::Piece;

/// From a state of one layer to a state of the next, each by its index there.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) from: u32,
    pub(super) to: u32,
    /// Without the chances of its choices.
    pub(super) chance: f32,
    pub(super) player: Choice,
    pub(super) slip: u8,
    pub(super) dealt: Piece,
}

/// Its chances are scaled so that, with the choices' chances that the filter used, they come to 1.
#[derive(Default)]
pub(super) struct Trellis {
    pub(super) edges: Vec<Edge>,
    /// For each layer, where its edges end, and how many states they lead to.
    pub(super) layers: Vec<(usize, usize)>,
}

impl Trellis {
    fn layers(&self) -> impl DoubleEndedIterator<Item = (&[Edge], usize)> {
        self.layers.iter().enumerate().map(|(index, &(end, states))| {
            let start = index.checked_sub(1).map_or(0, |before| self.layers[before].0);
            (&self.edges[start..end], states)
        })
    }

    /// The E-step of Baum-Welch: the bits that this channel gains over those that the filter used,
    /// and how often it expects each choice to have been made.
    pub(super) fn expect(&self, channel: &Channel) -> (f64, Vec<f64>) {
        let chance = |edge: &Edge| {
            let choices =
                channel.chances[edge.player as usize] * channel.chances[edge.slip as usize];
            f64::from(edge.chance) * choices
        };
        let (mut alphas, mut starts, mut gain) =
            (vec![1.0], vec![(0, 1.0)], super::LogProduct::ONE);
        for (edges, states) in self.layers() {
            let (start, end) = (starts[starts.len() - 1].0, alphas.len());
            alphas.resize(end + states, 0.0);
            let (before, after) = alphas[start..].split_at_mut(end - start);
            edges.iter().for_each(|e| after[e.to as usize] += before[e.from as usize] * chance(e));
            let total = after.iter().sum::<f64>().max(1e-100);
            after.iter_mut().for_each(|alpha| *alpha /= total);
            gain.times(total);
            starts.push((end, total));
        }
        let mut counts = vec![0.0; channel.chances.len()];
        let (mut betas, mut earlier) =
            (vec![1.0; self.layers.last().map_or(0, |l| l.1)], Vec::new());
        for ((edges, _), pair) in self.layers().rev().zip(starts.windows(2).rev()) {
            let (before, scale) = (&alphas[pair[0].0..pair[1].0], pair[1].1.recip());
            earlier.clear();
            earlier.resize(before.len(), 0.0);
            for edge in edges {
                let beta = chance(edge) * betas[edge.to as usize] * scale;
                earlier[edge.from as usize] += beta;
                if edge.player != NO_CHOICE {
                    counts[edge.player as usize] += beta * before[edge.from as usize];
                }
                counts[edge.slip as usize] += beta * before[edge.from as usize];
            }
            std::mem::swap(&mut betas, &mut earlier);
        }
        (gain.log2(), counts)
    }
}

/// The place of a mistake, its kind, and the piece that was dealt there.
pub(crate) type Slip = (usize, MistakeKind, Piece);

/// The mistakes on a path, latest first. Paths share what they have in common.
struct Trail(Slip, Option<Rc<Trail>>);

impl Drop for Trail {
    // A long trail would overflow the stack if each link dropped the next.
    fn drop(&mut self) {
        while let Some(mut earlier) = self.1.take().and_then(Rc::into_inner) {
            self.1 = earlier.1.take();
        }
    }
}

/// For each state of the last layer, its best path: with the fewest mistakes, and then the likeliest.
pub(crate) struct Viterbi(Vec<(usize, f64, Option<Rc<Trail>>)>);

impl Viterbi {
    pub(crate) fn new() -> Self {
        Self(vec![(0, 1.0, None)])
    }

    /// Goes on through the trellis, which is emptied. Its mistakes are at `place`.
    pub(super) fn extend(&mut self, trellis: &mut Trellis, channel: &Channel, place: usize) {
        let kind = |edge: &Edge| match Choice::from(edge.slip) {
            WRONG => Some(MistakeKind::Wrong),
            MISSING => Some(MistakeKind::Missing),
            EXTRA | DOUBLED => Some(MistakeKind::Extra),
            _ => None,
        };
        for (edges, states) in trellis.layers() {
            let mut best = vec![(usize::MAX, 0.0, 0); states];
            for (index, edge) in edges.iter().enumerate() {
                let (mistakes, chance, _) = self.0[edge.from as usize];
                let mistakes = mistakes + usize::from(kind(edge).is_some());
                let chance =
                    chance * f64::from(edge.chance) * channel.chances[edge.player as usize];
                let known = &mut best[edge.to as usize];
                if (mistakes, known.1) < (known.0, chance) {
                    *known = (mistakes, chance, index);
                }
            }
            let scale = super::largest(best.iter().map(|path| path.1)).recip();
            let path = |&(mistakes, chance, index): &(usize, f64, usize)| {
                let (edge, earlier) = (&edges[index], self.0[edges[index].from as usize].2.clone());
                let trail = match kind(edge) {
                    Some(kind) => Some(Rc::new(Trail((place, kind, edge.dealt), earlier))),
                    None => earlier,
                };
                (mistakes, (chance * scale).max(1e-150), trail)
            };
            self.0 = best.iter().map(path).collect();
        }
        trellis.edges.clear();
        trellis.layers.clear();
    }

    pub(crate) fn fewest(&self) -> usize {
        self.0.iter().map(|path| path.0).min().unwrap_or(0)
    }

    /// The mistakes on the best path of all, in order.
    pub(crate) fn mistakes(&self) -> Vec<Slip> {
        let best = self.0.iter().min_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
        let trail =
            std::iter::successors(best.and_then(|path| path.2.as_deref()), |t| t.1.as_deref());
        let mut mistakes: Vec<Slip> = trail.map(|trail| trail.0).collect();
        mistakes.reverse();
        mistakes
    }
}
