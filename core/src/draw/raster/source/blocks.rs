//! Decoding the blocks under a run.

use super::Source;
use crate::draw::pixel::types::{Pixel, Place, Run, SampleLoop};
use crate::draw::raster::gathered;
use crate::draw::raster::patches::blocks_under;
use crate::draw::raster::sampling::Sink;
use crate::draw::sample::patch::{Blocks, Patching};
use crate::rolled::{each, unrolled};
use core::mem::MaybeUninit;

impl Source<'_> {
    /// For a block format and a sampler, decodes the texels under a run that is inside, and returns
    /// the loop for them. The caller promises room for the run's pixels.
    #[inline(never)]
    pub(super) unsafe fn gather(&self, sink: &Sink, run: &Run, out: *mut u8) -> Option<SampleLoop> {
        let sampling = self.reading.sampling;
        let decoded = sampling
            .samplers
            .patching
            .and(sampling.decoded)
            .filter(|_| sink.pixel_bytes == size_of::<Pixel>())?;
        // SAFETY: the caller's promise.
        unsafe { gathered::decode(&self.level(), &self.axes, self.filter, run, out.cast()) };
        Some(decoded.choose(self.filter, self.texels.srgb.is_some()))
    }

    /// For a block format, makes the patch hold the start of a run that is inside, and cuts the run
    /// to that.
    #[inline(always)]
    pub(super) fn cover_with_patch(&mut self, run: &mut Run, reflections: [bool; 2]) -> bool {
        let Some(patching) = self
            .reading
            .sampling
            .samplers
            .patching
            .filter(|_| self.patch.capacity != 0)
        else {
            return false;
        };
        let mut blocks = MaybeUninit::uninit();
        if let Some(blocks) = self.blocks_wanted(run, reflections, &mut blocks) {
            self.decode_patch(patching, blocks);
        }
        true
    }

    /// The blocks that the patch must take for the start of a run, unless it holds the run.
    #[inline(never)]
    fn blocks_wanted<'b>(
        &self,
        run: &mut Run,
        reflections: [bool; 2],
        blocks: &'b mut MaybeUninit<Blocks>,
    ) -> Option<&'b Blocks> {
        // A clamped place lies on the patch's very end.
        let holds = |place: Place| {
            (0..2)
                .all(|axis| place[axis].wrapping_sub(self.start[axis]) as u32 <= self.extent[axis])
        };
        if holds(run.at) && holds(run.after(run.count as i32 - 1)) {
            return None;
        }
        let down = each!(axis in [0, 1] => if reflections[axis] { -self.patch.down[axis] } else { self.patch.down[axis] });
        Some(blocks.write(blocks_under(
            &self.axes,
            run,
            down,
            self.patch.rows.into(),
            self.patch.capacity.into(),
        )))
    }

    #[inline(never)]
    fn decode_patch(&mut self, patching: &Patching, blocks: &Blocks) {
        // SAFETY: the blocks hold texels of the window, and are no more than the room's capacity.
        unsafe {
            (patching.decode)(
                &self.level().storage,
                blocks,
                self.patch.room,
                &mut self.texels,
            )
        };
        let strides = [
            self.reading.sampling.samplers.texel_bytes.into(),
            self.texels.stride,
        ];
        unrolled!(index in [0, 1], {
            let axis = &self.axes[index];
            let first = 4 * blocks.first[index] as i32 - i32::from(axis.window.first);
            let end = first + 4 * blocks.size[index] as i32 - i32::from(axis.reach.margin);
            self.start[index] = first.max(0) << 16;
            self.extent[index] = (((end << 16) - 1).min(axis.limit) - self.start[index]) as u32;
            self.texels.texels = self.texels.texels.wrapping_offset(-first as isize * strides[index] as isize);
        });
    }
}
