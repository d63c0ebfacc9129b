//! Dealing from a report's randomizers bit by bit, to watch the droughts settle on their curves.

use maud::html;

use super::Report;
use super::strip::Strip;
use crate::erased::Stream;
use crate::piece::Piece;
use crate::report::chart::droughts::{self, Measured};
use crate::text::counted;

/// How many of the latest pieces are drawn.
const SHOWN: usize = 10;

/// Counts the droughts of one piece whose two ends were seen.
pub(super) struct DroughtCounter {
    piece: Piece,
    waited: Option<usize>,
    /// Entry `n` counts those of length `n`.
    pub(super) counts: Vec<u64>,
}

impl DroughtCounter {
    pub(super) fn new(piece: Piece) -> Self {
        Self { piece, waited: None, counts: Vec::new() }
    }

    /// `None` is a piece that went unseen, or the end of a game.
    pub(super) fn see(&mut self, piece: Option<Piece>) {
        if piece != Some(self.piece) {
            self.waited = piece.and(self.waited).map(|waited| waited + 1);
        } else if let Some(length) = self.waited.replace(0) {
            self.counts.resize(self.counts.len().max(length + 1), 0);
            self.counts[length] += 1;
        }
    }
}

/// One long game of each of a report's rules, with fair dice.
pub struct LiveRun {
    report: Report,
    games: Vec<(Box<dyn Stream>, DroughtCounter)>,
    dealt: u64,
}

impl LiveRun {
    /// Nothing is dealt yet.
    pub fn new(report: Report, seed: u64) -> Self {
        let entries = report.entries.iter().zip(&report.comparison.randomizers);
        let games = entries.map(|(entry, stats)| {
            (
                entry.randomizer.rule().stream(seed),
                DroughtCounter::new(report.comparison.focus(stats)),
            )
        });
        Self { games: games.collect(), report, dealt: 0 }
    }

    /// Deals this many more pieces in each game, and draws all that was measured so far.
    pub fn advance(&mut self, count: usize) -> String {
        self.dealt += count as u64;
        let cards = self.games.iter_mut().enumerate().map(|(index, (stream, counter))| {
            let pieces: Vec<_> = stream.take_pieces(count).into_iter().map(Some).collect();
            pieces.iter().for_each(|&piece| counter.see(piece));
            let set = self.report.entries[index].randomizer.pieces();
            let latest = Strip::new(set, &pieces[count.saturating_sub(SHOWN)..]);
            let measured = Measured { source: "dealt", counts: &counter.counts };
            html! {
                @if let Some(curve) = self.report.curve(index) {
                    figure.card {
                        (droughts::lengths(curve, Some(measured)))
                        (latest)
                        figcaption {
                            (counted(self.dealt, "piece")) " dealt with fair dice."
                            @if let Some(longest) = counter.counts.len().checked_sub(1) {
                                " Longest drought seen: " (longest) "."
                            }
                        }
                    }
                }
            }
        });
        html! { section.cards { @for card in cards { (card) } } }.into_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_drought_is_counted_across_an_unseen_piece() {
        let mut counter = DroughtCounter::new(Piece::I);
        let recording = crate::Recording::parse("TIIOOIS?SIJJIT").unwrap();
        recording.games()[0].pieces().iter().for_each(|&piece| counter.see(piece));
        assert_eq!(counter.counts, [1, 0, 2]);
    }
}
