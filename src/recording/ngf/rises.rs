//! When a count on the screen truly rose, among readings that glitch.

use super::frame::Frame;

/// A board that is being cleared, or is misread, holds for fewer frames than this.
const STEADY_FRAMES: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Rise {
    /// The last frame with the old count, and the first with the new.
    pub(super) after: usize,
    pub(super) frame: usize,
    pub(super) step: u16,
}

pub(super) fn of_counter(frames: &[Frame], counter: usize) -> Vec<Rise> {
    let readings = frames.iter().enumerate();
    rises(readings.filter_map(|(index, frame)| Some((index, frame.counters[counter]?))).collect())
}

/// The rises of the number of pieces that the board and the cleared lines account for.
pub(super) fn of_board(frames: &[Frame]) -> Vec<Rise> {
    let (mut readings, mut first) = (Vec::new(), 0);
    for run in frames.chunk_by(|one, next| one.spawned == next.spawned) {
        if let Some(count) = run[0].spawned.filter(|_| run.len() >= STEADY_FRAMES) {
            readings.extend([(first, count), (first + run.len() - 1, count)]);
        }
        first += run.len();
    }
    rises(readings)
}

/// A true count never falls, so the readings to trust are the longest series that never does.
fn rises(readings: Vec<(usize, u16)>) -> Vec<Rise> {
    // `ends[n]` is the reading that ends the lowest series of n + 1 readings.
    let mut ends: Vec<usize> = Vec::new();
    let mut before = Vec::with_capacity(readings.len());
    for (index, &(_, count)) in readings.iter().enumerate() {
        let length = ends.partition_point(|&end| readings[end].1 <= count);
        before.push(ends[..length].last().copied());
        match ends.get_mut(length) {
            Some(end) => *end = index,
            None => ends.push(index),
        }
    }
    let series = std::iter::successors(ends.last().copied(), |&index| before[index]);
    let steps = series.filter_map(|index| {
        let ((after, old), (frame, new)) = (readings[before[index]?], readings[index]);
        (new > old).then_some(Rise { after, frame, step: new - old })
    });
    let mut steps: Vec<Rise> = steps.collect();
    steps.reverse();
    steps
}
