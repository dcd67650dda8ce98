//! Which kernels there are. A draw that matches no row takes the general path.

#[cfg(all(arm_dsp, not(arm_helium)))]
use super::dsp as tuned;
#[cfg(arm_helium)]
use super::helium as tuned;
#[cfg(not(any(arm_dsp, thumb1)))]
use super::portable as tuned;
use super::portable::{self, Quads};
#[cfg(thumb1)]
use super::thumb1 as tuned;
use super::{Job, Kernel, Paint, tiles};
use crate::draw::formula::{Linear, Space, Srgb, Tally};
use crate::draw::prepared::Render;
use crate::draw::walk::Reading;
use crate::format::texel::{Bgra8, Rgb565, Rgb565A8, Rgba8};

pub(crate) const TILES: Render = tiles::render;

/// The table, with assembly where this CPU has some if `TUNED`.
pub(crate) struct Table<const TUNED: bool>;

pub(crate) type Tuned = Table<true>;
pub(crate) type Portable = Table<false>;

/// The tuned kernel of that name if `TUNED`, and its twin if not.
macro_rules! pick {
    ($kernel:ident, $($arguments:tt)*) => {
        if TUNED { tuned::$kernel::<$($arguments)*> } else { portable::$kernel::<$($arguments)*> }
    };
}

/// A row for each byte order of an RGB565 source and of an RGB565 target.
macro_rules! each_order {
    ($job:expr, $kernel:ident) => {
        &[
            row::<Rgb565<false>, false>($job, pick!($kernel, false, false)),
            row::<Rgb565<false>, true>($job, pick!($kernel, false, true)),
            row::<Rgb565<true>, false>($job, pick!($kernel, true, false)),
            row::<Rgb565<true>, true>($job, pick!($kernel, true, true)),
        ]
    };
}

/// The fine rows of a source, for each byte order of an RGB565 target.
macro_rules! fine {
    ($source:ty, $space:ty, $job:ident, $over:literal) => {
        &[
            row::<$source, false>(
                Job::$job(<$space>::NAME),
                pick!(fine, $source, $space, $over, false),
            ),
            row::<$source, true>(
                Job::$job(<$space>::NAME),
                pick!(fine, $source, $space, $over, true),
            ),
        ]
    };
}

const fn row<Q: Quads, const TO_BIG: bool>(job: Job, paint: Paint) -> Kernel {
    let (out_bytes, alignment) = match job {
        Job::Tally => (size_of::<Tally>(), align_of::<Tally>()),
        _ => (2, 1),
    };
    Kernel {
        job,
        source: Q::ID,
        target: Rgb565::<TO_BIG>::ID,
        texel_bytes: Q::TEXEL_BYTES,
        out_log: out_bytes.ilog2() as u8,
        misalignment: alignment as u8 - 1,
        reading: match job {
            Job::Nearest => Reading::NEAREST,
            Job::Coarse | Job::Fade | Job::Tally => Reading::COARSE,
            Job::Opaque(_) | Job::Over(_) => Reading::FINE,
        },
        paint,
    }
}

impl<const TUNED: bool> Table<TUNED> {
    pub const NEAREST: &[Kernel] = &[
        row::<Rgb565<false>, false>(Job::Nearest, pick!(nearest, false)),
        row::<Rgb565<false>, true>(Job::Nearest, pick!(nearest, true)),
        row::<Rgb565<true>, false>(Job::Nearest, pick!(nearest, true)),
        row::<Rgb565<true>, true>(Job::Nearest, pick!(nearest, false)),
    ];
    pub const COARSE: &[Kernel] = each_order!(Job::Coarse, coarse);

    /// Every kernel that needs no sRGB table.
    pub const LINEAR: [&[Kernel]; 11] = [
        Self::NEAREST,
        Self::COARSE,
        each_order!(Job::Fade, fade),
        &[
            row::<Rgb565<false>, false>(Job::Tally, pick!(tally, false)),
            row::<Rgb565<true>, false>(Job::Tally, pick!(tally, true)),
        ],
        &[
            row::<Rgba8, false>(Job::Nearest, portable::narrow::<false>),
            row::<Rgba8, true>(Job::Nearest, portable::narrow::<true>),
        ],
        fine!(Rgba8, Linear, Opaque, false),
        fine!(Rgba8, Linear, Over, true),
        fine!(Bgra8, Linear, Over, true),
        fine!(Rgb565A8, Linear, Over, true),
        // RGB565 takes the fine formula next to a border colour.
        fine!(Rgb565<false>, Linear, Opaque, false),
        fine!(Rgb565<true>, Linear, Opaque, false),
    ];

    pub const SRGB: [&[Kernel]; 6] = [
        fine!(Rgb565<false>, Srgb, Opaque, false),
        fine!(Rgb565<true>, Srgb, Opaque, false),
        fine!(Rgba8, Srgb, Opaque, false),
        fine!(Rgba8, Srgb, Over, true),
        fine!(Bgra8, Srgb, Over, true),
        fine!(Rgb565A8, Srgb, Over, true),
    ];

    pub const ALL: [&[Kernel]; 17] = {
        let (mut all, mut index) = ([Self::NEAREST; 17], 0);
        while index < all.len() {
            all[index] = if index < Self::LINEAR.len() {
                Self::LINEAR[index]
            } else {
                Self::SRGB[index - Self::LINEAR.len()]
            };
            index += 1;
        }
        all
    };
}
