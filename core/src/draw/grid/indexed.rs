//! The fused loops from I4 and I8 into RGB565, which narrow an opaque palette once.

use core::mem::MaybeUninit;

use super::types::Blit;
use crate::draw::pixel::types::Weighting;
use crate::draw::sample::layout::{in_order, store_halfword};
use crate::format::texel::narrow_565;
use crate::rolled::{keep_rolled, unrolled};

/// Narrows the blit's palette of `count` entries, if it is opaque and the blit suits and repays
/// that. The caller promises that the output has room.
#[inline(never)]
unsafe fn narrow(blit: &Blit<'_>, palette: *mut u16, count: usize) -> bool {
    let (laying, texels, [width, height]) = (blit.laying, &blit.texels, blit.size);
    if !(laying.is_plain && laying.is_565() && (width * height) as usize >= count) {
        return false;
    }
    for index in 0..count {
        keep_rolled();
        // SAFETY: the caller's promise, and a palette has an entry for every index.
        unsafe {
            let [blue, green, red, alpha] = texels.extra.cast::<[u8; 4]>().add(index).read();
            if alpha != 255 && texels.weighting != Weighting::Opaque {
                return false;
            }
            let value = narrow_565([red.into(), green.into(), blue.into()]) as u16;
            palette
                .add(index)
                .write(in_order(value, laying.ink.is_big_endian));
        }
    }
    true
}

/// I4's [`FusedBlit`](super::types::FusedBlit).
#[cfg_attr(
    target_os = "none",
    unsafe(link_section = ".text.texlet_draw_kernels.I4_blit")
)]
pub(crate) unsafe fn i4(blit: &Blit<'_>) -> bool {
    let mut palette = [0; 16];
    // SAFETY: the blit's promises, and the palette has sixteen entries.
    if !unsafe { narrow(blit, palette.as_mut_ptr(), 16) } {
        return false;
    }
    // The walk is from row to row of texels. Columns are counted apart, in halves of a byte.
    let (walk, mut first) = (
        blit.walk(blit.texels.texels, blit.texels.stride, 0),
        blit.first[0],
    );
    blit.each_row(
        &walk,
        #[inline(always)]
        |mut row, mut out| {
            let (end, mut column) = (out.wrapping_add(2 * blit.size[0] as usize), first as usize);
            while out != end {
                keep_rolled();
                // SAFETY: the blit's promises. Two texels are taken only if both are in the row.
                unsafe {
                    let mut from = row.add(column / 2);
                    if blit.across[0] == 1 && column % 2 == 0 && end.addr() - out.addr() >= 4 {
                        let pairs = (end.addr() - out.addr()) / 4;
                        for _ in 0..pairs {
                            keep_rolled();
                            let both = usize::from(from.read());
                            store_halfword(out, palette[both >> 4]);
                            store_halfword(out.add(2), palette[both & 15]);
                            (from, out) = (from.add(1), out.add(4));
                        }
                        column += 2 * pairs;
                        continue;
                    }
                    store_halfword(
                        out,
                        palette[usize::from(from.read()) >> (!column % 2 * 4) & 15],
                    );
                }
                column = column.wrapping_add(blit.across[0] as usize);
                (row, out) = (row.wrapping_offset(walk.across), out.wrapping_add(2));
            }
            first += blit.down[0];
        },
    );
    true
}

/// I8's [`FusedBlit`](super::types::FusedBlit).
pub(crate) unsafe fn i8(blit: &Blit<'_>) -> bool {
    let mut room = MaybeUninit::<[u16; 256]>::uninit();
    let (palette, texels, width) = (room.as_mut_ptr().cast::<u16>(), &blit.texels, blit.size[0]);
    // SAFETY: the blit's promises, and the room has an entry for every index.
    if !unsafe { narrow(blit, palette, 256) } {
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
