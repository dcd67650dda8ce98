//! The functions that the harness can be linked to.
#![expect(unsafe_code, reason = "they are called from C")]

use core::slice;

use crate::{Job, jobs};

/// `struct buffers` of `c/job.h`.
#[repr(C)]
struct RawBuffers {
    source: *const u8,
    source_bytes: usize,
    points: *const [f32; 6],
    point_count: usize,
    output: *mut u8,
    output_bytes: usize,
}

/// What a job reads and writes.
pub struct Buffers<'a> {
    pub source: &'a [u8],
    pub points: &'a [[f32; 6]],
    pub output: &'a mut [u8],
}

impl RawBuffers {
    fn as_slices(&mut self) -> Buffers<'_> {
        // SAFETY: only the harness makes this struct, from three separate, aligned static arrays.
        unsafe {
            Buffers {
                source: slice::from_raw_parts(self.source, self.source_bytes),
                points: slice::from_raw_parts(self.points, self.point_count),
                output: slice::from_raw_parts_mut(self.output, self.output_bytes),
            }
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn rust_job(job: &Job, buffers: &mut RawBuffers) -> bool {
    jobs::run(job, buffers.as_slices()).is_ok()
}

#[unsafe(no_mangle)]
extern "C" fn rust_rotate_only(_: &Job, buffers: &mut RawBuffers) -> bool {
    jobs::rotate_only(buffers.as_slices()).is_ok()
}

#[unsafe(no_mangle)]
extern "C" fn bcdec_job(job: &Job, buffers: &mut RawBuffers) -> bool {
    jobs::bcdec(job, buffers.as_slices())
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe extern "C" {
        safe fn board_exit(status: i32) -> !;
    }
    board_exit(101)
}
