//! The sky that a view sees of a cube.

use crate::cube::seams::FaceOf;
use crate::cube::{Cube, CubeEdges, CubeFace};
use crate::draw::paint::Paint;
use crate::draw::painter::Job;
use crate::draw::perspective_render::{SKY_CHORDS, face_in_arcs, in_perspective};
use crate::draw::plan::{Outside, Plan};
use crate::draw::raster::arcs::Arcs;
use crate::draw::raster::hard_edges::HardSpans;
use crate::draw::raster::outline::{Edge, Outline};
use crate::draw::raster::perspective::Perspective;
use crate::draw::raster::plane::{FixedPlane, Plane};
use crate::draw::raster::reading::Seams;
use crate::draw::room::Left;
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
/// Each face is drawn as a [`Draw`](crate::Draw) in perspective, with the same loops and promises.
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
    /// It serves every face.
    plan: Plan<'a>,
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
        let outside = match cube.edges() {
            CubeEdges::Seamless => Outside::Neighbours,
            CubeEdges::Held => Outside::Clamp,
        };
        // Faces differ only in their storage.
        let face = &cube.faces()[0].with_only_levels(cube.levels());
        let mut sky = Self {
            cube,
            plan: Plan::new(face, paint, outside),
            direction: [Plane::level(Real::ZERO); 3],
            grid_bits: 0,
            bounds: SCREEN,
        };
        sky.plan.complete(paint, outside);
        sky.aim(view).ok_or(Error::NotFinite)?;
        Plan::check(face, paint, outside)?;
        Ok(sky)
    }

    #[inline(always)]
    fn aim(&mut self, view: &View) -> Option<()> {
        #[inline(never)]
        fn reals(floats: &[f32; 3]) -> Option<[Real; 3]> {
            Real::from_f32s(floats).ok()
        }
        let eye = reals(&[view.center[0], view.center[1], view.focal_length])?;
        let mut largest = Real::ZERO.log2_floor();
        for (plane, row) in self.direction.iter_mut().zip(&view.rotation) {
            let [right, up, back] = reals(row)?;
            *plane = Plane::new([right, -up, up * eye[1] - right * eye[0] - back * eye[2]]);
            let log = right
                .log2_floor()
                .max(up.log2_floor())
                .max(plane.constant.log2_floor() - 28);
            largest = largest.max(log);
        }
        self.grid_bits = 28 - largest;
        if eye[2].is_zero() {
            self.bounds.width = 0;
        }
        Some(())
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
        let area = target.writable_as(self.plan.target, self.bounds)?;
        for &face in &CubeFace::ALL {
            keep_rolled();
            let (spans, seams) = (&mut HardSpans::new(), FaceOf(self.cube, face));
            if area.is_empty() || !self.start_spans(face, &area, spans) {
                continue;
            }
            let job = &mut Job::new(&self.plan, &Outline::NOTHING, target, &area);
            job.reading.texture = self.cube.face(face);
            // Hidden from the optimiser, which would call it directly and so link it into every draw.
            job.reading.seams = Some(core::hint::black_box::<&dyn Seams>(&seams));
            if self.plan.sampling.measure.is_some() || !self.render_arcs(face, spans, job) {
                self.render_in_perspective(face, spans, job);
            }
        }
        Ok(())
    }

    /// Says whether a face may show in an area. Its outline is gone from the stack before any painting.
    #[inline(never)]
    fn start_spans(&self, face: CubeFace, area: &Rect, spans: &mut HardSpans) -> bool {
        let outline = self.outline(face);
        spans.start(&outline, area);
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
    fn grids(&self, face: CubeFace) -> [FixedPlane; 3] {
        let mut grids = [FixedPlane::default(); 3];
        for (grid, (plane, reversed)) in grids.iter_mut().zip(self.axes(face)) {
            keep_rolled();
            *grid = plane.on_grid([0; 2], self.grid_bits).negated_if(reversed);
        }
        grids
    }

    /// A face is where the direction goes further forward than to any side.
    #[inline(never)]
    fn outline(&self, face: CubeFace) -> Outline {
        let grids = self.grids(face);
        let mut outline = Outline::NOTHING;
        for side in 0..4 {
            keep_rolled();
            outline.cut(Edge::top_left(
                grids[2] + grids[side / 2].negated_if(side % 2 == 0),
                0,
            ));
        }
        outline
    }

    /// Renders a face that takes one read a pixel, unless arcs do not suit it.
    #[inline(never)]
    fn render_arcs(&self, face: CubeFace, spans: &mut HardSpans, job: &mut Job<'_>) -> bool {
        #[inline(never)]
        fn start(sky: &Skybox<'_>, face: CubeFace, arcs: &mut Arcs) -> bool {
            let sampling = &sky.plan.sampling;
            let offset = sampling.reach(sampling.sampler.mag_filter()).offset;
            arcs.start(
                sampling.texture.width() as i32,
                offset.into(),
                &sky.grids(face),
            )
        }
        let mut arcs = Arcs::IDLE;
        let suits = start(self, face, &mut arcs);
        if suits {
            face_in_arcs(&mut arcs, spans, job);
        }
        suits
    }

    #[inline(never)]
    fn render_in_perspective(&self, face: CubeFace, spans: &mut HardSpans, job: &mut Job<'_>) {
        in_perspective::<SKY_CHORDS>(Left::Least, &self.perspective(face), spans, job);
    }

    #[inline(never)]
    fn perspective(&self, face: CubeFace) -> Perspective {
        let [right, down, forward] = self.axes(face);
        let signed = |(plane, reversed): (&Plane, bool)| plane * Real::ONE.negated_if(reversed);
        let w = signed(forward);
        Perspective::new(
            &self.plan.sampling,
            &[signed(right) + &w, signed(down) + &w],
            &(w + &w),
            [0; 2],
        )
    }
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
