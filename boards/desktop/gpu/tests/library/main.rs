//! These need a wgpu adapter, and fail without one. The command's tests run the sweep and the scenes.

mod draws;
mod own_shader;
mod refusals;
mod remaps;

use std::sync::LazyLock;

use texlet_gpu::Gpu;

static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::new().unwrap());

fn largest_difference(a: &[u8], b: &[u8]) -> u8 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}
