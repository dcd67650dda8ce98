//! DXT encoding, a row of blocks to a task.

use rayon::prelude::*;
use texlet::{AlphaMode, FormatId};

use super::alpha_block;
use super::job::Job;
use crate::asset::Rgba;

pub(super) fn encode(job: &Job, texels: &[Rgba], width: usize, out: &mut [u8]) {
    // The least alpha that each format does not round to nothing.
    let (format, least_alpha) = match job.shape.format.id() {
        FormatId::Bc2 => (dds::Format::BC2_UNORM, 9),
        FormatId::Bc3 => (dds::Format::BC3_UNORM, 1),
        _ => (dds::Format::BC1_UNORM, 128),
    };
    let mut options = dds::EncodeOptions::default();
    // `High` gains 0.2 dB for four times the time, and writes opaque blocks in three-colour order.
    options.quality = dds::CompressionQuality::Normal;
    options.dithering = if job.dither {
        dds::Dithering::Color
    } else {
        dds::Dithering::None
    };

    let block_rows = out.par_chunks_mut(job.shape.format.row_bytes(width as u32));
    texels
        .par_chunks(4 * width)
        .zip(block_rows)
        .for_each(|(rows, out)| {
            let mut rows = rows.to_vec();
            match job.alpha_mode() {
                AlphaMode::Ignored => rows.iter_mut().for_each(|texel| texel[3] = 255),
                AlphaMode::Coverage => replace_hidden_color(&mut rows, width, least_alpha),
                AlphaMode::Premultiplied | AlphaMode::Separate => {}
            }
            let alphas = (format == dds::Format::BC3_UNORM).then(|| take_alphas(&mut rows, width));
            let size = dds::Size::new(width as u32, (rows.len() / width) as u32);
            let view = dds::ImageView::new(rows.as_flattened(), size, dds::ColorFormat::RGBA_U8)
                .expect("the rows are whole");
            dds::encode(&mut &mut *out, view, format, None, &options)
                .expect("the blocks fit their row");
            for (block, alphas) in out.chunks_mut(16).zip(alphas.iter().flatten()) {
                block[..8].copy_from_slice(&alpha_block::encode(alphas));
            }
            (job.advance)(rows.len());
        });
}

/// Each block's sixteen alphas, with the edge repeated to fill it. The rows are left opaque, which
/// is the least work for the library.
fn take_alphas(rows: &mut [Rgba], width: usize) -> Vec<[u8; 16]> {
    let last_row = rows.len() / width - 1;
    let block = |left: usize| {
        std::array::from_fn(|at| {
            rows[(at / 4).min(last_row) * width + (left + at % 4).min(width - 1)][3]
        })
    };
    let blocks = (0..width).step_by(4).map(block).collect();
    rows.iter_mut().for_each(|texel| texel[3] = 255);
    blocks
}

/// The encoder fits its two colours to all sixteen texels. So those that can barely be seen beside
/// the block's most opaque take the mean of the others, which costs the fit nothing.
fn replace_hidden_color(rows: &mut [Rgba], width: usize, least_alpha: u8) {
    let length = rows.len();
    for left in (0..width).step_by(4) {
        let block = (0..length)
            .step_by(width)
            .flat_map(|row| row + left..row + width.min(left + 4));
        let most_opaque = block.clone().map(|at| rows[at][3]).max().unwrap_or(0);
        let visible = least_alpha.max(most_opaque / 32);
        let (mut sum, mut weight) = ([0; 3], 0);
        for texel in block
            .clone()
            .map(|at| rows[at])
            .filter(|texel| texel[3] >= visible)
        {
            weight += u32::from(texel[3]);
            for (sum, byte) in sum.iter_mut().zip(texel) {
                *sum += u32::from(byte) * u32::from(texel[3]);
            }
        }
        let mean = sum.map(|sum| ((sum + weight / 2) / weight.max(1)) as u8);
        for at in block {
            if rows[at][3] < visible {
                rows[at][..3].copy_from_slice(&mean);
            }
        }
    }
}
