//! Mirrors a texture, without encoding its blocks again where their grid allows.

use texlet::{Format, FormatId};

use crate::asset::Asset;
use crate::error::Result;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Flip {
    LeftRight,
    #[cfg_attr(not(feature = "ktx"), allow(dead_code))]
    TopBottom,
}

/// Mirrors every level.
pub(crate) fn flip(mut asset: Asset, flip: Flip) -> Result<Asset> {
    let mut shape = asset.shape;
    let side = move |level| {
        let (width, height) = shape.level_size(level);
        if flip == Flip::LeftRight {
            width
        } else {
            height
        }
    };
    // Mirroring would move the padding of a part-filled last block to the front.
    let ragged = (0..shape.levels).any(|level| side(level) > 4 && side(level) % 4 != 0);
    let has_two_parts = shape.format.palette_bytes() > 0 || shape.format == Format::RGB565A8;
    if shape.format.is_compressed() && ragged || has_two_parts {
        asset = asset.decoded(shape.levels)?;
        shape = asset.shape;
    }
    let unit = shape.format.row_bytes(1);
    for payload in &mut asset.faces {
        for level in 0..shape.levels {
            let bytes = &mut payload[shape.level_range(level)?];
            let row = shape.format.row_bytes(shape.level_size(level).0);
            match flip {
                Flip::TopBottom => reverse_runs(bytes, row),
                Flip::LeftRight => bytes
                    .chunks_mut(row)
                    .for_each(|row| reverse_runs(row, unit)),
            }
            if shape.format.is_compressed() {
                for block in bytes.chunks_mut(unit) {
                    flip_block(block, shape.format, flip, side(level).min(4));
                }
            }
        }
    }
    Ok(asset)
}

/// Reverses the order of the runs of `length` bytes, but not the bytes of each.
fn reverse_runs(bytes: &mut [u8], length: usize) {
    bytes.reverse();
    bytes.chunks_mut(length).for_each(<[u8]>::reverse);
}

/// Mirrors the first `used` columns or rows of a block.
fn flip_block(block: &mut [u8], format: Format, flip: Flip, used: u32) {
    let color_codes = block.len() - 4..block.len();
    let alpha_codes = match format.id() {
        FormatId::Bc2 => 0..8,
        FormatId::Bc3 => 2..8,
        _ => 0..0,
    };
    let mirror = |at: u32| if at < used { used - 1 - at } else { at };
    for range in [color_codes, alpha_codes] {
        let field = &mut block[range];
        // Sixteen codes fill the field.
        let bits = field.len() as u32 / 2;
        let codes = field
            .iter()
            .rev()
            .fold(0, |codes, &byte| codes << 8 | u64::from(byte));
        let flipped = (0..16).fold(0, |flipped, texel| {
            let (x, y) = (texel % 4, texel / 4);
            let from = match flip {
                Flip::LeftRight => 4 * y + mirror(x),
                Flip::TopBottom => 4 * mirror(y) + x,
            };
            flipped | (codes >> (from * bits) & ((1 << bits) - 1)) << (texel * bits)
        });
        field.copy_from_slice(&flipped.to_le_bytes()[..field.len()]);
    }
}
