//! Indexed meshes.

use core::mem::MaybeUninit;

use texlet::{Cull, Draw, Mesh, Paint, Target, Texture};

use crate::args::{Extent, borrow, choose, elements};
use crate::draw::{check_depth_apart, texlet_vertex};
use crate::opaque::{get, get_mut, init_in_place};
use crate::paint::{self, texlet_paint};
use crate::status::{Outcome, run, texlet_status};
use crate::target::{texlet_depth_buffer, texlet_target};
use crate::texture::texlet_texture;

/// Which triangles of a mesh are left out, by the way that their corners go round on the screen.
#[repr(u32)]
pub enum texlet_cull {
    /// Every triangle is drawn.
    TEXLET_CULL_NONE = 0,
    /// Those that go clockwise: the back faces of a model made for OpenGL, glTF or three.js.
    TEXLET_CULL_CLOCKWISE = 1,
    /// Those that go counter-clockwise.
    TEXLET_CULL_COUNTER_CLOCKWISE = 2,
}
const CULLS: [Cull; 3] = [Cull::None, Cull::Clockwise, Cull::CounterClockwise];

/// Triangles that share their vertices, checked once and then rendered into any number of strips.
/// It refers to its vertices and indices: initialise it again after changing either.
/// Rendering works inside it, to spare the stack, so calls that run at once each need a copy.
#[repr(C)]
pub struct texlet_mesh {
    opaque: [MaybeUninit<u64>; 48],
    opaque_pointers: [MaybeUninit<usize>; 42],
}
opaque!(texlet_mesh, (Mesh<'static>, MaybeUninit<Draw<'static>>));

/// Makes a mesh in which each three `indices` into `vertices` are a triangle. Every vertex must be
/// finite, whether or not a triangle uses it. `cull` is a `texlet_cull`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_mesh_init(
    mesh: Option<&mut MaybeUninit<texlet_mesh>>,
    vertices: *const texlet_vertex,
    vertex_count: usize,
    indices: *const u16,
    index_count: usize,
    cull: u32,
) -> texlet_status {
    run(|| {
        // SAFETY: the crate's contract, and the two kinds of vertex have the same layout.
        let (vertices, indices) = unsafe {
            (
                elements(vertices.cast(), vertex_count)?,
                elements(indices, index_count)?,
            )
        };
        let cull = choose(cull, CULLS)?;
        let checked = Mesh::new(vertices, indices)?.with_cull(cull);
        // SAFETY: the other field needs no value. Writing the whole would copy its room.
        unsafe {
            init_in_place(mesh, |held| {
                (&raw mut (*held.as_mut_ptr()).0).write(checked);
                Ok(())
            })
        }
    })
}

/// Refuses memory to be written that holds a mesh's vertices or indices.
#[inline(never)]
fn check_mesh_apart(written: Extent, mesh: &Mesh<'_>) -> Outcome {
    written.apart_from(Extent::of(mesh.vertices()))?;
    written.apart_from(Extent::of(mesh.indices()))
}

/// Checks what both ways of rendering take, and hands it to `then`.
#[inline(always)]
unsafe fn render(
    mesh: Option<&mut texlet_mesh>,
    texture: Option<&texlet_texture>,
    paint: Option<&texlet_paint>,
    target: Option<&mut texlet_target>,
    then: impl FnOnce(
        &Mesh<'_>,
        &mut MaybeUninit<Draw<'static>>,
        &Texture<'static>,
        &Paint,
        &mut Target<'_>,
    ) -> Outcome,
) -> texlet_status {
    run(|| {
        // SAFETY: the crate's contract.
        let paint = unsafe { paint::paint(paint) };
        let ((mesh, room), texture, paint, target) = (
            get_mut(mesh)?,
            get(texture)?,
            borrow(&paint)?,
            get_mut(target)?,
        );
        let pixels = Extent::of(target.bytes());
        pixels.apart_from_texture(texture)?;
        check_mesh_apart(pixels, mesh)?;
        then(mesh, room, texture, paint, target)
    })
}

/// Draws whatever part of the mesh lies within the target and its clip. It gives the bytes of
/// `texlet_draw_init_triangle` and `texlet_draw_render` for each triangle in turn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_mesh_render(
    mesh: Option<&mut texlet_mesh>,
    texture: Option<&texlet_texture>,
    paint: Option<&texlet_paint>,
    target: Option<&mut texlet_target>,
) -> texlet_status {
    // SAFETY: the crate's contract.
    unsafe {
        render(
            mesh,
            texture,
            paint,
            target,
            |mesh, room, texture, paint, target| Ok(mesh.render_in(room, texture, paint, target)?),
        )
    }
}

/// As `texlet_mesh_render`, with the depth test of `texlet_draw_render_with_depth`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_mesh_render_with_depth(
    mesh: Option<&mut texlet_mesh>,
    texture: Option<&texlet_texture>,
    paint: Option<&texlet_paint>,
    target: Option<&mut texlet_target>,
    depth: Option<&mut texlet_depth_buffer>,
) -> texlet_status {
    // SAFETY: the crate's contract.
    unsafe {
        render(
            mesh,
            texture,
            paint,
            target,
            |mesh, room, texture, paint, target| {
                let depth = get_mut(depth)?;
                check_depth_apart(depth, target, texture)?;
                check_mesh_apart(Extent::of(depth.values()), mesh)?;
                Ok(mesh.render_with_depth_in(room, texture, paint, target, depth)?)
            },
        )
    }
}
