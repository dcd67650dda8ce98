//! Where a sprite goes.

use core::mem::MaybeUninit;
use core::ptr;

use texlet::Sprite;

use crate::args::{borrow, flag, put, required};
use crate::geometry::{texlet_angle, texlet_degrees, texlet_rect};
use crate::opaque::get;
use crate::status::{Outcome, run, texlet_status};
use crate::texture::texlet_texture;

/// Places an image once, with smooth edges. Start from `texlet_sprite_at` or
/// `texlet_sprite_centered`. Each pair is x, then y.
#[repr(C)]
pub struct texlet_sprite {
    /// Where the pivot lands, in screen pixels.
    pub position: [f32; 2],
    /// The point that it turns and scales about, in texels from the image's or the region's corner.
    pub pivot: [f32; 2],
    /// Clockwise.
    pub angle: texlet_angle,
    /// Pixels for each texel: 2 doubles the size.
    pub scale: [f32; 2],
    /// Flags: mirror the picture within its rectangle.
    pub flip: [u32; 2],
    /// The cell of an atlas, in texels; null for the whole image. Preparing a draw copies it.
    pub region: *const texlet_rect,
}

#[inline(never)]
pub(crate) unsafe fn sprite(sprite: Option<&texlet_sprite>) -> Outcome<Sprite> {
    let sprite = required(sprite)?;
    Ok(Sprite {
        position: sprite.position,
        pivot: sprite.pivot,
        angle: sprite.angle.checked()?,
        scale: sprite.scale,
        flip: [flag(sprite.flip[0])?, flag(sprite.flip[1])?],
        // SAFETY: the crate's contract.
        region: unsafe { sprite.region.as_ref() }.map(|&region| region.into()),
    })
}

/// A sprite at its own size, unturned, with its top-left corner as the pivot, at (x, y).
#[unsafe(no_mangle)]
pub extern "C" fn texlet_sprite_at(x: f32, y: f32) -> texlet_sprite {
    texlet_sprite {
        position: [x, y],
        pivot: Sprite::DEFAULT.pivot,
        angle: texlet_degrees(0.0),
        scale: Sprite::DEFAULT.scale,
        flip: [0; 2],
        region: ptr::null(),
    }
}

/// As `texlet_sprite_at`, with the centre of `texture` as the pivot.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_sprite_centered(
    texture: Option<&texlet_texture>,
    x: f32,
    y: f32,
) -> texlet_sprite {
    // A bad texture is reported when the sprite is drawn.
    let (width, height) = match get(texture) {
        Ok(texture) => (texture.width(), texture.height()),
        Err(_) => (1, 1),
    };
    texlet_sprite {
        pivot: [half(width), half(height)],
        ..texlet_sprite_at(x, y)
    }
}

/// Half of a size from 1 to 2^24, put together bit by bit so that no float helper is linked.
#[inline(never)]
fn half(size: u32) -> f32 {
    let log2 = (size | 1).ilog2();
    f32::from_bits(((125 + log2) << 23) + (size << (23 - log2)))
}

/// The smallest rectangle of the screen that holds every pixel which drawing the sprite can change.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_sprite_bounds(
    sprite: Option<&texlet_sprite>,
    texture: Option<&texlet_texture>,
    bounds_out: Option<&mut MaybeUninit<texlet_rect>>,
) -> texlet_status {
    // SAFETY: the crate's contract.
    let sprite = unsafe { self::sprite(sprite) };
    run(|| put(bounds_out, borrow(&sprite)?.bounds(get(texture)?)?.into()))
}
