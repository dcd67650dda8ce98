//! Any series of calls through `texlet.h`, which the C program in `c/` makes and checks.
#![no_main]
#![expect(unsafe_code, reason = "it calls C, and C calls back")]

use std::slice;

use texlet::{Format, Planes, Texture};
use texlet_ffi::texture::texlet_planes;
use texlet_reference as model;

unsafe extern "C" {
    fn run_calls(bytes: *const u8, size: usize);
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // SAFETY: it only reads these bytes, and libFuzzer runs one case at a time.
    unsafe { run_calls(bytes.as_ptr(), bytes.len()) }
});

/// Whether `rgba` is what the model decodes from a level's planes.
///
/// # Safety
/// The planes have their stated sizes, and `rgba` has four bytes a texel.
#[unsafe(no_mangle)]
unsafe extern "C" fn model_decodes_alike(
    format: u32,
    level: &texlet_planes,
    rgba: *const [u8; 4],
) -> bool {
    let bytes = |first: *const std::ffi::c_void, size| match size {
        0 => &[][..],
        // SAFETY: the caller's promise.
        _ => unsafe { slice::from_raw_parts(first.cast(), size) },
    };
    let planes = Planes {
        format: Format::ALL[format as usize],
        width: level.width,
        height: level.height,
        pixels: bytes(level.pixels, level.pixels_size),
        stride: level.stride,
        extra: bytes(level.extra, level.extra_size),
        extra_stride: level.extra_stride,
    };
    let texture = Texture::from_planes(&planes).expect("a level is a texture");
    let expected = &model::Texture::from(&texture).levels[0].texels;
    // SAFETY: the caller's promise.
    expected == unsafe { slice::from_raw_parts(rgba, expected.len()) }
}
