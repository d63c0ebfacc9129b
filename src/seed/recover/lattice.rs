//! The numbers whose multiples, modulo another, all fall in given intervals.
//!
//! The multiples form a lattice and the intervals a box. Once the lattice has a basis of short
//! vectors (Lenstra, Lenstra and Lovász), its few points in the box can be listed directly.
//! Points are exact. Floats only steer, with room to spare, so that none is missed.

pub(super) const MOST_INTERVALS: usize = 16;
/// How much larger than the box the region is that floats are asked about.
const SLACK: f64 = 1.001;

type LatticePoint = [i64; MOST_INTERVALS];
type Vector = [f64; MOST_INTERVALS];

/// `multiplier` times the unknown is from `low` to `high`, give or take multiples of the modulus.
#[derive(Clone, Copy, Debug)]
pub(super) struct Interval {
    pub(super) multiplier: i64,
    pub(super) low: i64,
    pub(super) high: i64,
}

/// Gives the solutions of each box. The first multiplier is 1, and the modulus at most 2^32.
///
/// The boxes share one reduced basis, so they have the same multipliers and nearly the same widths.
pub(super) fn solve(modulus: i64, boxes: &[Vec<Interval>], found: &mut dyn FnMut(i64)) {
    let mut lattice = Lattice::new(modulus, boxes);
    lattice.reduce();
    for intervals in boxes {
        lattice.intervals = intervals;
        for (axis, interval) in intervals.iter().enumerate() {
            lattice.middle[axis] =
                (interval.low + interval.high) as f64 / 2.0 * lattice.scales[axis];
        }
        lattice.visit(intervals.len() - 1, [0; MOST_INTERVALS], [0.0; MOST_INTERVALS], found);
    }
}

struct Lattice<'a> {
    intervals: &'a [Interval],
    /// The factors that make the box a cube from -1 to 1, and its middle after them.
    scales: Vector,
    middle: Vector,
    basis: [LatticePoint; MOST_INTERVALS],
    /// Each scaled basis vector's part at right angles to those before it, and its squared length.
    normals: [(Vector, f64); MOST_INTERVALS],
}

impl<'a> Lattice<'a> {
    fn new(modulus: i64, boxes: &'a [Vec<Interval>]) -> Self {
        let (zero, intervals) = ([0.0; MOST_INTERVALS], &boxes[0]);
        let (mut scales, mut basis) = (zero, [[0; MOST_INTERVALS]; MOST_INTERVALS]);
        for (axis, interval) in intervals.iter().enumerate() {
            let widths =
                boxes.iter().map(|intervals| intervals[axis].high - intervals[axis].low + 1);
            scales[axis] = 2.0 / widths.fold(1, i64::max) as f64;
            basis[axis][axis] = modulus;
            basis[0][axis] = interval.multiplier;
        }
        Self { intervals, scales, middle: zero, basis, normals: [(zero, 0.0); MOST_INTERVALS] }
    }

    fn scaled(&self, point: &LatticePoint) -> Vector {
        std::array::from_fn(|axis| point[axis] as f64 * self.scales[axis])
    }

    /// How many times a row's normal goes into `vector`.
    fn along(&self, row: usize, vector: &Vector) -> f64 {
        dot(vector, &self.normals[row].0) / self.normals[row].1
    }

    fn reduce(&mut self) {
        let mut row = 0;
        while row < self.intervals.len() {
            let mut vector = self.scaled(&self.basis[row]);
            for earlier in (0..row).rev() {
                let times = self.along(earlier, &vector).round();
                if times != 0.0 {
                    self.basis[row] = moved(&self.basis[row], -times as i64, &self.basis[earlier]);
                    vector = self.scaled(&self.basis[row]);
                }
            }
            let mut overlap = 0.0;
            for earlier in 0..row {
                overlap = self.along(earlier, &vector);
                vector = shifted(&vector, -overlap, &self.normals[earlier].0);
            }
            self.normals[row] = (vector, dot(&vector, &vector));
            if row > 0 && self.normals[row].1 < (0.75 - overlap * overlap) * self.normals[row - 1].1
            {
                self.basis.swap(row, row - 1);
                row -= 1;
            } else {
                row += 1;
            }
        }
    }

    /// Adds multiples of this row, then of those before it. `offset` is the part of the way from the
    /// box's middle to the point that the later rows have settled.
    fn visit(&self, row: usize, point: LatticePoint, offset: Vector, found: &mut dyn FnMut(i64)) {
        let (normal, length) = &self.normals[row];
        let room = self.intervals.len() as f64 * SLACK - dot(&offset, &offset);
        let reach = (room.max(0.0) / length).sqrt().min(taxicab(normal) * SLACK / length);
        let nearest = self.along(row, &shifted(&self.middle, -1.0, &self.scaled(&point)));
        for times in (nearest - reach).ceil() as i64..=(nearest + reach).floor() as i64 {
            let point = moved(&point, times, &self.basis[row]);
            if row == 0 {
                let is_inside =
                    |(interval, at): (&Interval, i64)| (interval.low..=interval.high).contains(&at);
                if self.intervals.iter().zip(point).all(is_inside) {
                    found(point[0]);
                }
                continue;
            }
            // Inside the cube, a projection's squared length is at most the sum of its coordinates.
            let offset = shifted(&offset, times as f64 - nearest, normal);
            if dot(&offset, &offset) <= taxicab(&offset) * SLACK {
                self.visit(row - 1, point, offset, found);
            }
        }
    }
}

/// Four running sums, so that no addition waits for the one before.
#[inline]
fn sum(term: impl Fn(usize) -> f64) -> f64 {
    let part = |first| term(first) + term(first + 4) + term(first + 8) + term(first + 12);
    (part(0) + part(2)) + (part(1) + part(3))
}

fn dot(one: &Vector, other: &Vector) -> f64 {
    sum(|axis| one[axis] * other[axis])
}

fn taxicab(vector: &Vector) -> f64 {
    sum(|axis| vector[axis].abs())
}

fn shifted(vector: &Vector, times: f64, step: &Vector) -> Vector {
    std::array::from_fn(|axis| vector[axis] + times * step[axis])
}

fn moved(point: &LatticePoint, times: i64, step: &LatticePoint) -> LatticePoint {
    std::array::from_fn(|axis| point[axis] + times * step[axis])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::FairDice;

    #[test]
    fn it_finds_what_trying_every_number_finds() {
        let mut dice = FairDice::new(1);
        let mut below = |bound: i64| dice.below(bound as u64) as i64;
        for case in 0..300 {
            let modulus = [65_521, 65_536, 4_099][case % 3];
            let interval = |axis| {
                let (low, width) = (below(2 * modulus) - modulus, 1 + modulus / (2 + below(7)));
                let multiplier = if axis == 0 { 1 } else { below(modulus) };
                Interval { multiplier, low, high: low + width }
            };
            let intervals: Vec<Interval> = (0..1 + case % 8).map(interval).collect();
            let mut solved = Vec::new();
            solve(modulus, std::slice::from_ref(&intervals), &mut |number| solved.push(number));
            solved.sort_unstable();
            let fits = |number: &i64| {
                let fits = |i: &Interval| {
                    (i.multiplier * number - i.low).rem_euclid(modulus) <= i.high - i.low
                };
                intervals.iter().all(fits)
            };
            let tried: Vec<i64> = (intervals[0].low..=intervals[0].high).filter(fits).collect();
            assert_eq!(solved, tried, "{intervals:?}");
        }
    }
}
