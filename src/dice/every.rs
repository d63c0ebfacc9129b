//! Dice that try every outcome: a function that rolls them is replayed once for each path.

use super::{AnyDice, Attempt, Dice, FairDice, Sealed, allowed_faces, weighing_effort};

/// The most rolls that one path may take.
pub(crate) const MAX_ROLLS: usize = 64;
/// The most tries whose odds are worked out. The fractions grow with each.
const MAX_TRIES: u32 = 10_000;

/// A path counts as one more for every so many rolls, so that a limit on paths is one on work. The
/// look-ahead of a rule with limits has such a limit, so **this can never change**.
const ROLLS_A_PATH: u64 = 32;

/// The chance of a path, in whatever arithmetic the caller needs.
pub(crate) trait PathChance {
    fn certain() -> Self;

    fn add(&mut self, other: Self);

    fn divide(&mut self, divisor: &Self);

    fn times(&mut self, weight: u64, total: u64);

    /// Times the chance that `tries` rolls end on one given face, when `refused` faces of `sides`
    /// are rolled again. At least one face is allowed.
    fn times_tries(&mut self, sides: u32, refused: u32, tries: u32, face_is_refused: bool);
}

impl PathChance for f64 {
    fn certain() -> Self {
        1.0
    }

    fn add(&mut self, other: Self) {
        *self += other;
    }

    fn divide(&mut self, divisor: &Self) {
        *self /= divisor;
    }

    fn times(&mut self, weight: u64, total: u64) {
        *self *= weight as f64 / total as f64;
    }

    fn times_tries(&mut self, sides: u32, refused: u32, tries: u32, face_is_refused: bool) {
        let (mut reaches_last_try, mut earlier_tries) = (1.0, 0.0);
        for _ in 1..tries {
            earlier_tries += reaches_last_try;
            reaches_last_try *= f64::from(refused) / f64::from(sides);
        }
        // It must not round to 0, since a limit may leave no other move.
        let reaches_last_try = reaches_last_try.max(1e-200);
        let chances = reaches_last_try + if face_is_refused { 0.0 } else { earlier_tries };
        *self *= chances / f64::from(sides);
    }
}

/// Why the paths could not all be tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unfinished {
    /// A path took more than [`MAX_ROLLS`] rolls.
    TooDeep,
    TooManyPaths,
    /// A roll broke its condition, such as a die with no sides.
    BadRoll,
}

#[derive(Clone, Copy, Default)]
struct Fork {
    taken: u32,
    /// The next face to try here. Face 0 is never the next, so 0 means that none is left.
    next: u32,
}

pub(crate) struct EveryRoll<C> {
    forks: [Fork; MAX_ROLLS],
    /// The forks that this replay must take as recorded. Past them it takes each first face.
    replayed: usize,
    depth: usize,
    chance: C,
    /// The work of this path so far, in plain rolls.
    rolls: u64,
    /// Once a path has failed, fair dice finish it, so that a rule which rolls in a loop returns.
    failure: Option<(Unfinished, FairDice)>,
    max_paths: u64,
    /// Whether this path made an attempt that may not stand, and so is no outcome.
    is_left_out: bool,
    /// This path's calls of `roll_until` so far.
    conditions: usize,
    /// For the latest such call, its number and the chance that an attempt stands.
    standing: Option<(usize, C)>,
}

/// Calls `play` once for each way that its dice can fall, and hands each result to `visit` with
/// its chance. Returns the number of paths, where one with many rolls counts as several.
pub(crate) fn for_each_outcome<C: PathChance, T>(
    max_paths: u64,
    mut play: impl FnMut(&mut EveryRoll<C>) -> T,
    mut visit: impl FnMut(T, C),
) -> Result<u64, Unfinished> {
    let forks = [Fork::default(); MAX_ROLLS];
    let mut dice = EveryRoll {
        forks,
        replayed: 0,
        depth: 0,
        chance: C::certain(),
        rolls: 0,
        failure: None,
        max_paths,
        is_left_out: false,
        conditions: 0,
        standing: None,
    };
    let mut paths = 0;
    while paths < max_paths {
        let outcome = play(&mut dice);
        paths += 1 + core::mem::take(&mut dice.rolls) / ROLLS_A_PATH;
        if let Some((failure, _)) = dice.failure {
            return Err(failure);
        }
        let chance = core::mem::replace(&mut dice.chance, C::certain());
        if !core::mem::take(&mut dice.is_left_out) {
            visit(outcome, chance);
        }
        let Some(last) = dice.forks[..dice.depth].iter().rposition(|fork| fork.next != 0) else {
            return Ok(paths.min(max_paths));
        };
        dice.forks[last].taken = dice.forks[last].next;
        (dice.replayed, dice.depth, dice.conditions) = (last + 1, 0, 0);
    }
    Err(Unfinished::TooManyPaths)
}

impl<C: PathChance> EveryRoll<C> {
    /// This path's face, among those below `sides` that are possible. `None` once the path has failed.
    fn fork(&mut self, sides: usize, is_possible: impl Fn(usize) -> bool) -> Option<usize> {
        if self.depth == MAX_ROLLS {
            self.fail(Unfinished::TooDeep);
        } else if u32::try_from(sides).is_err() {
            self.fail(Unfinished::TooManyPaths);
        }
        if self.failure.is_some() {
            return None;
        }
        let from = if self.depth < self.replayed { self.forks[self.depth].taken } else { 0 };
        let mut faces = (from as usize..sides).filter(|&face| is_possible(face));
        let Some(face) = faces.next() else {
            self.fail(Unfinished::BadRoll);
            return None;
        };
        self.forks[self.depth] =
            Fork { taken: face as u32, next: faces.next().unwrap_or(0) as u32 };
        self.depth += 1;
        self.rolls += 1;
        Some(face)
    }

    fn fail(&mut self, failure: Unfinished) -> &mut FairDice {
        &mut self.failure.get_or_insert_with(|| (failure, FairDice::new(0))).1
    }

    /// A face for a path that has failed, or fails now through a bad roll.
    fn stand_in(&mut self, sides: usize, is_possible: impl Fn(usize) -> bool) -> usize {
        let from = self.fail(Unfinished::BadRoll).roll(sides.max(1));
        (from..sides).chain(0..from).find(|&face| is_possible(face)).unwrap_or(0)
    }

    fn by_weight(&mut self, sides: usize, weight: impl Fn(usize) -> u64) -> usize {
        self.rolls += weighing_effort(sides);
        let is_possible = |face| weight(face) > 0;
        let total = (0..sides).try_fold(0u64, |total, face| total.checked_add(weight(face)));
        let Some((total, face)) =
            total.and_then(|total| Some((total, self.fork(sides, is_possible)?)))
        else {
            return self.stand_in(sides, is_possible);
        };
        self.chance.times(weight(face), total);
        face
    }
}

impl<C: PathChance> Dice for EveryRoll<C> {
    fn roll(&mut self, sides: usize) -> usize {
        let Some(face) = self.fork(sides, |_| true) else { return self.stand_in(sides, |_| true) };
        self.chance.times(1, sides as u64);
        face
    }

    fn weighted(&mut self, weights: &[u64]) -> usize {
        self.by_weight(weights.len(), |face| weights[face])
    }

    fn roll_avoiding(&mut self, sides: usize, refused: u32, tries: Option<u32>) -> usize {
        if !(1..=32).contains(&sides) || tries == Some(0) {
            return self.stand_in(sides, |_| true);
        }
        let allowed = allowed_faces(sides, refused);
        let refusals = sides as u32 - allowed.count_ones();
        if allowed == 0 || refusals == 0 {
            return self.roll(sides);
        }
        let Some(tries) = tries else {
            return self.by_weight(sides, |face| u64::from(allowed >> face & 1));
        };
        if tries > MAX_TRIES {
            self.fail(Unfinished::TooManyPaths);
        }
        let Some(face) = self.fork(sides, |_| true) else { return self.stand_in(sides, |_| true) };
        self.rolls += u64::from(tries / 4);
        self.chance.times_tries(sides as u32, refusals, tries, allowed >> face & 1 == 0);
        face
    }
}

impl<C: PathChance> Sealed for EveryRoll<C> {
    fn draw(&mut self, counts: &[u32]) -> usize {
        self.by_weight(counts.len(), |face| counts[face].into())
    }

    fn roll_until(&mut self, attempt: &mut Attempt) -> bool {
        self.conditions += 1;
        // The chance is still known if this path parts from the last one only from here on.
        let is_known = |(number, _): &(usize, C)| *number == self.conditions;
        if self.depth >= self.replayed || !self.standing.as_ref().is_some_and(is_known) {
            let mut total: Option<C> = None;
            let add = |stands: bool, chance| match &mut total {
                _ if !stands => {}
                Some(total) => total.add(chance),
                None => total = Some(chance),
            };
            let tried = for_each_outcome(self.max_paths, |dice| attempt(&mut AnyDice(dice)), add);
            if let Err(failure) = tried {
                self.fail(failure);
            }
            self.standing = total.map(|total| (self.conditions, total));
        }
        match (attempt(&mut AnyDice(self)), &self.standing) {
            (true, Some((_, total))) => self.chance.divide(total),
            _ => self.is_left_out = true,
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn odds(play: impl FnMut(&mut EveryRoll<f64>) -> usize) -> Result<[f64; 5], Unfinished> {
        let mut odds = [0.0; 5];
        for_each_outcome(10_000, play, |face, chance| odds[face] += chance).map(|_| odds)
    }

    #[test]
    fn avoiding_in_one_roll_matches_a_loop_of_rolls() {
        for (refused, tries) in
            (0..32).flat_map(|refused| (1..5).map(move |tries| (refused, tries)))
        {
            let short = odds(|dice| dice.roll_avoiding(5, refused, Some(tries))).unwrap();
            let long = odds(|dice| {
                let retry = |face: usize, dice: &mut EveryRoll<f64>| {
                    if refused >> face & 1 == 1 { dice.roll(5) } else { face }
                };
                (1..tries).fold(dice.roll(5), |face, _| retry(face, dice))
            });
            assert!(short.iter().zip(long.unwrap()).all(|(a, b)| (a - b).abs() < 1e-12));
        }
    }

    #[test]
    fn faces_without_weight_are_never_taken() {
        assert_eq!(odds(|dice| dice.weighted(&[0, 1, 0, 3, 0])), Ok([0.0, 0.25, 0.0, 0.75, 0.0]));
    }

    #[test]
    fn attempts_that_stand_keep_their_relative_odds() {
        let above_the_last = |dice: &mut EveryRoll<f64>| {
            let mut face = dice.roll(2);
            for _ in 0..2 {
                let last = face;
                dice.roll_until(&mut |dice| {
                    face = dice.weighted(&[1, 1, 1, 1, 0]) + dice.roll(2);
                    face > last && (face < 4 || last == 3)
                });
            }
            face
        };
        // The middle face is 1, 2 or 3 with a chance of 2, 5 and 5 in 12.
        let found = odds(above_the_last).unwrap();
        let expected = [0.0, 0.0, 1.0 / 12.0, 6.0 / 12.0, 5.0 / 12.0];
        assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-12), "{found:?}");
    }

    #[test]
    fn endless_and_broken_rolls_are_reported() {
        let until_three = |dice: &mut EveryRoll<f64>| loop {
            if dice.roll(5) == 3 {
                break 3;
            }
        };
        assert_eq!(odds(until_three), Err(Unfinished::TooDeep));
        assert_eq!(odds(|dice| dice.roll(1 << 20) % 5), Err(Unfinished::TooManyPaths));
        assert_eq!(odds(|dice| dice.roll(0)), Err(Unfinished::BadRoll));
        assert_eq!(odds(|dice| dice.weighted(&[0, 0])), Err(Unfinished::BadRoll));
        assert_eq!(odds(|dice| dice.weighted(&[u64::MAX, 1])), Err(Unfinished::BadRoll));
        assert_eq!(odds(|dice| dice.roll_avoiding(5, 1, Some(0))), Err(Unfinished::BadRoll));
    }
}
