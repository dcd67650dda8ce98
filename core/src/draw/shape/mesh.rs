//! Indexed meshes: many triangles with one texture and one paint.

use core::mem::MaybeUninit;

use super::cull::Cull;
use super::mesh_walk::MeshWalk;
use super::prepare::Room;
use super::vertex::{Vertex, check_finite};
use crate::draw::depth::DepthBuffer;
use crate::draw::paint::Paint;
use crate::draw::painter::Depth;
use crate::draw::plan::Outside;
use crate::draw::prepared::Draw;
use crate::draw::room::TAKEN_BY_MESH;
use crate::draw::target::{SCREEN, Target};
use crate::error::Error;
use crate::rect::Rect;
use crate::rolled::each;
use crate::texture::Texture;

/// Triangles that share their vertices: a borrowed view, checked once and then rendered into any
/// number of strips. It gives the bytes and depths of each [`Draw::triangle`] in turn.
///
/// ```
/// use texlet::{Mesh, Paint, Target, TargetFormat, Texture, Vertex};
///
/// let corner = |u: f32, v: f32| Vertex { position: [40.0 * u, 40.0 * v], w: 1.0, uv: [u, v] };
/// let vertices = [corner(0.0, 0.0), corner(1.0, 0.0), corner(1.0, 1.0), corner(0.0, 1.0)];
/// let square = Mesh::new(&vertices, &[0, 1, 2, 0, 2, 3])?;
///
/// let (paint, mut bytes) = (Paint::new(TargetFormat::L8), [0; 40 * 8]);
/// for y in (0..40).step_by(8) {
///     let mut strip = Target::new(TargetFormat::L8, 40, 8, &mut bytes)?.at(0, y)?;
///     strip.clear([0, 0, 0, 255]);
///     square.render(&Texture::BLANK, &paint, &mut strip)?;
///     assert_eq!(strip.bytes(), [255; 40 * 8]);
/// }
/// # Ok::<(), texlet::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Mesh<'a> {
    vertices: &'a [Vertex],
    indices: &'a [[u16; 3]],
    cull: Cull,
    reaches_behind: bool,
}

impl<'a> Mesh<'a> {
    /// Each three `indices` into `vertices` are a triangle. None is culled.
    ///
    /// # Errors
    /// [`Error::IndexCount`], [`Error::NoSuchVertex`], or [`Error::NotFinite`] for any vertex,
    /// whether or not a triangle uses it.
    pub fn new(vertices: &'a [Vertex], indices: &'a [u16]) -> Result<Self, Error> {
        let (indices, []) = indices.as_chunks() else {
            return Err(Error::IndexCount);
        };
        let mesh = Self {
            vertices,
            indices,
            cull: Cull::None,
            reaches_behind: vertices.iter().any(|vertex| vertex.w.is_sign_negative()),
        };
        if indices
            .iter()
            .any(|indices| mesh.corners(indices).is_none())
        {
            return Err(Error::NoSuchVertex);
        }
        check_finite(vertices)?;
        Ok(mesh)
    }

    /// The same mesh without the triangles that face one way.
    #[must_use]
    pub const fn with_cull(self, cull: Cull) -> Self {
        Self { cull, ..self }
    }

    /// Which triangles it leaves out.
    pub const fn cull(&self) -> Cull {
        self.cull
    }

    /// Its vertices.
    pub const fn vertices(&self) -> &'a [Vertex] {
        self.vertices
    }

    /// Its indices, three to a triangle.
    pub const fn indices(&self) -> &'a [u16] {
        self.indices.as_flattened()
    }

    /// The triangles that are not culled, in the order that they are drawn.
    pub fn triangles(&self) -> impl Iterator<Item = [Vertex; 3]> {
        let all = self
            .indices
            .iter()
            .filter_map(|indices| self.corners(indices));
        all.filter(|corners| !self.cull.leaves_out(corners))
            .map(|corners| corners.map(|corner| *corner))
    }

    /// Draws whatever lies within the target and its clip. It puts one [`Draw`] on the caller's stack.
    ///
    /// # Errors
    /// [`Error::PipelineTooSmall`] or [`Error::TargetMismatch`].
    #[inline(always)]
    pub fn render(
        &self,
        texture: &Texture<'_>,
        paint: &Paint,
        target: &mut Target<'_>,
    ) -> Result<(), Error> {
        self.render_in(&mut MaybeUninit::uninit(), texture, paint, target)
    }

    /// As [`render`](Self::render), with the depth test of [`Draw::render_with_depth`].
    ///
    /// # Errors
    /// [`Error::DepthMismatch`], [`Error::PipelineTooSmall`] or [`Error::TargetMismatch`].
    #[inline(always)]
    pub fn render_with_depth(
        &self,
        texture: &Texture<'_>,
        paint: &Paint,
        target: &mut Target<'_>,
        depth: &mut DepthBuffer<'_>,
    ) -> Result<(), Error> {
        self.render_with_depth_in(&mut MaybeUninit::uninit(), texture, paint, target, depth)
    }

    /// As [`render`](Self::render), with room for its draw, for the C interface.
    #[doc(hidden)]
    #[inline(never)]
    pub fn render_in<'t>(
        &self,
        room: Room<'_, 't>,
        texture: &Texture<'t>,
        paint: &Paint,
        target: &mut Target<'_>,
    ) -> Result<(), Error> {
        self.each_drawn(
            room,
            texture,
            paint,
            target,
            false,
            |draw, is_small, target, area| {
                render_triangle(draw, is_small, target, area, None);
            },
        )
    }

    /// The same for [`render_with_depth`](Self::render_with_depth).
    #[doc(hidden)]
    #[inline(never)]
    pub fn render_with_depth_in<'t>(
        &self,
        room: Room<'_, 't>,
        texture: &Texture<'t>,
        paint: &Paint,
        target: &mut Target<'_>,
        depth: &mut DepthBuffer<'_>,
    ) -> Result<(), Error> {
        depth.check_size(target.area())?;
        self.each_drawn(
            room,
            texture,
            paint,
            target,
            true,
            |draw, is_small, target, area| {
                let test = &mut draw.depth_test(depth, target.area());
                // Hidden from the optimiser, which would link it into every draw.
                let test = core::hint::black_box::<&mut dyn Depth>(test);
                render_triangle(draw, is_small, target, area, Some(test));
            },
        )
    }

    /// Shapes one draw as each triangle that reaches the target, and calls `render` with it, whether
    /// it is small, and the pixels that it may write. With no depth test, most small ones need no call.
    #[inline(always)]
    fn each_drawn<'t>(
        &self,
        room: Room<'_, 't>,
        texture: &Texture<'t>,
        paint: &Paint,
        target: &mut Target<'_>,
        has_depth: bool,
        mut render: impl FnMut(&mut Draw<'_>, bool, &mut Target<'_>, &Rect),
    ) -> Result<(), Error> {
        let draw = Draw::prepare(room, texture, paint, Outside::Sampler)?;
        let writable = target.writable_as(paint.target, SCREEN)?;
        #[allow(unsafe_code)]
        // SAFETY: `new` has checked the indices.
        let walk = &mut unsafe {
            MeshWalk::new(
                self.vertices,
                self.indices,
                self.cull,
                self.reaches_behind,
                &writable,
            )
        };
        let paints = !has_depth && draw.plan.sampling.measure.is_none();
        while let Some(is_small) =
            walk.shape_next(draw, paints.then_some((&mut *target, &writable)))
        {
            let area = writable.intersection(draw.bounds());
            if !area.is_empty() {
                render(draw, is_small, target, &area);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn corners(&self, indices: &[u16; 3]) -> Option<[&'a Vertex; 3]> {
        Some(each!(corner in [0, 1, 2] => self.vertices.get(usize::from(indices[corner]))?))
    }
}

/// A small triangle is spelled out only if the short way does not suit it.
#[inline(always)]
fn render_triangle(
    draw: &mut Draw<'_>,
    is_small: bool,
    target: &mut Target<'_>,
    area: &Rect,
    mut depth: Option<&mut dyn Depth>,
) {
    if is_small {
        // Spelling it out measures its footprint, after which the short way may suit.
        let measures = draw.plan.sampling.measure.is_some();
        if measures {
            draw.spell_out_small_triangle();
        }
        if draw.render_small(
            target,
            area,
            depth.as_mut().map(|depth| &mut **depth as &mut dyn Depth),
        ) {
            return;
        }
        if !measures {
            draw.spell_out_small_triangle();
        }
    }
    draw.render_area(&draw.outline, target, area, depth, TAKEN_BY_MESH);
}
