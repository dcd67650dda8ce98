//! A target's rounded clip, and filling under it.
#![allow(unsafe_code)]

use core::slice::{from_mut, from_ref};

use super::pixel::passes::scaled;
use super::pixel::types::{FULL_ALPHA, Ink, WHOLE};
use super::raster::mask::Mask;
use super::raster::rounded::Rounded;
use super::target::{Rounding, Target};
use crate::rect::Rect;
use crate::rolled::{each, keep_rolled};

static ROUNDING: Rounding = Rounding {
    mask_for: |rounded, area| (!rounded.holds(area)).then_some(rounded),
    fill,
};

impl Target<'_> {
    /// Keeps later draws and clears within a rectangle of the screen whose corners are round and
    /// smooth, as well as within the [clip](Self::set_clip). The radius is held to half the shorter
    /// side, so `u32::MAX` makes a square a circle. Pixels outside are neither read nor filtered.
    ///
    /// ```
    /// use texlet::{Rect, Target, TargetFormat};
    ///
    /// let mut pixels = [0; 8 * 8];
    /// let mut target = Target::new(TargetFormat::L8, 8, 8, &mut pixels)?;
    /// target.set_rounded_clip(Rect::new(0, 0, 8, 8), u32::MAX);
    /// target.clear([255; 4]);
    /// assert_eq!(pixels[..8], [0, 56, 184, 247, 247, 184, 56, 0]);
    /// # Ok::<(), texlet::Error>(())
    /// ```
    pub fn set_rounded_clip(&mut self, rect: Rect, radius: u32) {
        self.rounded = Some((&ROUNDING, Rounded::new(rect, radius)));
    }

    /// How much of the screen's pixel (`x`, `y`) a draw may change, from 0 to 1: for a renderer of
    /// your own. It is 0 outside the target or the clip.
    ///
    /// ```
    /// # use texlet::{Rect, Target, TargetFormat};
    /// let mut pixels = [0; 8 * 8];
    /// let mut target = Target::new(TargetFormat::L8, 8, 8, &mut pixels)?;
    /// target.set_rounded_clip(Rect::new(0, 0, 8, 8), u32::MAX);
    /// assert_eq!([0, 2, 8].map(|x| target.clip_coverage(x, 0)), [0.0, 0.71875, 0.0]);
    /// # Ok::<(), texlet::Error>(())
    /// ```
    pub fn clip_coverage(&self, x: i32, y: i32) -> f32 {
        match &self.rounded {
            _ if self.writable(Rect::new(x, y, 1, 1)).is_empty() => 0.0,
            Some((_, rounded)) => rounded.cover(x, y, WHOLE) as f32 / WHOLE as f32,
            None => 1.0,
        }
    }

    /// Undoes [`set_rounded_clip`](Self::set_rounded_clip).
    pub const fn remove_rounded_clip(&mut self) {
        self.rounded = None;
    }
}

fn fill(target: &mut Target<'_>, rounded: &Rounded, rect: Rect, color: [u8; 4]) {
    for y in rect.rows() {
        let mut solid = rect.columns();
        let covered = rounded.narrow(y, rect.columns(), &mut solid);
        if solid.is_empty() {
            solid = covered.end..covered.end;
        }
        target.fill_writable(Rect::from_ranges(solid.clone(), y..y + 1), color);
        for columns in [covered.start..solid.start, solid.end..covered.end] {
            for x in columns {
                keep_rolled();
                mix_into(target, [x, y], color, rounded.cover(x, y, WHOLE));
            }
        }
    }
}

/// Replaces so much of a pixel, as a draw of a `Linear` texture would.
fn mix_into(target: &mut Target<'_>, [x, y]: [i32; 2], color: [u8; 4], coverage: u32) {
    let blenders = target.format().blenders();
    let ink = &Ink {
        gains: *blenders.gains,
        srgb: None,
        thresholds: 0,
        is_big_endian: false,
    };
    let mut pixel = each!(channel in [0, 1, 2, 3] => u32::from(color[channel]) * [255 << 14, 1 << 22][channel / 3]);
    // The blender may need alignment that the target lacks.
    let (stored, mut word) = (target.pixels(y, x..x + 1), 0_u32);
    let copy: &mut [u8; 4] = bytemuck::must_cast_mut(&mut word);
    copy.iter_mut()
        .zip(&*stored)
        .for_each(|(copy, stored)| *copy = *stored);
    if let Some(replace) = blenders.replace {
        (replace.cover)(ink, &mut pixel, *copy, replace.red, coverage);
        (replace.write)(ink, from_ref(&pixel), from_mut(copy), replace.red);
    } else {
        pixel[3] = FULL_ALPHA;
        pixel = each!(channel in [0, 1, 2, 3] => scaled(pixel[channel], coverage));
        // SAFETY: the loop is the target's own, and the copy holds one aligned pixel.
        unsafe { (blenders.linear)(ink, &pixel, copy.as_mut_ptr(), 1) };
    }
    stored
        .iter_mut()
        .zip(copy)
        .for_each(|(stored, copy)| *stored = *copy);
}
