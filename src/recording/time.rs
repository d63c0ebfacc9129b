//! When each piece came, from a column or a field of times.

use std::ops::Range;

use jiff::fmt::temporal::Pieces;

use super::RecordedGame;

/// Frames a second on the NTSC NES, the one machine whose times are of use.
pub(crate) const NES_FRAME_RATE: f64 = 60.0988;
const DAY: f64 = 86_400.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unit {
    Seconds,
    Milliseconds,
    Frames,
}

impl Unit {
    pub(super) fn named(word: &str) -> Option<Self> {
        match word {
            "s" | "sec" | "secs" | "seconds" => Some(Self::Seconds),
            "ms" | "msec" | "millis" | "milliseconds" => Some(Self::Milliseconds),
            "frame" | "frames" => Some(Self::Frames),
            _ => None,
        }
    }

    /// A piece takes about a second, and the units are far enough apart to tell by that.
    fn by_pace(games: &[RecordedGame]) -> (Self, &'static str) {
        let steps = games.iter().flat_map(|game| game.times.windows(2));
        let mut steps: Vec<f64> = steps.take(1000).map(|pair| pair[1] - pair[0]).collect();
        steps.sort_by(f64::total_cmp);
        match steps.get(steps.len() / 2) {
            Some(200.0..) => (Self::Milliseconds, "milliseconds"),
            Some(10.0..) => (Self::Frames, "frames"),
            _ => (Self::Seconds, "seconds"),
        }
    }

    fn per_second(self) -> f64 {
        match self {
            Self::Seconds => 1.0,
            Self::Milliseconds => 1000.0,
            Self::Frames => NES_FRAME_RATE,
        }
    }
}

/// The time of each piece in the file's own unit; NaN for a piece without one.
#[derive(Default)]
pub(super) struct Times {
    values: Vec<f64>,
    unit: Option<Unit>,
    /// Whether `1.234` may be a thousand and more, as a German spreadsheet writes it.
    pub(super) may_group_by_dots: bool,
    /// The indices of the values that are written so.
    dotted: Vec<u32>,
    /// The first date and zone, from whose midnight the times count.
    origin: Option<(jiff::civil::Date, i32)>,
}

impl Times {
    pub(super) fn has(&self, index: usize) -> bool {
        index < self.values.len()
    }

    /// Takes the time of the piece at `index`: a number, or a clock's `12:34:56.7`.
    pub(super) fn set(&mut self, index: usize, written: &str, unit: Option<Unit>) {
        let written = written.trim();
        let (value, unit) = match written.contains(':') {
            true => (self.clock(written), Some(Unit::Seconds)),
            false => (number(written, unit), unit),
        };
        if self.may_group_by_dots
            && matches!(unit, Some(Unit::Milliseconds | Unit::Frames))
            && let Some((whole, end)) = written.split_once('.')
            && end.bytes().all(|b| b.is_ascii_digit())
        {
            // One dot that cannot part thousands shows that they are all decimal points.
            self.may_group_by_dots = end.len() == 3 && whole.len() <= 3 && !whole.starts_with('0');
            self.dotted.push(index as u32);
        }
        self.unit = self.unit.or(unit);
        self.values.resize(index, f64::NAN);
        self.values.push(value.filter(|value| value.is_finite()).unwrap_or(f64::NAN));
    }

    /// The seconds since the first day's midnight.
    fn clock(&mut self, written: &str) -> Option<f64> {
        let seconds = time_of_day(written)?;
        let Ok(stamp) = Pieces::parse(written) else {
            // A clock with no date goes from the day's last hour to the next day's first.
            let last = self.values.last().copied().filter(|last| last.is_finite()).unwrap_or(0.0);
            let days = ((last - seconds + 3600.0) / DAY).floor().max(0.0);
            return Some(seconds + days * DAY);
        };
        let zone = stamp.to_numeric_offset().map_or(0, |offset| offset.seconds());
        let (first_date, first_zone) = *self.origin.get_or_insert((stamp.date(), zone));
        let days = stamp.date().duration_since(first_date).as_secs_f64();
        Some(seconds + days - f64::from(zone - first_zone))
    }

    /// Settles what a dot means, now that every value is known, and says so if it parts thousands.
    pub(super) fn settle_dots(&mut self) -> Option<String> {
        let dotted = Some(&self.dotted).filter(|d| self.may_group_by_dots && !d.is_empty())?;
        dotted
            .iter()
            .for_each(|&at| self.values[at as usize] = (self.values[at as usize] * 1e3).round());
        Some("took the dots in the times as marks between thousands; if they are decimal points, write commas".into())
    }

    pub(super) fn of(&self, span: Range<usize>) -> impl Iterator<Item = f64> {
        let span = if self.values.is_empty() { 0..0 } else { span };
        span.map(|index| self.values.get(index).copied().unwrap_or(f64::NAN))
    }

    /// Turns the games' times into seconds, drops those that cannot be right, and returns notes.
    pub(super) fn convert(&self, games: &mut [RecordedGame]) -> Vec<String> {
        let mut notes = Vec::new();
        for (number, game) in (1..).zip(games.iter_mut()) {
            let missing = game.times.iter().position(|time| time.is_nan());
            let back = game.times.windows(2).position(|pair| pair[1] < pair[0]);
            let flaw = missing.map(|index| (index, "cannot be read"));
            let flaw = flaw.or(back.map(|index| (index + 1, "goes back, as if a game began")));
            let Some((index, why)) = flaw else { continue };
            if notes.len() < 3 {
                let place = game.place(index);
                notes.push(format!("{place}: the time {why}; left out the times of game {number}"));
            }
            game.times = Vec::new();
        }
        if games.iter().any(|game| !game.times.is_empty()) {
            let unit = self.unit.unwrap_or_else(|| {
                let (unit, name) = Unit::by_pace(games);
                notes.push(format!(
                    "took the times as {name}, by their pace; to be sure, name them time_ms, \
                     time_s or frame"
                ));
                unit
            });
            games.iter_mut().flat_map(|game| &mut game.times).for_each(|t| *t /= unit.per_second());
        }
        notes
    }
}

/// A number as a spreadsheet of any country may write it.
fn number(written: &str, unit: Option<Unit>) -> Option<f64> {
    let digits = written.replace([' ', '\u{a0}', '\u{202f}', '\''], "");
    let Some(last) = digits.rfind([',', '.']) else { return digits.parse().ok() };
    let (whole, end) = (&digits[..last], &digits[last + 1..]);
    let mark = &digits[last..=last];
    let is_whole_unit = matches!(unit, Some(Unit::Milliseconds | Unit::Frames));
    let is_grouping = whole.contains(mark)
        || (mark == "," && end.len() == 3 && is_whole_unit && !whole.contains('.'));
    let point = if is_grouping { "" } else { "." };
    format!("{}{point}{end}", whole.replace([',', '.'], "")).parse().ok()
}

/// The seconds since midnight. A date before the time and a zone after it are passed over.
fn time_of_day(written: &str) -> Option<f64> {
    let time = written.split([' ', 'T']).find(|part| part.contains(':'))?;
    let time = time.split(['Z', '+', '-']).next()?.replace(',', ".");
    time.split(':').try_fold(0.0, |sum, part| Some(sum * 60.0 + part.parse::<f64>().ok()?))
}
