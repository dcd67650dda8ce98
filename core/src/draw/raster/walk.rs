//! Walks: the places that a row of pixels reads on one level, a few straight runs at a time.

use core::mem::MaybeUninit;

use crate::draw::pixel::types::Run;
use crate::rolled::keep_rolled;

pub(crate) trait Walk {
    /// Whether each run starts just one step past the end of the one before.
    const IS_JOINED: bool = false;

    /// What is left of the straight run that it is on.
    fn run(&mut self) -> &mut Run;

    /// Goes on to the next, once that is used up.
    fn turn(&mut self);

    /// With its run used up, it may list the next whole ones that leave some of `room` and of the
    /// `pixels`. It takes their pixels off, and returns how many it has listed.
    #[inline(always)]
    fn list_whole(&mut self, _pixels: &mut u32, _room: &mut [MaybeUninit<Run>]) -> usize {
        0
    }
}

impl Walk for Run {
    #[inline(always)]
    fn run(&mut self) -> &mut Run {
        self
    }

    #[inline(always)]
    fn turn(&mut self) {}
}

/// Fills some of `room`, and at least its first, with runs from the next `pixels`, of which there is
/// at least one. It takes their pixels off `pixels`, and returns how many runs there are.
#[inline(always)]
pub(crate) fn take_runs(
    walk: &mut impl Walk,
    pixels: &mut u32,
    room: &mut [MaybeUninit<Run>],
) -> usize {
    let (mut left, mut taken) = (*pixels, 0);
    while taken < room.len() {
        keep_rolled();
        if walk.run().count == 0 {
            taken += walk.list_whole(&mut left, room.get_mut(taken..).unwrap_or_default());
            walk.turn();
        }
        let (run, Some(slot)) = (walk.run(), room.get_mut(taken)) else {
            break;
        };
        let count = run.count.min(left);
        slot.write(Run { count, ..*run });
        run.skip(count);
        (left, taken) = (left - count, taken + 1);
        if left == 0 {
            break;
        }
    }
    *pixels = left;
    taken
}
