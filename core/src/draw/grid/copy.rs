//! Fused loops that move texels which the target stores as they are, or with two bytes swapped.

#[cfg(any(arm_dsp, thumb1))]
use super::copy_thumb;
use super::types::{BURST_BYTES, Blit, Burst, GATHER_BYTES, Gather, Walk};
use crate::draw::sample::layout::{NEEDS_ALIGNMENT, in_order, load_halfword, store_halfword};
use crate::rolled::{keep_rolled, unrolled};

/// Each loop without a swap of bytes, and with one.
pub(crate) struct Movers {
    /// From texels that are aligned for words, and from any others.
    bursts: [Option<[Burst; 2]>; 2],
    gathers: [Gather; 2],
}

impl Movers {
    pub const PORTABLE: Self = Self {
        bursts: [
            Some([burst::<false, true>, burst::<true, true>]),
            // A core that needs alignment would load each byte by itself.
            if NEEDS_ALIGNMENT {
                None
            } else {
                Some([burst::<false, false>, burst::<true, false>])
            },
        ],
        gathers: [gather::<false>, gather::<true>],
    };

    #[cfg(any(arm_dsp, thumb1))]
    pub const TUNED: Self = Self {
        bursts: [Some(copy_thumb::BURSTS), copy_thumb::UNALIGNED_BURSTS],
        gathers: copy_thumb::GATHERS,
    };
    #[cfg(not(any(arm_dsp, thumb1)))]
    pub const TUNED: Self = Self::PORTABLE;
}

/// Unless they are `ALIGNED`, the texels may lie at any address.
unsafe extern "C" fn burst<const SWAPS: bool, const ALIGNED: bool>(
    from: *const u8,
    out: *mut u8,
    end: *mut u8,
) {
    let (mut from, mut out) = (from.cast::<u32>(), out.cast::<u32>());
    while out != end.cast() {
        keep_rolled();
        // SAFETY: the contract is the caller's.
        unsafe {
            unrolled!(index in [0, 1, 2, 3, 4, 5, 6, 7], {
                let word = if ALIGNED { from.add(index).read() } else { from.add(index).read_unaligned() };
                out.add(index).write(if SWAPS { (word & 0xff_00ff) << 8 | word >> 8 & 0xff_00ff } else { word });
            });
            (from, out) = (from.add(8), out.add(8));
        }
    }
}

unsafe extern "C" fn gather<const SWAPS: bool>(
    mut from: *const u8,
    mut out: *mut u8,
    end: *mut u8,
    step: isize,
) {
    while out != end {
        keep_rolled();
        unrolled!(index in [0, 1, 2, 3, 4, 5, 6, 7], {
            // SAFETY: the contract is the caller's.
            unsafe { store_halfword(out.add(2 * index), in_order(load_halfword(from), SWAPS)) };
            from = from.wrapping_offset(step);
        });
        out = out.wrapping_add(GATHER_BYTES);
    }
}

#[inline(always)]
unsafe fn move_halfwords(
    mut from: *const u8,
    mut out: *mut u8,
    end: *mut u8,
    step: isize,
    swaps: bool,
) {
    while out != end {
        keep_rolled();
        // SAFETY: the caller promises a halfword at each step for each of the output's.
        unsafe { store_halfword(out, in_order(load_halfword(from), swaps)) };
        (from, out) = (from.wrapping_offset(step), out.wrapping_add(2));
    }
}

/// Copies each row in bursts, if the rows suit that.
///
/// A row's first and last few pixels are left to `rest`, which is given them as a blit's row is.
#[inline(always)]
unsafe fn in_bursts(
    blit: &Blit<'_>,
    walk: &Walk,
    [row_bytes, swaps]: [usize; 2],
    movers: &Movers,
    rest: impl Fn(*const u8, *mut u8, *mut u8),
) -> bool {
    // Rows that are out of step with words need a loop that takes any address.
    let skew = (walk.first.addr() ^ blit.out.addr()) | (walk.down as usize ^ blit.out_stride);
    let Some(bursts) = &movers.bursts[usize::from(!skew.is_multiple_of(4))] else {
        return false;
    };
    if row_bytes < BURST_BYTES + 3 {
        return false;
    }
    let burst = bursts[swaps % 2];
    blit.each_row(
        walk,
        #[inline(always)]
        |from, out| {
            // SAFETY: the blit's promises. The row has room for a burst after any head.
            unsafe {
                let (mut from, mut out, end) = (from, out, out.add(row_bytes));
                let head = out.addr().wrapping_neg() % 4;
                if head != 0 {
                    rest(from, out, out.add(head));
                    (from, out) = (from.add(head), out.add(head));
                }
                let words = (row_bytes - head) & !3;
                // Bytes that are copied twice cost less than a shorter loop would.
                let odd = words % BURST_BYTES;
                if odd != 0 {
                    burst(from, out, out.add(BURST_BYTES));
                }
                burst(from.add(odd), out.add(odd), out.add(words));
                rest(from.add(words), out.add(words), end);
            }
        },
    );
    true
}

/// Does a plain blit of opaque RGB565 into RGB565.
#[inline(never)]
pub(crate) unsafe fn rgb565(blit: &Blit<'_>, swaps: bool, movers: &Movers) {
    let walk = blit.walk(blit.texels.texels, blit.texels.stride, 2);
    let (row_bytes, step) = (2 * blit.size[0] as usize, walk.across);
    let gather = movers.gathers[usize::from(swaps)];
    // SAFETY: the blit's promises. Each call is given the texels of its own part of a row.
    unsafe {
        let rest = |from, out, end| move_halfwords(from, out, end, step, swaps);
        // A halfword at an odd address would be cut in two by a burst's head.
        if step == 2
            && (blit.out.addr() | blit.out_stride).is_multiple_of(2)
            && in_bursts(blit, &walk, [row_bytes, swaps.into()], movers, rest)
        {
            return;
        }
        let body = row_bytes / GATHER_BYTES * GATHER_BYTES;
        if body != 0 {
            blit.each_row(&walk, |from, out| gather(from, out, out.add(body), step));
        }
        if body != row_bytes {
            let skipped = body as isize / 2 * step;
            blit.each_row(&walk, |from, out| {
                rest(from.offset(skipped), out.add(body), out.add(row_bytes));
            });
        }
    }
}

/// A [`FusedBlit`](super::types::FusedBlit) from an opaque format of `N` bytes to itself.
pub(crate) unsafe fn same<const N: usize, const ID: u8>(blit: &Blit<'_>) -> bool {
    let walk = blit.walk(blit.texels.texels, blit.texels.stride, N);
    let rest = |mut from: *const u8, mut out: *mut u8, end| {
        while out != end {
            keep_rolled();
            // SAFETY: the blit's promises.
            unsafe { out.write(from.read()) };
            (from, out) = (from.wrapping_add(1), out.wrapping_add(1));
        }
    };
    let row = [N * blit.size[0] as usize, 0];
    blit.laying.is_plain
        && blit.laying.target as u8 == ID
        && walk.across == N as isize
        // SAFETY: the blit's promises, and a row's texels lie side by side.
        && unsafe { in_bursts(blit, &walk, row, &Movers::TUNED, rest) }
}
