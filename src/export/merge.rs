//! Joins the states that act alike, by partition refinement.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::table::{Move, Table, normalized};

/// The most moves that are looked at. A long chain of states needs a round for each.
const MAX_WORK: usize = 10_000_000;

/// The table with one row for each set of states that no game can tell apart, or the table as it
/// is if finding those takes too long. Row 0 stays the first.
pub(super) fn merged(table: Table) -> Table {
    let (mut blocks, mut block_count) = (vec![0; table.rows.len()], 1);
    for _ in 0..MAX_WORK / table.move_count() {
        let mut rows: IndexSet<Vec<Move>, FxBuildHasher> = IndexSet::default();
        let refined = table.rows.iter().map(|row| {
            let row = row.iter().map(|step| Move { next: blocks[step.next], ..step.clone() });
            rows.insert_full(normalized(row.collect())).0
        });
        blocks = refined.collect();
        // Blocks are numbered by their first state, so a partition that stands keeps its numbers.
        if rows.len() == block_count {
            return Table { rows: rows.into_iter().collect(), ..table };
        }
        if rows.len() == table.rows.len() {
            break;
        }
        block_count = rows.len();
    }
    table
}
