//! A face of a skybox that takes one read a pixel. Its curves are the sharpest in common use, but
//! u·w and v·w never pass w, so plain integers do and a short [`Arc`] costs little.

use core::ops::Range;

use crate::cube::{Cube, CubeFace};
use crate::draw::brush::Brush;
use crate::draw::coarse::lay_read;
use crate::draw::formula::COARSE_BITS;
use crate::draw::kernels::Kernel;
use crate::draw::painter::Painter;
use crate::draw::plane::Grid;
use crate::draw::reads::{exp2, log2};
use crate::draw::source::Texels;
use crate::draw::walk::Path;
use crate::draw::walk::arc::{Arc, Bend, CHORDS_LOG};
use crate::format::FormatId;
use crate::real::{fine_reciprocal, leading_zeros, mul_q29, trailing_zeros};
use crate::rolled::{each, keep_rolled, unrolled};
use crate::sampler::Filter;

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
    pub path: Path,
    bend: Bend,
    /// Pixels left in this chord, and chords left after it.
    straight: u32,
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
    kernel: Option<&'static Kernel>,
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
    center: Texels,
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
        let place = each!(axis in [0, 1] => self.center + Texels::from_bits(mul_q29(value(axis) << shift, scale)));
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
        path: Path {
            at: [Texels::ZERO; 2],
            step: [Texels::ZERO; 2],
        },
        bend: Bend::NONE,
        straight: 0,
        chords: 0,
        first: 0,
        end: 0,
        placer: Placer {
            arc: Arc {
                ends: [[Texels::ZERO; 2]; 2],
                recession: 0,
                chord_log: 0,
            },
            column: 0,
            w: 0,
            size: 0,
            center: Texels::ZERO,
        },
        along: [Ramp::new(0, 0); 3],
        down: [Ramp::new(0, 0); 3],
        least_w: [0; _],
        kernel: None,
    };

    /// From the face's right, down and forward, whose slopes are under 2^29. It declines if the
    /// focal length or the face runs to many thousands of pixels.
    #[inline(always)]
    pub fn start(&mut self, brush: &Brush<'_>, grids: &[Grid; 3]) -> bool {
        let (size, filter) = (brush.texture.width() as i32, brush.sampler.mag_filter());
        self.placer.size = size << 16;
        self.placer.center = Texels::from_bits(size << 15) + brush.reading(filter).offset;
        self.kernel = brush.lone_kernel(filter);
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

    /// Paints some columns of the painter's row.
    #[inline(never)]
    pub fn paint(
        &mut self,
        painter: &mut Painter<'_, '_>,
        columns: Range<i32>,
        cube: &Cube<'_>,
        face: CubeFace,
    ) {
        painter.reader.select(0, 0);
        painter.reader.sources[0].feed.share = painter.reader.brush.share();
        unrolled!(plane in [0, 1, 2], {
            self.along[plane].start = self.down[plane].at(painter.y);
        });
        (self.end, self.placer.column) = (0, i32::MIN);
        let Range { start: mut x, end } = columns;
        self.go_to(x);
        while x < end {
            if let Some(kernel) = self.kernel {
                let (out, reader) = (painter.target.pixels(painter.y, x..end), &painter.reader);
                let done = kernel.run_arcs(&reader.sources[0], self, out);
                x += done as i32;
                let Some(pixel) = out.as_chunks_mut().0.get_mut(done as usize) else {
                    return;
                };
                if paint_seam(reader.brush, cube, face, self.path.at, pixel) {
                    self.advance(1);
                    x += 1;
                    continue;
                }
            }
            self.paint_as_line(painter, x..end.min(self.end));
            x = self.end;
            if x < end {
                self.go_to(x);
            }
        }
    }

    /// How many pixels lie along the path: at least one.
    #[inline(always)]
    pub fn straight(&mut self) -> u32 {
        if self.straight == 0 {
            if self.chords > 0 {
                self.bend.turn(&mut self.path.step);
                (self.straight, self.chords) = (self.bend.length, self.chords - 1);
            } else {
                self.go_to(self.end);
            }
        }
        self.straight
    }

    /// Moves on by no more pixels than are [straight](Self::straight).
    #[inline(always)]
    pub fn advance(&mut self, pixels: u32) {
        self.path.advance(pixels as i32);
        self.straight -= pixels;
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
        self.straight = placer
            .arc
            .start(&mut self.path, &mut self.bend, (x - self.first) as u32);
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
        (self.first, self.end, self.straight, self.chords) = (x, x + 1, 1, 0);
        self.placer.arc.start(&mut self.path, &mut self.bend, 0);
    }

    #[inline(never)]
    fn paint_as_line(&self, painter: &mut Painter<'_, '_>, columns: Range<i32>) {
        let filter = painter.reader.brush.sampler.mag_filter();
        painter.paint_single(&self.placer.arc.line(self.first), filter, 0, columns);
    }
}

/// Paints a pixel that reads across a seam, if it takes the coarse formula. Most rows cross a seam,
/// and the general path is slow to start.
#[inline(never)]
fn paint_seam(
    brush: &Brush<'_>,
    cube: &Cube<'_>,
    face: CubeFace,
    [u, v]: [Texels; 2],
    pixel: &mut [u8; 2],
) -> bool {
    let first = [u.to_bits() >> 16, v.to_bits() >> 16];
    let is_coarse = brush.coarse && brush.sampler.mag_filter() == Filter::Linear;
    let Some(Some(mut pairs)) = is_coarse.then(|| cube.pairs_across_seam(face, first)) else {
        return false;
    };
    if brush.texture.format().id() == FormatId::Rgb565Be {
        pairs = each!(pair in [0, 1] => pairs[pair].swap_bytes().rotate_left(16));
    }
    // The formula is the same with its axes swapped.
    let places = if (first[0] as u32) < brush.texture.width() - 1 {
        [u, v]
    } else {
        [v, u]
    };
    let fractions =
        each!(axis in [0, 1] => places[axis].frac().to_bits() as u32 >> (16 - COARSE_BITS));
    lay_read(brush.target.id(), pixel, pairs, fractions, brush.share());
    true
}
