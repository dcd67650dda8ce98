//! Choosing which blocks of a compressed level to decode next.

use super::wrap::Axis;
use crate::draw::pixel::types::{Place, Run, TEXEL};
use crate::draw::sample::patch::Blocks;
use crate::rolled::{each, unrolled};

/// Room on the stack for decoded blocks, and where the next rows will read.
#[derive(Clone, Copy)]
pub(crate) struct Patch {
    pub room: *mut u32,
    /// In blocks: none, or at least [`LEAST_BLOCKS`].
    pub capacity: u16,
    /// From a row's places to the next row's, and how many more rows are worth decoding for.
    pub down: Place,
    pub rows: u16,
}

impl Patch {
    /// Has it take the blocks further along a row that moves by `step`, in place of the next rows'.
    #[inline(always)]
    pub fn look_along(&mut self, step: Place) {
        // Longer steps use few texels of a block, and could overflow.
        let is_short = (step[0].abs() | step[1].abs()) < 4 * TEXEL;
        self.down = each!(axis in [0, 1] => step[axis] << 3);
        self.rows = if is_short { 3 } else { 0 };
    }
}

/// A bilinear read takes at most so many blocks.
pub(super) const LEAST_BLOCKS: u32 = 4;

/// The blocks under a run that lies inside its level, and under the same run on up to `rows` more
/// rows, each `down` from the last. If more than `capacity` are needed, the run is cut short.
#[inline(always)]
pub(super) fn blocks_under(
    axes: &[Axis; 2],
    run: &mut Run,
    down: Place,
    mut rows: i32,
    capacity: u32,
) -> Blocks {
    loop {
        let (last, mut blocks) = (
            run.after(run.count as i32 - 1),
            Blocks {
                first: [0; 2],
                size: [0; 2],
            },
        );
        unrolled!(index in [0, 1], {
            let (axis, sweep) = (&axes[index], down[index] * rows);
            let low = (run.at[index].min(last[index]) + sweep.min(0)).max(0);
            let high = (run.at[index].max(last[index]) + sweep.max(0)).min(axis.limit);
            let block = |place: i32, margin: u16| ((place >> 16) as u32 + u32::from(axis.window.first + margin)) / 4;
            blocks.first[index] = block(low, 0);
            blocks.size[index] = block(high, axis.reach.margin) + 1 - blocks.first[index];
        });
        if blocks.size[0] * blocks.size[1] <= capacity.max(LEAST_BLOCKS) {
            return blocks;
        }
        if rows > 0 {
            rows -= 1 + rows / 8;
        } else {
            run.count = run.count.div_ceil(2);
        }
    }
}

/// The width of a band of columns, and how many of its rows have about `capacity` blocks under them.
#[inline(always)]
pub(crate) fn band(across: Place, down: Place, capacity: u32) -> [u32; 2] {
    let mut width = 64;
    loop {
        // Each row has a cost of its own, so a patch serves more columns than rows.
        let rows = width * 5 / 8;
        // In 2^-8 of a block. The grid and the texel past the last add one more, on average.
        let length = |axis: usize| {
            (((across[axis].unsigned_abs() >> 10) * width
                + (down[axis].unsigned_abs() >> 10) * rows)
                .min(1 << 15))
                + 256
        };
        if length(0) * length(1) <= capacity << 16 || width <= 4 {
            return [width, rows];
        }
        width -= 1 + width / 8;
    }
}
