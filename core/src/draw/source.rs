//! A level as a draw reads it: places on its axes, and how they wrap.

use fixed::types::{I16F16, I32F32};

use super::feed::{Feed, takes_strides};
use crate::format::{FormatId, Storage};
use crate::level::Level;
use crate::sampler::Wrap;

/// A place or a step in texture coordinates.
pub(crate) type Uv = I32F32;

/// A place or a step in one level's texels.
pub(crate) type Texels = I16F16;

/// The most texels from a tap to the next.
pub(crate) const MAX_TAP_STEP: i32 = 512;
/// A line that starts this far outside a level never gets there, with any of its taps.
const FAR: i32 = 6400;

/// The texels of one axis that a draw may read.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    pub first: u16,
    pub count: u16,
}

#[derive(Clone, Copy)]
pub(crate) struct Axis {
    pub wrap: Wrap,
    size: u16,
    /// It always lies within the level. Places count from its first texel.
    window: Window,
}

/// The texel at a place and the next, counted from the window's first.
#[derive(Clone, Copy)]
pub(crate) struct Pair {
    pub first: u32,
    /// With two bits on top, one for each texel that lies beyond a border and is given as the
    /// nearest. So it fits a pair of registers.
    second: u32,
}

impl Pair {
    #[inline(always)]
    pub const fn second(self) -> u32 {
        self.second & 0xffff
    }

    /// Whether both are one texel, or both the border. Then the fraction counts as zero, so that
    /// every such place rounds alike.
    #[inline(always)]
    pub const fn is_flat(self) -> bool {
        self.first == self.second || self.outside() == 3
    }

    /// A bit for each texel that lies beyond a border.
    #[inline(always)]
    pub const fn outside(self) -> u8 {
        (self.second >> 16) as u8
    }
}

impl Axis {
    #[inline(never)]
    fn new(wrap: Wrap, size: u32, window: Window) -> Self {
        let size = size as u16;
        let first = window.first.min(size - 1);
        Self {
            wrap,
            size,
            window: Window {
                first,
                count: window.count.min(size - first),
            },
        }
    }

    /// The level's texels along it.
    #[inline(always)]
    pub const fn size(&self) -> u32 {
        self.size as u32
    }

    /// The window's first texel.
    #[inline(always)]
    pub const fn first(&self) -> u32 {
        self.window.first as u32
    }

    /// The window's texels.
    #[inline(always)]
    pub const fn count(&self) -> u32 {
        self.window.count as u32
    }

    #[inline(always)]
    pub const fn repeats(&self) -> bool {
        matches!(self.wrap, Wrap::Repeat | Wrap::Mirror)
    }

    /// A step of less than 2^15 texels, rounded to nearest.
    #[inline(always)]
    pub fn texels(&self, uv: Uv) -> Texels {
        if !cfg!(thumb1) {
            let product = uv.to_bits().wrapping_mul(self.size().into());
            return Texels::from_bits((product.wrapping_add(0x8000) >> 16) as i32);
        }
        let (whole, fraction) = ((uv.to_bits() >> 32) as u32, uv.to_bits() as u32);
        let coarse = (whole << 16 | fraction >> 16).wrapping_mul(self.size());
        Texels::from_bits(
            coarse.wrapping_add(((fraction & 0xffff) * self.size() + 0x8000) >> 16) as i32,
        )
    }

    /// A place that reads as `uv` does, near enough to the level that walking cannot overflow.
    #[inline(always)]
    pub fn place(&self, uv: Uv) -> Texels {
        let (whole, within) = (
            (uv.to_bits() >> 32) as i32,
            self.texels(uv.frac()).to_bits(),
        );
        let copies = if whole == 0 || self.wrap == Wrap::Repeat {
            0
        } else {
            self.texels_before(whole, within >> 16)
        };
        Texels::from_bits(within + ((copies - self.first() as i32) << 16))
    }

    /// How many texels to count for `whole` copies of the level before one of its texels.
    #[inline(never)]
    fn texels_before(&self, whole: i32, texel: i32) -> i32 {
        let size = self.size() as i32;
        if self.wrap == Wrap::Mirror {
            return -(whole & 1) * size;
        }
        (whole.clamp(-FAR, FAR) * size + texel)
            .max(-FAR)
            .min(size + FAR)
            - texel
    }

    /// Takes whole periods off a place on an axis that repeats: one copy of the level from zero
    /// on, and for a mirror one before zero too. It divides only if more than one is needed.
    #[inline(always)]
    pub fn settle(&self, place: Texels) -> Texels {
        let size = (self.size() << 16) as i32;
        let next = place.to_bits() + if place < Texels::ZERO { size } else { -size };
        if self.wrap == Wrap::Repeat && (next as u32) < size as u32 {
            Texels::from_bits(next)
        } else {
            self.settle_far(place)
        }
    }

    #[inline(never)]
    fn settle_far(&self, place: Texels) -> Texels {
        let start = if self.wrap == Wrap::Mirror {
            -(self.size() as i32) << 16
        } else {
            0
        };
        let length = (self.size() << 16).wrapping_add_signed(-start);
        let (offset, before) = (
            place.to_bits().wrapping_sub(start) as u32,
            place.to_bits() < start,
        );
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

    /// Whether a place needs [settling](Self::settle).
    #[inline(always)]
    pub fn is_unsettled(&self, place: Texels) -> bool {
        place.to_bits() as u32 >> 16 >= self.size() && self.repeats()
    }

    /// Takes whole periods off a step, so that settling after it never divides.
    #[inline(never)]
    pub fn shorten(&self, step: Texels) -> Texels {
        if self.is_unsettled(step.abs()) {
            self.settle_far(step)
        } else {
            step
        }
    }

    /// The texels that a place reads, which must be settled.
    #[inline(always)]
    pub fn pair(&self, place: Texels) -> Pair {
        let index = place.to_bits() as u32 >> 16;
        if index + 1 < self.count() {
            Pair {
                first: index,
                second: index + 1,
            }
        } else {
            self.wrapped_pair(place.to_bits() >> 16)
        }
    }

    #[inline(never)]
    fn wrapped_pair(&self, index: i32) -> Pair {
        let count = self.count() as i32;
        let nearest = if index < 0 { 0 } else { count as u32 - 1 };
        let (first, second) = (
            self.wrap.texel(index, count),
            self.wrap.texel(index + 1, count),
        );
        Pair {
            first: first.unwrap_or(nearest),
            second: second.unwrap_or(nearest | 2 << 16) | u32::from(first.is_none()) << 16,
        }
    }

    /// How many pixels from `start` stay from zero up to `interior`. If the axis
    /// would be crossed every few pixels, it shortens the step and says none.
    #[inline(always)]
    pub fn pixels_to_edge(&self, start: u32, step: &mut Texels, interior: u32) -> u32 {
        let length = step.to_bits().unsigned_abs();
        if (length >> 14) + 2 >= self.size() && self.repeats() {
            *step = self.shorten(*step);
            return 0;
        }
        let room = if *step > Texels::ZERO {
            interior - 1 - start
        } else {
            start
        };
        room.checked_div(length).unwrap_or(0) + 1
    }

    /// The places from zero up to this one read nothing outside the window, if they read `margin`
    /// past themselves.
    #[inline(always)]
    pub fn interior(&self, margin: u32) -> u32 {
        (self.count() << 16) - margin
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub axes: [Axis; 2],
    pub index: u8,
    /// The format in which kernels can read every texel of the axes' windows from `feed`.
    pub readable: Option<FormatId>,
    pub feed: Feed,
    pub storage: Storage<'a>,
}

impl<'a> Source<'a> {
    /// No level.
    pub const NONE: Self = Self {
        axes: [Axis {
            wrap: Wrap::Repeat,
            size: 1,
            window: Window { first: 0, count: 1 },
        }; 2],
        index: u8::MAX,
        readable: None,
        feed: Feed::NOTHING,
        storage: Storage {
            pixels: &[],
            stride: 0,
            extra: &[],
            extra_stride: 0,
        },
    };

    /// Settles a place on both axes.
    #[inline(never)]
    pub fn settle(&self, place: &mut [Texels; 2]) {
        for (axis, place) in self.axes.iter().zip(place) {
            if axis.is_unsettled(*place) {
                *place = axis.settle(*place);
            }
        }
    }

    /// Makes it a level, of which only the windows are read.
    #[inline(always)]
    pub fn set(&mut self, level: &Level<'a>, index: u32, wrap: [Wrap; 2], windows: &[Window; 2]) {
        self.axes = [
            Axis::new(wrap[0], level.width, windows[0]),
            Axis::new(wrap[1], level.height, windows[1]),
        ];
        (self.index, self.storage) = (index as u8, level.storage);
        self.readable = takes_strides(&level.storage).then_some(level.format.id());
        self.feed = Feed::new(level, self.axes[0].first(), self.axes[1].first());
    }
}
