//! Copies of four texels that do not lie side by side in memory: across a seam, on a border, or
//! where a loop cannot read them.

use super::wrap::{Axis, Course};
use crate::draw::pixel::types::{Run, TEXEL, Texels};
use crate::draw::sample::layout::QuadCopy;
use crate::format::texel::{encode, encode_alphas, swap_red_and_blue};
use crate::format::{FormatId, Quad, Texel};
use crate::level::Level;
use crate::rolled::{each, keep_rolled, unrolled};
use crate::sampler::Filter;

/// Cuts a run to what stays between the same four texels, and makes its places count from the first
/// of them. It sets their indices in the windows, and returns a bit for each that is outside.
#[inline(never)]
pub(super) fn enter(axes: &[Axis; 2], run: &mut Run, quad: &mut Quad) -> u32 {
    const LAST: i32 = TEXEL - 1;
    let mut outside = 0;
    unrolled!(index in [0, 1], {
        let (axis, first) = (&axes[index], run.at[index] >> 16);
        run.at[index] &= LAST;
        if run.count > 1 {
            let course = Course { at: run.at[index], step: run.step[index], is_reflected: false };
            course.keep_within(if course.at == LAST { LAST } else { 0 }, course.at.max(LAST - 1), &mut run.count);
        }
        let next = first + i32::from(axis.reach.margin);
        [quad[2 * index], quad[2 * index + 1]] = [first as u32, next as u32];
        if first < 0 || next >= i32::from(axis.window.count) {
            outside |= wrap(axis, &mut quad.as_chunks_mut().0[index], [[0b0101, 0b1010], [0b0011, 0b1100]][index]);
        }
    });
    outside
}

/// Wraps two indices, and returns the bits of those that are outside.
#[inline(never)]
fn wrap(axis: &Axis, indices: &mut [u32; 2], bits: [u8; 2]) -> u32 {
    let mut outside = 0;
    for (index, bits) in indices.iter_mut().zip(bits) {
        keep_rolled();
        *index = axis.texel(*index as i32).unwrap_or_else(|| {
            outside |= u32::from(bits);
            0
        });
    }
    outside
}

/// Turns a quad's indices into its texels, with the border colour for those that are outside.
#[inline(always)]
pub(super) fn decode(
    level: &Level<'_>,
    axes: &[Axis; 2],
    filter: Filter,
    outside: u32,
    border: [u8; 4],
    quad: &mut Quad,
) {
    unrolled!(index in [0, 1, 2, 3], { quad[index] += u32::from(axes[index / 2].window.first) });
    level.gather_inline(core::slice::from_mut(quad), filter);
    for (corner, texel) in quad.iter_mut().enumerate() {
        keep_rolled();
        if outside >> corner & 1 != 0 {
            *texel = Texel::from_le_bytes(border);
        }
    }
}

/// Stores decoded texels as a kind of RGB565 again, for the coarse formula.
#[inline(never)]
pub(super) fn narrow(id: FormatId, quad: &Quad, texels: &mut Texels, copy: &mut QuadCopy) {
    let quad = each!(corner in [0, 1, 2, 3] => quad[corner].to_le_bytes());
    let bytes: &mut [u8; 20] = bytemuck::must_cast_mut(copy);
    encode(id, &quad, bytes);
    if id == FormatId::Rgb565A8 {
        encode_alphas(&quad, &mut bytes[16..]);
    }
    (texels.texels, texels.stride) = (bytes.as_ptr(), 4);
    (texels.extra, texels.extra_stride) = (bytes.as_ptr().wrapping_add(16), 2);
}

/// Makes decoded texels a palette, and `texels` the indices into it.
#[inline(always)]
pub(super) fn index(quad: &mut Quad, texels: &mut Texels) {
    static INDICES: [u8; 4] = [0, 1, 2, 3];
    unrolled!(corner in [0, 1, 2, 3], { quad[corner] = swap_red_and_blue(quad[corner]).to_le() });
    (texels.texels, texels.stride, texels.extra) = (INDICES.as_ptr(), 2, quad.as_ptr().cast());
}
