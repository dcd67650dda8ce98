//! The sRGB curve, both ways. Four 512-bit vectors hold a table of bytes, which shuffles then
//! read. Narrower ones look each value up by itself.

use fearless_simd::prelude::*;

use super::memory::{in_memory, load};
use super::{Parts, Words, inlined, lanes, repeating};
use crate::color::{SRGB, table};

#[repr(align(64))]
struct Lookup([u8; 256]);

impl Lookup {
    #[inline(always)]
    fn look_up<S: Simd>(&self, simd: S, indices: S::u8s) -> S::u8s {
        let part = inlined!(|at: usize| load(simd, &self.0[at..]).bitcast::<S::u8s>());
        let half = inlined!(|at: usize| part(at).concat_swizzle_dyn(part(at + 64), indices & 127));
        indices.simd_ge(128).select(half(128), half(0))
    }
}

/// The lights of bytes 0 and 2 as halves, then those of bytes 1 and 3. The last is any
/// unless `ALL_FOUR`.
#[inline(always)]
pub(crate) fn decode<S: Simd, const ALL_FOUR: bool>(simd: S, bytes: Words<S>) -> [Words<S>; 2] {
    static LOW: Lookup = Lookup(table!(|byte| SRGB.byte_light[byte] as u8));
    static HIGH: Lookup = Lookup(table!(|byte| (SRGB.byte_light[byte] >> 8) as u8));
    let bytes: S::u8s = bytes.bitcast();
    if lanes::<S>() < 16 {
        let bytes = in_memory(&bytes);
        let light = inlined!(|index: usize| match index % 4 {
            3 if !ALL_FOUR => 0,
            _ => SRGB.byte_light[usize::from(bytes[index])],
        });
        return [
            S::u16s::from_fn(simd, inlined!(|half| light(2 * half))).bitcast(),
            S::u16s::from_fn(simd, inlined!(|half| light(2 * half + 1))).bitcast(),
        ];
    }
    let low: S::u16s = LOW.look_up(simd, bytes).bitcast();
    let high: S::u16s = HIGH.look_up(simd, bytes).bitcast();
    [
        ((low & 0x00ff) | high << 8).bitcast(),
        (low >> 8 | (high & 0xff00)).bitcast(),
    ]
}

/// The red, green and blue of RGBA8 values: as lights if `IS_SRGB`, and else as they are.
#[inline(always)]
pub(crate) fn of_colors<S: Simd, const IS_SRGB: bool>(simd: S, rgba: Words<S>) -> [Words<S>; 3] {
    let [red_blue, green_alpha] = match IS_SRGB {
        true => decode::<S, false>(simd, rgba),
        false => rgba.even_and_odd(),
    };
    [red_blue & 0xffff, green_alpha & 0xffff, red_blue >> 16]
}

/// A bit for each of eight steps of [`SrgbTables::byte`](crate::color::SrgbTables::byte) after
/// which it rises. It never rises by more than one.
const fn rises(first: usize) -> u8 {
    let (mut bits, mut step) = (0, 0);
    while step < 8 && first + step + 1 < SRGB.byte.len() {
        let rise = SRGB.byte[first + step + 1] - SRGB.byte[first + step];
        assert!(rise <= 1);
        bits |= rise << step;
        step += 1;
    }
    bits
}

/// The RGBA8 values nearest to lights out of 255² · 2^14, with no alpha.
#[inline(always)]
pub(crate) fn encode<S: Simd>(simd: S, [red, green, blue]: [Words<S>; 3]) -> Words<S> {
    static FIRST: Lookup = Lookup(table!(|group| SRGB.byte[16 * group]));
    static EARLY: Lookup = Lookup(table!(|group| rises(16 * group)));
    static LATE: Lookup = Lookup(table!(|group| rises(16 * group + 8)));
    if lanes::<S>() < 16 {
        let steps = [red >> 18, green >> 18, blue >> 18];
        let steps = in_memory(&steps);
        let byte = inlined!(|at: usize| match steps.get(at % 4) {
            Some(steps) => SRGB.byte[steps[at / 4] as usize % 4096],
            None => 0,
        });
        return S::u8s::from_fn(simd, byte).bitcast();
    }
    // A byte is that of its group of sixteen steps, plus the rises before its own step.
    let (red_blue, green) = ((red << 2).high_halves(blue << 2), green >> 14);
    let groups = (red_blue.even_and_odd()[1] | (green & 0xff00)).to_bytes();
    let steps = (red_blue >> 4 & 0x000f_000f) | (green << 4 & 0x0f00);
    let passed = inlined!(|rises: &Lookup, masks: [u32; 4]| {
        (rises.look_up(simd, groups) & repeating(simd, masks).shuffled(steps).to_bytes())
            .count_ones()
    });
    (FIRST.look_up(simd, groups)
        + passed(&EARLY, [0x0703_0100, 0x7f3f_1f0f, !0, !0])
        + passed(&LATE, [0, 0, 0x0703_0100, 0x7f3f_1f0f]))
    .bitcast()
}
