//! Whether a drawn frame lies within the stated tolerance of the exact one.

use crate::draw::{Draw, Reading, Source};
use crate::footprint::{Ellipse, Footprint};
use crate::format::Format;
use crate::frame::Frame;
use crate::shape::Shape;
use std::array::from_fn;
use std::fmt;

const LEVEL_TOLERANCE: f64 = 1.0 / 8.0;
/// Of the footprint. It passes the texel's own tolerance only where the chain is too short.
const TAP_PLACING: f64 = 1.0 / 4096.0;
/// In texels of the level that is read.
const WIDEST_TAP_GAP: f64 = 512.0;
/// In texels or footprints, of the sums that make a perspective fill's coordinate.
const LARGEST_TERM: f64 = (1 << 23) as f64;
/// One output step, and room for f64's own rounding.
const ONE_STEP: f64 = 1.0 + 1e-9;
/// Bounds the search where one pixel spans a great many texels.
const MOST_BREAKS: u32 = 160;

/// The first pixel that is out of tolerance.
#[derive(Clone, Debug)]
pub struct Mismatch {
    /// Its screen position.
    pub pixel: [i32; 2],
    /// What it held before the draw.
    pub before: [u8; 4],
    /// What it holds now.
    pub actual: [u8; 4],
    /// The exact result, in unrounded bytes.
    pub exact: [f64; 4],
    /// How far each channel lies outside the exact result's range, in output steps.
    pub steps_outside: [f64; 4],
    /// The exact footprint, if the pixel has one.
    pub footprint: Option<Footprint>,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            pixel,
            before,
            actual,
            exact,
            steps_outside,
            footprint,
        } = self;
        write!(
            f,
            "pixel {pixel:?} went from {before:?} to {actual:?}, but should be {exact:.2?}: "
        )?;
        write!(
            f,
            "{steps_outside:.2?} steps outside its range; {footprint:.4?}"
        )
    }
}

impl std::error::Error for Mismatch {}

/// The range of results seen so far for one pixel, in output steps.
struct Range {
    target: Format,
    /// What differences are multiplied by.
    weight: f64,
    actual: [f64; 4],
    low: [f64; 4],
    high: [f64; 4],
}

impl Range {
    fn new(target: Format, weight: f64, actual: [u8; 4]) -> Self {
        let actual = Self::comparable(target, actual.map(f64::from));
        Self {
            target,
            weight,
            actual,
            low: [f64::INFINITY; 4],
            high: [f64::NEG_INFINITY; 4],
        }
    }

    fn comparable(target: Format, [r, g, b, alpha]: [f64; 4]) -> [f64; 4] {
        let [r, g, b] = [r, g, b].map(|color| color * alpha / 255.0);
        target.in_steps([r, g, b, alpha])
    }

    fn outside(&self) -> [f64; 4] {
        from_fn(|c| {
            self.weight * (self.actual[c] - self.actual[c].max(self.low[c]).min(self.high[c]))
        })
    }

    /// Widens the range, and tells whether the actual pixel is now within a step of it.
    fn admits_with(&mut self, result: [f64; 4]) -> bool {
        let result = Self::comparable(self.target, result);
        self.low = from_fn(|c| self.low[c].min(result[c]));
        self.high = from_fn(|c| self.high[c].max(result[c]));
        self.outside().iter().all(|steps| steps.abs() <= ONE_STEP)
    }
}

impl Draw<'_> {
    /// Checks that `after` is what this draw may make of `before`, with no clip.
    ///
    /// A pixel outside the shape must be unchanged. Every other channel must lie within one output
    /// step of the range that the exact result takes as the level, the tap count and each
    /// tap's coordinate move
    /// within their tolerances.
    pub fn check(&self, before: &Frame, after: &Frame) -> Result<(), Box<Mismatch>> {
        assert_eq!(
            (before.format, before.origin, before.image.size),
            (after.format, after.origin, after.image.size)
        );
        let mut pairs = before.pixels().zip(&after.image.texels);
        pairs.try_for_each(|((point, old), &new)| self.check_pixel(point, before.format, old, new))
    }

    /// The same for one pixel, whose centre is `point`.
    pub fn check_pixel(
        &self,
        point: [f64; 2],
        target: Format,
        before: [u8; 4],
        actual: [u8; 4],
    ) -> Result<(), Box<Mismatch>> {
        let slack = self.edge_slack();
        let reading = self.reading(point).filter(|_| self.covers(point, slack));
        if actual == before && (reading.is_none() || !self.covers(point, -slack)) {
            return Ok(());
        }
        if reading.is_some_and(|reading| self.is_past_the_limits(point, &reading)) {
            return Ok(());
        }
        let weight = reading.map_or(1.0, |reading| self.alpha_dropped(&reading, target));
        let mut range = Range::new(target, weight, actual);
        match &reading {
            Some(reading) if self.search(reading, before, &mut range) => return Ok(()),
            Some(_) => {
                let others = self.readings_across_seams(point, 1.0 / 16.0);
                if others
                    .iter()
                    .any(|other| self.search(other, before, &mut range))
                {
                    return Ok(());
                }
            }
            None => _ = range.admits_with(before.map(f64::from)),
        }
        Err(Box::new(Mismatch {
            pixel: point.map(|center| center.floor() as i32),
            before,
            actual,
            exact: self.exact_pixel(point, target, before),
            steps_outside: range.outside(),
            footprint: reading.map(|r| r.ellipse.footprint(self.paint.sampler.anisotropy)),
        }))
    }

    /// Whether a pixel is one of those for which no tolerance is promised.
    fn is_past_the_limits(&self, point: [f64; 2], reading: &Reading) -> bool {
        let (sampler, size) = (&self.paint.sampler, self.texture.size());
        let footprint = reading.ellipse.footprint(sampler.anisotropy);
        let (_, mut levels) =
            sampler.choose(footprint.level - LEVEL_TOLERANCE, self.levels_present());
        let finest = self.texture.levels[levels.next().map_or(0, |(level, _)| level)].size;
        let gap =
            |axis: usize| footprint.step[axis].abs() * finest[axis] as f64 * LEVEL_TOLERANCE.exp2();
        let cancelling = match &self.source {
            Source::Flat {
                shape: Shape::Perspective(_),
                projection: Some(projection),
            } => projection.terms(point) * size[0].max(size[1]),
            _ => 0.0,
        };
        footprint.taps > 1 && gap(0).max(gap(1)) > WIDEST_TAP_GAP
            || cancelling > LARGEST_TERM * reading.ellipse.major.max(1.0)
    }

    /// How near to a hard edge or the horizon, in pixels, a centre may fall on either side.
    fn edge_slack(&self) -> f64 {
        match &self.source {
            Source::Flat {
                shape: Shape::Perspective(_),
                ..
            } => 1.0 / 16.0,
            Source::Flat { shape, .. } => {
                let on_grid = shape
                    .outline()
                    .as_flattened()
                    .iter()
                    .all(|part| (part * 16.0).fract() == 0.0);
                if on_grid { 0.0 } else { 1.0 / 128.0 }
            }
            _ => 0.0,
        }
    }

    /// Tries ever more of the allowed variations until their range admits the actual pixel.
    fn search(&self, reading: &Reading, before: [u8; 4], range: &mut Range) -> bool {
        let target = range.target;
        let result = |footprint: Footprint, moves: &[[f64; 2]]| {
            self.result(reading, footprint, moves, target, before)
        };
        let exact = reading.ellipse.footprint(self.paint.sampler.anisotropy);
        if range.admits_with(result(exact, &[[0.0; 2]; 16])) {
            return true;
        }
        let [u, v] = self.reach(reading, exact, target);
        let footprints = self.footprints_near(reading);
        let corners = [[-u, -v], [u, v], [-u, v], [u, -v]];
        if footprints.iter().any(|&footprint| {
            corners
                .iter()
                .any(|&corner| range.admits_with(result(footprint, &[corner; 16])))
        }) {
            return true;
        }
        // Taps are averaged, so moving one at a time, as far as helps, finds a channel's extreme.
        for (footprint, channel) in footprints
            .into_iter()
            .flat_map(|footprint| (0..4).map(move |c| (footprint, c)))
        {
            let shortfall = range.outside()[channel];
            if shortfall.abs() <= ONE_STEP {
                continue;
            }
            let (mut moves, mut best) = ([[0.0; 2]; 16], f64::NEG_INFINITY);
            for (tap, place) in footprint.places(reading.uv).enumerate() {
                let [across, down] =
                    [0, 1].map(|axis| self.breaks(place[axis], footprint, axis, [u, v][axis]));
                for candidate in across
                    .iter()
                    .flat_map(|&u| down.iter().map(move |&v| [u, v]))
                {
                    let mut tried = moves;
                    tried[tap] = candidate;
                    let pixel = result(footprint, &tried);
                    if range.admits_with(pixel) {
                        return true;
                    }
                    let gain = Range::comparable(target, pixel)[channel] * shortfall;
                    if gain > best {
                        (moves, best) = (tried, gain);
                    }
                }
            }
        }
        false
    }

    /// The footprints that the tolerances of the level and the tap count allow.
    fn footprints_near(&self, reading: &Reading) -> Vec<Footprint> {
        let (ellipse, sampler) = (reading.ellipse, &self.paint.sampler);
        let mut footprints = Vec::new();
        for taps in ellipse.tap_counts_within(sampler.anisotropy, LEVEL_TOLERANCE.exp2()) {
            // Where scaling would swap the axes, any direction has as good a claim to be the major one.
            let round = taps > 1 && ellipse.major <= ellipse.minor * LEVEL_TOLERANCE.exp2();
            for degrees in (0..if round { 180 } else { 1 }).step_by(10) {
                let (size, (sin, cos)) = (
                    self.texture.size(),
                    f64::from(degrees).to_radians().sin_cos(),
                );
                let [u, v] = from_fn(|axis| ellipse.axis[axis] * size[axis]);
                let axis = [(u * cos - v * sin) / size[0], (u * sin + v * cos) / size[1]];
                let footprint =
                    Ellipse { axis, ..ellipse }.footprint_with_taps(sampler.anisotropy, taps);
                footprints.extend(
                    levels_near(footprint.level).map(|level| Footprint { level, ..footprint }),
                );
            }
        }
        footprints.dedup_by_key(|footprint| {
            let (filter, levels) = sampler.choose(footprint.level, self.levels_present());
            (
                footprint.taps,
                footprint.step,
                filter,
                levels.collect::<Vec<_>>(),
            )
        });
        footprints
    }

    /// How far the coordinate may move, in uv units. A texel is one of the coarsest level read.
    fn reach(&self, reading: &Reading, exact: Footprint, target: Format) -> [f64; 2] {
        let affine = matches!(
            self.source,
            Source::Sprite { .. }
                | Source::Flat {
                    shape: Shape::Affine(_),
                    ..
                }
        );
        let of_taps = if exact.taps > 1 { TAP_PLACING } else { 0.0 };
        let (of_texel, of_footprint) = match (affine, target.channel_bits()[0]) {
            (true, 8) => (1.0 / 128.0, of_taps),
            (true, _) => (1.0 / 32.0, of_taps),
            (false, _) => (1.0 / 16.0, 1.0 / 16.0),
        };
        let (_, levels) = self
            .paint
            .sampler
            .choose(exact.level, self.levels_present());
        let coarsest = &self.texture.levels[levels.last().map_or(0, |(level, _)| level)];
        // A bias that lengthens the row of taps lengthens their errors too.
        let unbiased = reading.ellipse.major / self.paint.sampler.bias.exp2();
        let length = if exact.taps > 1 {
            unbiased.max(reading.ellipse.major)
        } else {
            unbiased
        };
        from_fn(|axis| {
            f64::max(
                of_texel / coarsest.size[axis] as f64,
                of_footprint * length / self.texture.size()[axis],
            )
        })
    }

    /// Moves of a tap along one axis that meet every extreme of what it reads: to each texel's
    /// edge and centre, and between each two such places.
    fn breaks(&self, tap: f64, footprint: Footprint, axis: usize, reach: f64) -> Vec<f64> {
        let mut breaks = vec![-reach, 0.0, reach];
        for (level, _) in self
            .paint
            .sampler
            .choose(footprint.level, self.levels_present())
            .1
        {
            let halves = 2.0 * self.texture.levels[level].size[axis] as f64;
            let [first, last] = [tap - reach, tap + reach].map(|end| end * halves);
            // A reach that spans the image has seen everything once it has crossed it.
            let [first, last] = if first < 0.0 && last > halves {
                [0.0, halves]
            } else {
                [first.ceil(), last.min(first + 2.0 * halves)]
            };
            let most = MOST_BREAKS / footprint.taps;
            let stride = ((last - first) / f64::from(most)).ceil().max(1.0);
            let crossings = (0..=most)
                .map(|i| first + f64::from(i) * stride)
                .take_while(|&half| half <= last);
            breaks.extend(crossings.map(|half| half / halves - tap));
        }
        breaks.sort_by(f64::total_cmp);
        let middles = breaks.windows(2).map(|pair| pair[0].midpoint(pair[1]));
        breaks.iter().copied().chain(middles).collect()
    }
}

/// The ends of the level's tolerance, and both sides of any point between where the filter changes.
fn levels_near(level: f64) -> impl Iterator<Item = f64> {
    let whole = level.round();
    let candidates = [
        level,
        level - LEVEL_TOLERANCE,
        level + LEVEL_TOLERANCE,
        whole,
        whole + 1e-9,
    ];
    candidates
        .into_iter()
        .filter(move |near| (near - level).abs() <= LEVEL_TOLERANCE + 1e-9)
}
