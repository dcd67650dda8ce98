//! The cells of an atlas. Each holds one image, with its edges repeated out to the cell's border.
//!
//! Cells lie on whole texels of the last level, or on whole blocks of it. So no texel or block of
//! any level is made from two images.

use texlet::{Format, MAX_SIZE, Rect};

use super::pack::pack;
use crate::asset::{Asset, Rgba, Shape, texels};
use crate::error::{Error, Result};

pub(super) struct Layout {
    pub cells: Vec<Rect>,
    /// From a cell's corner to its image's, across and down.
    margin: u32,
}

impl Layout {
    pub fn new(images: &[Asset], format: Format, levels: u32, gutters: bool) -> Result<Self> {
        let last_texel = 1 << (levels - 1);
        let block = if format.is_compressed() { 4 } else { 1 };
        let unit = last_texel * block;
        // A bilinear read at an image's edge reaches one texel beyond it.
        let gutter = if gutters { last_texel } else { 0 };
        let margin = u32::next_multiple_of(gutter, block);
        let in_units = |image: &Asset| {
            [image.shape.width, image.shape.height]
                .map(|side| (margin + side + gutter).div_ceil(unit))
        };
        let sizes = Vec::from_iter(images.iter().map(in_units));
        let corners = pack(&sizes, MAX_SIZE / unit).ok_or_else(|| {
            Error::Request(format!(
                "the images and their padding do not fit in {MAX_SIZE}×{MAX_SIZE} texels"
            ))
        })?;
        let cells = corners.iter().zip(sizes).map(|([x, y], [width, height])| {
            Rect::new(
                (x * unit) as i32,
                (y * unit) as i32,
                width * unit,
                height * unit,
            )
        });
        Ok(Self {
            cells: cells.collect(),
            margin,
        })
    }

    /// Where the image at `index` lies.
    pub fn region(&self, index: usize, image: &Asset) -> Rect {
        let Rect { x, y, .. } = self.cells[index];
        let margin = self.margin as i32;
        Rect::new(
            x + margin,
            y + margin,
            image.shape.width,
            image.shape.height,
        )
    }

    /// Level 0 of the atlas, as RGBA8.
    pub fn paint(&self, images: &[Asset]) -> Result<Asset> {
        let Rect { width, height, .. } = self
            .cells
            .iter()
            .fold(self.cells[0], |all, &cell| all.union(cell));
        let shape = Shape {
            format: Format::RGBA8,
            width,
            height,
            levels: 1,
            ..images[0].shape
        };
        // Unused space must not make an opaque atlas transparent.
        let unused: Rgba = [
            0,
            0,
            0,
            if images.iter().all(Asset::is_opaque) {
                255
            } else {
                0
            },
        ];
        let mut atlas = vec![unused; shape.level_texels(0)];
        for (image, cell) in images.iter().zip(&self.cells) {
            let texels = texels(&image.texture(), 0);
            let nearest =
                |at: u32, side: u32| at.saturating_sub(self.margin).min(side - 1) as usize;
            let Shape {
                width: across,
                height: down,
                ..
            } = image.shape;
            for y in 0..cell.height {
                let row = &texels[nearest(y, down) * across as usize..];
                let start = ((cell.y as u32 + y) * width + cell.x as u32) as usize;
                for (x, out) in (0..cell.width).zip(&mut atlas[start..]) {
                    *out = row[nearest(x, across)];
                }
            }
        }
        Asset::new(shape, vec![atlas.into_flattened()])
    }
}
