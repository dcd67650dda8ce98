//! The sky that a view sees of a cube.

use crate::cube::seams::CubeLevel;
use crate::cube::{Cube, CubeEdges, CubeFace};
use crate::draw::brush::Outside;
use crate::draw::mapping::{Arcs, Face};
use crate::draw::outline::{Edge, Outline};
use crate::draw::paint::Paint;
use crate::draw::plane::{Grid, Plane};
use crate::draw::prepared::Draw;
use crate::draw::reader::Beyond;
use crate::draw::reads::largest_log2;
use crate::draw::target::{SCREEN, Target};
use crate::error::Error;
use crate::real::Real;
use crate::rect::Rect;
use crate::rolled::keep_rolled;

/// A pinhole camera at the centre of a cube.
///
/// ```
/// use texlet::View;
///
/// // Along −z, with a field of 90° on a screen 240 pixels high.
/// let ahead = View {
///     rotation: [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
///     focal_length: 120.0 / 45_f32.to_radians().tan(),
///     center: [120.0, 120.0],
/// };
/// assert_eq!(ahead.focal_length.round(), 120.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct View {
    /// The rows of the matrix from the view's directions to the world's. The view looks along
    /// its own −z, with x to the right and y up.
    pub rotation: [[f32; 3]; 3],
    /// In pixels: half the screen's height over the tangent of half its field of view.
    pub focal_length: f32,
    /// The place on the screen that lies straight ahead.
    pub center: [f32; 2],
}

/// A prepared fill of the target with what a [`View`] sees of a [`Cube`].
///
/// Each face is drawn as a [`Draw`] in perspective, with the same kernels and promises.
///
/// ```
/// use texlet::{Cube, CubeLayout, Paint, Skybox, Target, TargetFormat, Texture, View};
///
/// let cube = Cube::new(&[Texture::BLANK; 6], CubeLayout::SeenFromInside)?;
/// let view = View {
///     rotation: [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
///     focal_length: 8.0,
///     center: [16.0, 16.0],
/// };
/// let sky = Skybox::new(&cube, &Paint::new(TargetFormat::L8), &view)?;
/// let mut bytes = [0; 32 * 32];
/// sky.render(&mut Target::new(TargetFormat::L8, 32, 32, &mut bytes)?)?;
/// assert_eq!(bytes, [255; 32 * 32]);
/// # Ok::<(), texlet::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Skybox<'a> {
    cube: &'a Cube<'a>,
    paint: Paint,
    /// The world's x, y and z of the direction through each place on the screen.
    direction: [Plane; 3],
    /// How many bits of fraction make them whole numbers of under 30 bits.
    grid_bits: i32,
    bounds: Rect,
}

impl<'a> Skybox<'a> {
    /// The sampler's wrap modes and origin play no part, nor do the faces' UV transforms.
    ///
    /// # Errors
    /// [`Error::NotFinite`] or [`Error::PipelineTooSmall`].
    #[inline(never)]
    pub fn new(cube: &'a Cube<'a>, paint: &Paint, view: &View) -> Result<Self, Error> {
        let ([x, y], focal_length) = (
            Real::from_f32s(&view.center)?,
            Real::from_f32(view.focal_length)?,
        );
        let mut direction = [Plane::level(Real::ZERO); 3];
        let mut largest = Real::ZERO.log2_floor();
        for (plane, row) in direction.iter_mut().zip(&view.rotation) {
            let [right, up, back] = Real::from_f32s(row)?;
            *plane = Plane::new([right, -up, up * y - right * x - back * focal_length]);
            largest = largest.max(largest_log2(&[right, up, plane.constant.scaled(-28)]));
        }
        face_draw(cube, CubeFace::PositiveX, paint).brush.check()?;
        Ok(Self {
            cube,
            paint: *paint,
            direction,
            grid_bits: 28 - largest,
            bounds: if focal_length.is_zero() {
                Rect::EMPTY
            } else {
                SCREEN
            },
        })
    }

    /// The cube that it reads.
    pub const fn cube(&self) -> &'a Cube<'a> {
        self.cube
    }

    /// Fills the target, within its clip.
    ///
    /// # Errors
    /// [`Error::TargetMismatch`].
    #[inline(never)]
    pub fn render(&self, target: &mut Target<'_>) -> Result<(), Error> {
        let area = target.writable_as(self.paint.target, self.bounds)?;
        for &face in &CubeFace::ALL {
            keep_rolled();
            if !area.is_empty() && self.may_show(face, &area) {
                self.render_face(face, target, &area);
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn may_show(&self, face: CubeFace, area: &Rect) -> bool {
        let mut outline = Outline::NOTHING;
        self.cut(face, &mut outline);
        !outline.excludes(area)
    }

    /// A face's right, down and forward: each a world axis and whether it is reversed.
    #[inline(never)]
    fn axes(&self, face: CubeFace) -> [(&Plane, bool); 3] {
        let axis = |number: i32| {
            (
                &self.direction[(number.unsigned_abs() as usize - 1).min(2)],
                number < 0,
            )
        };
        let [right, down, forward] = face.project(self.cube.layout(), [1, 2, 3]);
        [axis(right), axis(down), axis(forward)]
    }

    /// The same on the grid of pixels. Every face rounds the world's axes alike, so they meet with
    /// no gap and no overlap.
    #[inline(never)]
    fn grids(&self, face: CubeFace) -> [Grid; 3] {
        let mut grids = [Grid::default(); 3];
        for (grid, (plane, reversed)) in grids.iter_mut().zip(self.axes(face)) {
            keep_rolled();
            *grid = plane.on_grid([0; 2], self.grid_bits).negated_if(reversed);
        }
        grids
    }

    /// A face is where the direction goes further forward than to any side.
    #[inline(never)]
    fn cut(&self, face: CubeFace, outline: &mut Outline) {
        let grids = self.grids(face);
        for side in 0..4 {
            keep_rolled();
            outline.cut(Edge::top_left(
                grids[2] + grids[side / 2].negated_if(side % 2 == 0),
                0,
            ));
        }
    }

    #[inline(always)]
    fn render_face(&self, face: CubeFace, target: &mut Target<'_>, area: &Rect) {
        let mut draw = face_draw(self.cube, face, &self.paint);
        self.shape(face, &mut draw);
        let beyond = |level: u32, [x, y]: [i32; 2], filter| {
            CubeLevel::new(self.cube, face, level).whole_quad(x, y, filter)
        };
        // Hidden from the optimiser, which would call it directly and so link it into every draw.
        let beyond: Beyond<'_> = core::hint::black_box(&beyond);
        if draw.bounds().is_empty()
            || (draw.brush.minify.is_none() && self.render_arcs(face, &draw, target, area, beyond))
        {
            return;
        }
        draw.render_rows(
            &draw.outline,
            target,
            area,
            Some(beyond),
            &mut |painter, span| {
                (draw.paint_span)(&draw.mapping, painter, span);
            },
        );
    }

    /// Renders a face that takes one read a pixel, unless arcs do not suit it.
    #[inline(never)]
    fn render_arcs(
        &self,
        which: CubeFace,
        draw: &Draw<'_>,
        target: &mut Target<'_>,
        area: &Rect,
        beyond: Beyond<'_>,
    ) -> bool {
        let (cube, mut arcs) = (self.cube, Arcs::IDLE);
        let suits = self.start_arcs(which, draw, &mut arcs);
        if suits {
            let face = &Face { cube, which, draw };
            draw.render_rows(
                &draw.outline,
                target,
                area,
                Some(beyond),
                &mut |painter, span| arcs.paint(painter, span, face),
            );
        }
        suits
    }

    #[inline(never)]
    fn start_arcs(&self, face: CubeFace, draw: &Draw<'_>, arcs: &mut Arcs) -> bool {
        arcs.start(&draw.brush, &self.grids(face))
    }

    #[inline(never)]
    fn shape(&self, face: CubeFace, draw: &mut Draw<'_>) {
        draw.outline.bounds = SCREEN;
        self.cut(face, &mut draw.outline);
        let [right, down, forward] = self.axes(face);
        let signed = |(plane, reversed): (&Plane, bool)| plane * Real::ONE.negated_if(reversed);
        let w = signed(forward);
        draw.map_projective(&[signed(right) + &w, signed(down) + &w], &(w + &w), [0; 2]);
    }
}

#[inline(never)]
fn face_draw<'a>(cube: &Cube<'a>, face: CubeFace, paint: &Paint) -> Draw<'a> {
    let outside = match cube.edges() {
        CubeEdges::Seamless => Outside::Neighbours,
        CubeEdges::Held => Outside::Clamp,
    };
    Draw::empty(
        &cube.face(face).with_only_levels(cube.levels()),
        paint,
        outside,
    )
}

impl core::fmt::Debug for Skybox<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "Skybox({:?})", self.cube)
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Skybox<'_> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Skybox({})", self.cube);
    }
}
