//! Painting along short runs that are listed a bufferful at a time.

use core::slice;

use super::Painter;
use crate::draw::pixel::types::{Pixel, Run};
use crate::draw::raster::table::TableRow;

impl Painter<'_> {
    /// Paints the columns from `x` on with one read each, where a table's row says. The runs share
    /// the reader's room with the pixels.
    ///
    /// # Safety
    /// The columns of this row lie in the job's area and in the table's. The painter
    /// [expects](Self::expect) such reads, and the row was made for its first source's axes.
    #[inline(always)]
    pub unsafe fn paint_listed(&mut self, row: &TableRow<'_>, mut x: i32, end: i32) {
        while x < end {
            let (start, (mut piece_end, is_fused)) = (x, self.next_piece(x, end));
            let (sink, mut out, pixels) = match self.fused {
                Some(fused) if is_fused => (fused, self.canvas.pixel(x, self.y), 0),
                _ => {
                    // The rest of the room has a run for each two of them.
                    let pixels = (self.reader.capacity * 5 / 8) & !1;
                    piece_end = piece_end.min(x + pixels as i32);
                    (self.sampler, self.reader.pixels.cast(), pixels as usize)
                }
            };
            let bytes = (self.reader.capacity as usize - pixels) * size_of::<Pixel>();
            // SAFETY: the caller's promises. The runs lie after the pixels in a room of at least
            // four, so there is one, and those that are listed have been written.
            unsafe {
                let room = self.reader.pixels.add(pixels).cast();
                let room = slice::from_raw_parts_mut(room, bytes / size_of::<Run>());
                while x < piece_end {
                    let source = self.reader.source(0);
                    let listed = row.list(&source.axes, x..piece_end, room);
                    let runs = room.as_mut_ptr().cast::<Run>();
                    if listed.are_inside && source.is_in_place() {
                        (sink.run)(&source.texels, runs, runs.add(listed.runs), out);
                    } else {
                        source.read_all(
                            sink,
                            slice::from_raw_parts_mut(runs, listed.runs),
                            false,
                            out,
                        );
                    }
                    x += listed.pixels as i32;
                    out = out.add(listed.pixels as usize * sink.pixel_bytes);
                }
                if !is_fused {
                    self.blend(start, x);
                }
            }
        }
    }
}
