//! One axis of a level: places on it, and how they wrap. No other drawing code knows a wrap mode.

use fixed::types::I32F32;

use crate::draw::pixel::types::TEXEL;
use crate::sampler::Wrap;

/// A place or a step in texture coordinates.
pub(crate) type Uv = I32F32;

/// The most texels from a tap to the next.
pub(crate) const MAX_TAP_STEP: i32 = 512;
/// A run that starts this far outside a level never gets there, with any of its taps.
const FAR: i32 = 6400;

/// The texels of one axis that a draw may read.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    pub first: u16,
    pub count: u16,
}

impl Window {
    pub const ALL: Self = Self {
        first: 0,
        count: u16::MAX,
    };
}

/// What a filter asks of places.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    /// Moves a place to the first texel that is read, and so that truncating it rounds.
    pub offset: i16,
    /// How many texels past the first are read: one or none.
    pub margin: u16,
}

impl Reach {
    /// The offset keeps rounding from scattering the pixels that lie exactly between texels.
    pub const NEAREST: Self = Self {
        offset: 1 << 7,
        margin: 0,
    };

    pub const fn bilinear(fraction_bits: u32) -> Self {
        Self {
            offset: ((1 << (15 - fraction_bits)) - 1 - TEXEL / 2) as i16,
            margin: 1,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Axis {
    /// Places from zero up to this one read only texels of the window. It is where a clamped read
    /// stops, and is −1 if a bilinear read does not fit.
    pub limit: i32,
    /// The bits of a place that count: all, unless it repeats with a period that is a power of two.
    pub mask: i32,
    pub reach: Reach,
    /// It lies within the level. Places count from its first texel.
    pub window: Window,
    size: u16,
    pub wrap: Wrap,
}

/// Where some places on an axis read, from the easiest to the least like the texture.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Zone {
    /// Texels that lie side by side.
    Inside,
    /// One pair of texels that do not.
    Seam,
    /// Nothing but the border.
    Border,
}

/// A run's progress along one axis.
#[derive(Clone, Copy)]
pub(crate) struct Course {
    pub at: i32,
    pub step: i32,
    pub is_reflected: bool,
}

impl Course {
    /// Cuts `pixels` to those that stay from `low` to `high`, both included, as the first does.
    #[inline(always)]
    pub fn keep_within(&self, low: i32, high: i32, pixels: &mut u32) {
        let room = if self.step < 0 {
            self.at.wrapping_sub(low)
        } else {
            high.wrapping_sub(self.at)
        } as u32;
        let length = self.step.unsigned_abs();
        if length * (*pixels - 1) > room {
            *pixels = if length > room {
                1
            } else if cfg!(thumb1) && length > room / 4 {
                2 + u32::from(room >= 2 * length) + u32::from(room >= 3 * length)
            } else {
                room.checked_div(length).unwrap_or(0) + 1
            };
        }
    }
}

impl Axis {
    #[inline(always)]
    pub fn new(wrap: Wrap, size: u32, window: Window, reach: Reach) -> Self {
        let first = u32::from(window.first).min(size - 1);
        let count = u32::from(window.count).min(size - first);
        Self {
            limit: ((count - u32::from(reach.margin)) << 16) as i32 - 1,
            mask: if wrap == Wrap::Repeat {
                period_mask(count)
            } else {
                -1
            },
            reach,
            window: Window {
                first: first as u16,
                count: count as u16,
            },
            size: size as u16,
            wrap,
        }
    }

    /// Makes the window so many texels of copies of a level that repeats, with one more after them.
    #[inline(always)]
    pub fn repeat_to(&mut self, count: u32) {
        (self.window.count, self.limit, self.mask) =
            (count as u16, (count << 16) as i32 - 1, period_mask(count));
    }

    /// The level's texels along it.
    #[inline(always)]
    pub const fn size(&self) -> u32 {
        self.size as u32
    }

    /// A step of less than 2^15 texels, rounded to nearest.
    #[cfg_attr(thumb1, inline(never))]
    #[cfg_attr(not(thumb1), inline(always))]
    pub fn step(&self, uv: Uv) -> i32 {
        let (whole, fraction) = ((uv.to_bits() >> 32) as u32, uv.to_bits() as u32);
        let coarse = (whole << 16 | fraction >> 16).wrapping_mul(self.size());
        coarse.wrapping_add(((fraction & 0xffff) * self.size() + 0x8000) >> 16) as i32
    }

    /// A place that reads as `uv` does, near enough to the level that walking cannot overflow.
    #[inline(never)]
    pub fn place(&self, uv: Uv) -> i32 {
        let (whole, within) = ((uv.to_bits() >> 32) as i32, self.step(uv.frac()));
        let (size, texel) = (self.size() as i32, within >> 16);
        let before = match self.wrap {
            _ if whole == 0 => 0,
            Wrap::Repeat => 0,
            Wrap::Mirror => -(whole & 1) * size,
            _ => {
                (whole.clamp(-FAR, FAR) * size + texel)
                    .max(-FAR)
                    .min(size + FAR)
                    - texel
            }
        };
        within + ((before - i32::from(self.window.first)) << 16) + i32::from(self.reach.offset)
    }

    /// The place of a lone pixel that reads a whole level at a coordinate in 16.16. It lies inside
    /// wherever wrapping lets it.
    #[inline(always)]
    pub fn lone_place(&self, coordinate: i32) -> i32 {
        const ONE: i32 = 1 << 16;
        let place =
            |coordinate: i32| coordinate * self.size() as i32 + i32::from(self.reach.offset);
        let on_image = match self.wrap {
            Wrap::Repeat => return place(coordinate & (ONE - 1)),
            // That is past the reach of even one texel.
            Wrap::Border => return place(coordinate.clamp(-3 * ONE / 4, 7 * ONE / 4)),
            Wrap::Mirror => ONE - ((coordinate & (2 * ONE - 1)) - ONE).abs(),
            Wrap::Clamp => coordinate.clamp(0, ONE),
        };
        place(on_image).min(self.limit).max(0)
    }

    /// Whether it repeats or mirrors, and its mask does not say so.
    #[inline(always)]
    pub fn has_unmasked_period(&self) -> bool {
        matches!(self.wrap, Wrap::Repeat | Wrap::Mirror) && self.mask == -1
    }

    /// Takes whole periods, if it has any, off a place and a step.
    #[inline(never)]
    pub fn bring_near(&self, place: &mut i32, step: &mut i32) {
        let period = match self.wrap {
            Wrap::Repeat => u32::from(self.window.count) << 16,
            Wrap::Mirror => u32::from(self.window.count) << 17,
            _ => return,
        };
        if self.wrap == Wrap::Repeat || place.unsigned_abs() > period {
            *place = remainder(*place, period) as i32;
        }
        if step.unsigned_abs() > period {
            *step = remainder(*step, period) as i32;
        }
    }

    /// Takes a course to where it reads the window itself, if it does, and cuts `pixels` to those
    /// that wrap as the first does.
    #[inline(never)]
    pub fn cut(&self, course: &mut Course, pixels: &mut u32) -> Zone {
        let (length, limit) = (i32::from(self.window.count) << 16, self.limit);
        let (mut low, mut high) = (i32::MIN, i32::MAX);
        if self.wrap == Wrap::Repeat {
            course.at = remainder(course.at, length as u32) as i32;
        } else if self.wrap == Wrap::Mirror {
            // Within one copy, a mirror reads as a clamp does.
            low = self.reach.offset.into();
            high = low + length - 1;
            let mut within = remainder(course.at - low, 2 * length as u32);
            if within >= length as u32 {
                within = 2 * length as u32 - 1 - within;
                (course.step, course.is_reflected) = (-course.step, true);
            }
            course.at = within as i32 + low;
        }
        let at = course.at;
        if at >= 0 && at < limit {
            course.keep_within(low.max(0), limit - 1, pixels);
            return Zone::Inside;
        }
        if matches!(self.wrap, Wrap::Clamp | Wrap::Mirror) {
            let (low, high) = if at < 0 { (low, -1) } else { (limit, high) };
            course.keep_within(low, high, pixels);
            (course.at, course.step) = (if at < 0 { 0 } else { limit.max(0) }, 0);
            return if limit < 0 { Zone::Seam } else { Zone::Inside };
        }
        let first = -i32::from(self.reach.margin) << 16;
        if at >= first && at < length {
            return Zone::Seam;
        }
        let (low, high) = if at < 0 {
            (low, first - 1)
        } else {
            (length, high)
        };
        course.keep_within(low, high, pixels);
        (course.at, course.step) = (if at < 0 { first } else { length - 1 }, 0);
        Zone::Border
    }

    /// Whether the places from one to another read as they would if they were clamped.
    #[inline(always)]
    pub fn only_clamps(&self, first: i32, last: i32) -> bool {
        self.wrap == Wrap::Clamp || (first as u32).max(last as u32) < self.limit.max(0) as u32
    }

    /// Whether a place reads nothing but the border.
    #[inline(always)]
    pub fn is_on_border(&self, place: i32) -> bool {
        let texels = -i32::from(self.reach.margin)..self.window.count.into();
        self.wrap == Wrap::Border && !texels.contains(&(place >> 16))
    }

    /// The window's texel for an index that is at most one outside it; `None` for the border.
    #[inline(always)]
    pub fn texel(&self, index: i32) -> Option<u32> {
        self.wrap.texel(index, self.window.count.into())
    }
}

#[inline(always)]
const fn period_mask(texels: u32) -> i32 {
    if texels & (texels - 1) == 0 {
        (texels << 16) as i32 - 1
    } else {
        -1
    }
}

/// It divides only for a place that is more than a period away, on a level that is not a power of
/// two long.
#[inline(always)]
fn remainder(place: i32, period: u32) -> u32 {
    if period & (period - 1) == 0 {
        return place as u32 & (period - 1);
    }
    let mut distance = (place ^ (place >> 31)) as u32;
    if distance >= period {
        distance -= period;
        if distance >= period {
            distance = distance.checked_rem(period).unwrap_or(0);
        }
    }
    if place < 0 {
        period - 1 - distance
    } else {
        distance
    }
}
