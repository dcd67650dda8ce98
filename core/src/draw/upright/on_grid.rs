//! Cuts an area whose pixels each show one texel into blits, and takes those to their loops.

use core::mem::MaybeUninit;
use core::slice;

use super::area::Area;
use super::view::View;
use crate::draw::grid::copy::{self, Movers};
use crate::draw::grid::faded;
use crate::draw::grid::types::Blit;
use crate::draw::pixel::filter::{Texel, nearest};
use crate::draw::pixel::space::{Linear, Space};
use crate::draw::pixel::types::{Pixel, Weighting};
use crate::draw::raster::affine::Lattice;
use crate::draw::raster::bands::Crossing;
use crate::draw::raster::wrap::{Axis, Course};
use crate::draw::sample::patch::{Blocks, Patching};
use crate::format::id::FormatId;
use crate::format::storage::Storage;
use crate::format::texel::OPAQUE;
use crate::rolled::{each, keep_rolled};

/// A size of room on the stack. Thumb-1 and Xtensa have larger frames, which leave less of 2 kB.
const fn by_core(tight: usize, other: usize) -> usize {
    if cfg!(any(thumb1, target_arch = "xtensa")) {
        tight
    } else {
        other
    }
}

/// How many columns of an area to blit before the next.
#[inline(always)]
fn band_width(area: &Area<'_>, view: &View) -> u32 {
    // A row of blocks holds four of texels.
    let rows_log = 2 * u32::from(area.sampling.samplers.patching.is_some());
    let Some(crossing) = Crossing::new(
        [0, view.lattice.across[1] >> rows_log],
        view.texels.stride,
        u32::from(view.axes[1].window.count) >> rows_log,
        [area.pixels.width, area.pixels.height],
    ) else {
        return u32::MAX;
    };
    let format = area.sampling.texture.format();
    // The loops take eight pixels at a time.
    match crossing.band_width(format, view.texels.extra_stride != 0) {
        width @ ..8 => width,
        width => width & !7,
    }
}

/// Sets a blit's extent along one of the screen's axes: from a pixel of the area to where it wraps,
/// and at most `count`.
#[inline(never)]
fn cut(
    blit: &mut Blit<'_>,
    axes: &[Axis; 2],
    lattice: &Lattice,
    along: usize,
    pixel: u32,
    mut count: u32,
) {
    let axis = (along ^ usize::from(lattice.across[0] == 0)) % 2;
    let step = lattice.across[axis] + lattice.down[axis];
    let mut course = Course {
        at: lattice.at[axis] + step * pixel as i32,
        step,
        is_reflected: false,
    };
    axes[axis].cut(&mut course, &mut count);
    blit.size[along % 2] = count;
    blit.first[axis] = (course.at >> 16) + i32::from(axes[axis].window.first);
    let steps = if along == 0 {
        &mut blit.across
    } else {
        &mut blit.down
    };
    steps[axis] = course.step >> 16;
}

/// Paints an area whose view is [on the grid](View::snap_to_grid), is aligned, and has no border.
#[inline(never)]
pub(super) unsafe fn paint(area: &Area<'_>, view: &View, movers: &Movers) {
    let View {
        texels,
        lattice,
        axes,
    } = view;
    let mut blit = Blit {
        out: area.out,
        out_stride: area.stride,
        size: [0; 2],
        first: [0; 2],
        across: [0; 2],
        down: [0; 2],
        texels: *texels,
        laying: &area.laying,
    };
    let band = band_width(area, view);
    let mut x = 0;
    while x < area.pixels.width {
        cut(
            &mut blit,
            axes,
            lattice,
            0,
            x,
            band.min(area.pixels.width - x),
        );
        let mut y = 0;
        while y < area.pixels.height {
            cut(&mut blit, axes, lattice, 1, y, area.pixels.height - y);
            blit.out = area.pixel(x, y);
            // SAFETY: the area's promises, and the cuts keep the texels within the window.
            unsafe { paint_blit(area, &blit, [x, y], movers) };
            y += blit.size[1];
        }
        x += blit.size[0];
    }
}

/// `corner` is the blit's first pixel, in the area.
#[inline(always)]
unsafe fn paint_blit(area: &Area<'_>, blit: &Blit<'_>, corner: [u32; 2], movers: &Movers) {
    let (laying, sampling) = (&area.laying, area.sampling);
    // SAFETY: the caller's promises, and each loop is the format's own.
    unsafe {
        if let Some(is_big_endian) = area.plain_565() {
            copy::rgb565(blit, is_big_endian != laying.ink.is_big_endian, movers);
        } else if let Some(is_big_endian) = area.opaque_565().filter(|_| laying.is_coarse) {
            faded::opaque(blit, is_big_endian);
        } else if !sampling
            .samplers
            .fused_blit
            .is_some_and(|fused| fused(blit))
        {
            match sampling.samplers.patching {
                Some(patching) => {
                    let index = area.affine.regions[0].stored_level.into();
                    let level = sampling.texture.level_or_last(index);
                    by_patches(area, blit, corner, patching, &level.storage);
                }
                None => by_rows(area, blit, corner),
            }
        }
    }
}

/// Decodes a few blocks at a time to the stack, and blits from there.
#[inline(never)]
unsafe fn by_patches(
    area: &Area<'_>,
    blit: &Blit<'_>,
    corner: [u32; 2],
    patching: &Patching,
    storage: &Storage<'_>,
) {
    const ROOM: usize = by_core(256, 320);
    let mut room = MaybeUninit::<[u32; ROOM / 4]>::uninit();
    // How many pixels from one on show texels of the next so many blocks.
    let reach = |[x, y]: [i32; 2], step: [i32; 2], blocks: u32| {
        let texel = (if step[0] != 0 { x } else { y }) as u32;
        4 * blocks - (if step[0] + step[1] > 0 { texel } else { !texel }) % 4
    };
    let (mut part, mut y) = (*blit, 0);
    while y < blit.size[1] {
        part.size[1] = reach(blit.texel(0, y), blit.down, 1).min(blit.size[1] - y);
        let mut x = 0;
        while x < blit.size[0] {
            let first = blit.texel(x, y);
            part.size[0] = reach(first, blit.across, ROOM as u32 >> patching.block_bytes_log)
                .min(blit.size[0] - x);
            let last = blit.texel(x + part.size[0] - 1, y + part.size[1] - 1);
            let low = each!(axis in [0, 1] => first[axis].min(last[axis]) as u32 / 4);
            let blocks = Blocks {
                first: low,
                size: each!(axis in [0, 1] => first[axis].max(last[axis]) as u32 / 4 + 1 - low[axis]),
            };
            part.first = each!(axis in [0, 1] => first[axis] - 4 * low[axis] as i32);
            // SAFETY: the caller's promises. The blocks are one line of them, which fits the room
            // and holds the part's texels.
            unsafe {
                (patching.decode)(storage, &blocks, room.as_mut_ptr().cast(), &mut part.texels);
                by_rows(area, &part, [corner[0] + x, corner[1] + y]);
            }
            x += part.size[0];
        }
        y += part.size[1];
    }
}

/// A texel as a decoder gives it.
#[derive(Clone, Copy)]
struct Decoded<const IS_MASK: bool>(u32);

impl<const IS_MASK: bool> Texel for Decoded<IS_MASK> {
    const HAS_ALPHA: bool = true;
    const IS_MASK: bool = IS_MASK;

    #[inline(always)]
    fn alpha(self) -> u32 {
        self.0 >> 24
    }

    #[inline(always)]
    fn light(self, space: impl Space, channel: usize) -> u32 {
        space.light(self.0 >> (8 * channel) & 255)
    }

    #[inline(always)]
    fn color_bits(self) -> u32 {
        self.0 & !OPAQUE
    }
}

/// Decodes each row. Opaque texels of a plain draw are stored, and the rest go to the blender.
/// The blit's own output is not used.
#[inline(never)]
unsafe fn by_rows(area: &Area<'_>, blit: &Blit<'_>, [left, top]: [u32; 2]) {
    const TEXELS: u32 = by_core(28, 36) as u32;
    let mut room = MaybeUninit::<[u32; TEXELS as usize]>::uninit();
    let (room, sampling) = (room.as_mut_ptr().cast::<u32>(), area.sampling);
    let ignores_alpha =
        sampling.weighting == Weighting::Opaque && sampling.texture.format().has_alpha();
    for y in 0..blit.size[1] {
        let mut x = 0;
        while x < blit.size[0] {
            let count = TEXELS.min(blit.size[0] - x);
            // SAFETY: the caller's promises, and the decoder fills so many texels of the room.
            unsafe {
                (sampling.samplers.decode)(
                    &blit.texels,
                    &[blit.texel(x, y), blit.across],
                    room,
                    count,
                );
                let mut texels = slice::from_raw_parts_mut(room, count as usize);
                if ignores_alpha {
                    for texel in &mut *texels {
                        keep_rolled();
                        *texel |= OPAQUE;
                    }
                }
                while let [first, ..] = texels {
                    let (column, row) = (left + x, top + y);
                    let done = match *first >= OPAQUE && area.laying.is_plain {
                        true => (area.blenders.store)(
                            texels.as_ptr(),
                            area.pixel(column, row),
                            texels.len() as u32,
                        ),
                        false => blend_some(area, texels, column, row),
                    };
                    (texels, x) = (texels.get_unchecked_mut(done as usize..), x + done);
                }
            }
        }
    }
}

/// Skips a row's next texels if they are clear, and else blends a few up to one that needs no
/// blending. It says how many that was: at least one.
#[inline(never)]
unsafe fn blend_some(area: &Area<'_>, texels: &[u32], x: u32, y: u32) -> u32 {
    const PIXELS: usize = by_core(4, 8);
    let (laying, weighting) = (&area.laying, area.sampling.weighting);
    // Premultiplied colour with no alpha still adds light.
    let most_clear = if weighting == Weighting::Independent {
        0
    } else {
        !OPAQUE
    };
    let clear = texels
        .iter()
        .take_while(|&&texel| {
            keep_rolled();
            texel <= most_clear
        })
        .count();
    if clear > 0 {
        return clear as u32;
    }
    let most_blended = if laying.is_plain {
        !(1 << 24)
    } else {
        u32::MAX
    };
    let is_mask = area.sampling.texture.format().id() == FormatId::A8;
    let (mut room, mut count) = ([MaybeUninit::<Pixel>::uninit(); PIXELS], 0);
    for (pixel, &texel) in room.iter_mut().zip(texels) {
        keep_rolled();
        if texel <= most_clear || texel > most_blended {
            break;
        }
        pixel.write(if is_mask {
            nearest(Linear, Decoded::<true>(texel), weighting)
        } else {
            nearest(laying.ink.srgb, Decoded::<false>(texel), weighting)
        });
        count += 1;
    }
    // SAFETY: the caller promises that the texels' pixels lie in the area. So many are written.
    unsafe {
        area.lay(
            slice::from_raw_parts_mut(room.as_mut_ptr().cast(), count),
            x,
            y,
        )
    };
    count as u32
}
