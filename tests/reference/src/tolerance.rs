//! Whether a drawn frame lies within the stated tolerance of the exact one.

use crate::census::Census;
use crate::color::AlphaMode;
use crate::draw::{Draw, Reading, Source};
use crate::footprint::Footprint;
use crate::format::Format;
use crate::frame::Frame;
use crate::sample::Read;
use crate::shape::Shape;
use crate::variation::sides_near;
use std::array::from_fn;
use std::fmt;

/// One output step, and room for f64's own rounding.
const ONE_STEP: f64 = 1.0 + 1e-9;
/// Bounds the search for a channel's extreme, which seldom takes more than two.
const MOST_ROUNDS: usize = 4;
/// Of the greatest distance between two of a sprite's corners and its position.
const EDGE_PLACING: f64 = 1.0 / (1 << 21) as f64;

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
    /// read's coordinate move within their tolerances. It counts the pixels that it exempts.
    pub fn check(&self, before: &Frame, after: &Frame) -> Result<Census, Box<Mismatch>> {
        assert_eq!(
            (before.format, before.origin, before.image.size),
            (after.format, after.origin, after.image.size)
        );
        let mut census = Census::default();
        for ((point, old), &new) in before.pixels().zip(&after.image.texels) {
            self.judge(point, before.format, old, new, &mut census)?;
        }
        Ok(census.into_scene())
    }

    /// The same for one pixel, whose centre is `point`.
    pub fn check_pixel(
        &self,
        point: [f64; 2],
        target: Format,
        before: [u8; 4],
        actual: [u8; 4],
    ) -> Result<(), Box<Mismatch>> {
        self.judge(point, target, before, actual, &mut Census::default())
    }

    fn judge(
        &self,
        point: [f64; 2],
        target: Format,
        before: [u8; 4],
        actual: [u8; 4],
        census: &mut Census,
    ) -> Result<(), Box<Mismatch>> {
        let slack = self.edge_slack();
        let reading = self.reading(point).filter(|_| self.covers(point, slack));
        census.pixels += u64::from(reading.is_some());
        if actual == before && (reading.is_none() || !self.covers(point, -slack)) {
            census.on_edges += u64::from(reading.is_some());
            return Ok(());
        }
        let weight = reading.map_or(1.0, |reading| self.alpha_dropped(&reading, target));
        if let Some(reading) = &reading {
            let exemption = if self.is_past_the_limits(point, reading) {
                Some(&mut census.past_limits)
            } else {
                let white = target.in_steps([255.0; 4]);
                (weight * white[1] <= ONE_STEP).then_some(&mut census.too_faint)
            };
            if let Some(count) = exemption {
                // A pixel that is right anyway needs no exemption.
                let exact = self.exact_pixel(point, target, before);
                *count += u64::from(!Range::new(target, 1.0, actual).admits_with(exact));
                return Ok(());
            }
        }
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
            footprint: reading.map(|r| r.footprint),
        }))
    }

    /// How near to a hard edge or the horizon, in pixels, a centre may fall on either side.
    fn edge_slack(&self) -> f64 {
        let is_on_grid = || {
            self.corners
                .as_flattened()
                .iter()
                .all(|part| (part * 16.0).fract() == 0.0)
        };
        match self.shape() {
            Some(Shape::Perspective(_)) => 1.0 / 16.0,
            Some(Shape::Sprite(_) | Shape::AreaSprite(_)) | None => 0.0,
            Some(shape) if is_on_grid() && !shape.is_smooth() => 0.0,
            Some(_) => 1.0 / 128.0,
        }
    }

    /// How many pixels a sprite's smooth edges may move.
    fn smooth_edge_slack(&self) -> f64 {
        let mut points = self.corners.clone();
        if let Some(Shape::Sprite(sprite) | Shape::AreaSprite(sprite)) = self.shape() {
            points.push(sprite.position);
        }
        let distances = points
            .iter()
            .flat_map(|a| points.iter().map(|b| (a[0] - b[0]).hypot(a[1] - b[1])));
        distances.fold(0.0, f64::max) * EDGE_PLACING
    }

    /// As [`search_in_place`](Self::search_in_place), while a sprite's smooth edges move.
    fn search(&self, reading: &Reading, before: [u8; 4], range: &mut Range) -> bool {
        let mut search =
            |growth| self.search_in_place(&Reading { growth, ..*reading }, before, range);
        let has_slack = matches!(self.source, Source::Sprite { shape, .. } if shape.is_smooth());
        search(0.0)
            || has_slack
                && [-1.0, 1.0]
                    .into_iter()
                    .any(|way| search(way * self.smooth_edge_slack()))
    }

    /// As [`search_reads`](Self::search_reads), while a cut-off moves by a step, and while the sides of
    /// an area filter's box move.
    fn search_in_place(&self, reading: &Reading, before: [u8; 4], range: &mut Range) -> bool {
        let steps: &[f64] = if self.paint.alpha_cutoff == 0 {
            &[0.0]
        } else {
            &[0.0, -1.0, 1.0]
        };
        steps.iter().any(|step| {
            let reading = Reading {
                least_alpha: reading.least_alpha + step,
                ..*reading
            };
            if !matches!(self.shape(), Some(Shape::AreaSprite(_))) {
                return self.search_reads(&reading, before, range);
            }
            let reads = self.reads(&reading, reading.footprint);
            sides_near(reading.sides).any(|sides| {
                range.admits_with(self.result(
                    &Reading { sides, ..reading },
                    &reads,
                    range.target,
                    before,
                ))
            })
        })
    }

    /// Tries ever more of the allowed variations until their range admits the actual pixel.
    fn search_reads(&self, reading: &Reading, before: [u8; 4], range: &mut Range) -> bool {
        let target = range.target;
        let result = |reads: &[Read]| self.result(reading, reads, target, before);
        if range.admits_with(result(&self.reads(reading, reading.footprint))) {
            return true;
        }
        let reach @ [u, v] = self.reach(reading, target);
        let variations = self.reads_near(reading);
        for (reads, corner) in variations
            .iter()
            .flat_map(|reads| [[-u, -v], [u, v], [-u, v], [u, -v]].map(|corner| (reads, corner)))
        {
            let moved = |read: &Read| Read {
                uv: from_fn(|i| read.uv[i] + corner[i]),
                ..*read
            };
            if range.admits_with(result(&reads.iter().map(moved).collect::<Vec<_>>())) {
                return true;
            }
        }
        // Straight colour turns black only once every read is clear, so no one move leads there.
        // `Separate` colour never does.
        if self.paint.drops_alpha(target) && self.texture.alpha_mode != AlphaMode::Separate {
            let clearest = |read: &Read, count| {
                let alpha = |read| self.filter(reading, &[read]).straight()[3];
                let places = self.places_near(read, reach, count, 1).into_iter();
                let moved = places.map(|uv| Read { uv, ..*read });
                let least = moved.min_by(|&a, &b| alpha(a).total_cmp(&alpha(b)));
                let least = least.expect("a place");
                // In f64, a texel's centre is a hair towards its neighbour.
                let weight = least.weight * f64::from(alpha(least) > 1e-9);
                Read { weight, ..least }
            };
            for reads in &variations {
                let moved = Vec::from_iter(reads.iter().map(|read| clearest(read, reads.len())));
                if range.admits_with(result(&moved)) {
                    return true;
                }
            }
        }
        // The luma of two mixed hues can peak anywhere between them, so the last resort is finer.
        let starts = || {
            variations
                .iter()
                .flat_map(|reads| (0..4).map(move |c| (reads, c)))
        };
        for (parts, (start, channel)) in [2, 8]
            .into_iter()
            .flat_map(|parts| starts().map(move |start| (parts, start)))
        {
            let shortfall = range.outside()[channel];
            if shortfall.abs() <= ONE_STEP {
                continue;
            }
            // Where a channel is saturated, no one move shows, but the light behind it does.
            let gain = |reads: &[Read], pixel| {
                let light = self
                    .unsaturated(reading, reads, target, before)
                    .unwrap_or_default();
                let light = match target {
                    Format::L8 => light[0] + light[1] + light[2],
                    _ => light[channel],
                };
                [Range::comparable(target, pixel)[channel], light].map(|value| value * shortfall)
            };
            // Moving one read at a time, as far as helps, finds a channel's extreme. In a mean
            // weighted by alpha, each read's best place depends on the rest, so it takes rounds.
            let (mut reads, mut best) = (start.clone(), [f64::NEG_INFINITY; 2]);
            for _ in 0..MOST_ROUNDS {
                let before_round = best;
                for (index, read) in start.iter().enumerate() {
                    let mut tried = reads.clone();
                    for uv in self.places_near(read, reach, start.len(), parts) {
                        tried[index].uv = uv;
                        let pixel = result(&tried);
                        if range.admits_with(pixel) {
                            return true;
                        }
                        let gain = gain(&tried, pixel);
                        if gain > best {
                            (reads[index].uv, best) = (uv, gain);
                        }
                    }
                }
                if best == before_round {
                    break;
                }
            }
        }
        false
    }
}
