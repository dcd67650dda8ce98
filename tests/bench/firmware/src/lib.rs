//! The benchmark's jobs in Rust, linked as a static library into `c/harness.c`.
//! With neither the `jobs` nor the `bcdec` feature, only the description of a job is built.
#![no_std]

#[cfg(feature = "bcdec")]
mod bcdec;
mod buffers;
#[cfg(feature = "jobs")]
mod entry;
#[cfg(feature = "jobs")]
mod jobs;
#[cfg(feature = "jobs")]
mod picture;
#[cfg(feature = "jobs")]
mod screen;
#[cfg(feature = "jobs")]
mod settings;

pub use buffers::{Buffers, RawBuffers};

/// What a job does, and what it finds in [`Job::shape`] and in each of its points.
#[derive(Clone, Copy)]
#[cfg_attr(not(target_os = "none"), derive(bytemuck::NoUninit))]
#[repr(u32)]
pub enum Task {
    /// The shape is position x and y, pivot x and y, degrees and scale.
    Sprite,
    /// The shape is a 2×3 matrix.
    Affine,
    /// The shape is a 3×3 matrix.
    Perspective,
    /// The shape is a 3×3 rotation, the focal length and the centre. The source is six faces.
    Skybox,
    /// Level 0 to RGBA8.
    Decode,
    /// Every level after the first.
    BuildMips,
    /// Each point is u, v.
    Read,
    /// Each point is u, v, level.
    ReadLevel,
    /// Each point is u, v and their derivatives along x and y.
    ReadGrad,
    /// Each point is a direction. The source is six faces.
    ReadCube,
    /// As [`Sprite`](Self::Sprite), about its centre, into ten strips. The texture and the strips
    /// are ready before the count starts, and the sampler is the clamped one.
    ScreenSprite,
    /// The same, where the shape is a quad's four corners.
    ScreenQuad,
    /// The same for triangles. Each point is a corner's x, y, w, u and v, and its strip.
    ScreenMesh,
    /// The same for an indexed mesh, whose points are a square grid's vertices, row by row.
    ScreenIndexed,
    /// As [`Sprite`](Self::Sprite), through embedded-graphics, which only Rust has.
    Picture,
    /// The shape is the length of the payload and then the table's spacing. The table fills the
    /// frame, and its points follow the payload in the source.
    Remap,
    /// A batch read, at fixed-point coordinates that lie where a table's points do.
    ReadBytes,
    /// As [`Sprite`](Self::Sprite), with the area filter.
    AreaSprite,
}

/// One measured piece of work, as `c/job.h` also declares it.
/// Formats and modes are numbered in the order of the reference model's enums.
#[derive(Clone, Copy)]
#[cfg_attr(not(target_os = "none"), derive(bytemuck::NoUninit))]
#[repr(C)]
#[expect(missing_docs, reason = "the fields are named as in texlet")]
pub struct Job {
    pub task: Task,
    pub format: u32,
    pub width: u32,
    pub height: u32,
    pub levels: u32,
    pub color_space: u32,
    pub alpha_mode: u32,
    pub wrap: u32,
    pub filter: u32,
    pub mip_filter: u32,
    pub anisotropy: u32,
    pub blend: u32,
    pub target_format: u32,
    pub target_width: u32,
    pub target_height: u32,
    pub strip_rows: u32,
    pub shape: [f32; 12],
    pub tint: [u8; 3],
    pub opacity: u8,
    pub dither: u32,
    pub recolor: [u8; 4],
    pub alpha_cutoff: u32,
    /// Unless it is zero, C renders a fill in spans of this length.
    pub span_pixels: u32,
}

#[cfg(panic = "abort")]
#[panic_handler]
#[expect(unsafe_code, reason = "it leaves through the C library")]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe extern "C" {
        safe fn _Exit(status: i32) -> !;
    }
    _Exit(101)
}
