//! One-bit alpha in the lower levels. A fixed threshold would make thin lines swell and then vanish,
//! so each level keeps its most opaque texels, as many as cover the share that level 0 covers.

use std::borrow::Cow;
use std::cmp::Reverse;

use texlet::{AlphaMode, Rect};

use super::job::Job;
use crate::alpha::straight;
use crate::asset::{Rgba, Shape};

/// Makes each texel of the lower levels that are to be encoded either opaque or clear.
pub(super) fn keep_coverage(job: &Job, chain: &mut [Cow<[Rgba]>]) {
    let Shape {
        color_space,
        alpha_mode,
        ..
    } = job.shape;
    if !matches!(alpha_mode, AlphaMode::Coverage | AlphaMode::Premultiplied) {
        return;
    }
    for &cell in job.cells {
        let covered = indices(job.shape, cell, 0).filter(|&(at, _)| chain[0][at][3] >= 128);
        let share = covered.count() as f64 / f64::from(cell.width * cell.height);
        for level in job.copied.max(1)..job.shape.levels {
            let texels = chain[level as usize].to_mut();
            let (mut count, mut opaque, mut partial) = (0, 0, Vec::new());
            for (at, rank) in indices(job.shape, cell, level) {
                count += 1;
                match texels[at][3] {
                    0 => {}
                    255 => opaque += 1,
                    alpha => partial.push((Reverse(alpha), rank, at as u32)),
                }
            }
            let wanted = ((share * f64::from(count)).round() as usize).saturating_sub(opaque);
            if wanted < partial.len() {
                partial.select_nth_unstable(wanted);
            }
            for (place, &(.., at)) in partial.iter().enumerate() {
                let texel = &mut texels[at as usize];
                let [red, green, blue, _] = straight(*texel, color_space, alpha_mode);
                *texel = if place < wanted {
                    [red, green, blue, 255]
                } else {
                    [0; 4]
                };
            }
        }
    }
}

/// The index of each of a cell's texels in a level, and its rank among those of equal alpha.
fn indices(shape: Shape, cell: Rect, level: u32) -> impl Iterator<Item = (usize, u32)> {
    // The R2 sequence: the texels below any rank are spread evenly, so ties become a fine screen.
    const R2: [u32; 2] = [0xc13f_a9a9, 0x91e1_0da5];
    let [width, height] = texlet::mip_size(cell.width, cell.height, level);
    let (left, top) = (cell.x as u32 >> level, cell.y as u32 >> level);
    let stride = shape.level_size(level).0;
    (0..height).flat_map(move |y| {
        (0..width).map(move |x| {
            let rank = x.wrapping_mul(R2[0]).wrapping_add(y.wrapping_mul(R2[1]));
            (((top + y) * stride + left + x) as usize, rank)
        })
    })
}
