//! A face of a skybox that takes one read a pixel. Its curves are the sharpest in common use, but
//! u·w and v·w never pass w, so plain integers do and a short [`Arc`] costs little.

use super::arc::{Arc, Bend, CHORDS_LOG};
use super::plane::FixedPlane;
use super::taps::{exp2, log2};
use super::walk::Walk;
use crate::draw::pixel::types::Run;
use crate::real::{fine_reciprocal, leading_zeros, mul_q29, trailing_zeros};
use crate::rolled::{each, keep_rolled, unrolled};

/// Values drop this many of their slopes' bits, so that they fit 32 anywhere on the screen.
const DROPPED_BITS: u32 = 15;
const MAX_CHORD_LOG: u32 = 4;
/// The most texels on a side, so that an arc may end well past the face.
const MAX_SIZE: i32 = 4096;
/// No arc has a w so great at its nearer end.
const FAR: i32 = 1 << 27;

/// A walk along a row of a face, from arc to arc.
#[repr(C)]
pub(crate) struct Arcs {
    /// What is left of this chord.
    run: Run,
    bend: Bend,
    /// How many chords are left after it.
    chords: u32,
    /// The arc's columns.
    first: i32,
    end: i32,
    placer: Placer,
    /// The face's right, down and forward along this row, and down column zero.
    along: [Ramp; 3],
    down: [Ramp; 3],
    /// By log2 of a chord's pixels, the least w at an arc's nearer end.
    least_w: [i32; MAX_CHORD_LOG as usize + 1],
}

/// Places the ends of one arc after another.
#[repr(C)]
struct Placer {
    arc: Arc,
    /// The column of its second end, and w there.
    column: i32,
    w: i32,
    /// The face's side in texels, times 2^16, and the place that reads its middle.
    size: i32,
    center: i32,
}

impl Placer {
    /// Starts the arc where it ended, and ends it at column `x`. There w is under 2^28,
    /// and the other planes are under four times w.
    #[inline(never)]
    fn move_end(&mut self, planes: &[Ramp; 3], x: i32) {
        let value = |plane: usize| planes[plane].at(x);
        let w = value(2);
        let shift = (leading_zeros(w as u32) - 4) % 32;
        let inverse = fine_reciprocal((w << shift) as u32 * 4);
        let scale = mul_q29(inverse, self.size);
        let place = each!(axis in [0, 1] => self.center + mul_q29(value(axis) << shift, scale));
        // From g, the change of w over the later w, the recession is g / (2 − g).
        let change = w.wrapping_sub(core::mem::replace(&mut self.w, w));
        let half = (((change << (shift + 4)) >> 16) * (inverse >> 15)) >> 15;
        self.arc.recession = half + ((half * (half + ((half * half) >> 16))) >> 16);
        (self.arc.ends, self.column) = ([self.arc.ends[1], place], x);
    }
}

/// A plane along a row or a column.
#[derive(Clone, Copy)]
#[repr(C)]
struct Ramp {
    start: i32,
    /// The slope, and its dropped bits.
    whole: i32,
    fraction: i32,
}

impl Ramp {
    #[inline(always)]
    const fn new(start: i32, slope: i32) -> Self {
        Self {
            start,
            whole: slope >> DROPPED_BITS,
            fraction: slope & ((1 << DROPPED_BITS) - 1),
        }
    }

    #[inline(always)]
    fn at(&self, pixel: i32) -> i32 {
        self.start + self.whole * pixel + ((self.fraction * pixel) >> DROPPED_BITS)
    }
}

impl Arcs {
    /// It must be [started](Self::start), which is a step of its own so that it is not copied.
    pub const IDLE: Self = Self {
        run: Run {
            at: [0; 2],
            step: [0; 2],
            count: 0,
        },
        bend: Bend::NONE,
        chords: 0,
        first: 0,
        end: 0,
        placer: Placer {
            arc: Arc {
                ends: [[0; 2]; 2],
                recession: 0,
                chord_log: 0,
            },
            column: 0,
            w: 0,
            size: 0,
            center: 0,
        },
        along: [Ramp::new(0, 0); 3],
        down: [Ramp::new(0, 0); 3],
        least_w: [0; _],
    };

    /// From the face's right, down and forward, whose slopes are under 2^29, its size and the
    /// filter's offset. It declines if the
    /// focal length or the face runs to many thousands of pixels.
    #[inline(always)]
    pub fn start(&mut self, size: i32, offset: i32, grids: &[FixedPlane; 3]) -> bool {
        self.placer.size = size << 16;
        self.placer.center = (size << 15) + offset;
        let (mut sideways, mut forward) = (0, 0);
        for (plane, grid) in grids.iter().enumerate() {
            keep_rolled();
            if ((grid.constant >> 41) as i32 + 1) as u32 > 1 {
                return false;
            }
            self.along[plane] = Ramp::new(0, grid.per_x as i32);
            self.down[plane] = Ramp::new((grid.constant >> DROPPED_BITS) as i32, grid.per_y as i32);
            (sideways, forward) = (sideways.max(forward), self.along[plane].whole.abs() + 1);
        }
        // A chord of n pixels strays by `forward / w · n² / 8` steps, and on the face a step is at most
        // `size / 2 · (sideways + forward) / w` texels. It may stray by 1/25 of a step or of a texel.
        let of_texel = exp2(
            (log2(forward * (sideways + forward)) + log2(size + (size >> 1) + (size >> 4) + 1))
                >> 1_u32,
        );
        // And over an arc w changes by at most a quarter, and the others by 8/3 of it.
        let least = (forward << (CHORDS_LOG + 2)).max(sideways + (sideways >> 1));
        for (log, least_w) in self.least_w.iter_mut().enumerate() {
            keep_rolled();
            *least_w = of_texel.min((forward * 25) << log >> 3).max(least) << log;
        }
        size <= MAX_SIZE
    }

    /// Starts a walk from pixel (`x`, `y`).
    #[inline(always)]
    pub fn start_row(&mut self, x: i32, y: i32) {
        unrolled!(plane in [0, 1, 2], {
            self.along[plane].start = self.down[plane].at(y);
        });
        (self.end, self.placer.column) = (0, i32::MIN);
        self.go_to(x);
    }

    /// Goes on to the arc that holds column `x`. It is the longest aligned one that w allows, so it
    /// is the same under any clip.
    #[inline(never)]
    fn go_to(&mut self, x: i32) {
        let w = self.along[2];
        let mut log = trailing_zeros(self.end >> CHORDS_LOG | 1 << MAX_CHORD_LOG);
        loop {
            keep_rolled();
            let length = 1 << CHORDS_LOG << log;
            (self.first, self.end) = (x & -length, (x & -length) + length);
            let nearest = w.at(if w.whole < 0 { self.end } else { self.first });
            if self
                .least_w
                .get(log as usize)
                .is_some_and(|least| (*least..FAR).contains(&nearest))
            {
                break;
            } else if log == 0 {
                self.placer.arc.chord_log = 0;
                return self.go_to_pixel(x);
            }
            log -= 1;
        }
        let placer = &mut self.placer;
        placer.arc.chord_log = log;
        if self.first != placer.column {
            placer.move_end(&self.along, self.first);
        }
        placer.move_end(&self.along, self.end);
        self.chords = (self.end - 1 - x) as u32 >> log;
        self.run.count = placer
            .arc
            .start(&mut self.run, &mut self.bend, (x - self.first) as u32);
    }

    /// Makes one pixel an arc of its own.
    #[cold]
    #[inline(never)]
    fn go_to_pixel(&mut self, x: i32) {
        // Rounding may leave it just off the face, which matters where w is only a few units.
        let (mut planes, mut w) = (self.along, 1);
        for plane in &mut planes {
            keep_rolled();
            *plane = Ramp::new(plane.at(x), 0);
            w = w.max(plane.start.abs());
        }
        planes[2].start = w;
        for plane in &mut planes {
            keep_rolled();
            plane.start >>= 4 * u32::from(w >= FAR);
        }
        self.placer.move_end(&planes, i32::MIN);
        self.placer.move_end(&planes, i32::MIN);
        (self.first, self.end, self.run.count, self.chords) = (x, x + 1, 1, 0);
        self.placer.arc.start(&mut self.run, &mut self.bend, 0);
    }
}

impl Walk for Arcs {
    #[inline(always)]
    fn run(&mut self) -> &mut Run {
        &mut self.run
    }

    #[inline(always)]
    fn turn(&mut self) {
        if self.chords > 0 {
            self.bend.turn(&mut self.run.step);
            (self.run.count, self.chords) = (self.bend.length, self.chords - 1);
        } else {
            self.go_to(self.end);
        }
    }
}
