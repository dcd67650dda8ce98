//! How far a draw's reads may stray from the exact ones.

use crate::area::Sides;
use crate::draw::{Draw, Reading, Source};
use crate::footprint::{Ellipse, Footprint};
use crate::format::Format;
use crate::sample::Read;
use crate::shape::Shape;
use std::array::from_fn;

const LEVEL_TOLERANCE: f64 = 1.0 / 8.0;
/// Takes a level from a whole number to its other side.
const JUST_PAST: f64 = 1e-9;
/// Of the footprint. It passes the texel's own tolerance only where the chain is too short.
const TAP_PLACING: f64 = 1.0 / 4096.0;
/// In texels of the level that is read.
const WIDEST_TAP_GAP: f64 = 512.0;
/// In texels or footprints, of the sums that make a fill's coordinate.
const LARGEST_TERM: f64 = (1 << 23) as f64;
/// Bounds the search where one pixel spans a great many texels.
const MOST_BREAKS: usize = 160;

impl Draw<'_> {
    fn size_read_by(&self, read: &Read) -> [f64; 2] {
        self.texture.levels[read.level].size.map(|side| side as f64)
    }

    /// Whether a pixel is one of those for which no tolerance is promised.
    pub(crate) fn is_past_the_limits(&self, point: [f64; 2], reading: &Reading) -> bool {
        let Reading {
            footprint, ellipse, ..
        } = *reading;
        let far_apart = footprint.taps > 1 && {
            let finer = Footprint {
                level: footprint.level - LEVEL_TOLERANCE,
                ..footprint
            };
            let size = self.size_read_by(&self.reads(reading, finer)[0]);
            (0..2).any(|i| {
                footprint.step[i].abs() * size[i] * LEVEL_TOLERANCE.exp2() > WIDEST_TAP_GAP
            })
        };
        let [width, height] = self.texture.size();
        far_apart
            || self.replaces_with_added_light
            || match &self.source {
                Source::Flat {
                    shape: Shape::Perspective(_),
                    projection: Some(projection),
                } => {
                    projection.terms(point) * width.max(height)
                        > LARGEST_TERM * ellipse.major.max(1.0)
                }
                Source::Flat {
                    shape: Shape::Affine(_),
                    projection: Some(projection),
                } => {
                    self.texture.has_transform()
                        && projection.terms(point) * width.max(height) > LARGEST_TERM
                }
                Source::Sky { cube, .. } if cube.seamless && self.paint.sampler.anisotropy > 1 => {
                    // The end taps lie up to half the footprint from the coordinate.
                    let to_edge = reading.uv.map(|part| part.min(1.0 - part) * width);
                    to_edge[0].min(to_edge[1]) + 0.5 < ellipse.major * (0.5 + 1.0 / 16.0)
                }
                _ => false,
            }
    }

    /// How far a read's coordinate may move, in uv units. A texel is one of the coarsest level read.
    pub(crate) fn reach(&self, reading: &Reading, target: Format) -> [f64; 2] {
        let Reading {
            footprint, ellipse, ..
        } = *reading;
        let affine = matches!(
            self.source,
            Source::Sprite { .. }
                | Source::Table(_)
                | Source::Flat {
                    shape: Shape::Affine(_),
                    ..
                }
        );
        let row_of_taps = if footprint.taps > 1 {
            ellipse.major
        } else {
            0.0
        };
        let pixel = ellipse.major / self.paint.sampler.bias.exp2();
        let (on_the_level, on_level_0) = match (affine, target.channel_bits()[0]) {
            (true, 8) => (1.0 / 128.0, row_of_taps * TAP_PLACING),
            (true, _) => (1.0 / 32.0, row_of_taps * TAP_PLACING),
            (false, _) => (1.0 / 16.0, pixel.max(row_of_taps) / 16.0),
        };
        let coarsest = self.size_read_by(self.reads(reading, footprint).last().expect("a read"));
        from_fn(|i| {
            f64::max(
                on_the_level / coarsest[i],
                on_level_0 / self.texture.size()[i],
            )
        })
    }

    /// The sets of reads that the tolerances of the level and the tap count allow.
    pub(crate) fn reads_near(&self, reading: &Reading) -> Vec<Vec<Read>> {
        let (ellipse, anisotropy) = (reading.ellipse, self.paint.sampler.anisotropy);
        let mut sets = Vec::new();
        for taps in ellipse.tap_counts_within(anisotropy, LEVEL_TOLERANCE.exp2()) {
            // Where scaling would swap the axes, any direction has as good a claim to be the major one.
            let round = taps > 1 && ellipse.major <= ellipse.minor * LEVEL_TOLERANCE.exp2();
            for degrees in (0..if round { 180 } else { 1 }).step_by(10) {
                let (size, (sin, cos)) = (
                    self.texture.size(),
                    f64::from(degrees).to_radians().sin_cos(),
                );
                let [u, v] = from_fn(|axis| ellipse.axis[axis] * size[axis]);
                let axis = [(u * cos - v * sin) / size[0], (u * sin + v * cos) / size[1]];
                let footprint = Ellipse { axis, ..ellipse }.footprint_with_taps(anisotropy, taps);
                sets.extend(
                    levels_near(footprint.level)
                        .map(|level| self.reads(reading, Footprint { level, ..footprint })),
                );
            }
        }
        // The next level's share may be too small to count. Then a clear texel is read alone, and
        // keeps its colour.
        let alone = sets.iter().filter_map(|reads| match reads[..] {
            [first, next] if next.weight < 2.0 * JUST_PAST => Some(vec![first]),
            _ => None,
        });
        sets.extend(Vec::from_iter(alone));
        sets.dedup();
        sets
    }

    /// Places within `reach` of one of `count` reads that meet every extreme of what it gives: each
    /// texel's edge and centre, and points that cut the way between each two of those into `parts`.
    pub(crate) fn places_near(
        &self,
        read: &Read,
        reach: [f64; 2],
        count: usize,
        parts: u32,
    ) -> Vec<[f64; 2]> {
        let [across, down] = [0, 1].map(|axis| {
            let ([start, length], texels) = match &self.source {
                Source::Sprite { levels, .. } => {
                    let level = &levels[read.level];
                    (level.extent(axis), level.size[axis] as f64)
                }
                _ => ([0.0, 1.0], self.size_read_by(read)[axis]),
            };
            let halves = 2.0 * texels;
            let [low, high] = [-1.0, 1.0]
                .map(|side| (read.uv[axis] + side * reach[axis] - start) / length * halves);
            // A reach that spans the image has seen everything once it has crossed it.
            let [first, last] = if low < 0.0 && high > halves {
                [0.0, halves]
            } else {
                [low.ceil(), high.min(low + 2.0 * halves)]
            };
            let most = MOST_BREAKS / count;
            let stride = ((last - first) / most as f64).ceil().max(1.0);
            let crossings = (0..=most)
                .map(|i| first + i as f64 * stride)
                .take_while(|&half| half <= last);
            let breaks: Vec<f64> = [low].into_iter().chain(crossings).chain([high]).collect();
            let middles = breaks.windows(2).flat_map(|pair| {
                (1..parts).map(move |part| {
                    pair[0] + (pair[1] - pair[0]) * f64::from(part) / f64::from(parts)
                })
            });
            breaks
                .iter()
                .copied()
                .chain(middles)
                .map(|half| start + length * half / halves)
                .collect::<Vec<_>>()
        });
        across
            .iter()
            .flat_map(|&u| down.iter().map(move |&v| [u, v]))
            .collect()
    }
}

/// An area filter's box, and the same with each side moved either way as far as it may.
pub(crate) fn sides_near(sides: Sides) -> impl Iterator<Item = Sides> {
    (0..81).map(move |number| {
        from_fn(|axis| {
            let reach = ((sides[axis][1] - sides[axis][0]) / 256.0).max(1.0 / 128.0);
            from_fn(|end| {
                sides[axis][end]
                    + [0.0, -reach, reach][number / 3_usize.pow((2 * axis + end) as u32) % 3]
            })
        })
    })
}

/// The ends of the level's tolerance, and both sides of any point between where the filter changes.
fn levels_near(level: f64) -> impl Iterator<Item = f64> {
    let whole = level.round();
    let candidates = [
        level,
        level - LEVEL_TOLERANCE,
        level + LEVEL_TOLERANCE,
        whole,
        whole + JUST_PAST,
    ];
    candidates
        .into_iter()
        .filter(move |near| (near - level).abs() <= LEVEL_TOLERANCE + JUST_PAST)
}
