//! Each rule's standing, as the result gives it.

use rayon::prelude::*;

use super::contest::{Contest, Standing};
use super::field::{Case, Contender};
use super::identification::{Candidate, Status};
use super::reason;
use crate::error::Result;

/// The survivors in their order, and then the others by how near they came.
pub(super) fn candidates(
    field: &mut [Contender],
    contest: &Contest,
    survivors: &[usize],
    case: &Case,
) -> Result<Vec<Candidate>> {
    let mut losers: Vec<usize> = (0..field.len()).filter(|i| !survivors.contains(i)).collect();
    let defence = |index: usize| contest.standings[index].defence();
    losers.sort_by(|&a, &b| defence(b).total_cmp(&defence(a)));
    let leader = survivors.first().copied().unwrap_or_else(|| contest.leader());
    let impossible = |(contender, standing): (&mut Contender, &Standing)| {
        standing
            .written
            .impossible_at()
            .map(|at| reason::impossible(contender, case, at))
            .transpose()
    };
    let mut proofs: Vec<_> =
        field.par_iter_mut().zip(&contest.standings).map(impossible).collect::<Result<_>>()?;
    let order = survivors.iter().chain(&losers).enumerate();
    let candidate = |(rank, &index): (usize, &usize)| {
        let mut candidate =
            as_written(field, contest, [index, leader], case, proofs[index].take())?;
        let (contender, standing) = (&mut field[index], &contest.standings[index]);
        candidate.survives = rank < survivors.len();
        let is_near = rank <= survivors.len() && standing.defence().is_finite();
        if candidate.status == Status::Impossible && is_near {
            let most = if candidate.survives { usize::MAX } else { 3 + case.tape.seen.len() / 50 };
            let filter = contender.filter(case.recording.is_from_start())?;
            let repair = filter.repair(case.recording, case.notation(), most)?;
            candidate.mistakes = repair.as_ref().map(Vec::len);
            candidate.suspects = repair.unwrap_or_default();
        }
        Ok(candidate)
    };
    order.map(candidate).collect()
}

fn as_written(
    field: &mut [Contender],
    contest: &Contest,
    [index, leader]: [usize; 2],
    case: &Case,
    why_impossible: Option<String>,
) -> Result<Candidate> {
    let (standing, accuser) = (&contest.standings[index], contest.accuser());
    let (written, against) = (&standing.written, accuser - standing.defence_as_written());
    let (status, reason) = match why_impossible {
        Some(reason) => (Status::Impossible, Some(reason)),
        None if against < case.threshold => (Status::Consistent, None),
        None => (Status::Unlikely, Some(reason::unlikely(field, contest, [index, leader], case)?)),
    };
    let contender = &field[index];
    let finite = |bits: f64| bits.is_finite().then_some(bits);
    Ok(Candidate {
        id: contender.id().to_owned(),
        status,
        log2_likelihood: finite(written.likeliest),
        sampled: !written.is_exact,
        impossible_at: written.impossible_at(),
        reason,
        survives: false,
        bits_against: finite(accuser - standing.defence()),
        mistakes: written.dead_at.is_none().then_some(0),
        suspects: Vec::new(),
        title: contender.randomizer.entry().map(|entry| entry.title.to_owned()),
        group: contender.group().to_owned(),
        games: contender.games.iter().map(|game| game.id().to_owned()).collect(),
        deals_other_pieces: contender.is_foreign_to(case.tape.set),
    })
}
