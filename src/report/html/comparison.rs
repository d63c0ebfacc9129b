//! The body of a report: the drought curves, the main figures, and a card for each randomizer.

use maud::{Markup, html};

use super::{Report, notes, table};
use crate::report::stats::{Column, by_piece, examples};
use crate::text::printable;

pub(super) fn sections(report: &Report) -> Markup {
    let columns = report.comparison.columns();
    html! {
        section.cards { @for chart in report.shared_charts() { figure.card { (chart) } } }
        section.card {
            h2 { "Side by side" }
            (table("The main figures", &report.comparison.summary()))
            p.note { (report.comparison.legend()) }
        }
        section.cards {
            @for (index, column) in columns.iter().enumerate() { (card(report, index, column)) }
        }
    }
}

fn card(report: &Report, index: usize, column: &Column) -> Markup {
    let description = report.entries[index].randomizer.describe();
    let limits = examples(column);
    html! {
        article.card.profile {
            header {
                h2 {
                    (printable(&column.heading))
                    @if let Some(title) = description.title { " " small { (title) } }
                }
                p { (description.rule) }
                (notes(&column.stats.notes))
            }
            div { @for chart in report.charts_of(index) { figure { (chart) } } }
            div {
                @if !limits.is_empty() {
                    h3 { "Proved limits, each with a game that reaches it" }
                    ul.limits { @for limit in limits { li { (limit) } } }
                }
                details {
                    summary { "Every piece's figures" }
                    (table("Every piece's figures", &by_piece(column.stats)))
                }
            }
        }
    }
}
