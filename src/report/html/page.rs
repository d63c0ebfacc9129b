//! A report as a whole page.

use maud::{DOCTYPE, PreEscaped, html};

use super::{Report, comparison};
use crate::text::printable;

impl Report {
    /// One page that needs no other file, no script and no network.
    pub fn to_html(&self) -> String {
        let ids: Vec<_> =
            self.entries.iter().map(|entry| printable(entry.randomizer.id())).collect();
        let title = ids.join(" vs ");
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    link rel="icon" href="data:,";
                    title { (title) " · nextpiece" }
                    style { (PreEscaped(include_str!("report.css"))) }
                }
                body {
                    main {
                        h1 { (title) }
                        @if let Some(evidence) = &self.evidence { (evidence) }
                        (comparison::sections(self))
                    }
                    footer { "Made by nextpiece " (env!("CARGO_PKG_VERSION")) "." }
                }
            }
        };
        page.into_string() + "\n"
    }

    /// The tables and charts without a page around them, for the browser's page.
    #[doc(hidden)]
    pub fn to_html_fragment(&self) -> String {
        comparison::sections(self).into_string()
    }
}
