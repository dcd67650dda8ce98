//! Several textures read at one coordinate.

use core::mem::MaybeUninit;

use texlet::{Material, MaterialSample, Mix, SampledTexture};

use crate::args::{array, borrow, put, put_array};
use crate::opaque::{get, init_large};
use crate::sampler::texlet_sampler;
use crate::status::{Outcome, run, texlet_status};
use crate::texture::texlet_texture;

/// A colour map, an emissive map and an alpha map, each with its sampler.
#[repr(C)]
pub struct texlet_material {
    opaque: [MaybeUninit<usize>; 76],
}
opaque!(texlet_material, Material<'static>);

/// What a material's maps hold at one point, in linear light from 0 to 1.
#[repr(C)]
pub struct texlet_surface {
    /// The colour map, with its own straight alpha.
    pub color: [f32; 4],
    /// The emissive map.
    pub emissive: [f32; 3],
    /// The alpha map's green channel.
    pub alpha: f32,
}

impl From<MaterialSample> for texlet_surface {
    fn from(
        MaterialSample {
            color,
            emissive,
            alpha,
            ..
        }: MaterialSample,
    ) -> Self {
        Self {
            color,
            emissive,
            alpha,
        }
    }
}

/// Two textures, each with its sampler, blended by a factor.
#[repr(C)]
pub struct texlet_mix {
    opaque: [MaybeUninit<usize>; 52],
}
opaque!(texlet_mix, Mix<'static>);

#[inline(never)]
fn map(
    texture: Option<&texlet_texture>,
    sampler: Option<&texlet_sampler>,
) -> Outcome<SampledTexture<'static>> {
    Ok(get(texture)?.with_sampler(*get(sampler)?))
}

/// Makes a material. Pass `&texlet_texture_blank` for a map that it lacks. An emissive map must
/// ignore alpha, an alpha map must also be linear, and all must have the same transform.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_material_init(
    material: Option<&mut MaybeUninit<texlet_material>>,
    color: Option<&texlet_texture>,
    color_sampler: Option<&texlet_sampler>,
    emissive: Option<&texlet_texture>,
    emissive_sampler: Option<&texlet_sampler>,
    alpha: Option<&texlet_texture>,
    alpha_sampler: Option<&texlet_sampler>,
) -> texlet_status {
    run(|| {
        let color = map(color, color_sampler);
        let emissive = map(emissive, emissive_sampler);
        let alpha = map(alpha, alpha_sampler);
        init_large(
            material,
            &Material::new(borrow(&color)?, borrow(&emissive)?, borrow(&alpha)?),
        )
    })
}

/// Reads each map as `texlet_texture_sample` does.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_material_sample(
    material: Option<&texlet_material>,
    u: f32,
    v: f32,
    surface_out: Option<&mut MaybeUninit<texlet_surface>>,
) -> texlet_status {
    run(|| put(surface_out, get(material)?.sample([u, v]).into()))
}

/// Reads each map as `texlet_texture_sample_grad` does.
/// cbindgen:ptrs-as-arrays=[[ddx;2],[ddy;2]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_material_sample_grad(
    material: Option<&texlet_material>,
    u: f32,
    v: f32,
    ddx: *const f32,
    ddy: *const f32,
    surface_out: Option<&mut MaybeUninit<texlet_surface>>,
) -> texlet_status {
    // SAFETY: the crate's contract.
    run(|| unsafe {
        put(
            surface_out,
            get(material)?
                .sample_grad([u, v], array(ddx)?, array(ddy)?)
                .into(),
        )
    })
}

/// Makes a mix. `factor` is clamped to 0, the first texture alone, and 1, the second alone.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_mix_init(
    mix: Option<&mut MaybeUninit<texlet_mix>>,
    first: Option<&texlet_texture>,
    first_sampler: Option<&texlet_sampler>,
    second: Option<&texlet_texture>,
    second_sampler: Option<&texlet_sampler>,
    factor: f32,
) -> texlet_status {
    run(|| {
        let first = map(first, first_sampler);
        let second = map(second, second_sampler);
        init_large(mix, &Mix::new(borrow(&first)?, borrow(&second)?, factor))
    })
}

/// Blends what `texlet_texture_sample` reads from each texture.
/// cbindgen:ptrs-as-arrays=[[rgba_out;4]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_mix_sample(
    mix: Option<&texlet_mix>,
    u: f32,
    v: f32,
    rgba_out: *mut f32,
) -> texlet_status {
    // SAFETY: the crate's contract.
    run(|| unsafe { put_array(rgba_out, get(mix)?.sample([u, v])) })
}

/// Blends what `texlet_texture_sample_grad` reads from each texture.
/// cbindgen:ptrs-as-arrays=[[ddx;2],[ddy;2],[rgba_out;4]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_mix_sample_grad(
    mix: Option<&texlet_mix>,
    u: f32,
    v: f32,
    ddx: *const f32,
    ddy: *const f32,
    rgba_out: *mut f32,
) -> texlet_status {
    // SAFETY: the crate's contract.
    run(|| unsafe {
        put_array(
            rgba_out,
            get(mix)?.sample_grad([u, v], array(ddx)?, array(ddy)?),
        )
    })
}
