//! Passes of the coarse formula, by kernel where there is one and from gathered texels where not.

use super::brush::Brush;
use super::formula::coarse_fade;
use super::kernels::Kernel;
use super::reader::Reader;
use super::walk::Walk;
use crate::format::FormatId;

/// What a pass does with each read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pass {
    /// Lays it over the target's pixel by so much out of 256.
    Lay(u32),
    /// Adds it to a [`Tally`].
    Tally,
}

impl Pass {
    pub const WRITE: Self = Self::Lay(256);

    #[inline(always)]
    pub fn kernel(self, brush: &Brush<'_>) -> Option<&'static Kernel> {
        match self {
            Self::WRITE => brush.kernels.bilinear,
            Self::Lay(_) => brush.kernels.fade,
            Self::Tally => brush.kernels.tally,
        }
    }
}

impl Reader<'_> {
    /// Takes one read for each of the pixels, or tallies, in `out`.
    #[inline(always)]
    pub fn coarse_pass(&mut self, slot: usize, walk: &mut Walk, pass: Pass, mut out: &mut [u8]) {
        if let Pass::Lay(share) = pass {
            self.sources[slot % 2].feed.share = share;
        }
        loop {
            let mut taken = pass
                .kernel(self.brush)
                .map_or(0, |kernel| kernel.run(&self.sources[slot % 2], walk, out));
            let (Some(general), Some(rest @ [_, ..])) =
                (self.brush.stages.general, out.get_mut(taken..))
            else {
                return;
            };
            taken += (general.coarse)(self, slot, walk, pass, rest);
            let Some(rest @ [_, ..]) = out.get_mut(taken..) else {
                return;
            };
            out = rest;
        }
    }
}

/// Lays a coarse read over a pixel by `share` out of 256. A whole share gives the bits of
/// `coarse_read`.
#[inline(never)]
pub(crate) fn lay_read(
    format: FormatId,
    pixel: &mut [u8; 2],
    rows: [u32; 2],
    fractions: [u32; 2],
    share: u32,
) {
    update_565(format, pixel, |under| {
        coarse_fade(rows, fractions, under, share)
    });
}

/// Replaces a pixel of either RGB565 format with a function of it.
#[inline(always)]
pub(crate) fn update_565(format: FormatId, pixel: &mut [u8; 2], function: impl FnOnce(u32) -> u32) {
    *pixel = in_order(
        format,
        function(in_order(format, u16::from_le_bytes(*pixel)).into()) as u16,
    )
    .to_le_bytes();
}

/// Turns a pixel of either RGB565 format that was loaded little-endian into its value, or back.
#[inline(always)]
pub(crate) fn in_order(format: FormatId, pixel: u16) -> u16 {
    if format == FormatId::Rgb565Be {
        pixel.swap_bytes()
    } else {
        pixel
    }
}
