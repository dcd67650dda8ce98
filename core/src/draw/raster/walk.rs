//! Walks: the places that a row of pixels reads on one level, a few straight runs at a time.

use crate::draw::pixel::types::Run;

/// Straight runs, end to end.
pub(crate) type Chords = heapless::Vec<Run, 6>;

pub(crate) trait Walk {
    /// Fills `chords`, which are empty, with some of the next `pixels`, and says how many: at
    /// least one.
    fn chords(&mut self, pixels: u32, chords: &mut Chords) -> u32;
}

/// Moves up to so many pixels from the start of a run to chords that have room, and says how many.
#[inline(always)]
pub(super) fn take(run: &mut Run, pixels: u32, chords: &mut Chords) -> u32 {
    let count = run.count.min(pixels);
    _ = chords.push(Run { count, ..*run });
    run.skip(count);
    count
}

impl Walk for Run {
    fn chords(&mut self, pixels: u32, chords: &mut Chords) -> u32 {
        take(self, pixels, chords)
    }
}
