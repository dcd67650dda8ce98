//! The fused loop from I8 into RGB565, which narrows the palette once.

use core::mem::MaybeUninit;

use super::types::Blit;
use crate::draw::pixel::types::Weighting;
use crate::draw::sample::layout::{in_order, store_halfword};
use crate::format::texel::narrow_565;
use crate::rolled::{keep_rolled, unrolled};

/// Narrowing a palette repays itself from about this many pixels.
const LEAST_PIXELS: u32 = 400;

/// I8's [`FusedBlit`](super::types::FusedBlit), for a palette that is opaque.
pub(crate) unsafe fn i8(blit: &Blit<'_>) -> bool {
    let (laying, texels, [width, height]) = (blit.laying, &blit.texels, blit.size);
    if !(laying.is_plain && laying.is_565() && width * height >= LEAST_PIXELS) {
        return false;
    }
    let mut room = MaybeUninit::<[u16; 256]>::uninit();
    let (palette, mut alphas) = (room.as_mut_ptr().cast::<u16>(), 255);
    for index in 0..256 {
        keep_rolled();
        // SAFETY: a palette has an entry for every index, and so has the room.
        unsafe {
            let [blue, green, red, alpha] = texels.extra.cast::<[u8; 4]>().add(index).read();
            let value = narrow_565([red.into(), green.into(), blue.into()]) as u16;
            palette
                .add(index)
                .write(in_order(value, laying.ink.is_big_endian));
            alphas &= alpha;
        }
    }
    if alphas != 255 && texels.weighting != Weighting::Opaque {
        return false;
    }
    let walk = blit.walk(texels.texels, texels.stride, 1);
    blit.each_row(&walk, |from, out| {
        // SAFETY: the blit's promises, and the palette has been filled.
        unsafe {
            look_up(
                from,
                walk.across,
                palette,
                [out, out.add(2 * width as usize)],
            )
        }
    });
    true
}

#[inline(never)]
#[cfg_attr(
    target_os = "none",
    unsafe(link_section = ".text.texlet_draw_kernels.I8_blit")
)]
unsafe fn look_up(
    mut from: *const u8,
    step: isize,
    palette: *const u16,
    [mut out, end]: [*mut u8; 2],
) {
    // SAFETY: the caller promises an index for each pixel, and an entry for each index.
    let mut one = |out: *mut u8| unsafe {
        store_halfword(out, palette.add(from.read().into()).read());
        from = from.wrapping_offset(step);
    };
    while (end.addr() - out.addr()) % 8 != 0 {
        keep_rolled();
        one(out);
        out = out.wrapping_add(2);
    }
    while out != end {
        keep_rolled();
        unrolled!(pixel in [0, 1, 2, 3], { one(out.wrapping_add(2 * pixel)) });
        out = out.wrapping_add(8);
    }
}
