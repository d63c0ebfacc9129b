//! Results as HTML, for `nextpiece report` and for the browser's page. Every text goes through
//! `maud`, which escapes it.

mod answers;
mod comparison;
mod drought_counter;
mod evidence;
mod live;
mod luck;
mod page;
mod report;
mod strip;

use maud::{Markup, html};

pub use self::answers::{audit, dealt, odds};
pub use self::evidence::Evidence;
pub use self::live::LiveRun;
pub use self::report::{Report, ReportOptions};
use super::table::Table;
use crate::text::{capitalised, printable};

/// The first row and the first column are headings. A wide table scrolls, by keyboard too.
fn table(label: &str, table: &Table) -> Markup {
    let (heading, rows) = table.rows().split_first().expect("a table has a heading");
    html! {
        .scroll role="region" aria-label=(label) tabindex="0" {
            table {
                thead { tr { @for cell in heading { th scope="col" { (printable(cell)) } } } }
                tbody {
                    @for row in rows {
                        tr {
                            th scope="row" { (printable(&row[0])) }
                            @for cell in &row[1..] { td { (printable(cell)) } }
                        }
                    }
                }
            }
        }
    }
}

/// Advice for people, which has code between backticks.
fn notes<'a>(notes: impl IntoIterator<Item = &'a String>) -> Markup {
    html! {
        @for note in notes {
            p.note {
                @for (index, part) in capitalised(note).split('`').enumerate() {
                    @if index % 2 == 1 { code { (part) } } @else { (part) }
                }
            }
        }
    }
}
