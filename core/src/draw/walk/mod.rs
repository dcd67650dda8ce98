//! From a line across the texture to steps across one level's texels.

pub(crate) mod arc;
pub(crate) mod line;

use crate::draw::formula::{COARSE_BITS, FINE_BITS};
use crate::draw::source::{Source, Texels};
use crate::draw::walk::arc::{Arc, Bend};
use crate::draw::walk::line::{Line, foreshortening};
use crate::rolled::unrolled;
use crate::sampler::{Filter, Wrap};

/// Which texels a place reads, and how many bits of its fraction weigh them.
pub(crate) struct Reading {
    pub filter: Filter,
    /// How far past a place it reads: one texel or none.
    pub margin: u32,
    /// Moves a place so that truncating it rounds, and to the first texel of a bilinear read.
    pub offset: Texels,
    /// Across a mirror at zero, places that sum to this read the same texels with the same weights.
    pub reflection: Texels,
}

impl Reading {
    pub const NEAREST: &Self = &Self {
        filter: Filter::Nearest,
        margin: 0,
        // Enough that rounding does not scatter the pixels that lie exactly between texels.
        offset: Texels::from_bits(1 << 7),
        reflection: Texels::from_bits(-1),
    };
    pub const FINE: &Self = &Self::bilinear(FINE_BITS);
    pub const COARSE: &Self = &Self::bilinear(COARSE_BITS);

    /// The bits of the place that reads as this one does across a mirror at zero.
    #[inline(always)]
    pub const fn reflect(&self, place: i32) -> i32 {
        self.reflection.to_bits() - place
    }

    const fn bilinear(fraction_bits: u32) -> Self {
        let unseen = 1 << (16 - fraction_bits);
        Self {
            filter: Filter::Linear,
            margin: 1 << 16,
            offset: Texels::from_bits(unseen / 2 - (1 << 15)),
            reflection: Texels::from_bits(unseen - 1 - (1 << 16)),
        }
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
    /// The path from screen column `x` of a straight line, or from the middle of a curved one.
    #[inline(never)]
    pub fn new(line: &Line, source: &Source<'_>, reading: &Reading, x: i32) -> Self {
        let [across, down] = &source.axes;
        let mut path = Self {
            at: [
                across.place(line.at[0]) + reading.offset,
                down.place(line.at[1]) + reading.offset,
            ],
            step: [across.texels(line.slope[0]), down.texels(line.slope[1])],
        };
        if line.follow.is_none() {
            path.advance(x - line.middle());
        }
        path
    }

    #[inline(always)]
    pub fn advance(&mut self, pixels: i32) {
        self.at[0] += self.step[0] * pixels;
        self.at[1] += self.step[1] * pixels;
    }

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
#[derive(Clone, Copy)]
struct Curve {
    /// A chord has `2^chord_log` pixels.
    chord_log: u32,
    /// k·t at the end of this chord, in 2^-24, and its change over a chord.
    growth: i32,
    growth_step: i32,
    axes: [CurveAxis; 2],
}

#[derive(Clone, Copy)]
struct CurveAxis {
    /// `slope · t` at the end of this chord, and its change over a chord.
    reach: Texels,
    reach_step: Texels,
    /// The curve there, over the chord's length: so that chords join exactly.
    reached: Texels,
}

impl Curve {
    /// Moves on to the next chord, and returns its step.
    #[inline(always)]
    fn next_chord(&mut self) -> [Texels; 2] {
        self.growth += self.growth_step;
        let (factor, chord_log) = (foreshortening(self.growth >> 8), self.chord_log);
        let follow = |axis: &mut CurveAxis| {
            axis.reach += axis.reach_step;
            let reached = (axis.reach + part_of(axis.reach, factor)) >> chord_log;
            reached - core::mem::replace(&mut axis.reached, reached)
        };
        [follow(&mut self.axes[0]), follow(&mut self.axes[1])]
    }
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
    /// −1 for an axis along which the path is reflected, and otherwise 1.
    signs: [i16; 2],
    chords: Chords,
}

/// Where a walk's further pieces come from.
#[derive(Clone, Copy)]
enum Chords {
    None,
    Curve(Curve),
    /// Its level never repeats, so it is never reflected.
    Arc(Bend),
}

/// What moving along one piece changes of a walk.
pub(crate) struct Mark {
    pub path: Path,
    straight: u32,
    signs: [i16; 2],
}

impl Walk {
    #[inline(always)]
    pub fn along(path: Path) -> Self {
        Self {
            path,
            straight: u32::MAX,
            signs: [1, 1],
            chords: Chords::None,
        }
    }

    #[inline(always)]
    pub fn mark(&self) -> Mark {
        Mark {
            path: self.path,
            straight: self.straight,
            signs: self.signs,
        }
    }

    /// Goes back to a mark on the same piece, and from there to the place `at`.
    #[inline(always)]
    pub fn return_to(&mut self, mark: &Mark, at: [Texels; 2]) {
        (self.path, self.straight, self.signs) =
            (Path { at, ..mark.path }, mark.straight, mark.signs);
    }

    /// Takes a walk along a line's [path](Path::new) to screen column `x`, if the line is curved.
    /// It is a step of its own because returning the walk from it would copy the walk.
    #[inline(always)]
    pub fn bend(&mut self, line: &Line, source: &Source<'_>, x: i32) -> &mut Self {
        if let Some(follow) = line.follow {
            follow(self, line, source.index.into(), (x - line.first) as u32);
        }
        self
    }

    /// Turns the path at the line's middle into chords, and goes to one of its pixels.
    pub fn follow_curve(&mut self, line: &Line, level: u32, pixel: u32) {
        let (slope, half) = (self.path.step, 1 << line.length_log >> 1);
        // The nearer end is steeper and more curved, each by about this much.
        let nearer = |length: Texels| length + part_of(length, line.recession.abs()) * 3;
        let steepest = nearer(slope[0].abs().max(slope[1].abs()));
        // A chord may stray by 1/25 of a step or of a level-0 texel. Halving it quarters that.
        let allowed = (steepest.max(Texels::ONE >> level) * 5) >> 7_u32;
        let (stray, mut halvings) = (
            part_of((nearer(steepest) * half) >> 2_u32, line.recession.abs()),
            0,
        );
        while (stray * 2) >> (2 * halvings) > allowed && halvings < line.length_log {
            halvings += 1;
        }
        let chord_log = line.length_log - halvings;
        let start = (pixel >> chord_log << chord_log) as i32 - half;
        let per_pixel = (line.recession << 9) >> line.length_log;
        let (growth, factor) = (per_pixel * start, foreshortening((per_pixel * start) >> 8));
        let begin = |at: &mut Texels, slope: Texels| {
            // Chords all lie to one side of the curve, so they are moved half way back. Adding
            // twice that before foreshortening, and taking it off once, scales it with the slope.
            let centring = part_of(slope * half, line.recession) >> (2 * halvings + 1);
            let reach = slope * start + centring * 2;
            let reached = (reach + part_of(reach, factor)) >> chord_log;
            *at += (reached << chord_log) - centring;
            CurveAxis {
                reach,
                reach_step: slope << chord_log,
                reached,
            }
        };
        let axes = [
            begin(&mut self.path.at[0], slope[0]),
            begin(&mut self.path.at[1], slope[1]),
        ];
        self.chords = Chords::Curve(Curve {
            chord_log,
            growth,
            growth_step: per_pixel << chord_log,
            axes,
        });
        self.next_chord();
        self.advance(pixel & ((1 << chord_log) - 1));
    }

    /// Goes to one of an arc's pixels.
    #[inline(always)]
    pub fn follow_arc(&mut self, arc: &Arc, pixel: u32) {
        let mut bend = Bend::NONE;
        self.straight = arc.start(&mut self.path, &mut bend, pixel);
        self.chords = Chords::Arc(bend);
    }

    #[cfg_attr(not(host_simd), inline(never))]
    #[cfg_attr(host_simd, inline(always))]
    fn next_chord(&mut self) {
        match &mut self.chords {
            Chords::Curve(curve) => {
                let [across, down] = curve.next_chord();
                self.path.step = [
                    across * i32::from(self.signs[0]),
                    down * i32::from(self.signs[1]),
                ];
                self.straight = 1 << curve.chord_log;
            }
            Chords::Arc(bend) => {
                bend.turn(&mut self.path.step);
                self.straight = bend.length;
            }
            Chords::None => {}
        }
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
        self.path.advance(pixels as i32);
        self.straight -= pixels;
    }

    /// How many of the next `pixels`, which are straight, stay in the interior; none if that would
    /// take a division every few. First it goes to the copy of the level at zero, reflected if that
    /// is a mirror's.
    #[inline(never)]
    pub fn pixels_inside(
        &mut self,
        source: &Source<'_>,
        reading: &Reading,
        mut pixels: u32,
    ) -> u32 {
        unrolled!(index in [0, 1], {
            let (axis, mut at) = (&source.axes[index], self.path.at[index]);
            if axis.is_unsettled(at) {
                at = axis.settle(at);
                if at < Texels::ZERO {
                    at = reading.reflection - at;
                    self.path.step[index] *= -1;
                    self.signs[index] *= -1;
                }
                self.path.at[index] = at;
            }
            let (start, interior) = (at.to_bits() as u32, axis.interior(reading.margin));
            if start >= interior {
                pixels = 0;
            } else if pixels > 0 && !self.path.stays_within(index, pixels, interior) {
                let step = &mut self.path.step[index];
                pixels = axis.pixels_to_edge(start, step, interior).min(pixels);
            }
        });
        pixels
    }

    /// How many of the next `pixels` lie more than `before` short of an axis with a border, or
    /// within `after` of its end or past that.
    #[inline(never)]
    fn pixels_past_border(&self, source: &Source<'_>, before: u32, after: u32, pixels: u32) -> u32 {
        let past = |index: usize| {
            let (axis, step) = (&source.axes[index], self.path.step[index].to_bits());
            let at = self.path.at[index].to_bits() + before as i32;
            let length = axis.interior(after) + before;
            if axis.wrap != Wrap::Border || (at as u32) < length {
                return 0;
            }
            let (gap, approach) = if at < 0 {
                (!at as u32, step)
            } else {
                (at as u32 - length, -step)
            };
            gap.checked_div(approach.max(0) as u32)
                .map_or(pixels, |steps| steps + 1)
        };
        past(0).max(past(1)).min(pixels)
    }

    /// About how many of the next `pixels` read any border texel: at least one.
    #[inline(always)]
    pub fn pixels_on_border(&self, source: &Source<'_>, reading: &Reading, pixels: u32) -> u32 {
        self.pixels_past_border(source, 0, reading.margin, pixels)
            .max(1)
    }

    /// How many of the next `pixels` read nothing but the border.
    #[inline(always)]
    pub fn pixels_beyond_border(
        &mut self,
        source: &Source<'_>,
        reading: &Reading,
        pixels: u32,
    ) -> u32 {
        let pixels = self.straight(pixels);
        self.pixels_past_border(source, reading.margin, 0, pixels)
    }
}
