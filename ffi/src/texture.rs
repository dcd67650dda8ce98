//! Textures.

use core::ffi::c_void;
use core::mem::MaybeUninit;

use texlet::{AlphaMode, ColorSpace, Error, Planes, Texture};

use crate::args::{self, borrow, choose, put, put_array, required};
use crate::format::{self, texlet_format};
use crate::geometry::texlet_uv_transform;
use crate::opaque::{get, init_large, replace, update};
use crate::status::{run, texlet_status};

/// How colour bytes are read.
#[repr(u32)]
pub enum texlet_color_space {
    /// Decoded to linear light before any filtering or blending. The default.
    TEXLET_COLOR_SRGB = 0,
    /// Used as stored: for data, and for drawing as LVGL does. It is the faster.
    TEXLET_COLOR_LINEAR = 1,
}
pub(crate) const COLOR_SPACES: [ColorSpace; 2] = [ColorSpace::Srgb, ColorSpace::Linear];

/// What a texture's alpha means.
#[repr(u32)]
pub enum texlet_alpha_mode {
    /// Stored straight; blends are weighted by it, so hidden colour never shows. The default.
    TEXLET_ALPHA_COVERAGE = 0,
    /// The stored colour already includes it.
    TEXLET_ALPHA_PREMULTIPLIED = 1,
    /// A fourth channel, filtered apart from the others, as a GPU does.
    TEXLET_ALPHA_SEPARATE = 2,
    /// Counts as 255.
    TEXLET_ALPHA_IGNORED = 3,
}
pub(crate) const ALPHA_MODES: [AlphaMode; 4] = [
    AlphaMode::Coverage,
    AlphaMode::Premultiplied,
    AlphaMode::Separate,
    AlphaMode::Ignored,
];

#[test]
fn the_core_numbers_its_modes_as_c_does() {
    assert_eq!(COLOR_SPACES.map(|space| space as u32), [0, 1]);
    assert_eq!(ALPHA_MODES.map(|mode| mode as u32), [0, 1, 2, 3]);
}

/// A view of an image and its mip levels, in flash or RAM and at any alignment. It starts as
/// `TEXLET_COLOR_SRGB` with `TEXLET_ALPHA_COVERAGE`.
#[repr(C)]
pub struct texlet_texture {
    opaque: [MaybeUninit<usize>; 20],
}
opaque!(texlet_texture, Texture<'static>);

/// Where the parts of an image lie, for one with padded rows or with its planes apart.
#[repr(C)]
pub struct texlet_planes {
    /// How texels are stored.
    pub format: *const texlet_format,
    /// In texels.
    pub width: u32,
    /// In texels.
    pub height: u32,
    /// The texels, indices or blocks, top row first.
    pub pixels: *const c_void,
    /// In bytes. The last row needs no padding.
    pub pixels_size: usize,
    /// Bytes from one row of texels, or of blocks, to the next.
    pub stride: usize,
    /// The whole palette, or the alpha plane. Null for other formats.
    pub extra: *const c_void,
    /// In bytes.
    pub extra_size: usize,
    /// Bytes from one row of the alpha plane to the next.
    pub extra_stride: usize,
}

/// What a texture holds.
#[repr(C)]
pub struct texlet_texture_info {
    /// Of level 0, in texels.
    pub width: u32,
    /// Of level 0, in texels.
    pub height: u32,
    /// How many levels: at least 1.
    pub levels: u32,
    /// A `texlet_color_space`.
    pub color_space: u32,
    /// A `texlet_alpha_mode`.
    pub alpha_mode: u32,
    /// As `texlet_uv_transform_matrix` gives it.
    pub uv_matrix: [f32; 6],
}

/// Views `size` bytes as a texture of one level: see `texlet_format_payload_bytes`. Blocks must
/// have exactly that size; other formats at least that size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_texture_init(
    texture: Option<&mut MaybeUninit<texlet_texture>>,
    format: Option<&texlet_format>,
    width: u32,
    height: u32,
    payload: *const c_void,
    size: usize,
) -> texlet_status {
    // SAFETY: the crate's contract.
    unsafe { texlet_texture_init_levels(texture, format, width, height, 1, payload, size) }
}

/// As `texlet_texture_init`, for a payload of `levels` levels.
#[unsafe(no_mangle)]
#[inline(never)]
pub unsafe extern "C" fn texlet_texture_init_levels(
    texture: Option<&mut MaybeUninit<texlet_texture>>,
    format: Option<&texlet_format>,
    width: u32,
    height: u32,
    levels: u32,
    payload: *const c_void,
    size: usize,
) -> texlet_status {
    run(|| {
        // SAFETY: the crate's contract.
        let payload = unsafe { args::bytes(payload, size) }?;
        let format = format::format(format)?;
        init_large(
            texture,
            &Texture::from_levels(format, width, height, levels, payload),
        )
    })
}

/// Views planes with strides as a texture of one level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_texture_init_planes(
    texture: Option<&mut MaybeUninit<texlet_texture>>,
    planes: Option<&texlet_planes>,
) -> texlet_status {
    run(|| {
        let planes = required(planes)?;
        // SAFETY: the crate's contract.
        let planes = unsafe {
            Planes {
                format: format::format(planes.format.as_ref())?,
                width: planes.width,
                height: planes.height,
                pixels: args::bytes(planes.pixels, planes.pixels_size)?,
                stride: planes.stride,
                extra: args::bytes(planes.extra, planes.extra_size)?,
                extra_stride: planes.extra_stride,
            }
        };
        init_large(texture, &Texture::from_planes(&planes))
    })
}

/// Replaces the levels after the first with those packed in the `size` bytes at `mips`. `levels`
/// counts level 0 too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_texture_set_mips(
    texture: Option<&mut texlet_texture>,
    levels: u32,
    mips: *const c_void,
    size: usize,
) -> texlet_status {
    // SAFETY: the crate's contract.
    let mips = unsafe { args::bytes(mips, size) };
    update(texture, |texture| {
        replace(texture, &texture.with_mips(mips?, levels))
    })
}

/// Sets the `texlet_color_space`. It changes no texel.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_texture_set_color_space(
    texture: Option<&mut texlet_texture>,
    color_space: u32,
) -> texlet_status {
    update(texture, |texture| {
        *texture = texture.with_color_space(choose(color_space, COLOR_SPACES)?);
        Ok(())
    })
}

/// Sets the `texlet_alpha_mode`. It changes no texel, so levels built under another mode stay so.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_texture_set_alpha_mode(
    texture: Option<&mut texlet_texture>,
    alpha_mode: u32,
) -> texlet_status {
    update(texture, |texture| {
        *texture = texture.with_alpha_mode(choose(alpha_mode, ALPHA_MODES)?);
        Ok(())
    })
}

/// Sets the transform that every read and draw applies to its coordinates.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_texture_set_transform(
    texture: Option<&mut texlet_texture>,
    transform: Option<&texlet_uv_transform>,
) -> texlet_status {
    update(texture, |texture| {
        let transform = required(transform)?.checked();
        replace(texture, &texture.with_transform(borrow(&transform)?))
    })
}

/// Describes a texture.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_texture_get_info(
    texture: Option<&texlet_texture>,
    info_out: Option<&mut MaybeUninit<texlet_texture_info>>,
) -> texlet_status {
    run(|| {
        let texture = get(texture)?;
        let info = texlet_texture_info {
            width: texture.width(),
            height: texture.height(),
            levels: texture.levels(),
            color_space: texture.color_space() as u32,
            alpha_mode: texture.alpha_mode() as u32,
            uv_matrix: texture.uv_matrix(),
        };
        put(info_out, info)
    })
}

/// The format, size and bytes of one level. This call links every format.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_texture_get_level(
    texture: Option<&texlet_texture>,
    level: u32,
    planes_out: Option<&mut MaybeUninit<texlet_planes>>,
) -> texlet_status {
    run(|| {
        let texture = get(texture)?;
        let level = texture.level(level).ok_or(Error::NoSuchLevel)?;
        let planes = texlet_planes {
            format: format::constant(texture.format())
                .map_or(core::ptr::null(), core::ptr::from_ref),
            width: level.width(),
            height: level.height(),
            pixels: level.bytes().as_ptr().cast(),
            pixels_size: level.bytes().len(),
            stride: level.stride(),
            extra: level
                .extra()
                .first()
                .map_or(core::ptr::null(), |_| level.extra().as_ptr().cast()),
            extra_size: level.extra().len(),
            extra_stride: level.extra_stride(),
        };
        put(planes_out, planes)
    })
}

/// The stored texel at (x, y) of a level: no wrapping, filter or transfer curve.
/// cbindgen:ptrs-as-arrays=[[rgba_out;4]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_texture_fetch(
    texture: Option<&texlet_texture>,
    x: u32,
    y: u32,
    level: u32,
    rgba_out: *mut u8,
) -> texlet_status {
    // SAFETY: the crate's contract.
    run(|| unsafe { put_array(rgba_out, get(texture)?.fetch(x, y, level)?) })
}

/// Writes a whole level as packed RGBA8: `size` must be at least 4 bytes a texel. Blocks decode
/// fastest to a buffer that is aligned to 4 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_texture_decode(
    texture: Option<&texlet_texture>,
    level: u32,
    rgba_out: *mut c_void,
    size: usize,
) -> texlet_status {
    run(|| {
        let texture = get(texture)?;
        // SAFETY: the crate's contract.
        let out = unsafe { args::bytes_from(texture, rgba_out, size) }?;
        Ok(texture.decode(level, out)?)
    })
}
