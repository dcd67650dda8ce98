//! The decode task by the `bcdec_rs` crate. Constant sizes rid it of its bounds checks.

use crate::{Buffers, Job, RawBuffers};

const BC1: u32 = 14;
const WIDTH: usize = if cfg!(target_os = "none") { 256 } else { 1024 };
const PITCH: usize = 4 * WIDTH;

#[expect(unsafe_code, reason = "it is called from C")]
#[unsafe(no_mangle)]
extern "C" fn job_run(job: &Job, buffers: &mut RawBuffers) -> bool {
    match job.format {
        BC1 => each_block::<8>(buffers.as_slices(), bcdec_rs::bc1),
        _ => each_block::<16>(buffers.as_slices(), bcdec_rs::bc3),
    }
    true
}

fn each_block<const BYTES: usize>(buffers: Buffers, decode: impl Fn(&[u8], &mut [u8], usize)) {
    let blocks = buffers.source.as_chunks::<BYTES>().0;
    let block_rows = blocks.as_chunks::<{ WIDTH / 4 }>().0;
    for (blocks, rows) in block_rows
        .iter()
        .zip(buffers.output.as_chunks_mut::<{ 4 * PITCH }>().0)
    {
        for (column, block) in blocks.iter().enumerate() {
            decode(block, &mut rows[16 * column..][..3 * PITCH + 16], PITCH);
        }
    }
}
