//! Nearest texels with alpha, laid over RGB565. Most are clear or opaque, and need no arithmetic.

use crate::draw::pixel::compose::{FIELD_GAINS, linear_over_565, srgb_over_565};
use crate::draw::pixel::filter::{Texel, nearest};
use crate::draw::pixel::types::{Ink, Run, SampleLoop, Texels, Weighting};
use crate::draw::sample::layout::{Layout, in_order, load_halfword, store_halfword};
use crate::draw::sample::portable::{each_place, in_rust};
use crate::format::id::FormatId;
use crate::format::texel::{Bgra8, Rgb565A8, Rgba8};

/// A format's loops, for a target with its low byte first and with its high byte first. A host's
/// vectors do better.
pub(crate) const fn of(source: FormatId) -> Option<[SampleLoop; 2]> {
    macro_rules! both_orders {
        ($layout:ident) => {
            Some([
                in_rust!(
                    concat!("fused_", stringify!($layout), "_nearest_RGB565"),
                    over::<$layout, false>
                ),
                in_rust!(
                    concat!("fused_", stringify!($layout), "_nearest_RGB565_BE"),
                    over::<$layout, true>
                ),
            ])
        };
    }
    match source {
        _ if cfg!(host_simd) => None,
        FormatId::Rgba8 => both_orders!(Rgba8),
        FormatId::Bgra8 => both_orders!(Bgra8),
        FormatId::Rgb565A8 => both_orders!(Rgb565A8),
        _ => None,
    }
}

/// It has the contract of a [`SampleLoop`]. Alpha weighs the texels' colour.
#[inline(always)]
unsafe fn over<L: Layout, const TO_BIG: bool>(
    texels: &Texels,
    runs: *const Run,
    end: *const Run,
    out: *mut u8,
) {
    let own = &{ *texels };
    // SAFETY: the contract is the caller's.
    unsafe {
        each_place::<u16>(
            runs,
            end,
            out,
            #[inline(always)]
            |[u, v], out| {
                let texel = L::texel(own, u >> 16, v >> 16, 0);
                match texel.alpha() {
                    255 => store_halfword(out.cast(), in_order(texel.narrowed(), TO_BIG)),
                    0 => {}
                    _ => blend(texels, texel, out.cast(), TO_BIG),
                }
            },
        );
    }
}

/// The caller promises a pixel of the target.
#[cold]
#[inline(never)]
unsafe fn blend(texels: &Texels, texel: impl Texel, out: *mut u8, is_big_endian: bool) {
    let pixel = &nearest(texels.srgb, texel, Weighting::ByAlpha);
    let ink = &Ink {
        gains: FIELD_GAINS,
        srgb: None,
        thresholds: 0,
        is_big_endian,
    };
    // SAFETY: the caller's promise.
    unsafe {
        let under = in_order(load_halfword(out), is_big_endian);
        let value = match texels.srgb {
            Some(srgb) => srgb_over_565(srgb, pixel, || under),
            None => linear_over_565(ink, pixel, || under),
        };
        store_halfword(out, in_order(value, is_big_endian));
    }
}
