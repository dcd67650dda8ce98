//! Room on the stack for pixels and patches. On a microcontroller it is what the rest of each kind
//! of draw leaves of 2 kB.

use core::mem::MaybeUninit;

use super::painter::Job;
use super::raster::reader::{LEAST_ROOM, Room};

/// A kind of draw, for the room that it leaves.
#[derive(Clone, Copy)]
pub(crate) enum Left {
    OneRead,
    Table,
    SeveralReads,
    Perspective,
    Arcs,
    /// Made levels, the area filter, and a cube's seams on several levels.
    Least,
}

impl Left {
    /// With no depth test, and a format that has no blocks.
    #[inline(always)]
    const fn pixels(self) -> usize {
        match self {
            Self::OneRead => 54,
            Self::Table => 48,
            Self::SeveralReads => 40,
            Self::Perspective | Self::Arcs => 30,
            Self::Least => 18,
        }
    }
}

/// The pixels of room that a draw gives up to a frame above it.
pub(crate) const TAKEN_BY_PARTS: u8 = 8;
pub(crate) const TAKEN_BY_MESH: u8 = 12;
pub(crate) const TAKEN_BY_SMOOTH_QUAD: u8 = 10;
#[cfg(feature = "embedded-graphics")]
pub(crate) const TAKEN_BY_PICTURE: u8 = 42;

/// Pixels from one size of room to the next.
const STEP: usize = 2;
/// Compiled loops spill more, Helium's loops save vectors, and Xtensa's frames hold register windows.
const TAKEN_BY_CORE: usize = if cfg!(target_arch = "xtensa") {
    8
} else if cfg!(thumb1) {
    6
} else if cfg!(arm_helium) {
    4
} else if cfg!(all(target_arch = "arm", not(arm_dsp))) {
    2
} else {
    0
};

/// It has a frame of its own, so that one body serves every size.
#[inline(never)]
fn of_size<const PIXELS: usize>(body: &mut dyn FnMut(&mut Room)) {
    /// A source in the room holds pointers.
    #[repr(C)]
    struct Aligned<T>([usize; 0], T);
    body(&mut Aligned([], [const { MaybeUninit::uninit() }; PIXELS]).1);
}

type OfSize = fn(&mut dyn FnMut(&mut Room));

macro_rules! sizes {
    ($($steps:literal)*) => {
        [$(of_size::<{ LEAST_ROOM + $steps * STEP }>),*]
    };
}

/// Calls `body` with the job and its room.
#[inline(always)]
pub(crate) fn with_room(
    left: Left,
    job: &mut Job<'_>,
    mut body: impl FnMut(&mut Job<'_>, &mut Room),
) {
    let of_size = if cfg!(target_os = "none") {
        const SIZES: [OfSize; 22] = sizes!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21);
        let taken = TAKEN_BY_CORE
            + usize::from(job.room_taken)
            + usize::from(job.depth.is_some()) * 8
            + usize::from(job.plan.sampling.samplers.patching.is_some()) * 4;
        let steps = left.pixels().saturating_sub(LEAST_ROOM + taken) / STEP;
        SIZES[steps.min(SIZES.len() - 1)]
    } else if cfg!(host_simd) {
        // Vectors take most of a host's 16 kB.
        of_size::<80>
    } else {
        of_size::<256>
    };
    of_size(&mut |room| body(job, room));
}
