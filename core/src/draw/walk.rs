//! From a line across the texture to steps across one level's texels.

use fixed::types::{I16F16, I32F32};

use crate::level::Level;
use crate::sampler::{Filter, Wrap};

/// A place or a step in texture coordinates.
pub(crate) type Uv = I32F32;
/// A place or a step in one level's texels.
pub(crate) type Texels = I16F16;

/// log2 of the most pixels in a line. A step's rounding adds up to 2^-8 texel over half of them.
pub(crate) const MAX_LINE_LOG: u32 = 10;
/// log2 of the most texels that a line may cross, so that no place on it overflows.
pub(crate) const MAX_TRAVEL_LOG: i32 = 11;
/// The most texels from a tap to the next.
pub(crate) const MAX_TAP_STEP: i32 = 512;
/// A line that starts this far outside a level never gets there, with any of its taps.
const FAR: i32 = 6400;

/// Where a row of pixels reads. Lines are anchored to the unclipped shape, so a pixel's
/// coordinates do not depend on the clip.
pub(crate) struct Line {
    /// The screen column of its first pixel.
    pub first: i32,
    /// It has `2^length_log` pixels.
    pub length_log: u32,
    /// The place and the slope at its middle pixel.
    pub at: [Uv; 2],
    pub slope: [Uv; 2],
    /// How much w grows from there to its end, in 2^-16 of itself: at most a quarter either way.
    pub recession: i32,
}

impl Line {
    /// The screen column of its middle pixel.
    #[inline(always)]
    pub const fn middle(&self) -> i32 {
        self.first + (1 << self.length_log >> 1)
    }

    /// The screen column after its last pixel.
    #[inline(always)]
    pub const fn end(&self) -> i32 {
        self.first + (1 << self.length_log)
    }
}

/// `1 / (1 + growth) − 1`, in 2^-16, for a growth of at most a quarter. It is eight terms of the
/// series, multiplied out as (1 − g)(1 + g²)(1 + g⁴).
#[inline(always)]
pub(crate) fn foreshortening(growth: i32) -> i32 {
    let square = (growth * growth) >> 16;
    let two_terms = (1 << 16) - growth;
    let four_terms = two_terms + ((two_terms * square) >> 16);
    four_terms + ((four_terms * ((square * square) >> 16)) >> 16) - (1 << 16)
}

/// The texels of one axis that a draw may read.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    pub first: u16,
    pub count: u16,
}

#[derive(Clone, Copy)]
pub(crate) struct Axis {
    pub wrap: Wrap,
    size: u32,
    /// The window, which always lies within the level. Places count from its first texel.
    pub first: u32,
    pub count: i32,
}

impl Axis {
    pub fn new(wrap: Wrap, size: u32, window: Window) -> Self {
        let first = u32::from(window.first).min(size - 1);
        Self {
            wrap,
            size,
            first,
            count: u32::from(window.count).min(size - first) as i32,
        }
    }

    /// A step of less than 2^15 texels, rounded to nearest.
    #[inline(always)]
    pub fn texels(&self, uv: Uv) -> Texels {
        let (whole, fraction) = ((uv.to_bits() >> 32) as u32, uv.to_bits() as u32);
        let coarse = (whole << 16 | fraction >> 16).wrapping_mul(self.size);
        Texels::from_bits(
            coarse.wrapping_add(((fraction & 0xffff) * self.size + 0x8000) >> 16) as i32,
        )
    }

    /// A place that reads as `uv` does, near enough to the level that walking cannot overflow.
    #[inline(always)]
    fn place(&self, uv: Uv) -> Texels {
        let (whole, within) = (
            (uv.to_bits() >> 32) as i32,
            self.texels(uv.frac()).to_bits(),
        );
        let size = self.size as i32;
        let copies = match self.wrap {
            _ if whole == 0 => 0,
            Wrap::Repeat => 0,
            Wrap::Mirror => -(whole & 1) * size,
            Wrap::Clamp | Wrap::Border => {
                let texel = whole.clamp(-FAR, FAR) * size + (within >> 16);
                texel.max(-FAR).min(size + FAR) - (within >> 16)
            }
        };
        Texels::from_bits(within + ((copies - self.first as i32) << 16))
    }

    /// The span of places that [`settle`](Self::settle) keeps to, as its start and its length.
    #[inline(always)]
    fn period(&self) -> Option<(i32, u32)> {
        match self.wrap {
            Wrap::Repeat => Some((0, self.size << 16)),
            Wrap::Mirror => Some((-(self.size as i32) << 16, self.size << 17)),
            Wrap::Clamp | Wrap::Border => None,
        }
    }

    #[inline(always)]
    pub fn repeats(&self) -> bool {
        self.period().is_some()
    }

    /// Takes whole periods off a place, so that `Wrap::texel` accepts it and the next texel. It
    /// divides only for a place that is more than a period out.
    #[inline(never)]
    pub fn settle(&self, place: Texels) -> Texels {
        let Some((start, length)) = self.period() else {
            return place;
        };
        let offset = place.to_bits().wrapping_sub(start) as u32;
        let before = place.to_bits() < start;
        let mut distance = if before { !offset } else { offset };
        if distance >= length {
            distance -= length;
            if distance >= length {
                distance = distance.checked_rem(length).unwrap_or(0);
            }
        }
        Texels::from_bits(start.wrapping_add_unsigned(if before {
            length - 1 - distance
        } else {
            distance
        }))
    }

    /// The texel at a place and the next, and a bit for each that lies beyond a border and so
    /// is given as the nearest. It settles the place if need be.
    #[inline(always)]
    pub fn texel_pair(&self, place: &mut Texels) -> ([u32; 2], u8) {
        let index = place.to_bits() >> 16;
        if (index as u32) < self.count as u32 - 1 {
            return (
                [self.first + index as u32, self.first + index as u32 + 1],
                0,
            );
        }
        if self.repeats() {
            *place = self.settle(*place);
        }
        let index = place.to_bits() >> 16;
        let (first, second) = (
            self.wrap.texel(index, self.count),
            self.wrap.texel(index + 1, self.count),
        );
        let outside = u8::from(first.is_none()) | u8::from(second.is_none()) << 1;
        let nearest = if index < 0 { 0 } else { self.count as u32 - 1 };
        (
            [
                self.first + first.unwrap_or(nearest),
                self.first + second.unwrap_or(nearest),
            ],
            outside,
        )
    }

    /// Takes whole periods off a step, so that settling after it never divides.
    #[inline(always)]
    pub fn shorten(&self, step: Texels) -> Texels {
        if step.to_bits().unsigned_abs() >> 16 < self.size {
            step
        } else {
            self.settle(step.abs()) * step.to_bits().signum()
        }
    }

    /// Whether a walk would meet the edge of a repeating axis every few pixels.
    #[inline(always)]
    pub fn is_crowded(&self, step: Texels) -> bool {
        self.repeats() && (step.to_bits().unsigned_abs() >> 14) + 2 >= self.size
    }

    /// The places from zero up to this one read no texel outside the window.
    #[inline(always)]
    pub fn interior(&self, filter: Filter) -> u32 {
        ((self.count - i32::from(filter == Filter::Linear)) as u32) << 16
    }
}

/// A level as a draw reads it.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub level: Level<'a>,
    pub axes: [Axis; 2],
    pub index: u32,
}

/// Which texels a place reads, and how many bits of its fraction weigh them.
#[derive(Clone, Copy)]
pub(crate) struct Reading {
    pub filter: Filter,
    pub fraction_bits: u32,
}

impl Reading {
    /// The bits of a place that no read sees.
    #[inline(always)]
    fn unseen(self) -> i32 {
        (1 << (16 - self.fraction_bits)) - 1
    }

    /// Moves a place so that truncating it rounds, and to the first texel of a bilinear read.
    #[inline(always)]
    fn offset(self) -> Texels {
        Texels::from_bits(match self.filter {
            // Enough that rounding does not scatter the pixels that lie exactly between texels.
            Filter::Nearest => 1 << 7,
            Filter::Linear => (1 << (15 - self.fraction_bits)) - (1 << 15),
        })
    }

    /// The place that reads the same texels with the same weights, across a mirror at zero.
    #[inline(always)]
    pub fn reflect(self, place: Texels) -> Texels {
        Texels::from_bits(match self.filter {
            Filter::Nearest => !place.to_bits(),
            Filter::Linear => self.unseen() - (1 << 16) - place.to_bits(),
        })
    }
}

/// Places along a straight piece. Assembly kernels rely on the order of the fields.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Path {
    pub at: [Texels; 2],
    pub step: [Texels; 2],
}

impl Path {
    /// Whether the first and the last of `pixels` places on one axis, and so all, are from zero
    /// up to `interior`.
    #[inline(always)]
    pub fn stays_within(&self, axis: usize, pixels: u32, interior: u32) -> bool {
        let last = self.at[axis] + self.step[axis] * (pixels as i32 - 1);
        (self.at[axis].to_bits() as u32) < interior && (last.to_bits() as u32) < interior
    }
}

/// What perspective does to a line: a pixel t from its middle is `slope · t / (1 + k·t)` from it,
/// where w grows by k a pixel. A walk follows chords of that curve.
#[derive(Clone, Copy, Default)]
struct Curve {
    /// A chord has `2^chord_log` pixels.
    chord_log: u32,
    /// k·t at the end of this chord, in 2^-24, and its change over a chord.
    growth: i32,
    growth_step: i32,
    /// `slope · t` there, and its change over a chord.
    reach: [Texels; 2],
    reach_step: [Texels; 2],
    /// The curve there, over the chord's length: so that chords join exactly.
    reached: [Texels; 2],
}

/// A length times a factor in 2^-16 of under a half.
#[inline(always)]
fn part_of(length: Texels, factor: i32) -> Texels {
    Texels::from_bits(((length.to_bits() >> 10) * factor) >> 6)
}

/// A line in one level's texels, as one straight piece or as chords.
#[derive(Clone, Copy)]
pub(crate) struct Walk {
    pub path: Path,
    /// Pixels left in this piece.
    straight: u32,
    curve: Curve,
}

impl Walk {
    /// Starts at screen column `x` of the line.
    #[inline(never)]
    pub fn new(line: &Line, source: &Source<'_>, reading: Reading, x: i32) -> Self {
        let ([across, down], offset) = (&source.axes, reading.offset());
        let step = [across.texels(line.slope[0]), down.texels(line.slope[1])];
        let at = [
            across.place(line.at[0]) + offset,
            down.place(line.at[1]) + offset,
        ];
        let mut walk = Self {
            path: Path { at, step },
            straight: u32::MAX,
            curve: Curve::default(),
        };
        if line.recession == 0 {
            walk.path.at = [
                at[0] + step[0] * (x - line.middle()),
                at[1] + step[1] * (x - line.middle()),
            ];
        } else {
            walk.follow_curve(line, source.index, (x - line.first) as u32);
        }
        walk
    }

    /// Turns the path at the line's middle into chords, and goes to one of its pixels.
    #[inline(never)]
    fn follow_curve(&mut self, line: &Line, level: u32, pixel: u32) {
        let (slope, half) = (self.path.step, 1 << line.length_log >> 1);
        // The nearer end is steeper and more curved, each by about this much.
        let nearer = |length: Texels| length + part_of(length, line.recession.abs()) * 3;
        let steepest = nearer(slope[0].abs().max(slope[1].abs()));
        // A chord may stray by 1/25 of a step or of a level-0 texel. Halving it quarters that.
        let allowed = (steepest.max(Texels::ONE >> level) * 5) >> 7_u32;
        let (stray, mut halvings) = (part_of(nearer(steepest) * half, line.recession.abs()), 0);
        while stray >> (2 * halvings + 1) > allowed && halvings < line.length_log {
            halvings += 1;
        }
        let chord_log = line.length_log - halvings;
        let start = (pixel >> chord_log << chord_log) as i32 - half;
        let per_pixel = (line.recession << 9) >> line.length_log;
        let curve = &mut self.curve;
        (curve.chord_log, curve.growth_step) = (chord_log, per_pixel << chord_log);
        curve.growth = per_pixel * start - curve.growth_step;
        for (axis, slope) in slope.into_iter().enumerate() {
            // Chords all lie to one side of the curve, so they are moved half way back. Adding
            // twice that before foreshortening, and taking it off once, scales it with the slope.
            let centring = part_of(slope * half, line.recession) >> (2 * halvings + 1);
            curve.reach_step[axis] = slope << chord_log;
            curve.reach[axis] = slope * start + centring * 2 - curve.reach_step[axis];
            self.path.at[axis] -= centring;
        }
        self.next_chord();
        self.path.at[0] += self.curve.reached[0] << chord_log;
        self.path.at[1] += self.curve.reached[1] << chord_log;
        self.next_chord();
        self.advance(pixel & ((1 << chord_log) - 1));
    }

    #[inline(never)]
    fn next_chord(&mut self) {
        let curve = &mut self.curve;
        curve.growth += curve.growth_step;
        let factor = foreshortening(curve.growth >> 8);
        let mut follow = |axis: usize| {
            curve.reach[axis] += curve.reach_step[axis];
            let reached =
                (curve.reach[axis] + part_of(curve.reach[axis], factor)) >> curve.chord_log;
            reached - core::mem::replace(&mut curve.reached[axis], reached)
        };
        self.path.step = [follow(0), follow(1)];
        self.straight = 1 << curve.chord_log;
    }

    /// How many of the next `pixels` lie along the path: at least one, if any are asked for.
    #[inline(always)]
    pub fn straight(&mut self, pixels: u32) -> u32 {
        if self.straight == 0 {
            self.next_chord();
        }
        pixels.min(self.straight)
    }

    /// Moves on by no more pixels than are [straight](Self::straight).
    #[inline(always)]
    pub fn advance(&mut self, pixels: u32) {
        self.path.at[0] += self.path.step[0] * pixels as i32;
        self.path.at[1] += self.path.step[1] * pixels as i32;
        self.straight -= pixels;
    }

    /// About how many of the next `pixels` a kernel would refuse: at least one.
    #[inline(never)]
    pub fn pixels_for_general_path(
        &self,
        source: &Source<'_>,
        reading: Reading,
        pixels: u32,
    ) -> u32 {
        let refused = |pixel: u32| {
            source
                .axes
                .iter()
                .zip(self.path.at)
                .zip(self.path.step)
                .any(|((axis, at), step)| {
                    let outside = (at + step * pixel as i32).to_bits() as u32
                        >= axis.interior(reading.filter);
                    (outside && axis.wrap == Wrap::Border) || axis.is_crowded(step)
                })
        };
        (1..pixels).find(|pixel| !refused(*pixel)).unwrap_or(pixels)
    }
}
