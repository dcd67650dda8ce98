//! The decoder of each layout.

use super::types::Index;
use crate::draw::pixel::filter::Texel;
use crate::draw::pixel::space::Linear;
use crate::draw::pixel::types::Texels;
use crate::draw::sample::layout::Layout;
use crate::rolled::keep_rolled;

/// It has the contract of a [`Decode`](super::types::Decode).
#[inline(always)]
pub(crate) unsafe extern "C" fn decode<L: Layout>(
    texels: &Texels,
    &[first, step]: &[Index; 2],
    mut out: *mut u32,
    count: u32,
) {
    let (mut texels, end) = (*texels, out.wrapping_add(count as usize));
    // Moving the planes themselves leaves no multiply in the loop.
    let advance = |texels: &mut Texels, [x, y]: Index| {
        let (x, y) = (x as isize, y as isize);
        let bytes = x * L::BYTES as isize + y * texels.stride as isize;
        texels.texels = texels.texels.wrapping_offset(bytes);
        if L::HAS_ALPHA_PLANE {
            let bytes = x + y * texels.extra_stride as isize;
            texels.extra = texels.extra.wrapping_offset(bytes);
        }
    };
    advance(&mut texels, first);
    let mut column = first[0];
    loop {
        keep_rolled();
        // SAFETY: the contract is the caller's. Texels of half a byte are found by their column.
        unsafe {
            let texel = L::texel(&texels, if L::BYTES == 0 { column } else { 0 }, 0, 0);
            out.write(
                texel.light(Linear, 0)
                    | texel.light(Linear, 1) << 8
                    | texel.light(Linear, 2) << 16
                    | texel.alpha() << 24,
            );
        }
        advance(&mut texels, step);
        (column, out) = (column + step[0], out.wrapping_add(1));
        if out == end {
            return;
        }
    }
}

/// A layout's decoder, in a section of its own.
macro_rules! decoder {
    ($name:expr, $layout:ty) => {
        $crate::draw::pixel::types::hot_loop!(
            concat!($name, "_decode"),
            fn(texels: &Texels, line: &[[i32; 2]; 2], out: *mut u32, count: u32) {
                // SAFETY: the contract is the caller's.
                unsafe { $crate::draw::grid::decode::decode::<$layout>(texels, line, out, count) }
            }
        )
    };
}
pub(crate) use decoder;
