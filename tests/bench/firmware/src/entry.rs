//! The functions that the harness can be linked to.
#![expect(unsafe_code, reason = "they are called from C")]

use crate::{Job, RawBuffers, jobs};

unsafe extern "C" {
    /// See `c/job.h`.
    pub safe fn job_mark_stack();
    /// See `c/job.h`.
    pub safe fn job_restart_count();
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
extern "C" fn rust_default_sprite(job: &Job, buffers: &mut RawBuffers) -> bool {
    jobs::default_sprite(job, buffers.as_slices()).is_ok()
}
