//! What loops take and give. Assembly relies on the order of every struct's fields.

use crate::color::SrgbTables;

/// Red, green and blue out of [`FULL_COLOR`], then alpha out of [`FULL_ALPHA`]. Colour is
/// premultiplied, and in linear light if the texture is `Srgb`.
///
/// A *coarse* pixel, on its way from RGB565 to RGB565, instead counts colour in 2^-24 of a step of
/// that format.
pub(crate) type Pixel = [u32; 4];

pub(crate) const FULL_COLOR: u32 = (255 * 255) << 14;
pub(crate) const FULL_ALPHA: u32 = 255 << 22;
/// One, for a factor that scales a pixel.
pub(crate) const WHOLE: u32 = 1 << 16;

/// A place on a level, or a step across it, in 2^-16 of a texel.
pub(crate) type Place = [i32; 2];

/// One texel, in a [`Place`].
pub(crate) const TEXEL: i32 = 1 << 16;

/// Neighbouring pixels of a row that read along a straight line.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Run {
    pub at: Place,
    pub step: Place,
    /// At least one.
    pub count: u32,
}

impl Run {
    /// Where it reads so many pixels on.
    #[inline(always)]
    pub const fn after(&self, pixels: i32) -> Place {
        [
            self.at[0].wrapping_add(self.step[0].wrapping_mul(pixels)),
            self.at[1].wrapping_add(self.step[1].wrapping_mul(pixels)),
        ]
    }

    /// Drops its first pixels.
    #[inline(always)]
    pub const fn skip(&mut self, pixels: u32) {
        self.at = self.after(pixels as i32);
        self.count -= pixels;
    }
}

/// What alpha does while texels are filtered.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub(crate) enum Weighting {
    /// Each texel's colour counts in proportion to its alpha.
    ByAlpha = 0,
    /// Alpha is a fourth channel like the others.
    Independent = 1,
    /// Alpha is full.
    Opaque = 2,
}

/// Texels in memory, as a sampler reads them.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Texels {
    /// Where the texel at place (0, 0) is, or would be.
    pub texels: *const u8,
    pub stride: usize,
    /// The same for an alpha plane; or the palette.
    pub extra: *const u8,
    pub extra_stride: usize,
    /// `None` for `Linear`.
    pub srgb: Option<&'static SrgbTables>,
    pub weighting: Weighting,
    /// For a fused loop that mixes: the earlier level's pixel for the output at address `a` is
    /// `8 * a` bytes from here.
    pub earlier: *const Pixel,
    /// For the same, this level's share out of 256.
    pub share: u32,
    /// For a fused loop that takes a tint: the ink's gains in `Linear`, and the factors in `Srgb`.
    pub gains: *const [u32; 4],
}

/// Reads the runs from the first pointer up to the second, at least one, and writes their pixels
/// one after another. A sampler writes [`Pixel`]s, and a fused loop the target's own.
///
/// The caller promises that:
/// - the output has room, and is aligned for what is written;
/// - the texels are aligned as the loop's table asks, and include the texel at each place and, unless
///   the loop reads the nearest, those right of it and below it;
/// - a place that rounds up to the texels' last column or row is its run's first, and the run
///   does not move along that axis. So a loop may round a whole run at once otherwise.
pub(crate) type SampleLoop = unsafe extern "C" fn(&Texels, *const Run, *const Run, *mut u8);

/// What a blender needs besides pixels.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Ink {
    /// In `Linear`, what each channel is multiplied by. Tint and opacity are folded in.
    pub gains: [u32; 4],
    /// `None` for `Linear`.
    pub srgb: Option<&'static SrgbTables>,
    /// The dither thresholds of the next four pixels, a byte each, with the first lowest.
    pub thresholds: u32,
    /// For a loop that serves both byte orders of RGB565, whether the high byte comes first.
    pub is_big_endian: bool,
}

/// Lays pixels, at least one, over as many of a target's. The caller promises that both pointers
/// have that many, aligned as the loop's table asks.
pub(crate) type BlendLoop = unsafe extern "C" fn(&Ink, *const Pixel, *mut u8, u32);

/// Defines a loop in a section of its own, whose public prefix lets a linker script move it to RAM.
macro_rules! hot_loop {
    ($name:expr, $(#[$attribute:meta])* fn($($parameter:tt: $type:ty),*) $(-> $result:ty)? $body:block) => {{
        $(#[$attribute])*
        #[cfg_attr(
            target_os = "none",
            unsafe(link_section = concat!(".text.texlet_draw_kernels.", $name))
        )]
        unsafe extern "C" fn hot($($parameter: $type),*) $(-> $result)? $body
        hot
    }};
}
pub(crate) use hot_loop;
