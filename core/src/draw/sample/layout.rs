//! Where each format keeps a texel.

use core::mem::MaybeUninit;

use crate::draw::pixel::filter::{Fields, Texel};
use crate::draw::pixel::space::Space;
use crate::draw::pixel::types::{Place, Texels};
use crate::format::storage::Quad;
use crate::format::texel::{Bytes, FULL, Rgb565, Rgb565A8};
use crate::rolled::{each, unrolled};

/// Whether a halfword at an odd address would fault, or be loaded byte by byte.
pub(crate) const NEEDS_ALIGNMENT: bool = !cfg!(any(
    arm_dsp,
    target_arch = "x86",
    target_arch = "x86_64",
    target_arch = "aarch64"
));

/// A copy of 2×2 texels: two rows of 8 bytes, and then any alphas in two rows of 2.
pub(crate) type QuadCopy = [u32; 5];

/// A format that samplers read in place.
pub(crate) trait Layout {
    type Texel: Texel;

    /// The bytes of a texel in the first plane; zero if two share a byte.
    const BYTES: usize;
    /// The address bits that its texels and stride must not have.
    const MISALIGNMENT: u8 = 0;
    const HAS_ALPHA_PLANE: bool = false;

    /// The texel `right` columns after (`x`, `y`), which the caller promises is there.
    unsafe fn texel(texels: &Texels, x: i32, y: i32, right: usize) -> Self::Texel;

    /// The texels of a bilinear read, which the caller promises are there.
    #[inline(always)]
    unsafe fn quad(texels: &Texels, [u, v]: Place) -> [Self::Texel; 4] {
        // Moving the planes down a row lets both rows share one multiply.
        let below = &Texels {
            texels: texels.texels.wrapping_add(texels.stride),
            extra: texels.extra.wrapping_add(if Self::HAS_ALPHA_PLANE {
                texels.extra_stride
            } else {
                0
            }),
            ..*texels
        };
        // SAFETY: the caller's promise.
        each!(corner in [0, 1, 2, 3] => unsafe {
            Self::texel([texels, below][corner / 2], u >> 16, v >> 16, corner % 2)
        })
    }
}

/// The address of item `x` of row `y`. The plane's own start need not be in memory.
#[inline(always)]
fn item(plane: *const u8, stride: usize, bytes: usize, x: i32, y: i32) -> *const u8 {
    plane
        .wrapping_add((y as usize).wrapping_mul(stride))
        .wrapping_add((x as usize).wrapping_mul(bytes))
}

/// Reads a halfword that is aligned wherever that matters. The caller promises that it is there.
#[inline(always)]
pub(crate) unsafe fn load_halfword(from: *const u8) -> u16 {
    // SAFETY: the caller's promise.
    u16::from_le(unsafe {
        if cfg!(strict_align) {
            // Or the compiler would load two as one word.
            from.cast::<u16>().read_volatile()
        } else if NEEDS_ALIGNMENT {
            from.cast::<u16>().read()
        } else {
            from.cast::<u16>().read_unaligned()
        }
    })
}

/// The same for a write.
#[inline(always)]
pub(crate) unsafe fn store_halfword(to: *mut u8, value: u16) {
    // SAFETY: the caller's promise.
    unsafe {
        if NEEDS_ALIGNMENT {
            to.cast::<u16>().write(value.to_le());
        } else {
            to.cast::<u16>().write_unaligned(value.to_le());
        }
    }
}

/// An RGB565 value from its halfword in memory, or back.
#[inline(always)]
pub(crate) const fn in_order(halfword: u16, is_big_endian: bool) -> u16 {
    if is_big_endian {
        halfword.swap_bytes()
    } else {
        halfword
    }
}

/// A texel that is a byte for each channel, with their indices as in [`Bytes`]. It points to them
/// for as long as the sampler that made it runs.
#[derive(Clone, Copy)]
pub(crate) struct Channels<const R: usize, const G: usize, const B: usize, const A: usize>(
    *const u8,
);

impl<const R: usize, const G: usize, const B: usize, const A: usize> Channels<R, G, B, A> {
    #[inline(always)]
    fn byte(self, index: usize) -> u32 {
        match index {
            // SAFETY: only `Layout::texel` makes one, from a texel that has a byte at each index.
            0..4 => unsafe { self.0.add(index).read() }.into(),
            FULL => 255,
            _ => 0,
        }
    }
}

impl<const R: usize, const G: usize, const B: usize, const A: usize> Texel
    for Channels<R, G, B, A>
{
    const HAS_ALPHA: bool = A != FULL;
    const IS_MASK: bool = R == FULL;

    #[inline(always)]
    fn alpha(self) -> u32 {
        self.byte(A)
    }

    #[inline(always)]
    fn light(self, space: impl Space, channel: usize) -> u32 {
        match [R, G, B][channel] {
            index @ (0..4 | FULL) => space.light(self.byte(index)),
            _ => 0,
        }
    }

    #[inline(always)]
    fn color_bits(self) -> u32 {
        self.byte(R) | self.byte(G) | self.byte(B)
    }
}

impl<const N: usize, const R: usize, const G: usize, const B: usize, const A: usize> Layout
    for Bytes<N, R, G, B, A>
{
    type Texel = Channels<R, G, B, A>;
    const BYTES: usize = N;

    #[inline(always)]
    unsafe fn texel(texels: &Texels, x: i32, y: i32, right: usize) -> Self::Texel {
        Channels(item(texels.texels, texels.stride, N, x, y).wrapping_add(right * N))
    }
}

impl<const BIG_ENDIAN: bool> Layout for Rgb565<BIG_ENDIAN> {
    type Texel = Fields<false>;
    const BYTES: usize = 2;
    const MISALIGNMENT: u8 = NEEDS_ALIGNMENT as u8;

    #[inline(always)]
    unsafe fn texel(texels: &Texels, x: i32, y: i32, right: usize) -> Self::Texel {
        let address = item(texels.texels, texels.stride, 2, x, y).wrapping_add(2 * right);
        Fields {
            // SAFETY: the caller's promise.
            value: in_order(unsafe { load_halfword(address) }, BIG_ENDIAN),
            alpha: 255,
        }
    }
}

impl Layout for Rgb565A8 {
    type Texel = Fields<true>;
    const BYTES: usize = 2;
    const MISALIGNMENT: u8 = NEEDS_ALIGNMENT as u8;
    const HAS_ALPHA_PLANE: bool = true;

    #[inline(always)]
    unsafe fn texel(texels: &Texels, x: i32, y: i32, right: usize) -> Self::Texel {
        let alpha = item(texels.extra, texels.extra_stride, 1, x, y).wrapping_add(right);
        // SAFETY: the caller's promise, and the alpha plane is the colour plane's size.
        unsafe {
            Fields {
                value: Rgb565::<false>::texel(texels, x, y, right).value,
                alpha: alpha.read(),
            }
        }
    }
}

/// Indices of `BITS` into a palette of BGRA8, whose alpha is byte `A` or else [`FULL`].
pub(crate) struct Palette<const BITS: u32, const A: usize>;

impl<const BITS: u32, const A: usize> Layout for Palette<BITS, A> {
    type Texel = Channels<2, 1, 0, A>;
    const BYTES: usize = BITS as usize / 8;

    #[inline(always)]
    unsafe fn texel(texels: &Texels, x: i32, y: i32, right: usize) -> Self::Texel {
        let row = item(texels.texels, texels.stride, 0, 0, y);
        let x = x as usize + right;
        // SAFETY: the caller's promise.
        let byte = usize::from(unsafe { row.wrapping_add(x * BITS as usize / 8).read() });
        let index = if BITS == 8 {
            byte
        } else {
            byte >> (!x % 2 * 4) & 15
        };
        // A palette has an entry for every index.
        Channels(texels.extra.wrapping_add(4 * index))
    }
}

/// Copies the texels in two columns and two rows side by side, and makes `texels` that copy. The
/// caller promises that they are there. They need no alignment.
pub(crate) unsafe fn copy_quad<L: Layout>(
    texels: &mut Texels,
    indices: &Quad,
    copy: &mut MaybeUninit<QuadCopy>,
) {
    let to = copy.as_mut_ptr().cast::<u8>();
    unrolled!(corner in [0, 1, 2, 3], {
        let (x, y) = (indices[corner % 2] as i32, indices[2 + corner / 2] as i32);
        // SAFETY: the caller's promise, and the copy has room for four bytes and an alpha a texel.
        unsafe {
            let from = item(texels.texels, texels.stride, L::BYTES, x, y);
            from.copy_to_nonoverlapping(to.add(corner / 2 * 8 + corner % 2 * L::BYTES), L::BYTES);
            if L::HAS_ALPHA_PLANE {
                to.add(16 + corner).write(item(texels.extra, texels.extra_stride, 1, x, y).read());
            }
        }
    });
    (texels.texels, texels.stride) = (to, 8);
    if L::HAS_ALPHA_PLANE {
        (texels.extra, texels.extra_stride) = (to.wrapping_add(16), 2);
    }
}
