//! Builders: textures made in the caller's buffer.
//!
//! The output may be the same struct as the source, so both arrive as raw pointers.

use core::ffi::c_void;
use core::mem::MaybeUninit;
use core::ptr::NonNull;

use texlet::{Checkerboard, Error, Mips, SampledTexture, Texture};

use crate::args::{self, Extent, borrow, choose, put, required};
use crate::format::{self, texlet_format, texlet_format_rgba8};
use crate::opaque::{get, init, replace, update, wrap};
use crate::sampler::texlet_sampler;
use crate::status::{Outcome, run, texlet_status};
use crate::target::{texlet_depth_buffer, texlet_target};
use crate::texture::{COLOR_SPACES, texlet_color_space, texlet_texture};

/// Which levels a builder makes.
#[repr(u32)]
pub enum texlet_mips {
    /// A chain down to 1x1. The default.
    TEXLET_MIPS_FULL = 0,
    /// Level 0 only.
    TEXLET_MIPS_NONE = 1,
}
const MIPS: [Mips; 2] = [Mips::Full, Mips::None];

/// A square of squares in two colours. Start from `texlet_checkerboard_default`.
#[repr(C)]
pub struct texlet_checkerboard {
    /// Texels along a side.
    pub size: u32,
    /// Squares along a side. It must divide `size`.
    pub squares: u32,
    /// RGBA bytes. The top-left square has the first.
    pub colors: [[u8; 4]; 2],
    /// Any format without blocks or a palette.
    pub format: *const texlet_format,
    /// A `texlet_color_space`.
    pub color_space: u32,
    /// A `texlet_mips`.
    pub mips: u32,
}

unsafe fn checkerboard(board: Option<&texlet_checkerboard>) -> Outcome<Checkerboard> {
    let board = required(board)?;
    Ok(Checkerboard {
        size: board.size,
        squares: board.squares,
        colors: board.colors,
        // SAFETY: the crate's contract.
        format: format::format(unsafe { board.format.as_ref() })?,
        color_space: choose(board.color_space, COLOR_SPACES)?,
        mips: choose(board.mips, MIPS)?,
    })
}

/// Where a builder's texture goes, and its sampler if that is wanted.
struct Receiver<'a> {
    texture: NonNull<MaybeUninit<texlet_texture>>,
    sampler: Option<&'a mut MaybeUninit<texlet_sampler>>,
}

impl Receiver<'_> {
    /// For when the builder has finished with its source, which may be this very texture.
    #[inline(never)]
    unsafe fn take(mut self, built: &Result<SampledTexture<'static>, Error>) -> Outcome {
        let built = borrow(built)?;
        if self.sampler.is_some() {
            init(self.sampler, built.sampler)?;
        }
        // SAFETY: the crate's contract.
        init(Some(unsafe { self.texture.as_mut() }), built.texture)
    }
}

/// Runs a builder, but only once it is sure that the texture has somewhere to go.
#[inline(always)]
fn build(
    texture: *mut texlet_texture,
    sampler: Option<&mut MaybeUninit<texlet_sampler>>,
    builder: impl FnOnce(Receiver<'_>) -> Outcome,
) -> texlet_status {
    run(|| {
        let texture = required(NonNull::new(texture.cast()))?;
        builder(Receiver { texture, sampler })
    })
}

/// Reads opaque white: the stand-in for no texture.
#[unsafe(no_mangle)]
pub static texlet_texture_blank: texlet_texture = wrap(Texture::BLANK);

/// 1 for `texlet_texture_blank` or a copy of it, and 0 for anything else.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_texture_is_blank(texture: Option<&texlet_texture>) -> u32 {
    get(texture).is_ok_and(Texture::is_blank).into()
}

/// The size in bytes that `texlet_texture_build_mips` needs. See also `TEXLET_MIP_TEXELS`.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_texture_mips_bytes(
    texture: Option<&texlet_texture>,
    bytes_out: Option<&mut MaybeUninit<usize>>,
) -> texlet_status {
    run(|| put(bytes_out, get(texture)?.mips_bytes()))
}

/// Builds the levels after the first in `buffer`, and gives them to the texture. Set its colour
/// space and alpha mode first. Blocks and palettes are refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_texture_build_mips(
    texture: Option<&mut texlet_texture>,
    buffer: *mut c_void,
    size: usize,
) -> texlet_status {
    update(texture, |texture| {
        // The old levels are not read, so the new ones may take their place.
        let base = texture.with_mips(&[], 1);
        let base = borrow(&base)?;
        // SAFETY: the crate's contract.
        let out = unsafe { args::bytes_from(base, buffer, size) }?;
        replace(texture, &base.build_mips(out))
    })
}

/// A black and white board in sRGB RGBA8, with a chain.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_checkerboard_default(size: u32, squares: u32) -> texlet_checkerboard {
    texlet_checkerboard {
        size,
        squares,
        colors: [[0, 0, 0, 255], [255; 4]],
        format: &texlet_format_rgba8,
        color_space: texlet_color_space::TEXLET_COLOR_SRGB as u32,
        mips: texlet_mips::TEXLET_MIPS_FULL as u32,
    }
}

/// The size in bytes that `texlet_texture_init_checkerboard` needs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_checkerboard_bytes(
    board: Option<&texlet_checkerboard>,
    bytes_out: Option<&mut MaybeUninit<usize>>,
) -> texlet_status {
    // SAFETY: the crate's contract.
    run(|| put(bytes_out, borrow(&unsafe { checkerboard(board) })?.bytes()?))
}

/// Builds a checkerboard in `buffer`. Here and below, `sampler_out` may be null; otherwise it
/// gets the sampler that suits the texture. This one's is `texlet_sampler_default`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_texture_init_checkerboard(
    texture: *mut texlet_texture,
    board: Option<&texlet_checkerboard>,
    buffer: *mut c_void,
    size: usize,
    sampler_out: Option<&mut MaybeUninit<texlet_sampler>>,
) -> texlet_status {
    // SAFETY: the crate's contract.
    unsafe {
        build(texture, sampler_out, |receiver| {
            let out = args::elements_mut(buffer.cast(), size, |_| Ok(()))?;
            receiver.take(&borrow(&checkerboard(board))?.build(out))
        })
    }
}

/// Builds a table of numbers from `count` fractions, row by row, with 1 to 4 `channels` a texel.
/// Each is clamped to 0 to 1 and rounded to one byte of `buffer`. The texture is linear, with
/// separate alpha and one level. Its sampler is `texlet_sampler_data`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_texture_init_fractions(
    texture: *mut texlet_texture,
    width: u32,
    height: u32,
    channels: u32,
    fractions: *const f32,
    count: usize,
    buffer: *mut c_void,
    size: usize,
    sampler_out: Option<&mut MaybeUninit<texlet_sampler>>,
) -> texlet_status {
    // SAFETY: the crate's contract.
    unsafe {
        build(texture, sampler_out, |receiver| {
            let fractions = args::elements(fractions, count)?;
            let apart = |out: Extent| out.apart_from(Extent::of(fractions));
            let out = args::elements_mut(buffer.cast(), size, apart)?;
            receiver.take(&SampledTexture::from_fractions(
                width, height, channels, fractions, out,
            ))
        })
    }
}

/// Views a target's buffer as a texture. `color_space` is the `texlet_color_space` of the textures
/// that were drawn into it. Its sampler is `texlet_sampler_clamped`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_texture_init_target(
    texture: *mut texlet_texture,
    target: Option<&texlet_target>,
    color_space: u32,
    sampler_out: Option<&mut MaybeUninit<texlet_sampler>>,
) -> texlet_status {
    // SAFETY: the crate's contract.
    unsafe {
        build(texture, sampler_out, |receiver| {
            receiver.take(&Ok(*borrow(&view(target, color_space))?))
        })
    }
}

/// A target as a texture that refers to its buffer alone.
#[inline(never)]
pub(crate) unsafe fn view(
    target: Option<&texlet_target>,
    color_space: u32,
) -> Outcome<SampledTexture<'static>> {
    let view = get(target)?.as_texture(choose(color_space, COLOR_SPACES)?);
    // SAFETY: it borrows only the buffer, which by the crate's contract outlives the view.
    Ok(unsafe { core::mem::transmute::<SampledTexture<'_>, SampledTexture<'static>>(view) })
}

/// As `texlet_texture_init_target`, but a copy in `buffer` that later draws do not change. It
/// needs a payload in the target's format, with the levels that the `texlet_mips` asks for.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_texture_init_snapshot(
    texture: *mut texlet_texture,
    target: Option<&texlet_target>,
    color_space: u32,
    mips: u32,
    buffer: *mut c_void,
    size: usize,
    sampler_out: Option<&mut MaybeUninit<texlet_sampler>>,
) -> texlet_status {
    // SAFETY: the crate's contract.
    unsafe {
        build(texture, sampler_out, |receiver| {
            let (target, mips) = (get(target)?, choose(mips, MIPS)?);
            let apart = |out: Extent| out.apart_from(Extent::of(target.bytes()));
            let out = args::elements_mut(buffer.cast(), size, apart)?;
            receiver.take(&target.snapshot(choose(color_space, COLOR_SPACES)?, mips, out))
        })
    }
}

/// Builds a picture of a depth buffer, one grey byte of `buffer` a pixel: 0 at the near plane, 255
/// at the far plane and where nothing was drawn. Its sampler is `texlet_sampler_data`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_texture_init_depth_preview(
    texture: *mut texlet_texture,
    depth: Option<&texlet_depth_buffer>,
    buffer: *mut c_void,
    size: usize,
    sampler_out: Option<&mut MaybeUninit<texlet_sampler>>,
) -> texlet_status {
    // SAFETY: the crate's contract.
    unsafe {
        build(texture, sampler_out, |receiver| {
            let depth = get(depth)?;
            let apart = |out: Extent| out.apart_from(Extent::of(depth.values()));
            receiver.take(&depth.preview(args::elements_mut(buffer.cast(), size, apart)?))
        })
    }
}

/// Decodes level 0 of `source`, which may be `texture` itself, to an RGBA8 payload in `buffer`
/// with the levels that the `texlet_mips` asks for. Its sampler is `texlet_sampler_clamped`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_texture_init_decompressed(
    texture: *mut texlet_texture,
    source: *const texlet_texture,
    mips: u32,
    buffer: *mut c_void,
    size: usize,
    sampler_out: Option<&mut MaybeUninit<texlet_sampler>>,
) -> texlet_status {
    // SAFETY: the crate's contract.
    unsafe {
        build(texture, sampler_out, |receiver| {
            let source = get(source.as_ref())?;
            receiver.take(
                &source.decompress(choose(mips, MIPS)?, args::bytes_from(source, buffer, size)?),
            )
        })
    }
}

/// The size in bytes that `texlet_texture_init_ignoring_alpha` needs.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_texture_ignoring_alpha_bytes(
    source: Option<&texlet_texture>,
    bytes_out: Option<&mut MaybeUninit<usize>>,
) -> texlet_status {
    run(|| put(bytes_out, get(source)?.ignoring_alpha_bytes()))
}

/// Builds in `buffer` a copy of `source`, which may be `texture` itself, whose alpha counts as 255.
/// Its transform is kept and any chain is built anew. Blocks and palettes become RGBA8. Its
/// sampler is `texlet_sampler_clamped`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_texture_init_ignoring_alpha(
    texture: *mut texlet_texture,
    source: *const texlet_texture,
    buffer: *mut c_void,
    size: usize,
    sampler_out: Option<&mut MaybeUninit<texlet_sampler>>,
) -> texlet_status {
    // SAFETY: the crate's contract.
    unsafe {
        build(texture, sampler_out, |receiver| {
            let source = get(source.as_ref())?;
            receiver.take(&source.ignoring_alpha(args::bytes_from(source, buffer, size)?))
        })
    }
}
