//! Going through a mesh's triangles for one target: passing over those that miss it, and painting
//! the small ones with one brush.
#![allow(unsafe_code)]

use core::mem::MaybeUninit;
use core::slice;

use super::cull::Cull;
use super::small_triangle::{Unfit, shape_small_triangle};
use super::vertex::Vertex;
use crate::draw::prepared::Draw;
use crate::draw::small_render::{Brush, SmallJob};
use crate::draw::target::Target;
use crate::real::Real;
use crate::rect::Rect;
use crate::rolled::{each, keep_rolled};

pub(super) struct MeshWalk<'a> {
    vertices: &'a [Vertex],
    cull: Cull,
    /// Whether any vertex is behind the camera.
    reaches_behind: bool,
    rest: slice::Iter<'a, [u16; 3]>,
    window: Window,
}

impl<'a> MeshWalk<'a> {
    /// # Safety
    /// Every index is a vertex's.
    #[inline(always)]
    pub unsafe fn new(
        vertices: &'a [Vertex],
        indices: &'a [[u16; 3]],
        cull: Cull,
        reaches_behind: bool,
        writable: &Rect,
    ) -> Self {
        Self {
            vertices,
            cull,
            reaches_behind,
            rest: indices.iter(),
            window: Window::new(writable),
        }
    }

    /// Shapes the draw as the next triangle that may show, and says whether it is small. Given a
    /// target and its writable pixels, it paints and passes over those that one brush suits.
    #[inline(always)]
    pub fn shape_next(
        &mut self,
        draw: &mut Draw<'_>,
        target: Option<(&mut Target<'_>, &Rect)>,
    ) -> Option<bool> {
        let (corners, is_small) = self.pass_small(draw, target)?;
        if !is_small {
            draw.shape_any_triangle(&corners);
        }
        Some(is_small)
    }

    /// Its frame is gone before any other triangle is shaped or painted.
    #[inline(never)]
    fn pass_small(
        &mut self,
        draw: &mut Draw<'_>,
        target: Option<(&mut Target<'_>, &Rect)>,
    ) -> Option<([&'a Vertex; 3], bool)> {
        let (plan, room) = (&draw.plan, &mut MaybeUninit::uninit());
        let filter = plan.sampling.sampler.mag_filter();
        let painting = target.and_then(|(target, writable)| {
            Some((Brush::new(room, plan, filter, target)?, &*target, *writable))
        });
        loop {
            let next = match self.reaches_behind {
                true => self.next_within::<true>(),
                false => self.next_within::<false>(),
            };
            let corners = next.as_ref()?;
            if is_past(corners, 0, self.window.0[0], true) || self.cull.leaves_out(corners) {
                continue;
            }
            let bounds = &mut draw.outline.bounds;
            let shape =
                match shape_small_triangle(&plan.sampling, corners, &mut draw.triangle, bounds) {
                    Ok(shape) => shape,
                    Err(Unfit::CoversNothing) => continue,
                    Err(Unfit::Other) => return Some((*corners, false)),
                };
            let Some((brush, target, writable)) = &painting else {
                return Some((*corners, true));
            };
            let area = &writable.intersection_on_screen(bounds);
            if area.is_empty() {
                continue;
            }
            if target.mask_for(area).is_some() {
                return Some((*corners, true));
            }
            // SAFETY: the area may be written, and only the brush has borrowed the target's bytes.
            unsafe {
                brush.paint(
                    &SmallJob {
                        shape,
                        bounds,
                        area,
                    },
                    None,
                )
            };
        }
    }

    /// Takes triangles until one may reach the window's rows. Most of a mesh misses any one strip.
    #[inline(never)]
    fn next_within<const REACHES_BEHIND: bool>(&mut self) -> Option<[&'a Vertex; 3]> {
        let (vertices, rows) = (self.vertices, self.window.0[1]);
        let mut triangles = self.rest.clone();
        loop {
            keep_rolled();
            let indices = triangles.next()?;
            // SAFETY: `new`'s caller has promised that there are such vertices.
            let corners = each!(corner in [0, 1, 2] => unsafe { vertices.get_unchecked(usize::from(indices[corner])) });
            if !is_past(&corners, 1, rows, REACHES_BEHIND) {
                self.rest = triangles;
                return Some(corners);
            }
        }
    }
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
}

/// Whether a triangle lies wholly past one of a window's sides along an axis. One that goes behind the
/// camera does not lie between its corners, so it never does.
#[inline(always)]
fn is_past(
    [a, b, c]: &[&Vertex; 3],
    axis: usize,
    [start, end]: [i32; 2],
    may_be_behind: bool,
) -> bool {
    let along = |vertex: &Vertex| vertex.position[axis].to_bits() as i32;
    let is_past = match along(a) < start {
        true => along(b) < start && along(c) < start,
        false => along(a) >= end && along(b) >= end && along(c) >= end,
    };
    is_past && !(may_be_behind && (a.w.to_bits() | b.w.to_bits() | c.w.to_bits()) >> 31 != 0)
}
