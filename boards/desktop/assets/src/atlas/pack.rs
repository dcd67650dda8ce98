//! Finds a small rectangle that holds other rectangles.

use crunch::{Item, Rotation};

/// Widths to try, as shares of the side of a square with the rectangles' area.
const SHAPES: [f64; 7] = [1.0, 1.1, 0.9, 1.25, 0.75, 1.5, 0.5];

/// The top-left corner of each of `sizes`, within a square of side `limit`, if they fit.
pub(super) fn pack(sizes: &[[u32; 2]], limit: u32) -> Option<Vec<[u32; 2]>> {
    let area: u64 = sizes
        .iter()
        .map(|&[width, height]| u64::from(width * height))
        .sum();
    let [widest, tallest] = [0, 1].map(|axis| sizes.iter().map(|size| size[axis]).max());
    let (widest, tallest) = (widest?, tallest?);
    if widest.max(tallest) > limit || area > u64::from(limit * limit) {
        return None;
    }
    let side = (area as f64).sqrt();
    // Rectangles of one width fill whole columns exactly.
    let is_uniform = sizes.iter().all(|size| size[0] == widest);
    let column = if is_uniform { widest } else { 1 };
    let mut bins = vec![[limit, limit]];
    for share in SHAPES {
        let width = ((side * share).ceil() as u32).clamp(widest, limit) / column * column;
        let mut height = area.div_ceil(width.into()).max(tallest.into());
        while height < u64::from(limit) {
            bins.push([width, height as u32]);
            height += height / 32 + 1;
        }
    }
    bins.sort_by_key(|&[width, height]| (width * height, width.abs_diff(height), width));
    bins.dedup();
    bins.into_iter().find_map(|bin| pack_into(sizes, bin))
}

fn pack_into(sizes: &[[u32; 2]], [width, height]: [u32; 2]) -> Option<Vec<[u32; 2]>> {
    let items = sizes.iter().enumerate().map(|(index, &[width, height])| {
        Item::new(index, width as usize, height as usize, Rotation::None)
    });
    let bin = crunch::Rect::of_size(width as usize, height as usize);
    let mut corners = vec![[0; 2]; sizes.len()];
    for item in crunch::pack(bin, items).ok()? {
        corners[item.data] = [item.rect.x as u32, item.rect.y as u32];
    }
    Some(corners)
}
