//! Exact reads of one point.

use core::mem::MaybeUninit;

use texlet::Footprint;

use crate::args::{Extent, array, elements, elements_mut, put, put_array, required};
use crate::opaque::get;
use crate::sampler::texlet_sampler;
use crate::status::{Outcome, run, texlet_status};
use crate::texture::texlet_texture;

/// A row of reads along the long axis of the area that a pixel covers. Tap i of n is a read at
/// uv + (i - (n - 1) / 2) * step.
#[repr(C)]
pub struct texlet_footprint {
    /// How many reads: 1 to 16.
    pub taps: u32,
    /// The level of each read. The sampler's bias is not added to it.
    pub level: f32,
    /// From one read to the next, in uv units.
    pub step: [f32; 2],
}

/// Checks everything first, so that the colour can be written where the caller wants it.
#[inline(always)]
unsafe fn read(
    texture: Option<&texlet_texture>,
    sampler: Option<&texlet_sampler>,
    rgba_out: *mut f32,
    uv: [f32; 2],
    level: Option<f32>,
) -> Outcome {
    // SAFETY: the crate's contract.
    let out = unsafe { rgba_out.cast::<MaybeUninit<[f32; 4]>>().as_mut() };
    let (texture, sampler) = (get(texture)?, get(sampler)?);
    texture.sample_in(required(out)?, sampler, uv, level);
    Ok(())
}

/// Reads at (u, v) and at level 0 plus the sampler's bias. The result is linear light with straight
/// alpha, each from 0 to 1. A coordinate that is NaN counts as 0. Reads use floats; draws do not.
/// cbindgen:ptrs-as-arrays=[[rgba_out;4]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_texture_sample(
    texture: Option<&texlet_texture>,
    sampler: Option<&texlet_sampler>,
    u: f32,
    v: f32,
    rgba_out: *mut f32,
) -> texlet_status {
    // SAFETY: the crate's contract.
    run(|| unsafe { read(texture, sampler, rgba_out, [u, v], None) })
}

/// As `texlet_texture_sample`, at `level` plus the sampler's bias.
/// cbindgen:ptrs-as-arrays=[[rgba_out;4]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_texture_sample_level(
    texture: Option<&texlet_texture>,
    sampler: Option<&texlet_sampler>,
    u: f32,
    v: f32,
    level: f32,
    rgba_out: *mut f32,
) -> texlet_status {
    // SAFETY: the crate's contract.
    run(|| unsafe { read(texture, sampler, rgba_out, [u, v], Some(level)) })
}

/// As `texlet_texture_sample`, over the footprint of a pixel whose (u, v) changes by `ddx` towards
/// its right neighbour and by `ddy` towards the one below.
/// cbindgen:ptrs-as-arrays=[[ddx;2],[ddy;2],[rgba_out;4]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_texture_sample_grad(
    texture: Option<&texlet_texture>,
    sampler: Option<&texlet_sampler>,
    u: f32,
    v: f32,
    ddx: *const f32,
    ddy: *const f32,
    rgba_out: *mut f32,
) -> texlet_status {
    // SAFETY: the crate's contract.
    run(|| unsafe {
        let rgba = get(texture)?.sample_grad(get(sampler)?, [u, v], array(ddx)?, array(ddy)?);
        put_array(rgba_out, rgba)
    })
}

/// The footprint that `texlet_texture_sample_grad` would read, with the sampler's bias included.
/// cbindgen:ptrs-as-arrays=[[ddx;2],[ddy;2]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_texture_footprint(
    texture: Option<&texlet_texture>,
    sampler: Option<&texlet_sampler>,
    ddx: *const f32,
    ddy: *const f32,
    footprint_out: Option<&mut MaybeUninit<texlet_footprint>>,
) -> texlet_status {
    run(|| {
        // SAFETY: the crate's contract.
        let (ddx, ddy) = unsafe { (array(ddx)?, array(ddy)?) };
        let footprint = get(texture)?.footprint(get(sampler)?, ddx, ddy);
        let (taps, level, step) = (footprint.taps(), footprint.level(), footprint.step());
        put(footprint_out, texlet_footprint { taps, level, step })
    })
}

/// As `texlet_texture_sample`, the mean of a footprint's taps.
/// cbindgen:ptrs-as-arrays=[[rgba_out;4]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_texture_sample_footprint(
    texture: Option<&texlet_texture>,
    sampler: Option<&texlet_sampler>,
    u: f32,
    v: f32,
    footprint: Option<&texlet_footprint>,
    rgba_out: *mut f32,
) -> texlet_status {
    run(|| {
        let &texlet_footprint { taps, level, step } = required(footprint)?;
        let footprint = Footprint::new(taps, level, step)?;
        let rgba = get(texture)?.sample_footprint(get(sampler)?, [u, v], &footprint);
        // SAFETY: the crate's contract.
        unsafe { put_array(rgba_out, rgba) }
    })
}

/// A texture's width as a fixed-point u, and its height as a v.
pub const TEXLET_UV_ONE: i32 = 65536;
const _: () = assert!(TEXLET_UV_ONE == texlet::RemapTable::ONE);

/// A batch read with no floats, at `count` points of 2 integers: u and v, out of `TEXLET_UV_ONE`.
/// `rgba_out` takes 4 bytes each, in the texture's own colour space and alpha mode. It reads one
/// level: the nearest to `level` plus the sampler's bias.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_texture_read_bytes(
    texture: Option<&texlet_texture>,
    sampler: Option<&texlet_sampler>,
    uvs: *const i32,
    count: usize,
    level: u32,
    rgba_out: *mut u8,
) -> texlet_status {
    run(|| {
        let (texture, sampler) = (get(texture)?, get(sampler)?);
        // SAFETY: the crate's contract.
        let (uvs, out) = unsafe {
            let uvs = elements(uvs.cast(), count)?;
            let out = elements_mut(rgba_out.cast(), count, |out| {
                out.apart_from_texture(texture)?;
                out.apart_from(Extent::of(uvs))
            })?;
            (uvs, out)
        };
        Ok(texture.read_bytes(sampler, uvs, level, out)?)
    })
}
