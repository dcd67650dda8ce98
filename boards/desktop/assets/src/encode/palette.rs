//! One palette for all the levels of a texture.
//!
//! Clear, translucent and opaque texels each get entries of their own, so that a picture gains
//! neither a haze around it nor holes in it.

use std::borrow::Cow;
use std::collections::BTreeSet;

use rayon::prelude::*;
use texlet::{AlphaMode, ColorSpace};

use super::dither;
use super::job::Job;
use super::nearest::Nearest;
use crate::alpha::straight;
use crate::asset::Rgba;
use crate::error::Result;

/// About how many texels the quantiser sees of each kind.
const SAMPLES: usize = 1 << 18;

pub(super) fn encode(job: &Job, chain: &[Cow<[Rgba]>], payload: &mut [u8]) -> Result<()> {
    let format = job.shape.format;
    let palette = Palette::choose(chain, format.palette_bytes() / 4, job.alpha_mode());
    for (out, &[red, green, blue, alpha]) in
        payload.as_chunks_mut().0.iter_mut().zip(&palette.entries)
    {
        *out = [blue, green, red, alpha];
    }
    for (level, texels) in (0..).zip(chain) {
        let width = job.shape.level_size(level).0;
        let mut indices = Vec::new();
        if job.dither {
            dither::diffuse(job, texels, width as usize, |wanted| {
                let index = palette.nearest(wanted);
                indices.push(index);
                palette.entries[usize::from(index)]
            });
        } else {
            indices.par_extend(texels.par_chunks(width as usize).flat_map_iter(|row| {
                (job.advance)(row.len());
                row.iter().map(|&texel| palette.nearest(texel))
            }));
        }
        let rows = payload[job.shape.level_range(level)?].chunks_mut(format.row_bytes(width));
        for (out, row) in rows.zip(indices.chunks(width as usize)) {
            if format == texlet::Format::I8 {
                out.copy_from_slice(row);
                continue;
            }
            for (out, pair) in out.iter_mut().zip(row.chunks(2)) {
                *out = pair[0] << 4 | pair.get(1).unwrap_or(&0);
            }
        }
    }
    Ok(())
}

struct Palette {
    /// In order of alpha.
    entries: Vec<Rgba>,
    all: Nearest,
    opaque: Nearest,
    alpha_mode: AlphaMode,
}

impl Palette {
    fn choose(chain: &[Cow<[Rgba]>], size: usize, alpha_mode: AlphaMode) -> Self {
        let visible = |texel: &Rgba| visible(*texel, alpha_mode);
        // If level 0 fits, it is kept exactly, and the lower levels share what is left.
        let mut entries = BTreeSet::new();
        let fits = chain[0].chunk_by(|a, b| a == b).all(|run| {
            entries.insert(visible(&run[0]));
            entries.len() <= size
        });
        if !fits {
            entries.clear();
        }
        let rest = || {
            chain[usize::from(fits)..]
                .iter()
                .flat_map(|level| level.iter())
                .map(visible)
        };
        if entries.len() < size && rest().any(|texel| texel == [0; 4]) {
            entries.insert([0; 4]);
        }
        let [opaque, translucent] = [true, false].map(|opaque| {
            let is_new = |texel: &Rgba| *texel != [0; 4] && !(fits && entries.contains(texel));
            let kind = || {
                rest()
                    .filter(|texel| (texel[3] == 255) == opaque)
                    .filter(is_new)
            };
            // An odd step does not keep to the same columns of a common width.
            kind()
                .step_by((kind().count() / SAMPLES) | 1)
                .collect::<Vec<_>>()
        });

        let spare = size - entries.len();
        let [for_opaque, for_translucent] = share(spare, &opaque, &translucent);
        let new = quantize(&opaque, for_opaque, alpha_mode);
        entries.extend(
            new.into_iter()
                .chain(quantize(&translucent, for_translucent, alpha_mode)),
        );

        let mut entries: Vec<Rgba> = entries.into_iter().collect();
        entries.sort_by_key(|entry| entry[3]);
        let from = |first: usize| {
            let points = entries.iter().map(|&entry| point(entry, alpha_mode));
            Nearest::new(points.zip(0..=u8::MAX).skip(first))
        };
        Self {
            all: from(0),
            opaque: from(
                entries
                    .iter()
                    .position(|entry| entry[3] == 255)
                    .unwrap_or(0),
            ),
            entries,
            alpha_mode,
        }
    }

    fn nearest(&self, texel: Rgba) -> u8 {
        let texel = visible(texel, self.alpha_mode);
        let choices = if texel[3] == 255 {
            &self.opaque
        } else {
            &self.all
        };
        choices.to(point(texel, self.alpha_mode))
    }
}

/// The texel without whatever its alpha mode hides.
fn visible(texel: Rgba, alpha_mode: AlphaMode) -> Rgba {
    match (alpha_mode, texel) {
        (AlphaMode::Coverage, [.., 0]) => [0; 4],
        (AlphaMode::Ignored, [red, green, blue, _]) => [red, green, blue, 255],
        _ => texel,
    }
}

/// The texel times 255, with colour weighted as it shows.
fn point(texel: Rgba, alpha_mode: AlphaMode) -> [i32; 4] {
    let [red, green, blue, alpha] = texel.map(i32::from);
    let weight = if alpha_mode == AlphaMode::Coverage {
        alpha
    } else {
        255
    };
    [red * weight, green * weight, blue * weight, alpha * 255]
}

/// Shares entries between two sets of texels by the roots of their counts, but gives neither more
/// than it has colours.
fn share(entries: usize, first: &[Rgba], second: &[Rgba]) -> [usize; 2] {
    let [first_colors, second_colors] = [first, second].map(|texels| {
        let mut colors = BTreeSet::new();
        texels
            .iter()
            .find(|&texel| colors.insert(texel) && colors.len() >= entries);
        colors.len()
    });
    let [a, b] = [first, second].map(|texels| (texels.len() as f64).sqrt());
    let fair = (entries as f64 * b / (a + b).max(1.0)).ceil() as usize;
    let most = second_colors.min(entries.saturating_sub(first_colors.min(1)));
    let for_second = fair.max(entries.saturating_sub(first_colors)).min(most);
    [entries - for_second, for_second]
}

fn quantize(texels: &[Rgba], count: usize, alpha_mode: AlphaMode) -> Vec<Rgba> {
    if texels.is_empty() || count == 0 {
        return Vec::new();
    }
    // The quantiser knows nothing of weights, and takes alpha 0 to mean no colour.
    let weigh = |&texel: &Rgba| {
        let [red, green, blue, alpha] =
            point(texel, alpha_mode).map(|part| ((part + 127) / 255) as u8);
        [red, green, blue, alpha.max(1)]
    };
    let weighted: Vec<Rgba> = texels.iter().map(weigh).collect();
    let image =
        quantizr::Image::new(weighted.as_flattened(), weighted.len(), 1).expect("one whole row");
    let mut options = quantizr::Options::default();
    options
        .set_max_colors(count.max(2) as i32)
        .expect("a palette has at most 256 entries");
    let result = quantizr::QuantizeResult::quantize(&image, &options);
    let palette = result.get_palette();
    let colors = palette
        .entries
        .iter()
        .take(count.min(palette.count as usize));
    let colors = colors.map(|color| [color.r, color.g, color.b, color.a]);
    if alpha_mode == AlphaMode::Coverage {
        colors
            .map(|color| straight(color, ColorSpace::Linear, AlphaMode::Premultiplied))
            .collect()
    } else {
        colors.collect()
    }
}
