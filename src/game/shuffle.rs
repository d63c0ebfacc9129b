//! What several games do alike with their own generators.

/// A generator, with its game's own way to a small number.
pub(super) trait Pick {
    /// A number below `count`.
    fn pick(&mut self, count: usize) -> usize;

    /// The Fisher-Yates shuffle, from the last place down.
    #[inline]
    fn shuffle<T>(&mut self, list: &mut [T]) {
        for place in (1..list.len()).rev() {
            list.swap(place, self.pick(place + 1));
        }
    }

    /// The rule that clones take for the NES's: pick of 8, and on the blank or a repeat, of 7.
    #[inline]
    fn pick_rerolling(&mut self, previous: &mut Option<usize>) -> usize {
        let index = self.pick(8);
        *previous.insert(if index == 7 || Some(index) == *previous { self.pick(7) } else { index })
    }
}
