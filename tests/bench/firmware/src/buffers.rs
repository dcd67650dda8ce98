//! The memory that a harness hands to a job.

use core::slice;

/// `struct buffers` of `c/job.h`.
#[repr(C)]
pub struct RawBuffers {
    source: *const u8,
    source_bytes: usize,
    points: *const [f32; 6],
    point_count: usize,
    output: *mut u8,
    output_bytes: usize,
}

/// What a job reads and writes.
pub struct Buffers<'a> {
    /// The payload of the texture, or of six faces.
    pub source: &'a [u8],
    /// Where to read.
    pub points: &'a [[f32; 6]],
    /// The frame, or whatever else the task fills.
    pub output: &'a mut [u8],
}

impl RawBuffers {
    /// The same buffers as slices.
    #[expect(unsafe_code, reason = "they come from C")]
    pub fn as_slices(&mut self) -> Buffers<'_> {
        // SAFETY: only the harness makes this struct, from three separate, aligned arrays.
        unsafe {
            Buffers {
                source: slice::from_raw_parts(self.source, self.source_bytes),
                points: slice::from_raw_parts(self.points, self.point_count),
                output: slice::from_raw_parts_mut(self.output, self.output_bytes),
            }
        }
    }
}
