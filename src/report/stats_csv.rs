//! The answer of `stats` as CSV: one figure a row, so that a spreadsheet can filter and pivot it.

use super::table::Table;
use crate::figure::{Figure, Limit, LimitStatus, Method};
use crate::odds::{Comparison, Stats};

impl Comparison {
    /// Every figure as CSV, one a row, unrounded.
    pub fn to_csv(&self) -> String {
        let mut table = Table::new([
            "randomizer",
            "figure",
            "piece",
            "value",
            "method",
            "low",
            "high",
            "samples",
        ]);
        for column in self.columns() {
            CsvRows { table: &mut table, heading: &column.heading }.add(column.stats);
        }
        table.to_csv()
    }
}

struct CsvRows<'a> {
    table: &'a mut Table,
    heading: &'a str,
}

fn text(value: Option<impl ToString>) -> String {
    value.map_or(String::new(), |value| value.to_string())
}

impl CsvRows<'_> {
    fn add(&mut self, stats: &Stats) {
        self.figure("repeat", "", Some(&stats.repeat));
        self.figure("entropy", "", stats.entropy.as_ref());
        self.figure("guess", "", stats.guess.as_ref());
        self.limit("longest_snake_run", "", stats.longest_snake_run.as_ref());
        for (length, chance) in &stats.snakes_in_a_row {
            self.figure(&format!("snakes_in_a_row_{length}"), "", Some(chance));
        }
        for (piece, share) in stats.shares.iter() {
            self.figure("share", piece, Some(share));
            self.figure(
                "first_piece",
                piece,
                stats.first_piece.as_ref().and_then(|first| first.get(piece)),
            );
            self.limit("longest_run", piece, stats.longest_run.get(piece));
            let Some(Some(drought)) = stats.drought.get(piece) else { continue };
            self.figure("drought_mean", piece, Some(&drought.mean));
            self.figure("drought_variance", piece, Some(&drought.variance));
            self.figure("drought_p50", piece, drought.percentiles.p50.as_ref());
            self.figure("drought_p90", piece, drought.percentiles.p90.as_ref());
            self.figure("drought_p99", piece, drought.percentiles.p99.as_ref());
            self.figure("drought_p999", piece, drought.percentiles.p999.as_ref());
            self.limit("drought_max", piece, Some(&drought.max));
            for (length, chance) in drought.at_least.iter().enumerate().skip(1) {
                self.figure(&format!("drought_at_least_{length}"), piece, Some(chance));
            }
        }
    }

    // Fractions are left out: spreadsheets read 1/7 as a date.
    fn figure(&mut self, name: &str, piece: &str, figure: Option<&Figure>) {
        let Some(figure) = figure else { return };
        let method = match figure.method() {
            Method::Exact => "exact",
            Method::Numeric => "numeric",
            Method::Sampled => "sampled",
        };
        // Debug's form of a float turns to an exponent where Display's would run to hundreds of digits.
        let float = |value: Option<f64>| text(value.map(|value| format!("{value:?}")));
        let (low, high) = figure.bounds().unzip();
        let value = float(Some(figure.value()));
        self.table.push([
            self.heading,
            name,
            piece,
            &value,
            method,
            &float(low),
            &float(high),
            &text(figure.samples()),
        ]);
    }

    fn limit(&mut self, name: &str, piece: &str, limit: Option<&Limit>) {
        let Some(limit) = limit else { return };
        let status = match limit.status {
            LimitStatus::Proved => "proved",
            LimitStatus::Unbounded => "unbounded",
            LimitStatus::Seen => "seen",
        };
        self.table.push([self.heading, name, piece, &text(limit.value), status, "", "", ""]);
    }
}
