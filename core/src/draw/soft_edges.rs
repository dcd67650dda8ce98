//! A sprite's edge pixels on RGB565: painted whole, then mixed with what was there by how much the
//! sprite covers them.

use core::ops::Range;

use super::brush::Brush;
use super::coarse::{Pass, in_order, update_565};
use super::formula::{Linear, Space};
use super::kernels::Kernel;
use super::mapping::Affine;
use super::outline::Coverages;
use super::painter::Painter;
use super::walk::{Path, Walk};
use crate::sampler::Filter;

/// The most edge pixels that are kept while they are painted without a kernel.
const HELD: usize = 16;

/// Mixes a painted pixel with the bytes that it had.
#[inline(never)]
fn mix(brush: &Brush<'_>, pixel: &mut [u8; 2], before: [u8; 2], coverage: u32) {
    let under = in_order(brush.target.id(), u16::from_le_bytes(before)).into();
    update_565(brush.target.id(), pixel, |painted| match brush.srgb {
        Some(srgb) => (srgb.mix_565)(srgb.tables, painted, under, coverage),
        None => Linear.mix_565(painted, under, coverage),
    });
}

impl Painter<'_, '_> {
    /// Paints some columns of a sprite whose brush [mixes its edges](Brush::mixes_edges).
    #[inline(always)]
    pub fn paint_and_mix(&mut self, affine: &Affine, columns: Range<i32>) {
        let (brush, reads) = (self.reader.brush, &affine.reads);
        let kernel = match reads.filter {
            _ if !reads.is_single() => None,
            Filter::Linear if brush.coarse => Pass::Lay(brush.share()).kernel(brush),
            filter => brush.kernel(filter),
        };
        if let Some(kernel) = kernel {
            self.paint_with_kernel(kernel, affine, columns);
        } else if let Some(general) = brush.stages.general {
            (general.soft_edges)(self, affine, columns);
        }
    }

    #[inline(never)]
    fn paint_with_kernel(&mut self, kernel: &Kernel, affine: &Affine, columns: Range<i32>) {
        let (brush, reads) = (self.reader.brush, &affine.reads);
        self.reader.select(0, reads.level);
        self.reader.sources[0].feed.share = brush.share();
        let mut x = columns.start;
        while x < columns.end {
            let line = affine.line(x, self.y);
            let mut walk = Walk::along(Path::new(
                &line,
                &self.reader.sources[0],
                brush.reading(reads.filter),
                x,
            ));
            let line_end = line.end().min(columns.end);
            while x < line_end {
                let (mut end, solid) = self.stretch(x, line_end);
                if solid {
                    kernel.run(
                        &self.reader.sources[0],
                        &mut walk,
                        self.target.pixels(self.y, x..end),
                    );
                } else {
                    end = end.min(x + Coverages::MOST);
                    self.paint_rim(kernel, &mut walk.path, x..end);
                }
                x = end;
            }
        }
    }

    /// Edge pixels come in ones and twos and mostly read clamped texels, so they go singly.
    #[inline(never)]
    fn paint_rim(&mut self, kernel: &Kernel, path: &mut Path, columns: Range<i32>) {
        let mut coverages = self.outline.coverages(columns.start, self.y);
        for pixel in self.target.pixels(self.y, columns).as_chunks_mut().0 {
            let before = *pixel;
            kernel.run_clamped(&self.reader.sources[0], path, pixel);
            mix(self.reader.brush, pixel, before, coverages.next());
            path.advance(1);
        }
    }
}

/// As [`Painter::paint_and_mix`], with no kernel.
pub(crate) fn paint_soft_edges(
    painter: &mut Painter<'_, '_>,
    affine: &Affine,
    columns: Range<i32>,
) {
    let mut x = columns.start;
    while x < columns.end {
        let (mut end, solid) = painter.stretch(x, columns.end);
        let mut held = [[1; 2]; HELD];
        if !solid {
            end = end.min(x + HELD as i32);
            held.iter_mut()
                .zip(painter.target.pixels(painter.y, x..end).as_chunks().0)
                .for_each(|(held, pixel)| *held = *pixel);
        }
        let solid_columns = core::mem::replace(&mut painter.solid, x..end);
        affine.paint(painter, x..end);
        painter.solid = solid_columns;
        if !solid {
            let mut coverages = painter.outline.coverages(x, painter.y);
            for (pixel, before) in painter
                .target
                .pixels(painter.y, x..end)
                .as_chunks_mut()
                .0
                .iter_mut()
                .zip(held)
            {
                mix(painter.reader.brush, pixel, before, coverages.next());
            }
        }
        x = end;
    }
}
