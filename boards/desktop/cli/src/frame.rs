//! A whole picture in a panel's format, drawn in strips on all cores.

use std::path::Path;

use anyhow::Result;
use rayon::prelude::*;
use texlet::{Target, TargetFormat, Texture};

use crate::progress::Bar;

/// About how many pixels a strip has when the user does not say. A small panel is one strip, so
/// it starts no threads.
const STRIP_PIXELS: u32 = 1 << 16;

pub struct Frame {
    pub format: TargetFormat,
    pub size: [u32; 2],
    pub bytes: Vec<u8>,
}

impl Frame {
    /// Calls `draw` for each strip of `rows` rows, placed on the screen.
    pub fn draw(
        format: TargetFormat,
        size @ [width, height]: [u32; 2],
        rows: Option<u32>,
        draw: impl Fn(&mut Target) -> Result<()> + Sync,
    ) -> Result<Self> {
        let rows = rows.unwrap_or(STRIP_PIXELS.div_ceil(width)).min(height) as usize;
        let row_bytes = width as usize * format.pixel_bytes();
        let mut bytes = vec![0; row_bytes * height as usize];
        let bar = Bar::new("drawing");
        let strip = |(index, bytes): (usize, &mut [u8])| {
            let strip_rows = (bytes.len() / row_bytes) as u32;
            draw(
                &mut Target::new(format, width, strip_rows, bytes)?.at(0, (index * rows) as i32)?,
            )?;
            bar.advance(strip_rows.into(), height.into());
            anyhow::Ok(())
        };
        if rows == height as usize {
            strip((0, &mut bytes))?;
        } else {
            bytes
                .par_chunks_mut(rows * row_bytes)
                .enumerate()
                .try_for_each(strip)?;
        }
        Ok(Self {
            format,
            size,
            bytes,
        })
    }

    /// Saves what a panel would show.
    pub fn save(&self, path: &Path) -> Result<()> {
        let [width, height] = self.size;
        let picture = Texture::new(self.format.texture_format(), width, height, &self.bytes)?;
        Ok(texlet_assets::write_png(path, &picture, 0)?)
    }
}
