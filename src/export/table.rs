//! The table that an exported file walks.
//!
//! The file keeps the pieces in a line, and the table speaks of places in that line. If each piece
//! dealt goes to the front, place k holds the kth most recent piece, and all the states that differ
//! only in the pieces' names share one row.

use dashu_base::Gcd;
use dashu_int::UBig;

/// The largest total of a row. Doubles, the only numbers of JavaScript and of Lua 5.1, are exact up
/// to twice this, which leaves room for the sums made in rolling.
pub(super) const MAX_TOTAL: u64 = 1 << 52;

/// Deals the piece at one place in the line, and puts it back at another.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Move {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) next: usize,
    pub(super) weight: UBig,
}

/// How the line is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LineOrder {
    /// In the set's own order.
    Fixed,
    /// The most recent piece first.
    Recency,
    /// By [`Rule::role`](crate::Rule::role), the highest first: in a bag, by the copies left.
    Role,
}

#[derive(Clone, Debug)]
pub(super) struct Table {
    pub(super) order: LineOrder,
    /// A game begins at row 0, with this many moves whose pieces are not dealt.
    pub(super) setup_moves: usize,
    pub(super) rows: Vec<Vec<Move>>,
}

impl Table {
    pub(super) fn move_count(&self) -> usize {
        self.rows.iter().map(Vec::len).sum()
    }

    /// Rounds the rows whose total passes [`MAX_TOTAL`], and tells whether there were none. A move
    /// that is possible stays so.
    pub(super) fn fit_weights(&mut self) -> bool {
        let mut is_exact = true;
        for row in self.rows.iter_mut().filter(|row| total(row) > MAX_TOTAL.into()) {
            is_exact = false;
            // Rounding the running total keeps each weight within 1, and their sum exact.
            let (whole, mut so_far, mut rounded_so_far) = (total(row), UBig::ZERO, UBig::ZERO);
            for step in row {
                so_far += &step.weight;
                let rounded = &so_far * MAX_TOTAL / &whole;
                step.weight = (&rounded - rounded_so_far).max(UBig::ONE);
                rounded_so_far = rounded;
            }
        }
        is_exact
    }
}

pub(super) fn total(row: &[Move]) -> UBig {
    row.iter().map(|step| &step.weight).sum()
}

/// The one form of a row: sorted, with like moves joined, and in lowest terms.
pub(super) fn normalized(mut row: Vec<Move>) -> Vec<Move> {
    row.sort_unstable();
    row.dedup_by(|step, kept| {
        let is_alike = (step.from, step.to, step.next) == (kept.from, kept.to, kept.next);
        if is_alike {
            kept.weight += &step.weight;
        }
        is_alike
    });
    let divisor = row.iter().fold(UBig::ZERO, |divisor, step| divisor.gcd(&step.weight));
    row.iter_mut().for_each(|step| step.weight /= &divisor);
    row
}
