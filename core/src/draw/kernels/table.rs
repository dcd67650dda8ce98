//! Which kernels there are. A draw that matches no row takes the general path.

use super::portable::{self, Linked, Quads};
use super::{Job, Kernel, Paint, tiles};
use crate::color::ColorSpace;
use crate::draw::formula::{Linear, Srgb, Tally};
use crate::draw::prepared::Render;
use crate::format::FormatId;
use crate::format::texel::{Bgra8, Rgb565, Rgb565A8, Rgba8};

#[cfg(arm_dsp)]
use super::dsp as tuned;
#[cfg(not(any(arm_dsp, thumb1)))]
use super::portable as tuned;
#[cfg(thumb1)]
use super::thumb1 as tuned;

/// The tuned kernel of that name if `TUNED`, and its twin if not.
macro_rules! pick {
    ($kernel:ident::<$($argument:tt),*>) => {
        if TUNED { tuned::$kernel::<$($argument),*> } else { portable::$kernel::<$($argument),*> }
    };
}

pub(crate) const TILES: Render = tiles::render;

/// The table, with assembly where this CPU has some if `TUNED`.
pub(crate) struct Table<const TUNED: bool>;

pub(crate) type Tuned = Table<true>;
pub(crate) type Portable = Table<false>;

const fn rgb565(big_endian: bool) -> FormatId {
    if big_endian {
        FormatId::Rgb565Be
    } else {
        FormatId::Rgb565
    }
}

const fn from_565(job: Job, from_big: bool, to_big: bool, paint: Paint) -> Kernel {
    let out_bytes = if matches!(job, Job::Tally) {
        size_of::<Tally>() as u8
    } else {
        2
    };
    Kernel {
        job,
        source: rgb565(from_big),
        target: rgb565(to_big),
        texel_bytes: 2,
        out_bytes,
        paint,
    }
}

const fn opaque<Q: Quads, S: Linked, const TO_BIG: bool>(
    source: FormatId,
    space: ColorSpace,
) -> Kernel {
    Kernel {
        job: Job::Opaque(space),
        source,
        target: rgb565(TO_BIG),
        texel_bytes: Q::TEXEL_BYTES,
        out_bytes: 2,
        paint: portable::opaque::<Q, S, 2, Rgb565<TO_BIG>>,
    }
}

const fn over<Q: Quads, S: Linked, const TO_BIG: bool>(
    source: FormatId,
    space: ColorSpace,
) -> Kernel {
    Kernel {
        job: Job::Over(space),
        source,
        target: rgb565(TO_BIG),
        texel_bytes: Q::TEXEL_BYTES,
        out_bytes: 2,
        paint: portable::over::<Q, S, 2, Rgb565<TO_BIG>>,
    }
}

const fn fine<S: Linked, const TO_BIG: bool>(space: ColorSpace) -> [Kernel; 4] {
    [
        opaque::<Rgba8, S, TO_BIG>(FormatId::Rgba8, space),
        over::<Rgba8, S, TO_BIG>(FormatId::Rgba8, space),
        over::<Bgra8, S, TO_BIG>(FormatId::Bgra8, space),
        over::<Rgb565A8, S, TO_BIG>(FormatId::Rgb565A8, space),
    ]
}

impl<const TUNED: bool> Table<TUNED> {
    pub const NEAREST: &[Kernel] = &[
        from_565(Job::Nearest, false, false, pick!(nearest::<false>)),
        from_565(Job::Nearest, true, true, pick!(nearest::<false>)),
        from_565(Job::Nearest, false, true, pick!(nearest::<true>)),
        from_565(Job::Nearest, true, false, pick!(nearest::<true>)),
    ];
    pub const COARSE: &[Kernel] = &[
        from_565(Job::Coarse, false, false, pick!(coarse::<false, false>)),
        from_565(Job::Coarse, false, true, pick!(coarse::<false, true>)),
        from_565(Job::Coarse, true, false, pick!(coarse::<true, false>)),
        from_565(Job::Coarse, true, true, pick!(coarse::<true, true>)),
    ];
    const TALLY: &[Kernel] = &[
        from_565(Job::Tally, false, false, pick!(tally::<false>)),
        from_565(Job::Tally, true, false, pick!(tally::<true>)),
    ];
    const SRGB_565: &[Kernel] = &[
        opaque::<Rgb565<false>, Srgb, false>(FormatId::Rgb565, ColorSpace::Srgb),
        opaque::<Rgb565<false>, Srgb, true>(FormatId::Rgb565, ColorSpace::Srgb),
        opaque::<Rgb565<true>, Srgb, false>(FormatId::Rgb565Be, ColorSpace::Srgb),
        opaque::<Rgb565<true>, Srgb, true>(FormatId::Rgb565Be, ColorSpace::Srgb),
    ];
    const LINEAR_LE: &[Kernel] = &fine::<Linear, false>(ColorSpace::Linear);
    const LINEAR_BE: &[Kernel] = &fine::<Linear, true>(ColorSpace::Linear);
    const SRGB_LE: &[Kernel] = &fine::<Srgb, false>(ColorSpace::Srgb);
    const SRGB_BE: &[Kernel] = &fine::<Srgb, true>(ColorSpace::Srgb);

    pub const LINEAR: &[&[Kernel]] = &[
        Self::NEAREST,
        Self::COARSE,
        Self::TALLY,
        Self::LINEAR_LE,
        Self::LINEAR_BE,
    ];
    pub const ALL: &[&[Kernel]] = &[
        Self::NEAREST,
        Self::COARSE,
        Self::TALLY,
        Self::LINEAR_LE,
        Self::LINEAR_BE,
        Self::SRGB_565,
        Self::SRGB_LE,
        Self::SRGB_BE,
    ];
}
