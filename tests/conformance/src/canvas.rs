//! Generated targets.

use crate::{Content, Dice, Placement};
use core::ops::Range;
use texlet::{Error, Rect, Target, TargetFormat};

/// The recipe for a target and what it holds before a draw.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Canvas {
    pub format: TargetFormat,
    /// Where it lies on the screen.
    pub area: Rect,
    pub background: Background,
    /// Bytes after each row.
    pub padding: usize,
    pub placement: Placement,
    /// A rounded clip's rectangle and radius.
    pub rounded: Option<(Rect, u32)>,
}

/// What a canvas starts with.
#[derive(Clone, Copy, Debug)]
pub enum Background {
    /// One colour.
    Flat([u8; 4]),
    /// Bytes of a kind, from a seed.
    Generated(Content, u8),
}

impl Canvas {
    /// A packed canvas of one colour, at the screen's origin.
    pub fn flat(format: TargetFormat, [width, height]: [u32; 2], color: [u8; 4]) -> Self {
        let area = Rect::new(0, 0, width, height);
        Self {
            format,
            area,
            background: Background::Flat(color),
            padding: 0,
            placement: Placement::AtEnd,
            rounded: None,
        }
    }

    /// A canvas of a few hundred pixels, anywhere on the screen.
    pub fn roll(dice: &mut Dice, format: TargetFormat) -> Self {
        // Long rows cross the ends of the core's runs and buffers; tall canvases cross its tiles.
        let (widest, tallest) = dice.pick(&[(20, 20), (20, 20), (40, 14), (150, 4), (700, 1)]);
        let (width, height) = (dice.between(1, widest), dice.between(1, tallest));
        let [x, y] = [width, height].map(|side| match dice.between(0, 15) {
            0..=7 => 0,
            8..=13 => dice.around_zero(400),
            14 => dice.around_zero(32000),
            _ => dice.pick(&[-32768, 32768 - side as i32]),
        });
        Self {
            format,
            area: Rect::new(x, y, width, height),
            background: Background::Generated(Content::roll(dice), dice.byte()),
            padding: dice.rarely(3, 0, |dice| dice.between(1, 8) as usize),
            placement: Placement::roll(dice),
            rounded: None,
        }
    }

    /// Gives it a rounded clip whose edge is likely to cross it.
    pub fn round(&mut self, dice: &mut Dice) {
        let Rect {
            x,
            y,
            width,
            height,
        } = self.area;
        let [(x, width), (y, height)] = [(x, width), (y, height)].map(|(start, side)| {
            let before = dice.pick(&[2, 2, 12, 100]);
            (
                start - dice.between(0, before) as i32 + 1,
                side * dice.between(3, 5) / 4 + dice.between(0, 2 * before),
            )
        });
        let any = dice.between(0, 30);
        self.rounded = Some((
            Rect::new(x, y, width, height),
            dice.pick(&[any, any, u32::MAX]),
        ));
    }

    pub(crate) fn row_bytes(&self) -> usize {
        self.area.width as usize * self.format.pixel_bytes()
    }

    /// The bytes from one row to the next.
    pub fn stride(&self) -> usize {
        self.row_bytes() + self.padding
    }

    /// The core's view of some of its rows, with its rounded clip.
    pub fn target<'a>(&self, rows: Range<i32>, bytes: &'a mut [u8]) -> Result<Target<'a>, Error> {
        let (width, height) = (self.area.width, rows.len() as u32);
        let mut target = Target::with_stride(self.format, width, height, self.stride(), bytes)?;
        if let Some((rect, radius)) = self.rounded {
            target.set_rounded_clip(rect, radius);
        }
        target.at(self.area.x, rows.start)
    }

    /// A point on it or near it: on the half-pixel grid, on a finer one, or on none.
    pub fn point(&self, dice: &mut Dice, beyond: f32) -> [f32; 2] {
        let Rect {
            x,
            y,
            width,
            height,
        } = self.area;
        let grid = dice.pick(&[2.0, 16.0, 65536.0]);
        [(x, width), (y, height)].map(|(start, side)| {
            let half = side as f32 / 2.0;
            start as f32 + libm::roundf((half + dice.signed(half + beyond)) * grid) / grid
        })
    }
}
