//! The core's draws, carried out by the GPU.

mod geometry;
mod parallelogram;
mod table;
mod tile;

use std::collections::{BTreeSet, HashMap};
use std::marker::PhantomData;

use texlet::{
    Blend, ColorSpace, Cube, DepthBuffer, Draw, Paint, Rect, RegionLevel, Sampler, Skybox, Sprite,
    Target, TargetFormat, Texture, Vertex, View, Wrap,
};

use crate::binding::Binding;
use crate::error::{Error, Gap};
use crate::gpu::Gpu;
use crate::shader::Way;
use crate::upload::{GpuTexture, Identity, Source};
use geometry::{Edges, Geometry, ShapeKind};
use parallelogram::Parallelogram;
pub use tile::Depth;
use tile::Shape;

/// Holds every target.
const EVERYWHERE: Rect = Rect::new(-(1 << 16), -(1 << 16), 1 << 17, 1 << 17);

/// For a shape that shows its image once.
fn clamped(paint: &Paint) -> Paint {
    Paint {
        sampler: paint.sampler.with_wrap(Wrap::Clamp, Wrap::Clamp),
        ..*paint
    }
}

/// A list of draws that the GPU renders into an ordinary [`Target`].
///
/// Each call takes the arguments of the [`Draw`] constructor of its name, and refuses what that
/// refuses, with [`Error::Texlet`]; it may also fail as [`Gpu::upload`] does. A texture is uploaded
/// once, however often it is drawn.
///
/// A draw that the hardware way cannot do is done the exact way, and noted in [`gaps`](Self::gaps).
///
/// ```
/// use texlet::{Paint, Sprite, Target, TargetFormat, Texture};
/// use texlet_gpu::{Gpu, Painter, Way};
///
/// let mut painter = Painter::new(&Gpu::new()?, Way::Hardware);
/// painter.clear(TargetFormat::L8, [9, 9, 9, 255])?;
/// painter.sprite(&Texture::BLANK, &Paint::new(TargetFormat::L8), &Sprite::DEFAULT)?;
/// let mut pixels = [0; 2];
/// painter.render(&mut Target::new(TargetFormat::L8, 2, 1, &mut pixels)?)?;
/// assert_eq!(pixels, [255, 9]);
/// # Ok::<(), texlet_gpu::Error>(())
/// ```
#[derive(Debug)]
pub struct Painter<'a> {
    gpu: Gpu,
    way: Way,
    clip: Rect,
    shapes: Vec<Shape>,
    gaps: BTreeSet<Gap>,
    uploads: HashMap<(Identity, Way), GpuTexture>,
    /// Uploads are found again by address, so their bytes must not change meanwhile.
    borrowed: PhantomData<&'a mut &'a [u8]>,
}

impl<'a> Painter<'a> {
    /// The most texels that a pixel of an [`area_sprite`](Self::area_sprite) may touch. One shader
    /// adds them all, and lavapipe ends a shader's loops after 65535 turns.
    pub const MOST_AREA_TEXELS: u32 = 60000;

    /// An empty list, whose textures will be read in the given way.
    pub fn new(gpu: &Gpu, way: Way) -> Self {
        Self {
            gpu: gpu.clone(),
            way,
            clip: EVERYWHERE,
            shapes: Vec::new(),
            gaps: BTreeSet::new(),
            uploads: HashMap::new(),
            borrowed: PhantomData,
        }
    }

    /// Keeps later draws within `clip`, in screen coordinates. The target's own clips apply
    /// too, the rounded one included.
    pub fn set_clip(&mut self, clip: Rect) {
        self.clip = clip;
    }

    /// Why some draws could not be done the hardware way.
    pub fn gaps(&self) -> &BTreeSet<Gap> {
        &self.gaps
    }

    /// Sets every pixel within the clip to an RGBA colour, in a target of that format.
    pub fn clear(
        &mut self,
        target: TargetFormat,
        [red, green, blue, opacity]: [u8; 4],
    ) -> Result<(), Error> {
        let paint = Paint {
            blend: Blend::Replace,
            tint: [red, green, blue],
            opacity,
            ..Paint::new(target)
        };
        self.affine(
            &Texture::BLANK.with_color_space(ColorSpace::Linear),
            &paint,
            [0.0; 6],
        )
    }

    /// As [`Draw::affine`].
    pub fn affine(
        &mut self,
        texture: &Texture<'a>,
        paint: &Paint,
        matrix: [f32; 6],
    ) -> Result<(), Error> {
        let [a, b, c, d, e, f] = matrix;
        self.perspective(texture, paint, [a, b, c, d, e, f, 0.0, 0.0, 1.0])
    }

    /// As [`Draw::perspective`].
    pub fn perspective(
        &mut self,
        texture: &Texture<'a>,
        paint: &Paint,
        matrix: [f32; 9],
    ) -> Result<(), Error> {
        let bounds = Draw::perspective(texture, paint, matrix)?.bounds();
        self.push(texture.into(), paint, Geometry::fill(matrix), bounds, None)
    }

    /// As [`Draw::sprite`].
    pub fn sprite(
        &mut self,
        texture: &Texture<'a>,
        paint: &Paint,
        sprite: &Sprite,
    ) -> Result<(), Error> {
        let bounds = Draw::sprite(texture, paint, sprite)?.bounds();
        let placed = &Parallelogram::of_sprite(texture, sprite)?;
        self.push_sprite(
            texture,
            paint,
            placed,
            Geometry::sprite(placed, Edges::Smooth)?,
            bounds,
        )
    }

    /// As [`Draw::hard_sprite`].
    pub fn hard_sprite(
        &mut self,
        texture: &Texture<'a>,
        paint: &Paint,
        sprite: &Sprite,
    ) -> Result<(), Error> {
        let bounds = Draw::hard_sprite(texture, paint, sprite)?.bounds();
        let placed = &Parallelogram::of_sprite(texture, sprite)?;
        self.push_sprite(
            texture,
            paint,
            placed,
            Geometry::sprite(placed, Edges::Hard)?,
            bounds,
        )
    }

    /// As [`Draw::area_sprite`].
    ///
    /// # Errors
    /// Also [`Error::AreaTooLarge`].
    pub fn area_sprite(
        &mut self,
        texture: &Texture<'a>,
        paint: &Paint,
        sprite: &Sprite,
    ) -> Result<(), Error> {
        let bounds = Draw::area_sprite(texture, paint, sprite)?.bounds();
        let placed = &Parallelogram::of_sprite(texture, sprite)?;
        let (texels, limit) = (placed.texels_under_a_pixel() as u32, Self::MOST_AREA_TEXELS);
        if texels > limit && !bounds.is_empty() {
            return Err(Error::AreaTooLarge { texels, limit });
        }
        let geometry = Geometry {
            kind: ShapeKind::Area,
            ..Geometry::sprite(placed, Edges::Smooth)?
        };
        self.push_sprite(texture, paint, placed, geometry, bounds)
    }

    /// As [`Draw::matrix_sprite`].
    pub fn matrix_sprite(
        &mut self,
        texture: &Texture<'a>,
        paint: &Paint,
        matrix: [f32; 6],
        region: Option<Rect>,
    ) -> Result<(), Error> {
        let bounds = Draw::matrix_sprite(texture, paint, matrix, region)?.bounds();
        let placed = &Parallelogram::of_matrix(texture, matrix, region);
        self.push_sprite(
            texture,
            paint,
            placed,
            Geometry::sprite(placed, Edges::Smooth)?,
            bounds,
        )
    }

    /// As [`Draw::hard_matrix_sprite`].
    pub fn hard_matrix_sprite(
        &mut self,
        texture: &Texture<'a>,
        paint: &Paint,
        matrix: [f32; 6],
        region: Option<Rect>,
    ) -> Result<(), Error> {
        let bounds = Draw::hard_matrix_sprite(texture, paint, matrix, region)?.bounds();
        let placed = &Parallelogram::of_matrix(texture, matrix, region);
        self.push_sprite(
            texture,
            paint,
            placed,
            Geometry::sprite(placed, Edges::Hard)?,
            bounds,
        )
    }

    /// As [`Draw::quad`].
    pub fn quad(
        &mut self,
        texture: &Texture<'a>,
        paint: &Paint,
        corners: [[f32; 2]; 4],
    ) -> Result<(), Error> {
        let bounds = Draw::quad(texture, paint, corners)?.bounds();
        self.push_quad(
            texture,
            paint,
            Geometry::quad(corners, Edges::Hard)?,
            bounds,
        )
    }

    /// As [`Draw::smooth_quad`].
    pub fn smooth_quad(
        &mut self,
        texture: &Texture<'a>,
        paint: &Paint,
        corners: [[f32; 2]; 4],
    ) -> Result<(), Error> {
        let bounds = Draw::smooth_quad(texture, paint, corners)?.bounds();
        self.push_quad(
            texture,
            paint,
            Geometry::quad(corners, Edges::Smooth)?,
            bounds,
        )
    }

    /// As [`Draw::triangle`].
    pub fn triangle(
        &mut self,
        texture: &Texture<'a>,
        paint: &Paint,
        vertices: &[Vertex; 3],
    ) -> Result<(), Error> {
        let bounds = Draw::triangle(texture, paint, vertices)?.bounds();
        self.push(
            texture.into(),
            paint,
            Geometry::triangle(vertices)?,
            bounds,
            None,
        )
    }

    /// As [`Skybox::new`].
    pub fn skybox(&mut self, cube: &Cube<'a>, paint: &Paint, view: &View) -> Result<(), Error> {
        Skybox::new(cube, paint, view)?;
        // With no focal length the core's view is degenerate, and draws nothing.
        let bounds = if view.focal_length == 0.0 {
            Rect::EMPTY
        } else {
            EVERYWHERE
        };
        self.push(cube.into(), paint, Geometry::sky(view), bounds, None)
    }

    /// As [`Remap::new`](texlet::Remap::new). It keeps a copy of the points.
    pub fn remap(
        &mut self,
        texture: &Texture<'a>,
        paint: &Paint,
        table: &texlet::RemapTable<'_>,
    ) -> Result<(), Error> {
        let bounds = texlet::Remap::new(texture, paint, table)?.bounds();
        let (table, sampler) = (
            table::Table::new(table)?,
            table::on_one_level(&paint.sampler)?,
        );
        let geometry = Geometry {
            projection: table.projection(),
            table: Some(table),
            ..Geometry::default()
        };
        self.push(
            texture.into(),
            &paint.with_sampler(sampler),
            geometry,
            bounds,
            None,
        )
    }

    /// Draws the list, in order, and waits for the result.
    ///
    /// # Errors
    /// [`texlet::Error::TargetMismatch`], or [`Error::Device`], which may leave some of it drawn.
    pub fn render(&self, target: &mut Target<'_>) -> Result<(), Error> {
        self.render_tiles(target, None)
    }

    /// As [`render`](Self::render), but triangles test and write `depth`. Other shapes ignore it.
    ///
    /// # Errors
    /// Also those of [`DepthBuffer::new`].
    pub fn render_with_depth(
        &self,
        target: &mut Target<'_>,
        mut depth: Depth<'_>,
    ) -> Result<(), Error> {
        let Rect { width, height, .. } = target.area();
        DepthBuffer::new(width, height, depth.values, depth.near, depth.far)?;
        self.render_tiles(target, Some(&mut depth))
    }

    fn render_tiles(
        &self,
        target: &mut Target<'_>,
        mut depth: Option<&mut Depth<'_>>,
    ) -> Result<(), Error> {
        if (self.shapes.iter()).any(|shape| shape.paint.target != target.format()) {
            return Err(texlet::Error::TargetMismatch.into());
        }
        tile::tiles(target.area().intersection(target.clip())).try_for_each(|tile| {
            tile::render(&self.gpu, &self.shapes, tile, target, depth.as_deref_mut())
        })
    }

    fn push_sprite(
        &mut self,
        texture: &Texture<'a>,
        paint: &Paint,
        placed: &Parallelogram,
        geometry: Geometry,
        bounds: Rect,
    ) -> Result<(), Error> {
        let levels = placed.region.map(|region| {
            Vec::from_iter((0..).map_while(|level| texture.region_level(region, level)))
        });
        self.push(
            texture.into(),
            &clamped(paint),
            geometry,
            bounds,
            levels.as_deref(),
        )
    }

    fn push_quad(
        &mut self,
        texture: &Texture<'a>,
        paint: &Paint,
        geometry: Geometry,
        bounds: Rect,
    ) -> Result<(), Error> {
        let has_transform = texture.uv_matrix() != Texture::BLANK.uv_matrix();
        let paint = if has_transform {
            paint
        } else {
            &clamped(paint)
        };
        self.push(texture.into(), paint, geometry, bounds, None)
    }

    fn push(
        &mut self,
        source: Source<'_>,
        paint: &Paint,
        geometry: Geometry,
        bounds: Rect,
        region: Option<&[RegionLevel]>,
    ) -> Result<(), Error> {
        if bounds.intersection(self.clip).is_empty() {
            return Ok(());
        }
        let asked = match self.way {
            Way::Hardware if geometry.kind == ShapeKind::Area => Err(Gap::AreaFilter.into()),
            way => self.bind(source, way, &paint.sampler, region),
        };
        let binding = match asked {
            Err(Error::Unsupported(gap)) => {
                self.gaps.insert(gap);
                self.bind(source, Way::Exact, &paint.sampler, region)
            }
            binding => binding,
        }?;
        self.shapes.push(Shape {
            binding,
            paint: *paint,
            geometry,
            bounds,
            clip: self.clip,
        });
        Ok(())
    }

    fn bind(
        &mut self,
        source: Source<'_>,
        way: Way,
        sampler: &Sampler,
        region: Option<&[RegionLevel]>,
    ) -> Result<Binding, Error> {
        let key = (source.identity(), way);
        if !self.uploads.contains_key(&key) {
            self.uploads
                .insert(key.clone(), self.gpu.upload(source, way)?);
        }
        self.gpu.bind_region(&self.uploads[&key], sampler, region)
    }
}
