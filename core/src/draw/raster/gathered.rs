//! Reading a block format for which no patch fits. Each pixel's four texels are decoded into the
//! pixel's own place in the output, which is their size, and filtered there.
#![allow(unsafe_code)]

use core::{ptr, slice};

use super::wrap::Axis;
use crate::draw::pixel::types::{Pixel, Run, SampleLoop, TEXEL, Texels};
use crate::format::Quad;
use crate::level::Level;
use crate::rolled::{each, keep_rolled};
use crate::sampler::Filter;

/// Decodes the texels under a run that lies inside its windows.
///
/// # Safety
/// `out` has room for the run's pixels.
#[inline(always)]
pub(super) unsafe fn decode(
    level: &Level<'_>,
    axes: &[Axis; 2],
    filter: Filter,
    run: &Run,
    out: *mut Pixel,
) {
    let (quads, mut rest) = (out.cast::<Quad>(), *run);
    for index in 0..run.count as usize {
        keep_rolled();
        let [x, y] = each!(axis in [0, 1] => (rest.at[axis] >> 16) as u32 + u32::from(axes[axis].window.first));
        // SAFETY: the caller's promise.
        unsafe { quads.add(index).write([x, x + 1, y, y + 1]) };
        rest.at = rest.after(1);
    }
    // SAFETY: they have just been written.
    level.gather_inline(
        unsafe { slice::from_raw_parts_mut(quads, run.count as usize) },
        filter,
    );
}

/// Turns what [`decode`] left into pixels.
///
/// # Safety
/// The loop is RGBA8's, for the same filter, and `out` was decoded for this run.
#[inline(never)]
pub(super) unsafe fn filter(sample: SampleLoop, texels: &Texels, run: &Run, mut out: *mut Pixel) {
    let (mut texels, mut at) = (
        Texels {
            stride: 8,
            ..*texels
        },
        run.at,
    );
    for _ in 0..run.count {
        keep_rolled();
        let single = Run {
            at: each!(axis in [0, 1] => at[axis] & (TEXEL - 1)),
            step: [0; 2],
            count: 1,
        };
        // SAFETY: the caller's promises. The place lies within the copy.
        unsafe {
            let quad = each!(corner in [0, 1, 2, 3] => (*out)[corner].to_le());
            texels.texels = quad.as_ptr().cast();
            sample(&texels, &single, ptr::from_ref(&single).add(1), out.cast());
        }
        (at, out) = (
            [at[0] + run.step[0], at[1] + run.step[1]],
            out.wrapping_add(1),
        );
    }
}
