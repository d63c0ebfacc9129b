//! From the likelihoods of a rule's hypotheses to the evidence against the rule.

use super::likelihood::Likelihood;
use super::race::Race;
use super::standing::Standing;
use crate::infer::largest;

impl Race<'_> {
    /// Whether a rule's likelihood with mistakes speaks for it. If not, it only says how near it came.
    pub(super) fn is_excused(&self, standing: &Standing) -> bool {
        !standing.is_too_far()
            && (self.allows_mistakes
                || standing.written.impossible_at.is_none() && !standing.written.is_exact)
    }

    /// The bits by which a hypothesis trails the mixture, with or without its margin. For one that
    /// was dropped they are extrapolated.
    fn gap(&self, likelihood: &Likelihood, has_margin: bool) -> f64 {
        let last = likelihood.points.iter().zip(&self.mixture).enumerate().next_back();
        let Some((checkpoint, (point, mixture))) =
            last.filter(|_| likelihood.impossible_at.is_none())
        else {
            return f64::INFINITY;
        };
        let gap = mixture - point.best - f64::from(has_margin) * point.margin;
        match checkpoint + 1 < self.mixture.len()
            && (likelihood.has_lost || mixture - point.best - point.margin >= self.data.threshold)
        {
            true => (gap * self.data.scale(checkpoint)).max(self.data.threshold),
            false => gap,
        }
    }

    /// The bits by which a hypothesis is likelier than the mixture, which is what they are ranked by.
    pub(super) fn lead(&self, likelihood: &Likelihood) -> f64 {
        -self.gap(likelihood, false)
    }

    /// The evidence against one hypothesis, in bits.
    pub(super) fn evidence(&self, likelihood: &Likelihood) -> f64 {
        self.gap(likelihood, true)
    }

    pub(super) fn stands(&self, likelihood: &Likelihood) -> bool {
        self.evidence(likelihood) < self.data.threshold
    }

    /// The mixture's log-likelihood of the whole recording.
    pub(super) fn whole(&self) -> f64 {
        self.mixture[self.mixture.len() - 1] * self.data.scale(self.mixture.len() - 1)
    }

    /// The smallest gap among a rule's hypotheses, with or without those that have mistakes.
    fn least_gap(&self, standing: &Standing, has_mistakes: bool, has_margin: bool) -> f64 {
        let has_mistakes = has_mistakes && self.is_excused(standing);
        let is_possible = has_mistakes || standing.written.impossible_at.is_none();
        let others = [
            standing.with_mistakes.as_ref().filter(|_| has_mistakes),
            standing.reweighted.as_ref().filter(|_| standing.has_timing_allowance && is_possible),
        ];
        let gaps = others
            .into_iter()
            .flatten()
            .chain([&standing.written])
            .map(|l| self.gap(l, has_margin));
        let real = standing.real.filter(|_| is_possible).map(|real| self.whole() - real);
        let least = gaps.chain(real).fold(f64::INFINITY, f64::min);
        let is_screened = standing.is_too_far() && real.is_none() && !standing.has_timing_allowance;
        if is_screened { least.max(standing.screened_bits()) } else { least }
    }

    /// The evidence against a rule, for ranking those that are out. Mistakes that are not allowed, or
    /// that were followed only a little way, still tell how near an impossible rule came.
    pub(super) fn nearness(&self, standing: &Standing) -> f64 {
        match (self.against(standing), &standing.with_mistakes) {
            (f64::INFINITY, Some(found)) if !found.points.is_empty() => {
                let last = found.points.len().min(self.mixture.len()) - 1;
                let gap = self.mixture[last] - found.points[last].best;
                (gap * self.data.scale(last)).max(standing.screened_bits()).max(self.data.threshold)
            }
            (bits, _) => bits,
        }
    }

    /// The evidence against a rule, in bits. It is out from the threshold on.
    pub(super) fn against(&self, standing: &Standing) -> f64 {
        self.least_gap(standing, true, true)
    }

    /// The same if the recording has no mistakes.
    pub(super) fn against_as_written(&self, standing: &Standing) -> f64 {
        self.least_gap(standing, !self.allows_mistakes, true)
    }

    pub(super) fn stands_as_written(&self, standing: &Standing) -> bool {
        self.against_as_written(standing) < self.data.threshold
    }

    /// A rule's likelihood with mistakes, if it does not stand without them.
    pub(super) fn needed_mistakes<'s>(&self, standing: &'s Standing) -> Option<&'s Likelihood> {
        standing.with_mistakes.as_ref().filter(|_| !self.stands_as_written(standing))
    }

    pub(super) fn survives(&self, index: usize) -> bool {
        self.against(&self.standings[index]) < self.data.threshold
    }

    /// The lead of a rule's best hypothesis.
    pub(super) fn score(&self, index: usize) -> f64 {
        -self.least_gap(&self.standings[index], true, false)
    }

    /// The first of the rules that fit best.
    pub(super) fn leader(&self) -> usize {
        let scores = Vec::from_iter((0..self.standings.len()).map(|index| self.score(index)));
        let best = largest(scores.iter().copied());
        scores.iter().position(|&score| score == best).unwrap_or(0)
    }
}
