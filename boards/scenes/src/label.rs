//! Text, which embedded-graphics draws into texlet's targets.

use core::fmt;

use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::mono_font::ascii::FONT_6X10;
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::text::{Baseline, Text};
use texlet::{Rect, Target};

/// What labels stand on.
pub const PANEL: [u8; 4] = [8, 12, 16, 255];
pub const PALE: Rgb888 = Rgb888::new(214, 222, 231);
pub const AMBER: Rgb888 = Rgb888::new(255, 190, 66);

/// A line of text.
pub struct Label {
    text: heapless::String<40>,
    area: Rect,
    color: Rgb888,
}

impl Label {
    /// Text with its top-left corner at (`x`, `y`).
    pub fn new([x, y]: [i32; 2], color: Rgb888, text: impl fmt::Display) -> Self {
        let text = heapless::format!("{text}").expect("a label fits across the screen");
        let Size { width, height } = FONT_6X10.character_size;
        Self {
            area: Rect::new(x, y, width * text.len() as u32, height),
            text,
            color,
        }
    }

    /// Moves it left by `halves` halves of its width: 1 centres it and 2 aligns its end.
    pub fn shifted(mut self, halves: u32) -> Self {
        self.area.x -= (self.area.width * halves / 2) as i32;
        self
    }

    pub fn draw(&self, target: &mut Target<'_>) {
        let area = self.area.intersection(target.area());
        if !area.is_empty() {
            target.set_clip(area);
            let (corner, style) = (
                Point::new(self.area.x, self.area.y),
                MonoTextStyle::new(&FONT_6X10, self.color),
            );
            let Ok(_) = Text::with_baseline(&self.text, corner, style, Baseline::Top).draw(target);
        }
    }
}
