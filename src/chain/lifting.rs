//! Exact linear systems by Dixon's method: eliminate once modulo a prime, then lift the solution
//! digit by digit. Unlike elimination on fractions, its cost follows the size of the answer.

use dashu_base::{BitTest, DivRem, RemEuclid, UnsignedAbs};
use dashu_int::{IBig, UBig};

const PRIME: u64 = (1 << 61) - 1;
/// The triangles can fill up, at 16 bytes a cell.
const MAX_UNKNOWNS: usize = 2_500;

/// Each equation's coefficients, by unknown.
pub(super) type Equations = Vec<Vec<(usize, IBig)>>;

/// The non-negative solution, as numerators over one denominator, checked against the equations.
/// `None` if `work` runs out. The matrix's leading minors are not 0, as in any chain that leaks.
pub(super) fn solve(
    equations: &Equations,
    sums: &[IBig],
    work: &mut u64,
) -> Option<(Vec<UBig>, UBig)> {
    let factors = Factors::new(equations, work)?;
    let terms: usize =
        equations.iter().flatten().map(|(_, factor)| 1 + factor.bit_len() / 512).sum();
    let mut residuals = sums.to_vec();
    let mut solution = vec![UBig::ZERO; sums.len()];
    let (mut modulus, mut next_try) = (UBig::ONE, 2);
    for lifts in 1.. {
        spend(work, 3 * factors.cells + 40 * terms + sums.len() * (60 + 3 * lifts))?;
        let digits = factors.solve(residuals.iter().map(reduced).collect());
        for (residual, equation) in residuals.iter_mut().zip(equations) {
            for (unknown, coefficient) in equation {
                *residual -= coefficient * digits[*unknown];
            }
            *residual /= PRIME;
        }
        for (unknown, digit) in solution.iter_mut().zip(digits) {
            *unknown += &modulus * digit;
        }
        modulus *= PRIME;
        if lifts == next_try {
            next_try += next_try.div_ceil(2);
            spend(work, lifts * lifts * (60 + 2 * sums.len()))?;
            let candidate = reconstruct(&solution, &modulus);
            if candidate.as_ref().is_some_and(|candidate| satisfies(equations, sums, candidate)) {
                return candidate;
            }
        }
    }
    None
}

pub(super) fn spend(work: &mut u64, units: usize) -> Option<()> {
    *work = work.checked_sub(units as u64)?;
    Some(())
}

fn satisfies(
    equations: &Equations,
    sums: &[IBig],
    (numerators, denominator): &(Vec<UBig>, UBig),
) -> bool {
    equations.iter().zip(sums).all(|(equation, sum)| {
        let terms =
            equation.iter().map(|(unknown, coefficient)| coefficient * &numerators[*unknown]);
        terms.sum::<IBig>() == sum * denominator
    })
}

/// The small fractions that are congruent to `residues`, if there are any.
fn reconstruct(residues: &[UBig], modulus: &UBig) -> Option<(Vec<UBig>, UBig)> {
    let most_bits = modulus.bit_len() / 2 - 1;
    let (mut numerators, mut denominator) = (Vec::<UBig>::new(), UBig::ONE);
    for residue in residues {
        // Most unknowns share the denominator so far, and need no step of Euclid's algorithm.
        let (mut larger, mut numerator) = (modulus.clone(), residue * &denominator % modulus);
        let (mut earlier_factor, mut factor) = (IBig::ZERO, IBig::ONE);
        while numerator.bit_len() > most_bits {
            let (quotient, remainder) = larger.div_rem(&numerator);
            larger = std::mem::replace(&mut numerator, remainder);
            earlier_factor -= quotient * &factor;
            std::mem::swap(&mut earlier_factor, &mut factor);
        }
        if !factor.is_one() {
            let factor = UBig::try_from(factor).ok()?;
            numerators.iter_mut().chain([&mut denominator]).for_each(|number| *number *= &factor);
        }
        if denominator.bit_len() > most_bits {
            return None;
        }
        numerators.push(numerator);
    }
    Some((numerators, denominator))
}

/// The matrix modulo the prime, as a lower and an upper triangle without their zeros.
struct Factors {
    lower: Vec<Vec<(usize, u64)>>,
    upper: Vec<Vec<(usize, u64)>>,
    inverse_pivots: Vec<u64>,
    cells: usize,
}

impl Factors {
    fn new(equations: &Equations, work: &mut u64) -> Option<Self> {
        let size = equations.len();
        if size > MAX_UNKNOWNS {
            return None;
        }
        let mut factors =
            Self { lower: Vec::new(), upper: Vec::new(), inverse_pivots: Vec::new(), cells: 0 };
        for (index, equation) in equations.iter().enumerate() {
            let mut row = vec![0; size];
            for (unknown, coefficient) in equation {
                row[*unknown] = (row[*unknown] + reduced(coefficient)) % PRIME;
            }
            for pivot in 0..index {
                if row[pivot] != 0 {
                    spend(work, 2 * factors.upper[pivot].len())?;
                    let multiple = product(row[pivot], factors.inverse_pivots[pivot]);
                    row[pivot] = multiple;
                    for &(column, cell) in &factors.upper[pivot] {
                        row[column] = difference(row[column], product(multiple, cell));
                    }
                }
            }
            let cells = row
                .iter()
                .copied()
                .enumerate()
                .filter(|&(column, cell)| cell != 0 && column != index);
            let (lower, upper): (Vec<_>, Vec<_>) = cells.partition(|&(column, _)| column < index);
            factors.cells += lower.len() + upper.len();
            factors.lower.push(lower);
            factors.upper.push(upper);
            factors.inverse_pivots.push(inverse(row[index])?);
        }
        Some(factors)
    }

    fn solve(&self, mut values: Vec<u64>) -> Vec<u64> {
        let less = |values: &[u64], index: usize, cells: &[(usize, u64)]| {
            cells.iter().fold(values[index], |rest, &(column, cell)| {
                difference(rest, product(cell, values[column]))
            })
        };
        for index in 0..values.len() {
            values[index] = less(&values, index, &self.lower[index]);
        }
        for index in (0..values.len()).rev() {
            values[index] =
                product(less(&values, index, &self.upper[index]), self.inverse_pivots[index]);
        }
        values
    }
}

fn reduced(number: &IBig) -> u64 {
    let residue = number.rem_euclid(IBig::from(PRIME));
    u64::try_from(IBig::from(residue).unsigned_abs()).expect("a residue is below the prime")
}

fn product(a: u64, b: u64) -> u64 {
    // 2^61 is 1 modulo the prime, so the high bits fold onto the low ones.
    let wide = u128::from(a) * u128::from(b);
    difference((wide as u64 & PRIME) + (wide >> 61) as u64, PRIME)
}

fn difference(a: u64, b: u64) -> u64 {
    let wrapped = a.wrapping_sub(b);
    wrapped.min(wrapped.wrapping_add(PRIME))
}

/// By Fermat's little theorem.
fn inverse(number: u64) -> Option<u64> {
    let square_and_multiply = |power, bit: u32| {
        let square = product(power, power);
        if (PRIME - 2) >> bit & 1 == 1 { product(square, number) } else { square }
    };
    (number != 0).then(|| (0..61).rev().fold(1, square_and_multiply))
}
