//! Levels of an atlas region that does not lie on whole texels of the stored ones. Each texel is
//! made as it is read, from a finer level.

use core::ops::Range;

use super::brush::Brush;
use super::formula::{Linear, Pixel, lone_texel, weigh};
use super::general::filter::Weighing;
use super::mapping::Mapping;
use super::minify::{add_share, tap_weight};
use super::painter::Painter;
use super::reads::Reads;
use super::source::{Uv, Window};
use super::walk::Reading;
use crate::format::level_size;
use crate::format::texel::OPAQUE;
use crate::real::Real;
use crate::sampler::Filter;

/// A level that is made on the fly comes from a stored one at most this many levels finer.
pub(crate) const MOST_HALVINGS: u32 = 2;

/// The stored level that a region's `level` comes from, given its last on whole texels.
pub(crate) fn stored_level(level: u32, last_aligned: u32) -> u32 {
    level
        .saturating_sub(MOST_HALVINGS)
        .max(last_aligned)
        .min(level)
}

/// One texel, or all of a weight.
const ONE: u32 = 1 << 16;

/// What one axis of a read takes: two neighbouring texels of the made level.
struct Span {
    window: Window,
    /// The made level's texels.
    size: u32,
    first: u32,
    /// The second texel's weight, out of [`ONE`].
    fraction: u32,
}

impl Span {
    /// `stored_size` is that of the level on which `window` lies.
    #[inline(never)]
    fn new(uv: Uv, stored_size: u32, window: Window, halvings: u32, filter: Filter) -> Self {
        let (count, size) = (
            u32::from(window.count),
            level_size(window.count.into(), halvings),
        );
        let on_stored = (uv.clamp(Uv::ZERO, Uv::ONE).to_bits() * i64::from(stored_size)) >> 16;
        let on_window = (on_stored as u32)
            .saturating_sub(u32::from(window.first) << 16)
            .min(count << 16);
        // Whole texels and the fraction are scaled apart, so that each product fits.
        let (whole, part) = ((on_window >> 16) * size, (on_window % ONE) * size);
        let divisor = count.max(1);
        let place = ((whole / divisor) << 16) + (((whole % divisor) << 16) + part) / divisor;
        let place = match filter {
            Filter::Nearest => {
                place.saturating_add_signed(Reading::NEAREST.offset.to_bits()) / ONE * ONE
            }
            Filter::Linear => place.saturating_sub(ONE / 2),
        };
        let place = place.min((size - 1) << 16);
        Self {
            window,
            size,
            first: place >> 16,
            fraction: place % ONE,
        }
    }

    /// The weight of all the window's texels before `texel`, out of [`ONE`].
    #[inline(never)]
    fn weight_before(&self, texel: u32) -> u32 {
        let count = u32::from(self.window.count).max(1);
        let share =
            |made: u32| ((texel * self.size).saturating_sub(made * count).min(count) << 16) / count;
        let (first, second) = (share(self.first), share(self.first + 1));
        first - (((first - second) * self.fraction) >> 16)
    }

    /// Each stored texel with its weight. The weights sum to exactly [`ONE`].
    fn texels(&self) -> impl Iterator<Item = (u32, u32)> {
        let (count, mut before) = (u32::from(self.window.count), 0);
        (self.first * count / self.size.max(1)..count).map_while(move |texel| {
            let start = core::mem::replace(&mut before, self.weight_before(texel + 1));
            (start < ONE).then(|| (u32::from(self.window.first) + texel, before - start))
        })
    }
}

/// One read of a region's `level`, whose windows are in `slot`. It is weighted if a blend would be.
#[inline(never)]
fn read(
    brush: &Brush<'_>,
    slot: usize,
    [level, stored]: [u32; 2],
    filter: Filter,
    uv: [Uv; 2],
) -> Pixel {
    let (source, windows) = (brush.texture.level_or_last(stored), brush.windows[slot % 2]);
    let across = Span::new(uv[0], source.width, windows[0], level - stored, filter);
    let down = Span::new(uv[1], source.height, windows[1], level - stored, filter);
    let forced = if brush.weighing == Weighing::Opaque {
        OPAQUE
    } else {
        0
    };
    let mut sums = [0_u64; 4];
    for (y, row_weight) in down.texels() {
        for (x, column_weight) in across.texels() {
            let bytes =
                (source.gather_one([x, x, y, y], Filter::Nearest)[0] | forced).to_le_bytes();
            let mut pixel = match brush.srgb {
                Some(srgb) => lone_texel(srgb.tables, bytes),
                None => lone_texel(Linear, bytes),
            };
            if brush.weighing == Weighing::Coverage {
                pixel = weigh(pixel);
            }
            let weight = u64::from(row_weight) * u64::from(column_weight);
            for (sum, channel) in sums.iter_mut().zip(pixel) {
                *sum += weight * u64::from(channel);
            }
        }
    }
    sums.map(|sum| (sum >> 32) as u32)
}

/// From one tap to the next on a level.
#[inline(never)]
fn tap_step(painter: &mut Painter<'_, '_>, slot: usize, reads: &Reads) -> [Uv; 2] {
    let base = painter.reader.brush.texture.base();
    let axes = &painter.reader.select(slot, reads.level + slot as u32).axes;
    let texels = reads.tap_step(axes, base);
    [0, 1].map(|axis| {
        let step = Real::new(texels[axis].to_bits(), -16)
            * Real::from_int(axes[axis].size() as i32).recip();
        Uv::from_bits(step.wrapping_bits(Uv::FRAC_NBITS as i32))
    })
}

/// Paints some columns of a sprite that reads a made level.
pub(crate) fn paint_made_levels(
    mapping: &Mapping,
    painter: &mut Painter<'_, '_>,
    columns: Range<i32>,
) {
    let (
        brush,
        Mapping::MadeLevels {
            affine,
            last_aligned,
        },
    ) = (painter.reader.brush, mapping)
    else {
        return;
    };
    let reads = &affine.reads;
    let steps = [0, 1].map(|slot| tap_step(painter, slot, reads));
    for x in columns {
        let (center, mut sum) = (affine.at(x, painter.y), [[0; 4]]);
        for (slot, share) in [256 - reads.next_share, reads.next_share]
            .into_iter()
            .enumerate()
        {
            let level = reads.level + slot as u32;
            let levels = [level, stored_level(level, *last_aligned)];
            for tap in (0..reads.taps).filter(|_| share != 0) {
                let half_steps = i64::from(2 * tap as i32 + 1 - reads.taps as i32);
                let uv =
                    [0, 1].map(|axis| center[axis] + ((steps[slot][axis] * half_steps) >> 1_u32));
                let pixel = read(brush, slot, levels, reads.filter, uv);
                add_share(&mut sum, &mut [pixel], tap_weight(reads, share, tap), false);
            }
        }
        sum[0][3] >>= 8;
        painter.finish_batch(
            &mut sum,
            &mut [Default::default()],
            x,
            brush.weighing.mixes_weighted(),
        );
    }
}
