//! A sprite's edge pixels on RGB565: painted whole, then mixed with what was there by how much the
//! sprite covers them.

use core::ops::Range;

use super::brush::Brush;
use super::coarse::{in_order, update_565};
use super::formula::{Linear, Space};
use super::mapping::Affine;
use super::painter::Painter;
use crate::rect::overlap;

/// The most edge pixels that are kept while they are painted without a kernel.
const HELD: usize = 16;

/// Mixes a painted pixel with the bytes that it had.
#[inline(never)]
pub(crate) fn mix(brush: &Brush<'_>, pixel: &mut [u8; 2], before: [u8; 2], coverage: u32) {
    let under = in_order(brush.target.id(), u16::from_le_bytes(before)).into();
    update_565(brush.target.id(), pixel, |painted| match brush.srgb {
        Some(srgb) => (srgb.mix_565)(srgb.tables, painted, under, coverage),
        None => Linear.mix_565(painted, under, coverage),
    });
}

/// Paints some columns of a sprite whose brush [mixes its edges](Brush::mixes_edges).
pub(crate) fn paint_soft_edges(
    painter: &mut Painter<'_, '_>,
    affine: &Affine,
    columns: Range<i32>,
) {
    let mut x = columns.start;
    while x < columns.end {
        // One pass takes the solid columns and as many on either side as can be held.
        let mut solid = overlap(painter.solid.clone(), x..columns.end);
        let mut end = columns.end.min(x + HELD as i32);
        if solid.is_empty() || solid.start > end {
            solid = end..end;
        }
        end = columns.end.min(end + solid.len() as i32);
        let rims = [x..solid.start, solid.end..end];
        let mut held = [[core::hint::black_box(0); 2]; HELD];
        let mut slots = held.iter_mut();
        for rim in &rims {
            for (pixel, slot) in painter
                .target
                .pixels(painter.y, rim.clone())
                .as_chunks()
                .0
                .iter()
                .zip(&mut slots)
            {
                *slot = *pixel;
            }
        }
        let solid = core::mem::replace(&mut painter.solid, x..end);
        affine.paint(painter, x..end);
        painter.solid = solid;
        mix_rims(painter, &rims, &held);
        x = end;
    }
}

#[inline(never)]
fn mix_rims(painter: &mut Painter<'_, '_>, rims: &[Range<i32>; 2], held: &[[u8; 2]; HELD]) {
    let mut held = held.iter();
    for rim in rims.iter().filter(|rim| !rim.is_empty()) {
        let mut coverages = painter.outline.coverages(rim.start, painter.y);
        let pixels = painter
            .target
            .pixels(painter.y, rim.clone())
            .as_chunks_mut()
            .0;
        for (pixel, before) in pixels.iter_mut().zip(&mut held) {
            mix(painter.reader.brush, pixel, *before, coverages.next());
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{Angle, Draw, Format, Paint, Pipeline, Sprite, Target, TargetFormat, Texture};

    #[test]
    fn an_edge_longer_than_can_be_held_is_mixed_all_along() {
        let texture = Texture::new(Format::RGB565, 120, 4, &[255; 960]).unwrap();
        let sprite = Sprite {
            position: [4.0, 2.3],
            angle: Angle::from_degrees(1.5),
            ..Sprite::DEFAULT
        };
        let [by_kernel, general] = [Pipeline::PORTABLE, Pipeline::GENERAL].map(|pipeline| {
            let paint = Paint::with_pipeline(TargetFormat::RGB565, pipeline);
            let mut bytes = [0; 128 * 12 * 2];
            let mut target = Target::new(paint.target, 128, 12, &mut bytes).unwrap();
            let draw = Draw::sprite(&texture, &paint, &sprite).unwrap();
            draw.render(&mut target).unwrap();
            bytes
        });
        assert!(by_kernel.contains(&255) && by_kernel == general);
    }
}
