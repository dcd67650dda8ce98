//! Which texels of each level belong to a region of an atlas.

use crate::draw::walk::Window;
use crate::format::level_size;
use crate::rect::Rect;
use crate::texture::Texture;

/// The region's windows on level 0 and on each later level, for as long as they hold a texel.
///
/// Each level is made from the one before, so a texel is kept only if all that it was made from
/// was kept. With odd sizes that is stricter than lying inside the region.
pub(super) fn windows(texture: &Texture<'_>, region: Rect) -> impl Iterator<Item = [Window; 2]> {
    let window = |first: i32, count: u32| Window {
        first: first as u16,
        count: count as u16,
    };
    let (sizes, levels) = ([texture.width(), texture.height()], texture.levels());
    let mut level = 0;
    core::iter::successors(
        Some([
            window(region.x, region.width),
            window(region.y, region.height),
        ]),
        move |before| {
            level += 1;
            let shrunk = |axis: usize| {
                shrink(
                    before[axis],
                    level_size(sizes[axis], level - 1),
                    level_size(sizes[axis], level),
                )
            };
            if level < levels {
                Some([shrunk(0)?, shrunk(1)?])
            } else {
                None
            }
        },
    )
}

/// The texels of an axis of `size` that lie wholly within a window on one of `before`.
fn shrink(window: Window, before: u32, size: u32) -> Option<Window> {
    let (start, end) = (
        u32::from(window.first),
        u32::from(window.first + window.count),
    );
    let (start, end) = (
        (start * size + before - 1).checked_div(before)?,
        (end * size).checked_div(before)?,
    );
    (start < end).then(|| Window {
        first: start as u16,
        count: (end - start) as u16,
    })
}
