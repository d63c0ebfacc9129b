//! The charts' colours. Each has a class too, by which a page repaints it for a dark theme.

use plotters::style::RGBColor;

#[derive(Clone, Copy)]
pub(super) struct Ink {
    pub(super) class: &'static str,
    pub(super) colour: RGBColor,
    /// The dashes and gaps of its lines in pixels, so that they differ by more than colour.
    pub(super) dashes: &'static [i32],
}

const fn ink(class: &'static str, colour: u32, dashes: &'static [i32]) -> Ink {
    let [_, red, green, blue] = colour.to_be_bytes();
    Ink { class, colour: RGBColor(red, green, blue), dashes }
}

pub(super) const PAPER: Ink = ink("paper", 0xffffff, &[]);
pub(super) const TEXT: Ink = ink("text", 0x1b1d2a, &[]);
pub(super) const MUTED: Ink = ink("muted", 0x5b6075, &[]);
pub(super) const GRID: Ink = ink("grid", 0xe1e3ec, &[]);
pub(super) const LIKELIER: Ink = ink("likelier", 0x4f9df0, &[]);
pub(super) const RARER: Ink = ink("rarer", 0xf0954f, &[]);

/// One for each randomizer of a chart.
pub(super) const SERIES: [Ink; 8] = [
    ink("series-0", 0x1f6fd0, &[]),
    ink("series-1", 0xd55e00, &[8, 4]),
    ink("series-2", 0x00916a, &[2, 3]),
    ink("series-3", 0xb0479c, &[10, 3, 2, 3]),
    ink("series-4", 0x9a7b00, &[4, 4]),
    ink("series-5", 0x6a52d6, &[16, 4]),
    ink("series-6", 0xc7304a, &[2, 2, 2, 7]),
    ink("series-7", 0x3d8794, &[8, 2, 2, 2, 2, 2]),
];

pub(super) fn series(index: usize) -> Ink {
    SERIES[index % SERIES.len()]
}

/// The ink that was drawn with, for the plotting library passes on only its colour.
pub(super) fn of_colour((red, green, blue): (u8, u8, u8)) -> Ink {
    let mut all = [PAPER, MUTED, GRID, LIKELIER, RARER].into_iter().chain(SERIES);
    all.find(|ink| ink.colour == RGBColor(red, green, blue)).unwrap_or(TEXT)
}
