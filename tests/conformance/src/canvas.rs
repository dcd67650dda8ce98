//! Generated targets.

use crate::{Content, Dice, Guarded, Placement};
use texlet::{Error, Rect, Target, TargetFormat};
use texlet_reference::{Frame, RoundedClip};

const PADDING_MARK: u8 = 0x5a;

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

    /// Its rounded clip, for the model.
    pub fn clip(&self) -> Option<RoundedClip> {
        self.rounded.map(|(rect, radius)| RoundedClip {
            rect: [
                rect.x.into(),
                rect.y.into(),
                rect.width.into(),
                rect.height.into(),
            ],
            radius: radius.into(),
        })
    }

    fn row_bytes(&self) -> usize {
        self.area.width as usize * self.format.pixel_bytes()
    }

    /// Its packed bytes before any draw.
    pub fn before(&self) -> Vec<u8> {
        let length = self.row_bytes() * self.area.height as usize;
        match self.background {
            Background::Generated(content, seed) => content.bytes(seed, length),
            Background::Flat(color) => {
                let mut pixel = vec![0; self.format.pixel_bytes()];
                self.format
                    .texture_format()
                    .encode(&color, &mut pixel)
                    .expect("a format that can be written");
                pixel.repeat(length / pixel.len())
            }
        }
    }

    /// Its packed bytes after `draw`. Panics if that fails or touches the padding.
    pub fn after(&self, draw: impl FnMut(&mut Target) -> Result<(), Error>) -> Vec<u8> {
        self.after_strips(self.area.height, draw)
    }

    /// The same, with `draw` called on a separate guarded buffer for every `rows` rows.
    pub fn after_strips(
        &self,
        rows: u32,
        mut draw: impl FnMut(&mut Target) -> Result<(), Error>,
    ) -> Vec<u8> {
        let (Rect { x, y, width, .. }, row) = (self.area, self.row_bytes());
        let mut frame = self.before();
        for (strip, top) in frame
            .chunks_mut(row * rows as usize)
            .zip((y..).step_by(rows as usize))
        {
            let padded = strip
                .chunks(row)
                .collect::<Vec<_>>()
                .join(&vec![PADDING_MARK; self.padding][..]);
            let mut buffer = Guarded::new(&padded, self.placement);
            let (height, stride) = ((strip.len() / row) as u32, row + self.padding);
            let target = Target::with_stride(self.format, width, height, stride, &mut buffer);
            let mut target = target
                .and_then(|target| target.at(x, top))
                .expect("a valid target");
            if let Some((rect, radius)) = self.rounded {
                target.set_rounded_clip(rect, radius);
            }
            draw(&mut target).expect("a valid draw");
            for (packed, drawn) in strip.chunks_mut(row).zip(buffer.chunks(stride)) {
                packed.copy_from_slice(&drawn[..row]);
                assert!(
                    drawn[row..].iter().all(|&byte| byte == PADDING_MARK),
                    "padding was written: {self:?}"
                );
            }
        }
        frame
    }

    /// The model's view of packed bytes.
    pub fn frame(&self, bytes: &[u8]) -> Frame {
        let Rect {
            x,
            y,
            width,
            height,
        } = self.area;
        Frame {
            origin: [x, y],
            ..Frame::new(
                self.format.texture_format().into(),
                width as usize,
                height as usize,
                bytes,
            )
        }
    }

    /// The screen positions of the pixels that differ between two sets of packed bytes.
    pub fn differences(&self, a: &[u8], b: &[u8]) -> Vec<[i32; 2]> {
        let (Rect { x, y, width, .. }, size) = (self.area, self.format.pixel_bytes());
        let differing = (0..)
            .zip(a.chunks(size).zip(b.chunks(size)))
            .filter(|(_, (a, b))| a != b);
        differing
            .map(|(i, _)| [x + i % width as i32, y + i / width as i32])
            .collect()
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
            start as f32 + ((half + dice.signed(half + beyond)) * grid).round() / grid
        })
    }
}
