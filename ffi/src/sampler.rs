//! Samplers.

use core::mem::MaybeUninit;

use texlet::{Filter, MipFilter, Origin, Sampler, Wrap};

use crate::args::{array, choose};
use crate::opaque::{replace, update, wrap};
use crate::status::texlet_status;

/// What lies beyond a texture's edge.
#[repr(u32)]
pub enum texlet_wrap {
    /// The texture again. The default.
    TEXLET_WRAP_REPEAT = 0,
    /// The texture again, every other copy mirrored.
    TEXLET_WRAP_MIRROR = 1,
    /// The edge texel.
    TEXLET_WRAP_CLAMP = 2,
    /// The sampler's border colour.
    TEXLET_WRAP_BORDER = 3,
}
const WRAPS: [Wrap; 4] = [Wrap::Repeat, Wrap::Mirror, Wrap::Clamp, Wrap::Border];

/// How one level is read.
#[repr(u32)]
pub enum texlet_filter {
    /// The texel under the point.
    TEXLET_FILTER_NEAREST = 0,
    /// The four texels around the point, by distance. The default.
    TEXLET_FILTER_LINEAR = 1,
}
const FILTERS: [Filter; 2] = [Filter::Nearest, Filter::Linear];

/// How levels are chosen. Its first two values are those of `texlet_filter`.
#[repr(u32)]
pub enum texlet_mip_filter {
    /// The nearest level.
    TEXLET_MIP_NEAREST = 0,
    /// The two nearest levels, blended. The default.
    TEXLET_MIP_LINEAR = 1,
    /// Level 0 only.
    TEXLET_MIP_NONE = 2,
}
const MIP_FILTERS: [MipFilter; 3] = [MipFilter::Nearest, MipFilter::Linear, MipFilter::None];

/// Which corner of the image is (0, 0).
#[repr(u32)]
pub enum texlet_origin {
    /// As in Direct3D and image files. The default.
    TEXLET_ORIGIN_TOP_LEFT = 0,
    /// As in OpenGL and three.js: reads at 1 - v.
    TEXLET_ORIGIN_BOTTOM_LEFT = 1,
}
const ORIGINS: [Origin; 2] = [Origin::TopLeft, Origin::BottomLeft];

/// How to read a texture; any sampler reads any texture. Use one of the constants, or copy one
/// (`texlet_sampler floor = texlet_sampler_default;`) and change the copy. `TEXLET_SAMPLER` makes one
/// that is `static const`.
#[repr(C)]
pub struct texlet_sampler {
    opaque: MaybeUninit<u32>,
    opaque_modes: [MaybeUninit<u8>; 12],
    opaque_levels: [MaybeUninit<i32>; 4],
}
opaque!(texlet_sampler, Sampler);

/// Trilinear and repeating, with anisotropy 1.
#[unsafe(no_mangle)]
pub static texlet_sampler_default: texlet_sampler = wrap(Sampler::DEFAULT);
/// Bilinear reads of level 0, repeating.
#[unsafe(no_mangle)]
pub static texlet_sampler_bilinear: texlet_sampler = wrap(Sampler::BILINEAR);
/// Single texels of level 0, repeating.
#[unsafe(no_mangle)]
pub static texlet_sampler_nearest: texlet_sampler = wrap(Sampler::NEAREST);
/// Trilinear and clamped.
#[unsafe(no_mangle)]
pub static texlet_sampler_clamped: texlet_sampler = wrap(Sampler::CLAMPED);
/// Single texels of level 0, clamped: for tables of numbers.
#[unsafe(no_mangle)]
pub static texlet_sampler_data: texlet_sampler = wrap(Sampler::DATA);

/// Sets each axis's `texlet_wrap`.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_sampler_set_wrap(
    sampler: Option<&mut texlet_sampler>,
    wrap_u: u32,
    wrap_v: u32,
) -> texlet_status {
    update(sampler, |sampler| {
        *sampler = sampler.with_wrap(choose(wrap_u, WRAPS)?, choose(wrap_v, WRAPS)?);
        Ok(())
    })
}

/// Sets what `TEXLET_WRAP_BORDER` reads: a texel in the texture's own encoding. It starts as
/// transparent black.
/// cbindgen:ptrs-as-arrays=[[rgba;4]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_sampler_set_border(
    sampler: Option<&mut texlet_sampler>,
    rgba: *const u8,
) -> texlet_status {
    // SAFETY: the crate's contract.
    let rgba = unsafe { array(rgba) };
    update(sampler, |sampler| {
        *sampler = sampler.with_border(rgba?);
        Ok(())
    })
}

/// Sets the `texlet_filter` for magnifying and for minifying, and the `texlet_mip_filter`.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_sampler_set_filters(
    sampler: Option<&mut texlet_sampler>,
    mag_filter: u32,
    min_filter: u32,
    mip_filter: u32,
) -> texlet_status {
    update(sampler, |sampler| {
        let (mag, min) = (choose(mag_filter, FILTERS)?, choose(min_filter, FILTERS)?);
        *sampler = sampler.with_filters(mag, min, choose(mip_filter, MIP_FILTERS)?);
        Ok(())
    })
}

/// Sets the `texlet_origin`.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_sampler_set_origin(
    sampler: Option<&mut texlet_sampler>,
    origin: u32,
) -> texlet_status {
    update(sampler, |sampler| {
        *sampler = sampler.with_origin(choose(origin, ORIGINS)?);
        Ok(())
    })
}

/// Sets the most taps that a read may take along its footprint: 1 to 16.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_sampler_set_anisotropy(
    sampler: Option<&mut texlet_sampler>,
    anisotropy: u32,
) -> texlet_status {
    update(sampler, |sampler| {
        *sampler = sampler.with_anisotropy(anisotropy)?;
        Ok(())
    })
}

/// Sets the bias, in levels: it scales derivatives by 2^bias and is added to an explicit level.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_sampler_set_bias(
    sampler: Option<&mut texlet_sampler>,
    bias: f32,
) -> texlet_status {
    update(sampler, |sampler| {
        replace(sampler, &sampler.with_bias(bias))
    })
}

/// Sets the lowest and the highest level that may be read.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_sampler_set_level_range(
    sampler: Option<&mut texlet_sampler>,
    least: f32,
    greatest: f32,
) -> texlet_status {
    update(sampler, |sampler| {
        replace(sampler, &sampler.with_level_range(least, greatest))
    })
}
