//! Reading from a copy of four texels: across a seam, on a border, or where a loop cannot read them.

use super::Source;
use crate::draw::pixel::types::{Pixel, Run, SampleLoop, Texels};
use crate::draw::raster::quad;
use crate::draw::raster::sampling::Sink;
use crate::draw::raster::wrap::Zone;
use crate::draw::sample::layout::QuadCopy;
use crate::format::{Quad, Texel};
use crate::rolled::{each, keep_rolled};
use crate::sampler::Filter;
use core::mem::MaybeUninit;
use core::ptr;

/// Four texels on the stack, and how a loop finds them.
struct Copied {
    texels: MaybeUninit<Texels>,
    bytes: MaybeUninit<QuadCopy>,
    /// Their indices, and then perhaps their decoded values.
    quad: Quad,
}

impl Source<'_> {
    /// Reads as much of a run as stays between the same four texels, or on the border, from a copy
    /// of those, and cuts the run to that. Its steps have frames of their own, side by side.
    #[inline(always)]
    pub(super) unsafe fn read_copy(&self, sink: &Sink, run: &mut Run, zone: Zone, out: *mut u8) {
        let copy = &mut Copied {
            texels: MaybeUninit::uninit(),
            bytes: MaybeUninit::uninit(),
            quad: [0; 4],
        };
        let (sampling, seams) = (self.reading.sampling, self.reading.seams);
        let (first, count) = ([run.at[0] >> 16, run.at[1] >> 16], run.count);
        let outside = quad::enter(&self.axes, run, &mut copy.quad);
        let texels = copy.texels.write(self.texels);
        // SAFETY: the caller's promises. The indices lie within the window, and the run's places
        // within the copy.
        unsafe {
            if zone == Zone::Border && seams.is_none() {
                return self.read_border(sink, copy, run, count, out);
            }
            let sample = if let (Some(copy_quad), 0) = (sampling.samplers.copy_quad, outside) {
                copy_quad(texels, &copy.quad, &mut copy.bytes);
                sink.run
            } else {
                match seams {
                    Some(seams) if outside != 0 => {
                        if let Some(corner) =
                            seams.texels(self.index.into(), &first, Filter::Linear, &mut copy.quad)
                        {
                            seams.fill_corner(&mut copy.quad, corner);
                        }
                    }
                    _ => self.decode(outside, &mut copy.quad),
                }
                self.store_decoded(sink, copy, outside == 0)
            };
            sample(
                copy.texels.assume_init_ref(),
                run,
                ptr::from_ref(run).add(1),
                out,
            );
        }
    }

    /// Gives `count` pixels the border colour, and makes the run that long.
    #[inline(never)]
    unsafe fn read_border(
        &self,
        sink: &Sink,
        copy: &mut Copied,
        run: &mut Run,
        count: u32,
        out: *mut u8,
    ) {
        copy.quad = [Texel::from_le_bytes(self.reading.sampling.sampler.border()); 4];
        (run.at, run.count) = ([0; 2], 1);
        // SAFETY: the caller's promises. No fused loop takes a draw that has a border.
        unsafe {
            let sample = self.store_decoded(sink, copy, false);
            sample(
                copy.texels.assume_init_ref(),
                run,
                ptr::from_ref(run).add(1),
                out,
            );
            repeat_first(out.cast(), count);
        }
        run.count = count;
    }

    /// Makes a copy's texels, which have been written, its decoded quad. Returns the loop for them.
    #[inline(never)]
    unsafe fn store_decoded(&self, sink: &Sink, copy: &mut Copied, is_inside: bool) -> SampleLoop {
        // SAFETY: the caller's promise.
        let (texels, sampling) = (
            unsafe { copy.texels.assume_init_mut() },
            self.reading.sampling,
        );
        if sampling.is_coarse {
            quad::narrow(
                sampling.texture.format().id(),
                &copy.quad,
                texels,
                copy.bytes.write([0; 5]),
            );
        } else if sampling.samplers.has_palette() && is_inside {
            quad::index(&mut copy.quad, texels);
        } else {
            copy.quad = each!(corner in [0, 1, 2, 3] => copy.quad[corner].to_le());
            (texels.texels, texels.stride) = (copy.quad.as_ptr().cast(), 8);
            // SAFETY: a sink that is given up for RGBA8's sampler is never a fused loop, and a
            // pipeline that accepts such a draw has RGBA8's samplers.
            return unsafe { sampling.decoded.unwrap_unchecked() }
                .choose(self.filter, texels.srgb.is_some());
        }
        sink.run
    }

    #[inline(never)]
    fn decode(&self, outside: u32, quad: &mut Quad) {
        let border = self.reading.sampling.sampler.border();
        quad::decode(
            &self.level(),
            &self.axes,
            self.filter,
            outside,
            border,
            quad,
        );
    }
}

/// Copies a pixel to those after it, so that there are `count`. The caller promises room for them.
#[inline(never)]
unsafe fn repeat_first(pixels: *mut Pixel, count: u32) {
    // SAFETY: the caller's promise.
    unsafe {
        let [red, green, blue, alpha] = pixels.read();
        for index in 1..count as usize {
            keep_rolled();
            pixels.add(index).write([red, green, blue, alpha]);
        }
    }
}
