//! Stores a picture in a format, with its levels.

mod alpha_block;
mod blocks;
mod cutout;
mod dither;
mod job;
mod nearest;
mod palette;

use std::borrow::Cow;

use texlet::{Format, FormatId, Rect, Texture};

use crate::asset::{Asset, Rgba, Shape, has_black_holes, texels};
use crate::error::Result;
use crate::options::Options;
use job::Job;

/// Stores `source` as `format` with `levels` levels. Levels that it has are kept, and are copied
/// if the format is theirs; the rest are built. Of `options`, only `dither` and `progress` count.
/// An atlas has `cells`, each on whole texels of every level.
pub(crate) fn encode(
    source: &Asset,
    format: Format,
    levels: u32,
    cells: &[Rect],
    options: &Options,
) -> Result<Asset> {
    let shape = Shape {
        format,
        levels,
        ..source.shape
    };
    shape.payload_bytes()?;
    let same_bytes = match (source.shape.format.id(), format.id()) {
        (FormatId::Bc1a, FormatId::Bc1) => true,
        (FormatId::Bc1, FormatId::Bc1a) => !has_black_holes(source),
        // New levels need a say in the palette.
        (from, to) => from == to && (format.palette_bytes() == 0 || levels <= source.shape.levels),
    };
    let copied = if same_bytes {
        source.shape.levels.min(levels)
    } else {
        0
    };
    let texels = (copied..levels).map(|level| shape.level_texels(level) as u64);
    let total = texels.sum::<u64>() * source.faces.len() as u64;
    let whole = [Rect::new(0, 0, shape.width, shape.height)];
    let job = Job {
        shape,
        copied,
        dither: options.dither,
        cells: if cells.is_empty() { &whole } else { cells },
        advance: &|texels| (options.progress)(texels as u64, total),
    };
    let faces = source
        .textures()
        .zip(&source.faces)
        .map(|(texture, bytes)| job.face(&texture, bytes));
    Asset::new(shape, faces.collect::<Result<_>>()?)
}

impl Job<'_> {
    fn face(&self, source: &Texture, source_bytes: &[u8]) -> Result<Vec<u8>> {
        let Shape { format, levels, .. } = self.shape;
        let mut payload = vec![0; self.shape.payload_bytes()?];
        if self.copied > 0 {
            let end = self.shape.level_range(self.copied - 1)?.end;
            payload[..end].copy_from_slice(&source_bytes[..end]);
        }
        if self.copied == levels {
            return Ok(payload);
        }
        let is_565 = matches!(
            format.id(),
            FormatId::Rgb565 | FormatId::Rgb565Be | FormatId::Rgb565A8
        );
        if !(format.is_compressed() || format.palette_bytes() > 0 || is_565 && self.dither) {
            self.store_directly(source, &mut payload)?;
            return Ok(payload);
        }

        let mut chain = self.rgba_chain(source)?;
        if format == Format::BC1A {
            cutout::keep_coverage(self, &mut chain);
        }
        if format.palette_bytes() > 0 {
            palette::encode(self, &chain, &mut payload)?;
            return Ok(payload);
        }
        for level in self.copied..levels {
            let (texels, width) = (
                &chain[level as usize],
                self.shape.level_size(level).0 as usize,
            );
            let out = &mut payload[self.shape.level_range(level)?];
            if is_565 {
                format.encode(dither::to_rgb565(self, texels, width).as_flattened(), out)?;
            } else {
                blocks::encode(self, texels, width, out);
            }
        }
        Ok(payload)
    }

    /// For formats that the core can write: the chain is the one that a device would build.
    fn store_directly(&self, source: &Texture, payload: &mut [u8]) -> Result<()> {
        let kept = source.levels().min(self.shape.levels);
        for level in self.copied..kept {
            let out = &mut payload[self.shape.level_range(level)?];
            self.shape
                .format
                .encode(texels(source, level).as_flattened(), out)?;
        }
        if kept < self.shape.levels {
            let last = self.shape.level_range(kept - 1)?;
            let (width, height) = self.shape.level_size(kept - 1);
            let (stored, rest) = payload.split_at_mut(last.end);
            let mips = build_mips(
                Shape {
                    width,
                    height,
                    levels: 1,
                    ..self.shape
                },
                &stored[last],
            )?;
            rest.copy_from_slice(&mips[..rest.len()]);
        }
        Ok(())
    }

    /// Every level as RGBA8. Levels built from these, and not from blocks or a palette, do not
    /// pass on the encoder's error.
    fn rgba_chain<'a>(&self, source: &Texture<'a>) -> Result<Vec<Cow<'a, [Rgba]>>> {
        let kept = source.levels().min(self.shape.levels);
        let mut chain: Vec<_> = (0..kept).map(|level| texels(source, level)).collect();
        if kept < self.shape.levels {
            let (width, height) = self.shape.level_size(kept - 1);
            let last = Shape {
                color_space: self.shape.color_space,
                alpha_mode: self.alpha_mode(),
                ..Shape::image(width, height)
            };
            let mips = build_mips(last, chain[kept as usize - 1].as_flattened())?;
            let mut rest = mips.as_chunks().0;
            for level in kept..self.shape.levels {
                let texels;
                (texels, rest) = rest.split_at(self.shape.level_texels(level));
                chain.push(Cow::Owned(texels.to_vec()));
            }
        }
        Ok(chain)
    }
}

/// The levels below a lone one.
fn build_mips(shape: Shape, level: &[u8]) -> Result<Vec<u8>> {
    let texture = shape.view(level)?;
    let mut mips = vec![0; texture.mips_bytes()];
    texture.build_mips(&mut mips)?;
    Ok(mips)
}
