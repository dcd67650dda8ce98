//! The last two stages in one, for reads that go to the target with no need of their light.

use fearless_simd::prelude::*;

use super::address::{Address, Addresses};
use super::fetch::Quads;
use super::filter::{coarse, linear_bytes};
use super::finish::{Rim, writes};
use super::formula::{bytes, mix_565, narrow_565};
use super::pixels::Codec;
use super::queue::{PIECES, Row};
use super::texels::{Layout, Packed};
use super::view::View;
use crate::draw::brush::{Brush, is_white};
use crate::draw::formula::WHOLE;
use crate::draw::general::filter::Weighing;
use crate::draw::outline::Outline;
use crate::draw::target::Target;
use crate::format::texel::OPAQUE;
use crate::sampler::Filter;
use crate::simd::{lanes, vectorized};

/// Whether a draw's lone reads are such.
#[inline(always)]
pub(super) fn is_plain(brush: &Brush<'_>, filter: Filter) -> bool {
    let bytes = brush.target.pixel_bytes();
    let needs_no_light = match filter {
        Filter::Linear if brush.coarse => return true,
        Filter::Linear => !brush.weighing.mixes_weighted() && brush.srgb.is_none() && bytes > 2,
        Filter::Nearest => brush.weighing != Weighing::Premultiplied && bytes > 1,
    };
    needs_no_light
        && writes(brush)
        && brush.opacity == WHOLE
        && is_white(brush.tint)
        && !brush.dither
}

/// The bits to set in each RGBA8 value.
#[inline(always)]
fn filled(brush: &Brush<'_>) -> u32 {
    let keeps_alpha = brush.target.has_alpha() && brush.weighing != Weighing::Opaque;
    if keeps_alpha { 0 } else { OPAQUE }
}

/// Fetches too in the same loop, whose arithmetic then hides its waits for memory. That is for
/// solid pixels, in bytes, from words that lie side by side; it says whether these are.
#[inline(never)]
pub(super) fn copy_through<S: Simd>(
    simd: S,
    brush: &Brush<'_>,
    view: &View<'_>,
    addresses: &Addresses<'_, S>,
    rows: &[Row],
    target: &mut Target<'_>,
) -> bool {
    if addresses.awkward != 0
        || !view.has_words()
        || brush.target.pixel_bytes() < 3
        || !rows.iter().all(Row::is_solid)
    {
        return false;
    }
    vectorized!(simd, {
        let (view, layout) = (*view, Packed::<true>::new(view.format));
        let (codec, filled) = (Codec::new(simd, target, rows.len()), filled(brush));
        let mut addresses = addresses.addresses.iter();
        for row in rows {
            let mut rest = target.pixels(row.y, row.columns.clone());
            while !rest.is_empty()
                && let Some(Address { offsets, fractions }) = addresses.next()
            {
                view.prefetch::<S>(offsets);
                let Some(quad) = layout.quad(simd, &view.planes, offsets, view.filter) else {
                    // Plain writes read no target, so these can all be made again.
                    return false;
                };
                let words = match view.filter {
                    Filter::Linear => linear_bytes(simd, quad, *fractions),
                    Filter::Nearest => quad[0],
                };
                codec.store(words | filled, codec.next(&mut rest));
            }
        }
        true
    })
}

/// Paints what it can, and leaves in `quads` and `rows` the vectors on a soft edge that it cannot.
#[inline(never)]
pub(super) fn write_plainly<S: Simd>(
    simd: S,
    brush: &Brush<'_>,
    filter: Filter,
    quads: &mut Quads<'_, S>,
    rows: &mut heapless::Vec<Row, PIECES>,
    target: &mut Target<'_>,
    outline: &Outline,
) {
    vectorized!(simd, {
        let codec = Codec::new(simd, target, rows.len());
        let filled = filled(brush);
        let is_coarse = brush.coarse && filter == Filter::Linear;
        let (texels, addresses) = (
            core::mem::take(&mut quads.texels),
            core::mem::take(&mut quads.addresses),
        );
        let (mut index, mut kept) = (0, 0);
        for row in rows.iter_mut() {
            let Row { y, columns, solid } = row.clone();
            let mut rest = target.pixels(y, columns.clone());
            // Only a whole row can be left, so one with an edge is.
            let is_left = !is_coarse && !row.is_solid();
            if !is_left {
                row.columns.end = columns.start;
            }
            for x in columns.clone().step_by(lanes::<S>()) {
                let (Some(&quad), Some(&address)) = (texels.get(index), addresses.get(index))
                else {
                    return;
                };
                index += 1;
                if is_left {
                    if let (Some(texels), Some(addresses)) =
                        (texels.get_mut(kept), addresses.get_mut(kept))
                    {
                        (*texels, *addresses, kept) = (quad, address, kept + 1);
                    }
                    continue;
                }
                let out = codec.next(&mut rest);
                let words = match filter {
                    _ if is_coarse => {
                        let before = codec.load(out);
                        let after = coarse(simd, quad, address.fractions, before, brush.share());
                        match Rim::new(simd, outline, y, &solid, x..columns.end) {
                            Some(rim) => rim.lanes.select(
                                mix_565::<S, false>(simd, after, before, rim.coverage),
                                after,
                            ),
                            None => after,
                        }
                    }
                    Filter::Linear => linear_bytes(simd, quad, address.fractions) | filled,
                    Filter::Nearest if codec.bytes > 2 => quad[0] | filled,
                    Filter::Nearest => narrow_565(simd, bytes(simd, quad[0])),
                };
                codec.store(words, out);
            }
        }
        quads.texels = texels.get_mut(..kept).unwrap_or_default();
        quads.addresses = addresses;
    });
}
