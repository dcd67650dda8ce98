//! Special cases of the [`portable`](super::portable) kernels for RV32, which has no assembly ones.

use super::Feed;
use super::portable::{Linked, Quads, along, fractions, quad_of};
use crate::color::SRGB;
use crate::draw::coarse::in_order;
use crate::draw::formula::{FINE_BITS, Lights, Space, Srgb, filter_channels};
use crate::draw::walk::Path;
use crate::format::texel::{Rgb565, split_565};

/// RV32 moves a halfword byte by byte unless it is known to be aligned, so it gets a second copy of
/// the loop in which the compiler knows that. `paint` must be inlined into both.
#[inline(always)]
pub(super) unsafe fn each_pixel<const N: usize>(
    path: &Path,
    feed: &Feed,
    out: *mut u8,
    pixels: usize,
    mut paint: impl FnMut([u32; 2], &mut [u8; N]),
) {
    #[repr(C, align(2))]
    struct Aligned<const N: usize>([u8; N]);

    // SAFETY: `out` has `N` bytes for each pixel, `N` is even, and the alignments are checked.
    unsafe {
        if !(feed.texels.addr() | feed.stride | out.addr()).is_multiple_of(2) {
            return along(path, feed, out, pixels, paint);
        }
        core::hint::assert_unchecked(feed.texels.addr().is_multiple_of(2));
        core::hint::assert_unchecked(feed.stride.is_multiple_of(2));
        along(path, feed, out, pixels, |place, out: &mut [u8; N]| {
            let out = &mut *out.as_mut_ptr().cast::<Aligned<N>>();
            let mut pixel = out.0;
            paint(place, &mut pixel);
            out.0 = pixel;
        });
    }
}

/// The light of each field of RGB565, where green's are counted from 32.
#[derive(Clone, Copy)]
struct FieldLights;

impl Lights for FieldLights {
    const WEIGHT_SHIFT: u32 = Srgb::WEIGHT_SHIFT;

    #[inline(always)]
    fn light(self, field: u32) -> u32 {
        let light = SRGB.field_light.get(field as usize);
        light.map_or(0, |&light| light.into())
    }
}

/// [`fine`](super::portable::fine) for opaque `Srgb` RGB565, which looks up each field's light without widening it.
#[inline(always)]
pub(super) unsafe fn fine_by_fields<Q: Quads, const TO_BIG: bool>(
    path: &Path,
    feed: &Feed,
    out: *mut u8,
    pixels: usize,
) {
    let feed = &{ *feed };
    // SAFETY: the contract is the caller's.
    unsafe {
        each_pixel(
            path,
            feed,
            out,
            pixels,
            #[inline(always)]
            |place, out| {
                let fields = quad_of(feed.texels, feed.stride, place, |&bytes| {
                    let [red, green, blue] =
                        split_565(in_order(Q::ID, u16::from_le_bytes(bytes)).into());
                    [red as u8, green as u8 + 32, blue as u8, 255]
                });
                let [red, green, blue, _] =
                    filter_channels(FieldLights, &fields, fractions(place, FINE_BITS), false);
                *out = Rgb565::<TO_BIG>::bytes(Srgb::SPACE.rgb565([red, green, blue]));
            },
        );
    }
}
