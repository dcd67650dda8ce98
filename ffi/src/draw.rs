//! Prepared draws.

use core::mem::MaybeUninit;

use texlet::{DepthBuffer, Draw, Error, Paint, Rect, Target, Texture, Vertex};

use crate::args::{Extent, array_ref, borrow, put};
use crate::geometry::texlet_rect;
use crate::opaque::{get, get_mut, init_in_place};
use crate::paint::{self, texlet_paint};
use crate::sprite::{self, texlet_sprite};
use crate::status::{Outcome, run, texlet_status};
use crate::target::{texlet_depth_buffer, texlet_target};
use crate::texture::texlet_texture;

/// A texture, a paint and a shape, prepared once and then rendered into any number of strips. The
/// bytes depend neither on the CPU nor on how the frame is cut up. A shape that is degenerate or
/// off the screen draws nothing and succeeds.
#[repr(C)]
pub struct texlet_draw {
    opaque: [MaybeUninit<u64>; 48],
    opaque_pointers: [MaybeUninit<usize>; 36],
}
opaque!(texlet_draw, Draw<'static>);

/// A corner of a triangle.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct texlet_vertex {
    /// In screen pixels, after the division by `w`.
    pub position: [f32; 2],
    /// The distance along the view, which is clip-space w. Use 1 throughout for no perspective.
    /// It may be negative: divide by it all the same, and what lies behind the camera is left out.
    /// If it is exactly 0 the corner has no position, and the triangle draws nothing.
    pub w: f32,
    /// Where it reads the texture.
    pub uv: [f32; 2],
}

const _: () = assert!(size_of::<texlet_vertex>() == size_of::<Vertex>());

/// Fills `draw` by one of the core's constructors, which work in place.
#[inline(always)]
unsafe fn prepare<Shape>(
    draw: Option<&mut MaybeUninit<texlet_draw>>,
    texture: Option<&texlet_texture>,
    paint: Option<&texlet_paint>,
    shape: Outcome<&Shape>,
    new: impl for<'r> FnOnce(
        &'r mut MaybeUninit<Draw<'static>>,
        &Texture<'static>,
        &Paint,
        &Shape,
    ) -> Result<&'r mut Draw<'static>, Error>,
) -> texlet_status {
    // SAFETY: the crate's contract. A constructor fills its room, or refuses and leaves it alone.
    run(|| unsafe {
        let paint = paint::paint(paint);
        let (texture, paint, shape) = (get(texture)?, borrow(&paint)?, shape?);
        init_in_place(draw, |room| Ok(new(room, texture, paint, shape).map(drop)?))
    })
}

/// Refuses a depth buffer that lies in the target or the texture.
#[inline(always)]
pub(crate) fn check_depth_apart(
    depth: &DepthBuffer<'_>,
    target: &Target<'_>,
    texture: &Texture<'_>,
) -> Outcome {
    let values = Extent::of(depth.values());
    values.apart_from(Extent::of(target.bytes()))?;
    values.apart_from_texture(texture)
}

/// The target, unless `draw` reads from its bytes.
#[inline(always)]
fn target_apart<'t>(
    target: Option<&'t mut texlet_target>,
    draw: &Draw<'_>,
) -> Outcome<&'t mut Target<'static>> {
    let target = get_mut(target)?;
    Extent::of(target.bytes()).apart_from_texture(draw.texture())?;
    Ok(target)
}

/// Prepares a fill of the whole target. The row-major 2x3 `matrix` takes a pixel's centre,
/// (x + 0.5, y + 0.5, 1), to its (u, v).
/// cbindgen:ptrs-as-arrays=[[matrix;6]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_draw_init_affine(
    draw: Option<&mut MaybeUninit<texlet_draw>>,
    texture: Option<&texlet_texture>,
    paint: Option<&texlet_paint>,
    matrix: *const f32,
) -> texlet_status {
    // SAFETY: the crate's contract.
    unsafe { prepare(draw, texture, paint, array_ref(matrix), Draw::affine_in) }
}

/// Prepares a fill in perspective. The row-major 3x3 `matrix` takes a pixel's centre to its
/// (u * w, v * w, w). Pixels where w is not positive are left alone.
/// cbindgen:ptrs-as-arrays=[[matrix;9]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_draw_init_perspective(
    draw: Option<&mut MaybeUninit<texlet_draw>>,
    texture: Option<&texlet_texture>,
    paint: Option<&texlet_paint>,
    matrix: *const f32,
) -> texlet_status {
    // SAFETY: the crate's contract.
    unsafe {
        prepare(
            draw,
            texture,
            paint,
            array_ref(matrix),
            Draw::perspective_in,
        )
    }
}

/// Prepares a sprite. It clamps to its image or region, whatever the sampler's wrap modes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_draw_init_sprite(
    draw: Option<&mut MaybeUninit<texlet_draw>>,
    texture: Option<&texlet_texture>,
    paint: Option<&texlet_paint>,
    sprite: Option<&texlet_sprite>,
) -> texlet_status {
    // SAFETY: the crate's contract.
    unsafe {
        prepare(
            draw,
            texture,
            paint,
            borrow(&sprite::sprite(sprite)),
            Draw::sprite_in,
        )
    }
}

/// Prepares a sprite with hard edges, by the top-left rule: for the tiles of a map. Tiles that differ
/// only in their pivots meet with no gap, and share no pixel.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_draw_init_hard_sprite(
    draw: Option<&mut MaybeUninit<texlet_draw>>,
    texture: Option<&texlet_texture>,
    paint: Option<&texlet_paint>,
    sprite: Option<&texlet_sprite>,
) -> texlet_status {
    // SAFETY: the crate's contract.
    unsafe {
        prepare(
            draw,
            texture,
            paint,
            borrow(&sprite::sprite(sprite)),
            Draw::hard_sprite_in,
        )
    }
}

/// Prepares a sprite whose pixels are each the mean of all the texels of level 0 under them: for
/// shrinking an image that has no mip chain. It may be turned only by quarters.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_draw_init_area_sprite(
    draw: Option<&mut MaybeUninit<texlet_draw>>,
    texture: Option<&texlet_texture>,
    paint: Option<&texlet_paint>,
    sprite: Option<&texlet_sprite>,
) -> texlet_status {
    // SAFETY: the crate's contract.
    unsafe {
        prepare(
            draw,
            texture,
            paint,
            borrow(&sprite::sprite(sprite)),
            Draw::area_sprite_in,
        )
    }
}

#[inline(always)]
unsafe fn placing<'m>(
    matrix: *const f32,
    region: Option<&texlet_rect>,
) -> Outcome<(&'m [f32; 6], Option<Rect>)> {
    // SAFETY: the crate's contract.
    Ok((
        unsafe { array_ref(matrix) }?,
        region.map(|&region| region.into()),
    ))
}

/// Prepares a sprite that a row-major 2x3 `matrix` places. That takes (x, y, 1), in texels from the
/// top-left corner of the image, to the screen. `region` is a cell of an atlas to take as the image,
/// or null. A singular matrix draws nothing.
/// cbindgen:ptrs-as-arrays=[[matrix;6]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_draw_init_matrix_sprite(
    draw: Option<&mut MaybeUninit<texlet_draw>>,
    texture: Option<&texlet_texture>,
    paint: Option<&texlet_paint>,
    matrix: *const f32,
    region: Option<&texlet_rect>,
) -> texlet_status {
    // SAFETY: the crate's contract.
    unsafe {
        prepare(
            draw,
            texture,
            paint,
            borrow(&placing(matrix, region)),
            Draw::matrix_sprite_in,
        )
    }
}

/// As `texlet_draw_init_matrix_sprite`, with hard edges.
/// cbindgen:ptrs-as-arrays=[[matrix;6]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_draw_init_hard_matrix_sprite(
    draw: Option<&mut MaybeUninit<texlet_draw>>,
    texture: Option<&texlet_texture>,
    paint: Option<&texlet_paint>,
    matrix: *const f32,
    region: Option<&texlet_rect>,
) -> texlet_status {
    // SAFETY: the crate's contract.
    unsafe {
        prepare(
            draw,
            texture,
            paint,
            borrow(&placing(matrix, region)),
            Draw::hard_matrix_sprite_in,
        )
    }
}

/// Prepares the image in perspective, with hard edges, between four `corners`: the x and y in
/// screen pixels of those that read (0, 0), (1, 0), (1, 1) and (0, 1). A concave quad
/// draws nothing, and sides that cross are an error.
/// It clamps to the image, unless the texture has a UV transform: then the wrap modes apply.
/// cbindgen:ptrs-as-arrays=[[corners;8]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_draw_init_quad(
    draw: Option<&mut MaybeUninit<texlet_draw>>,
    texture: Option<&texlet_texture>,
    paint: Option<&texlet_paint>,
    corners: *const f32,
) -> texlet_status {
    // SAFETY: the crate's contract.
    unsafe {
        prepare(
            draw,
            texture,
            paint,
            array_ref(corners.cast()),
            Draw::quad_in,
        )
    }
}

/// As `texlet_draw_init_quad`, with edges that fade as a sprite's do.
/// cbindgen:ptrs-as-arrays=[[corners;8]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_draw_init_smooth_quad(
    draw: Option<&mut MaybeUninit<texlet_draw>>,
    texture: Option<&texlet_texture>,
    paint: Option<&texlet_paint>,
    corners: *const f32,
) -> texlet_status {
    // SAFETY: the crate's contract.
    unsafe {
        prepare(
            draw,
            texture,
            paint,
            array_ref(corners.cast()),
            Draw::smooth_quad_in,
        )
    }
}

/// Prepares a triangle of either winding. A mesh of them has no gaps and blends no pixel twice.
/// The order of its corners changes no pixel.
/// cbindgen:ptrs-as-arrays=[[vertices;3]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_draw_init_triangle(
    draw: Option<&mut MaybeUninit<texlet_draw>>,
    texture: Option<&texlet_texture>,
    paint: Option<&texlet_paint>,
    vertices: *const texlet_vertex,
) -> texlet_status {
    // SAFETY: the crate's contract, and the two kinds of vertex have the same layout.
    unsafe {
        prepare(
            draw,
            texture,
            paint,
            array_ref(vertices.cast()),
            Draw::triangle_in,
        )
    }
}

/// A rectangle of the screen that holds every pixel which rendering can change.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_draw_get_bounds(
    draw: Option<&texlet_draw>,
    bounds_out: Option<&mut MaybeUninit<texlet_rect>>,
) -> texlet_status {
    run(|| put(bounds_out, get(draw)?.bounds().into()))
}

/// Draws whatever part of the shape lies within the target and its clip.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_draw_render(
    draw: Option<&texlet_draw>,
    target: Option<&mut texlet_target>,
) -> texlet_status {
    run(|| {
        let draw = get(draw)?;
        Ok(draw.render(target_apart(target, draw)?)?)
    })
}

/// Draws screen row `y` from `x_start` up to but not including `x_end`, within the clip but
/// whatever the shape's edges: for a rasteriser of your own.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_draw_render_span(
    draw: Option<&texlet_draw>,
    y: i32,
    x_start: i32,
    x_end: i32,
    target: Option<&mut texlet_target>,
) -> texlet_status {
    run(|| {
        let draw = get(draw)?;
        Ok(draw.render_span(target_apart(target, draw)?, y, x_start..x_end)?)
    })
}

/// As `texlet_draw_render`, for those pixels of a triangle that lie between the depth buffer's
/// planes and are no farther than it says. The depth buffer has the target's size and origin.
/// A pixel whose alpha is 0 writes no depth, unless `TEXLET_BLEND_REPLACE` draws it opaque into a
/// target without alpha.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_draw_render_with_depth(
    draw: Option<&texlet_draw>,
    target: Option<&mut texlet_target>,
    depth: Option<&mut texlet_depth_buffer>,
) -> texlet_status {
    run(|| {
        let (draw, depth) = (get(draw)?, get_mut(depth)?);
        let target = target_apart(target, draw)?;
        check_depth_apart(depth, target, draw.texture())?;
        Ok(draw.render_with_depth(target, depth)?)
    })
}
