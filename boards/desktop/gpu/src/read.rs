//! Single reads, answered by the GPU.

use bytemuck::{Pod, Zeroable};
use texlet::Rect;

use crate::binding::Binding;
use crate::error::Error;
use crate::gpu::Gpu;
use crate::job::Pass;
use crate::shader::{Program, READS_IN_ROW};

/// Keeps a job's buffers and its attachment well inside WebGPU's least limits.
const READS_IN_JOB: usize = 1 << 14;

/// One read. A place is a direction for a cube, and (u, v, unused) for a flat texture.
///
/// ```
/// use texlet::{Format, Sampler, Texture};
/// use texlet_gpu::{Gpu, Read, Way};
///
/// let gpu = Gpu::new()?;
/// let black_white = gpu.upload(&Texture::new(Format::L8, 2, 1, &[0, 255])?, Way::Exact)?;
/// let binding = gpu.bind(&black_white, &Sampler::DEFAULT)?;
/// let colors = gpu.sample(&binding, &[Read::Level([0.5, 0.5, 0.0], 0.0)])?;
/// assert!((colors[0][0] - 0.5).abs() < 1e-4);
/// # Ok::<(), texlet_gpu::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Read {
    /// As `sample_level`: a place and a level.
    Level([f32; 3], f32),
    /// As `sample_grad`: a place and its derivatives along x and y.
    Grad([f32; 3], [f32; 3], [f32; 3]),
}

/// `Read` of read.wgsl.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Packed {
    point: [f32; 3],
    level: f32,
    ddx: [f32; 3],
    has_derivatives: u32,
    ddy: [f32; 3],
    padding: u32,
}

impl From<&Read> for Packed {
    fn from(read: &Read) -> Self {
        match *read {
            Read::Level(point, level) => Self {
                point,
                level,
                ..Self::default()
            },
            Read::Grad(point, ddx, ddy) => Self {
                point,
                ddx,
                ddy,
                has_derivatives: 1,
                ..Self::default()
            },
        }
    }
}

impl Gpu {
    /// Answers each read in linear light with straight alpha, as the core's `sample` does.
    ///
    /// # Errors
    /// [`Error::Device`].
    pub fn sample(&self, binding: &Binding, reads: &[Read]) -> Result<Vec<[f32; 4]>, Error> {
        let mut results = vec![[0.0; 4]; reads.len()];
        for (reads, results) in (reads.chunks(READS_IN_JOB)).zip(results.chunks_mut(READS_IN_JOB)) {
            let packed: Vec<_> = reads.iter().map(Packed::from).collect();
            let rows = (reads.len() as u32).div_ceil(READS_IN_ROW);
            let area = Rect::new(0, 0, 2 * READS_IN_ROW, 2 * rows);
            self.run(Program::Read, &[Pass { binding, area }], &packed, results)?;
        }
        Ok(results)
    }
}
