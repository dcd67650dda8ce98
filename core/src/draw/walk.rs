//! From a line across the texture to steps across one level's texels.

use fixed::types::{I16F16, I32F32};

use crate::level::Level;
use crate::sampler::{Filter, Wrap};

/// A place or a step in texture coordinates.
pub(crate) type Uv = I32F32;
/// A place or a step in one level's texels.
pub(crate) type Texels = I16F16;

/// log2 of the most pixels in a line. A step's rounding adds up to 2^-9 texel over so many.
pub(crate) const MAX_LINE_LOG: u32 = 8;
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
    /// The pixel, counted from the first, that `at` and `slope` describe.
    pub pivot: i32,
    pub at: [Uv; 2],
    pub slope: [Uv; 2],
    /// How much w grows from the pivot to the line's end, in 2^-15 of itself.
    pub recession: i32,
}

impl Line {
    /// The screen column after its last pixel.
    #[inline(always)]
    pub const fn end(&self) -> i32 {
        self.first + (1 << self.length_log)
    }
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

    /// Takes whole periods off a place, so that `Wrap::texel` accepts it and the next texel.
    #[inline(always)]
    pub fn settle(&self, place: Texels) -> Texels {
        let mut bits = place.to_bits();
        if let Some((start, length)) = self.period() {
            while bits.wrapping_sub(start) as u32 >= length {
                bits = if bits < start {
                    bits.wrapping_add_unsigned(length)
                } else {
                    bits.wrapping_sub_unsigned(length)
                };
            }
        }
        Texels::from_bits(bits)
    }

    /// The texel at a place and the next, and a bit for each that lies beyond a border. It
    /// settles the place if need be.
    #[inline(always)]
    pub fn texel_pair(&self, place: &mut Texels) -> ([u32; 2], u8) {
        let index = place.to_bits() >> 16;
        if (index as u32) < self.count as u32 - 1 {
            return (
                [self.first + index as u32, self.first + index as u32 + 1],
                0,
            );
        }
        *place = self.settle(*place);
        let index = place.to_bits() >> 16;
        let (first, second) = (
            self.wrap.texel(index, self.count),
            self.wrap.texel(index + 1, self.count),
        );
        let outside = u8::from(first.is_none()) | u8::from(second.is_none()) << 1;
        (
            [
                self.first + first.unwrap_or(0),
                self.first + second.unwrap_or(0),
            ],
            outside,
        )
    }

    /// Takes whole periods off a step, which bounds the work of settling.
    #[inline(always)]
    pub fn shorten(&self, step: Texels) -> Texels {
        if step.to_bits().unsigned_abs() >> 16 < self.size {
            return step;
        }
        let shortened = self
            .period()
            .and_then(|(_, length)| step.to_bits().checked_rem(length as i32));
        shortened.map_or(step, Texels::from_bits)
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

/// A line in one level's texels. Perspective curves it, so it goes in straight pieces.
#[derive(Clone, Copy)]
pub(crate) struct Walk {
    pub at: [Texels; 2],
    pub step: [Texels; 2],
    /// Pixels left in this piece; never zero.
    pub straight: u32,
    /// Added to the step between pieces.
    bend: [Texels; 2],
    piece: u32,
}

impl Walk {
    /// Starts at screen column `x` of the line.
    #[inline(never)]
    pub fn new(line: &Line, source: &Source<'_>, reading: Reading, x: i32) -> Self {
        let piece = 1 << line.length_log;
        let zeros = [Texels::ZERO; 2];
        let mut walk = Self {
            at: zeros,
            step: zeros,
            straight: piece,
            bend: zeros,
            piece,
        };
        let offset = reading.offset();
        for (index, axis) in source.axes.iter().enumerate() {
            walk.step[index] = axis.texels(line.slope[index]);
            walk.at[index] = axis.place(line.at[index]) + offset - walk.step[index] * line.pivot;
        }
        if line.recession != 0 {
            walk.curve(line, source);
        }
        for (index, axis) in source.axes.iter().enumerate() {
            walk.step[index] = axis.shorten(walk.step[index]);
        }
        walk.skip((x - line.first) as u32);
        walk
    }

    /// With k for w's growth a pixel, the path is `slope · (t − k·t² + k²·t³ …)` about the pivot.
    /// The pieces are chords of the parabola, moved to halve their error, and a line takes three
    /// quarters of the cubic term, which is the most that one can.
    #[inline(never)]
    fn curve(&mut self, line: &Line, source: &Source<'_>) {
        let recede =
            |length: Texels| Texels::from_bits(((length.to_bits() >> 9) * line.recession) >> 6);
        let sags = [
            -recede(self.step[0] * line.pivot),
            -recede(self.step[1] * line.pivot),
        ];
        let largest = |[u, v]: [Texels; 2]| u.abs().max(v.abs());
        // A piece strays by half its sag, and may stray by 1/40 of a texel or a step.
        let allowed = largest(self.step).max(Texels::ONE >> source.index);
        let (mut sag, mut halvings) = (largest(sags), 0);
        while sag > (allowed * 3) >> 6_u32 && halvings < line.length_log {
            (sag, halvings) = (sag >> 2_u32, halvings + 1);
        }
        self.piece >>= halvings;
        self.straight = self.piece;
        for (index, sag) in sags.into_iter().enumerate() {
            let cubic = (recede(sag) * -3) >> 2_u32;
            let turn = (sag * 2) >> halvings;
            self.at[index] += sag - cubic - (sag >> (2 * halvings + 1));
            self.step[index] += ((cubic + turn - sag * 2) * 2) >> line.length_log;
            self.bend[index] = source.axes[index].shorten((turn * 4) >> line.length_log);
        }
    }

    /// Moves on by at most `straight` pixels.
    #[inline(always)]
    pub fn advance(&mut self, pixels: u32) {
        self.at[0] += self.step[0] * pixels as i32;
        self.at[1] += self.step[1] * pixels as i32;
        self.straight -= pixels;
        if self.straight == 0 {
            self.step[0] += self.bend[0];
            self.step[1] += self.bend[1];
            self.straight = self.piece;
        }
    }

    /// About how many of the next `pixels` read beyond the window: at least one.
    pub fn pixels_outside(&self, source: &Source<'_>, reading: Reading, pixels: u32) -> u32 {
        let outside = |pixel: u32, index: usize| {
            let (axis, place) = (
                &source.axes[index],
                self.at[index] + self.step[index] * pixel as i32,
            );
            axis.wrap == Wrap::Border && place.to_bits() as u32 >= axis.interior(reading.filter)
        };
        let mut count = 1;
        while count < pixels && (outside(count, 0) || outside(count, 1)) {
            count += 1;
        }
        count
    }

    /// Moves on by any number of pixels within the line.
    #[inline(always)]
    pub fn skip(&mut self, mut pixels: u32) {
        while pixels > 0 {
            let some = pixels.min(self.straight);
            self.advance(some);
            pixels -= some;
        }
    }
}

/// Whether the first and the last of `pixels` places, and so all, are from zero up to `interior`.
#[inline(always)]
pub(crate) fn stays_within(at: Texels, step: Texels, pixels: u32, interior: u32) -> bool {
    let last = at + step * (pixels as i32 - 1);
    (at.to_bits() as u32) < interior && (last.to_bits() as u32) < interior
}
