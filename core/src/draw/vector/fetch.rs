//! The first stage: from places to the texels round them.

use fearless_simd::prelude::*;

use super::texels::{Blocks, Indexed, Layout, Packed, Planes};
use super::{Batch, Places};
use crate::draw::brush::Brush;
use crate::draw::reader::Beyond;
use crate::draw::source::{Axis, Source, Texels};
use crate::draw::walk::Reading;
use crate::format::FormatId;
use crate::sampler::{Filter, Wrap};
use crate::simd::memory::Table;
use crate::simd::{Flags, Words, apart, inlined, lanes, splat};

/// What a vector of pixels reads.
#[derive(Clone, Copy)]
pub(super) struct Quads<S: Simd> {
    /// RGBA8, row by row. A nearest read has only the first.
    pub texels: [Words<S>; 4],
    /// Across and down, in 256ths.
    pub fractions: [Words<S>; 2],
}

/// How places are brought back to the level.
#[derive(Clone, Copy)]
enum Period {
    None,
    PowerOfTwo,
    /// With the reciprocal of its length.
    Other(f32),
}

/// One axis of a level.
#[derive(Clone, Copy)]
struct Side {
    wrap: Wrap,
    first: u32,
    count: u32,
    period: Period,
    /// The period's length in texels.
    length: u32,
    /// Places that sum to this, either side of a mirror's far edge, read alike.
    reflection: u32,
}

/// The two texels that each place reads on one axis.
struct Pair<S: Simd> {
    indices: [Words<S>; 2],
    is_border: [Flags<S>; 2],
    fraction: Words<S>,
}

impl Side {
    #[inline(always)]
    fn new(axis: &Axis, reading: &Reading) -> Self {
        // Repeating one texel is holding it.
        let wrap = if axis.repeats() && axis.size() == 1 {
            Wrap::Clamp
        } else {
            axis.wrap
        };
        let length = axis.size() << u32::from(wrap == Wrap::Mirror);
        Self {
            wrap,
            first: axis.first(),
            count: axis.count(),
            period: match wrap {
                Wrap::Clamp | Wrap::Border => Period::None,
                _ if length.is_power_of_two() => Period::PowerOfTwo,
                _ => Period::Other(1.0 / length as f32),
            },
            length,
            reflection: (length << 16).wrapping_add_signed(reading.reflection.to_bits()),
        }
    }

    /// Moves places to the copy of the level at zero, reflected if they were in a mirror's.
    #[inline(always)]
    fn settle<S: Simd>(&self, simd: S, places: Words<S>) -> Words<S> {
        let settled = match self.period {
            Period::None => return places,
            Period::PowerOfTwo => places & ((self.length << 16) - 1),
            Period::Other(reciprocal) => {
                // Half a texel is far more than floats lose.
                let texel: S::f32s = (places.cast_signed() >> 16).to_float();
                let periods =
                    ((texel + 0.5) * reciprocal).to_int::<S::i32s>() + (places.cast_signed() >> 31);
                places - periods.cast_unsigned() * (self.length << 16)
            }
        };
        if self.wrap != Wrap::Mirror {
            return settled;
        }
        let is_reflected = settled.simd_ge(self.count << 16);
        is_reflected.select(splat(simd, self.reflection) - settled, settled)
    }

    /// For settled places, which may lie outside the level.
    #[inline(always)]
    fn pair<S: Simd>(&self, simd: S, places: Words<S>) -> Pair<S> {
        let (index, last) = ((places.cast_signed() >> 16), self.count as i32 - 1);
        let held = inlined!(|index: S::i32s| index.min(last).max(0).cast_unsigned());
        let (first, mut second) = (held(index), held(index + 1));
        let mut is_border = [Flags::<S>::splat(simd, false); 2];
        if self.wrap == Wrap::Repeat {
            second = index.simd_eq(last).select(splat(simd, 0), second);
        }
        let mut is_flat = first.simd_eq(second);
        if self.wrap == Wrap::Border {
            let index = index.cast_unsigned();
            is_border = [index.simd_ge(self.count), (index + 1).simd_ge(self.count)];
            is_flat = is_border[0] & is_border[1];
        }
        Pair {
            indices: [first + self.first, second + self.first],
            is_border,
            fraction: is_flat.select(splat(simd, 0), places >> 8 & 255),
        }
    }
}

/// A level as one draw reads it.
pub(super) struct Level<'l> {
    pub brush: &'l Brush<'l>,
    pub source: &'l Source<'l>,
    pub reading: &'l Reading,
    pub beyond: Option<Beyond<'l>>,
}

impl Level<'_> {
    /// Fills `quads` with what lies at `offset` from each place.
    #[inline(always)]
    pub fn fetch<S: Simd>(
        &self,
        simd: S,
        places: &[Places<S>],
        offset: [Texels; 2],
        quads: &mut Batch<Quads<S>>,
    ) {
        use FormatId::*;
        match self.brush.texture.format().id() {
            Rgba8 | Bgra8 | Bgrx8 => self.fetch_as::<S, Packed<true>>(simd, places, offset, quads),
            I4 | I8 => self.fetch_as::<S, Indexed>(simd, places, offset, quads),
            Bc1 | Bc1a | Bc2 | Bc3 => self.fetch_as::<S, Blocks>(simd, places, offset, quads),
            _ => self.fetch_as::<S, Packed<false>>(simd, places, offset, quads),
        }
    }

    #[inline(always)]
    fn fetch_as<S: Simd, L: Layout>(
        &self,
        simd: S,
        places: &[Places<S>],
        offset: [Texels; 2],
        quads: &mut Batch<Quads<S>>,
    ) {
        apart(
            simd,
            #[inline(always)]
            move || {
                let (storage, mut spare) = (&self.source.storage, ([0; 8], [0; 8]));
                let planes = Planes {
                    pixels: Table::padded(storage.pixels, &mut spare.0),
                    stride: storage.stride as u32,
                    extra: Table::padded(storage.extra, &mut spare.1),
                    extra_stride: storage.extra_stride as u32,
                };
                let layout = L::new(self.brush.texture.format());
                let (axes, reading) = (&self.source.axes, self.reading);
                let (across, down) = (Side::new(&axes[0], reading), Side::new(&axes[1], reading));
                let interior = [
                    axes[0].interior(reading.margin),
                    axes[1].interior(reading.margin),
                ];
                let is_bilinear = reading.filter == Filter::Linear;
                quads.clear();
                for &[x, y] in places {
                    let x = across.settle(simd, x + offset[0].to_bits() as u32);
                    let y = down.settle(simd, y + offset[1].to_bits() as u32);
                    if is_bilinear
                        && (x.simd_lt(interior[0]) & y.simd_lt(interior[1])).all_true()
                        && let Some(texels) = layout.quad(
                            simd,
                            &planes,
                            (x >> 16) + across.first,
                            (y >> 16) + down.first,
                        )
                    {
                        let fractions = [x >> 8 & 255, y >> 8 & 255];
                        let _ = quads.push(Quads { texels, fractions });
                        continue;
                    }
                    let (x, y) = (across.pair(simd, x), down.pair(simd, y));
                    let (mut texels, corners) =
                        ([splat(simd, 0); 4], if is_bilinear { 4 } else { 1 });
                    let border = splat(simd, u32::from_le_bytes(self.brush.sampler.border()));
                    for (corner, texel) in texels.iter_mut().enumerate().take(corners) {
                        let (column, row) = (corner % 2, corner / 2);
                        let is_border = x.is_border[column] | y.is_border[row];
                        *texel = border;
                        if !is_border.all_true() {
                            let inside =
                                layout.texel(simd, &planes, x.indices[column], y.indices[row]);
                            *texel = is_border.select(border, inside);
                        }
                    }
                    if let Some(beyond) = self.beyond {
                        self.cross_seams(beyond, &x, &y, &mut texels);
                    }
                    let fractions = [x.fraction, y.fraction];
                    let _ = quads.push(Quads { texels, fractions });
                }
            },
        );
    }

    /// Asks for the texels of each pixel that reaches a border.
    #[inline(always)]
    fn cross_seams<S: Simd>(
        &self,
        beyond: Beyond<'_>,
        x: &Pair<S>,
        y: &Pair<S>,
        texels: &mut [Words<S>; 4],
    ) {
        let unwrapped = inlined!(|pair: &Pair<S>| {
            let first = pair.indices[0];
            (pair.is_border[0] & first.simd_eq(0)).select(first - 1, first)
        });
        let (columns, rows) = (unwrapped(x), unwrapped(y));
        let mut left =
            (x.is_border[0] | x.is_border[1] | y.is_border[0] | y.is_border[1]).to_bitmask();
        while left != 0 {
            let lane = left.trailing_zeros() as usize % lanes::<S>();
            let place = [columns[lane] as i32, rows[lane] as i32];
            let quad = beyond(self.source.index.into(), place, self.reading.filter);
            for (texels, texel) in texels.iter_mut().zip(quad) {
                texels[lane] = texel;
            }
            left &= left - 1;
        }
    }
}
