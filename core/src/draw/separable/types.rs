//! What the separable loops take. Assembly relies on the order of every struct's fields.

use crate::color::SrgbTables;
use crate::draw::grid::types::Laying;

/// The two texels that a column of pixels reads.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Column {
    /// In bytes, from the start of a row to the left one.
    pub offset: u32,
    /// The left one's in the low half, and the right one's in the high half.
    pub weights: u32,
}

/// One pass over an even number of columns, at least two.
#[repr(C)]
pub(crate) struct Pass<'l> {
    /// The upper row's and the lower row's, for a pass down.
    pub weights: [u32; 2],
    pub columns: usize,
    /// `None` for `Linear`.
    pub srgb: Option<&'static SrgbTables>,
    /// For a pass that blends. It has factors if it is in `Srgb`.
    pub laying: &'l Laying<'l>,
}

/// Filters a row of texels across, to sums that only the same formula's [`Down`] can read. The
/// caller promises that the texels and the columns are there, and that the sums have room.
pub(crate) type Across = unsafe extern "C" fn(&Pass<'_>, *const u8, *const Column, *mut u32);

/// Filters two rows of sums down, to the target's pixels. The caller promises that all are there.
pub(crate) type Down = unsafe extern "C" fn(&Pass<'_>, *const u32, *const u32, *mut u8);

/// A naked [`Across`] or [`Down`] in a section of its own. Its assembly may test `to_big`, which is
/// the byte order of what it reads or writes.
#[cfg(any(all(arm_dsp, not(arm_helium)), thumb1))]
macro_rules! in_assembly {
    ($name:literal, $is_big_endian:literal, ($second:ty, $third:ty, $fourth:ty), $text:expr $(, $($operands:tt)*)?) => {
        $crate::draw::pixel::types::hot_loop!(
            concat!($name, "_", stringify!($is_big_endian)),
            #[unsafe(naked)]
            fn(_: &Pass<'_>, _: $second, _: $third, _: $fourth) {
                core::arch::naked_asm!($text, to_big = const $is_big_endian as u8 $(, $($operands)*)?)
            }
        )
    };
}
#[cfg(any(all(arm_dsp, not(arm_helium)), thumb1))]
pub(super) use in_assembly;
