//! Indexed meshes: many triangles with one texture and one paint.

use core::mem::MaybeUninit;

use super::prepare::Room;
use super::small_triangle::is_clockwise_if_small;
use super::triangle::is_clockwise;
use super::vertex::{Vertex, check_finite};
use crate::draw::depth::DepthBuffer;
use crate::draw::paint::Paint;
use crate::draw::painter::Depth;
use crate::draw::plan::Outside;
use crate::draw::prepared::Draw;
use crate::draw::room::TAKEN_BY_MESH;
use crate::draw::target::{SCREEN, Target};
use crate::error::Error;
use crate::real::Real;
use crate::rect::Rect;
use crate::rolled::{each, keep_rolled};
use crate::texture::Texture;

/// Which triangles of a [`Mesh`] are left out, by the way that their corners go round on the screen.
///
/// ```
/// use texlet::{Cull, Mesh};
///
/// // The back faces of a model made for OpenGL, glTF or three.js.
/// let closed = Mesh::new(&[], &[])?.with_cull(Cull::Clockwise);
/// assert_ne!(closed.cull(), Cull::default());
/// # Ok::<(), texlet::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Cull {
    /// Every triangle is drawn.
    #[default]
    None,
    /// Those that go clockwise.
    Clockwise,
    /// Those that go counter-clockwise.
    CounterClockwise,
}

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
        all.filter(|corners| !self.culls(corners))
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
            |draw, is_small, target, area| {
                let test = &mut draw.depth_test(depth, target.area());
                // Hidden from the optimiser, which would link it into every draw.
                let test = core::hint::black_box::<&mut dyn Depth>(test);
                render_triangle(draw, is_small, target, area, Some(test));
            },
        )
    }

    /// Shapes one draw as each triangle that reaches the target, and calls `render` with it, whether
    /// it is small, and the pixels that it may write.
    #[inline(always)]
    fn each_drawn<'t>(
        &self,
        room: Room<'_, 't>,
        texture: &Texture<'t>,
        paint: &Paint,
        target: &mut Target<'_>,
        mut render: impl FnMut(&mut Draw<'_>, bool, &mut Target<'_>, &Rect),
    ) -> Result<(), Error> {
        let draw = Draw::prepare(room, texture, paint, Outside::Sampler)?;
        let writable = target.writable_as(paint.target, SCREEN)?;
        let (window, mut rest) = (Window::new(&writable), self.indices);
        while let Some(corners) = self.next_within(&window, &mut rest) {
            if self.culls(&corners) {
                continue;
            }
            let is_small = draw.shape_small_triangle(&corners);
            if !is_small {
                draw.shape_any_triangle(&corners);
            }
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

    /// Takes triangles from `rest` until one may reach the window.
    #[inline(never)]
    fn next_within(&self, window: &Window, rest: &mut &[[u16; 3]]) -> Option<[&'a Vertex; 3]> {
        let (mesh, window, mut triangles) = (*self, *window, rest.iter());
        loop {
            keep_rolled();
            let corners = mesh.corners(triangles.next()?)?;
            if !window.misses(&corners) {
                *rest = triangles.as_slice();
                return Some(corners);
            }
        }
    }

    #[inline(always)]
    fn culls(&self, corners: &[&Vertex; 3]) -> bool {
        self.cull != Cull::None
            && is_clockwise_if_small(corners).unwrap_or_else(|| is_clockwise(corners))
                == (self.cull == Cull::Clockwise)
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

/// Where the writable pixels start and end along x and y, as the bits of floats. Against a float
/// that is not negative, any other's bits compare as it does.
#[derive(Clone, Copy)]
struct Window([[i32; 2]; 2]);

impl Window {
    /// It is widened to have no side at a negative place.
    #[inline(always)]
    fn new(area: &Rect) -> Self {
        #[inline(never)]
        fn side(pixel: i32, if_negative: i32) -> i32 {
            match Real::from_int(pixel).to_f32() {
                Ok(side) if pixel >= 0 => side.to_bits() as i32,
                _ => if_negative,
            }
        }
        let ranges = [area.columns(), area.rows()];
        Self(
            each!(axis in [0, 1] => [side(ranges[axis].start, i32::MIN), side(ranges[axis].end, 0)]),
        )
    }

    /// Whether a triangle lies wholly past one side. One that goes behind the camera does not lie
    /// between its corners, so it never does.
    #[inline(always)]
    fn misses(&self, [a, b, c]: &[&Vertex; 3]) -> bool {
        let [columns, rows] = self.0;
        let is_past = |axis: usize, [start, end]: [i32; 2]| {
            let along = |vertex: &Vertex| vertex.position[axis].to_bits() as i32;
            match along(a) < start {
                true => along(b) < start && along(c) < start,
                false => along(a) >= end && along(b) >= end && along(c) >= end,
            }
        };
        (is_past(1, rows) || is_past(0, columns))
            && (a.w.to_bits() | b.w.to_bits() | c.w.to_bits()) >> 31 == 0
    }
}
