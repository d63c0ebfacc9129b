//! A drought histogram in the terminal.

use std::fmt::Write;

use crate::figure::Method;
use crate::odds::Drought;

const MOST_BARS: usize = 16;
const WIDEST_BAR: f64 = 40.0;
/// Lengths rarer than this share the last bar.
const RARE: f64 = 0.002;

/// One line a bar, each with its line break.
pub(super) fn droughts(drought: &Drought) -> String {
    let tail: Vec<f64> = drought.at_least.iter().map(|chance| chance.value()).collect();
    let common = tail.iter().position(|&chance| chance < RARE).unwrap_or(tail.len() - 1).max(1);
    let width = common.div_ceil(MOST_BARS);
    let mut bars: Vec<(String, f64)> = Vec::new();
    let mut end = 0;
    for from in (0..common).step_by(width) {
        end = (from + width).min(tail.len() - 1);
        bars.push((
            if end == from + 1 { from.to_string() } else { format!("{from}-{}", end - 1) },
            tail[from] - tail[end],
        ));
    }
    if tail[end] > 0.0 {
        bars.push((format!("{end}+"), tail[end]));
    }

    let tallest = bars.iter().map(|bar| bar.1).fold(0.0, f64::max);
    let about = if drought.mean.method() == Method::Sampled { "~" } else { "" };
    let mut text = String::new();
    for (label, chance) in bars {
        let bar = "█".repeat((chance / tallest * WIDEST_BAR).round() as usize);
        let percent = if chance > 0.0 && chance < 5e-5 {
            "<0.01%".to_owned()
        } else {
            format!("{about}{:.2}%", 100.0 * chance.max(0.0))
        };
        let _ = writeln!(text, "{}", format!("{label:>7} {percent:>7} {bar}").trim_end());
    }
    text
}
