//! A generated target between guard pages, and its bytes before and after a draw.

use crate::{Background, Canvas, Guarded};
use texlet::{Error, Rect, Target};
use texlet_reference::{Frame, RoundedClip};

const PADDING_MARK: u8 = 0x5a;

impl Canvas {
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
        let row = self.row_bytes();
        let mut frame = self.before();
        for (strip, top) in frame
            .chunks_mut(row * rows as usize)
            .zip((self.area.y..).step_by(rows as usize))
        {
            let padded = strip
                .chunks(row)
                .collect::<Vec<_>>()
                .join(&vec![PADDING_MARK; self.padding][..]);
            let mut buffer = Guarded::new(&padded, self.placement);
            let rows = top..top + (strip.len() / row) as i32;
            draw(&mut self.target(rows, &mut buffer).expect("a valid target"))
                .expect("a valid draw");
            for (packed, drawn) in strip.chunks_mut(row).zip(buffer.chunks(self.stride())) {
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
}
