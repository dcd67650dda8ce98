//! DDS files, viewed in place.

use core::ffi::c_void;
use core::mem::MaybeUninit;

use texlet::Dds;

use crate::args::{self, borrow, choose};
use crate::cube::texlet_cube;
use crate::opaque::init_large;
use crate::status::{Outcome, run, texlet_status};
use crate::texture::{COLOR_SPACES, texlet_texture};

/// Parses a file, in the colour space that it states unless one is named.
#[inline(never)]
unsafe fn parse(file: *const c_void, size: usize, named: Option<u32>) -> Outcome<Dds<'static>> {
    // SAFETY: the crate's contract.
    let dds = *borrow(&Dds::parse(unsafe { args::bytes(file, size) }?))?;
    match named {
        Some(color_space) => Ok(dds.with_color_space(choose(color_space, COLOR_SPACES)?)),
        None => Ok(dds),
    }
}

#[inline(never)]
fn init_texture(
    texture: Option<&mut MaybeUninit<texlet_texture>>,
    dds: &Outcome<Dds<'static>>,
) -> texlet_status {
    run(|| init_large(texture, &borrow(dds)?.texture()))
}

#[inline(never)]
fn init_cube(
    cube: Option<&mut MaybeUninit<texlet_cube>>,
    dds: &Outcome<Dds<'static>>,
) -> texlet_status {
    run(|| init_large(cube, &borrow(dds)?.cube()))
}

/// Views the `size` bytes of a DDS file in place, with its levels, colour space and alpha mode.
/// This call links every format that DDS can hold.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_texture_init_dds(
    texture: Option<&mut MaybeUninit<texlet_texture>>,
    file: *const c_void,
    size: usize,
) -> texlet_status {
    // SAFETY: the crate's contract.
    init_texture(texture, &unsafe { parse(file, size, None) })
}

/// As `texlet_texture_init_dds`, in a given `texlet_color_space`: the answer to
/// `TEXLET_ERROR_UNKNOWN_COLOR_SPACE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_texture_init_dds_as(
    texture: Option<&mut MaybeUninit<texlet_texture>>,
    color_space: u32,
    file: *const c_void,
    size: usize,
) -> texlet_status {
    // SAFETY: the crate's contract.
    init_texture(texture, &unsafe { parse(file, size, Some(color_space)) })
}

/// As `texlet_texture_init_dds`, for a file that holds a cube.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_cube_init_dds(
    cube: Option<&mut MaybeUninit<texlet_cube>>,
    file: *const c_void,
    size: usize,
) -> texlet_status {
    // SAFETY: the crate's contract.
    init_cube(cube, &unsafe { parse(file, size, None) })
}

/// As `texlet_texture_init_dds_as`, for a file that holds a cube.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_cube_init_dds_as(
    cube: Option<&mut MaybeUninit<texlet_cube>>,
    color_space: u32,
    file: *const c_void,
    size: usize,
) -> texlet_status {
    // SAFETY: the crate's contract.
    init_cube(cube, &unsafe { parse(file, size, Some(color_space)) })
}
