//! Replays the conformance crate's cases in guarded memory: draws by every route, skyboxes, remaps,
//! batch reads, decodes and mip chains. This is the test of the assembly loops.

use core::mem::MaybeUninit;

use texlet::{
    DepthBuffer, Draw, Error, Format, Mesh, Paint, Rect, Remap, RemapTable, Skybox, Target,
    Texture, Vertex,
};
use texlet_conformance::{Background, Canvas, Content, Dice, Figure, Picture, Placement};
use texlet_conformance::{Scene, Sheet, Sky};

use crate::claims::Claims;
use crate::load::Load;
use crate::memory::{Free, Stock};
use crate::sink::Sink;

/// The most pixels that a case tests against depth.
const MOST_DEPTHS: usize = 2048;

/// The calls that render a scene.
#[derive(Clone, Copy, Debug)]
enum Route {
    Whole,
    Spans,
    Depth([Vertex; 3]),
    Mesh([Vertex; 3]),
    MeshWithDepth([Vertex; 3]),
}

impl Route {
    fn roll(dice: &mut Dice, scene: &Scene) -> Self {
        let Rect { width, height, .. } = scene.canvas.area;
        let plain = dice.rarely(20, Self::Whole, |_| Self::Spans);
        match scene.figure {
            Figure::Triangle(vertices) if (width * height) as usize <= MOST_DEPTHS => dice.pick(&[
                plain,
                plain,
                Self::Mesh(vertices),
                Self::Depth(vertices),
                Self::MeshWithDepth(vertices),
            ]),
            _ => plain,
        }
    }
}

/// One case of the sweep.
pub struct Case<'a, 'd, S> {
    pub number: u32,
    pub dice: &'a mut Dice<'d>,
    pub stock: &'a Stock,
    pub source: Free<'a>,
    pub output: Free<'a>,
    pub sink: &'a mut S,
}

impl<'a, S: Sink> Case<'a, '_, S> {
    pub fn run(mut self) {
        match self.dice.between(0, 99) {
            0..8 => self.decode(),
            8..10 => self.build_mips(),
            10..14 => self.skybox(),
            14..19 => self.claims(),
            19..24 => self.remap(),
            24..26 => self.read_bytes(),
            _ => self.scene(),
        }
    }

    fn texture(&mut self, picture: &Picture) -> Result<Texture<'a>, Error> {
        self.stock.texture(picture, self.dice, &mut self.source)
    }

    fn picture_in(&mut self, format: Format) -> Picture {
        Picture::roll_in(self.dice, format).enlarged(self.dice)
    }

    fn decode(&mut self) {
        let blocks = (self.dice).pick(&[Format::BC1, Format::BC1A, Format::BC2, Format::BC3]);
        let format = self.dice.rarely(4, blocks, |dice| dice.pick(Format::ALL));
        let picture = self.picture_in(format);
        let level = (self.dice).rarely(3, 0, |dice| dice.between(0, picture.levels - 1));
        let [width, height] = texlet::mip_size(picture.size[0], picture.size[1], level);
        let placement = Placement::roll(self.dice);
        let texels = self.output.take((4 * width * height) as usize, placement);
        let decoded = (self.texture(&picture))
            .and_then(|texture| self.sink.call(|| texture.decode(level, texels)));
        let description = (self.number, "decode", level, picture);
        self.sink.picture(&description, decoded.map(|()| &*texels));
    }

    fn build_mips(&mut self) {
        let format = Some(self.dice.pick(Format::ALL)).filter(|format| format.is_writable());
        let picture = self.picture_in(format.unwrap_or(Format::RGB565));
        let chain = self.texture(&picture).and_then(|texture| {
            let chain = (self.output).take(texture.mips_bytes(), Placement::roll(self.dice));
            self.sink.call(|| texture.build_mips(chain).map(drop))?;
            Ok(&*chain)
        });
        self.sink
            .picture(&(self.number, "build_mips", picture), chain);
    }

    fn claims(&mut self) {
        let claims = Claims::roll(self.dice);
        let buffer = (self.source).take(Claims::BUFFER_BYTES, Placement::roll(self.dice));
        let accepted = claims.accepted(buffer).map(u8::from);
        self.sink.picture(&(self.number, claims), Ok(&accepted));
    }

    fn skybox(&mut self) {
        let mut sky = Sky::any(self.dice);
        if self.dice.one_in(6) {
            sky.paint = self.dice.effects(sky.paint);
        }
        if self.dice.one_in(6) {
            sky.canvas.round(self.dice);
        }
        let clip = self.clip(&sky.canvas);
        let picture = self.draw(&sky.canvas, clip, |case, target| {
            let mut faces = [Texture::BLANK; 6];
            let area = visible(target.area(), &sky.canvas, clip);
            for (face, picture) in faces.iter_mut().zip(sky.faces.pictures()) {
                *face = case.texture(&picture)?;
                (case.sink).expect(Load::of_faces(&picture, &sky.paint.sampler, area));
            }
            let cube = sky.faces.cube(&faces)?;
            let skybox = (case.sink).call(|| Skybox::new(&cube, &sky.paint, &sky.view))?;
            case.sink.call(|| skybox.render(target))
        });
        self.sink.picture(&(self.number, sky, clip), picture);
    }

    /// Lays out a sheet's points. Nothing may have been taken from the source, so that they are aligned.
    fn table(&mut self, sheet: Sheet) -> Result<RemapTable<'a>, Error> {
        let Sheet { area, spacing, .. } = sheet;
        let [columns, rows] = RemapTable::grid_size(area.width, area.height, spacing)?;
        let placement = self.dice.pick(&[Placement::AtEnd, Placement::FromStart(0)]);
        let bytes = self.source.take((8 * columns * rows) as usize, placement);
        let (points, mut uv) = (bytemuck::cast_slice_mut(bytes), sheet.coordinates());
        for (index, point) in (0..).zip(points.iter_mut()) {
            let center = [index % columns, index / columns].map(|at| f64::from(at * spacing) + 0.5);
            *point = uv(center).map(|part| (part * f64::from(RemapTable::ONE)) as i32);
        }
        Ok(RemapTable {
            area,
            spacing,
            points,
        })
    }

    fn remap(&mut self) {
        let scene = Scene::of_any_sort(self.dice);
        let mut canvas = scene.canvas;
        // Each pixel of a table takes eight bytes.
        canvas.area.width = canvas.area.width.min(200);
        let (sheet, clip) = (Sheet::roll(self.dice, &canvas), self.clip(&canvas));
        let picture = self.draw(&canvas, clip, |case, target| {
            let (table, texture) = (case.table(sheet)?, case.texture(&scene.picture)?);
            let remap = (case.sink).call(|| Remap::new(&texture, &scene.paint, &table))?;
            case.sink.call(|| remap.render(target))
        });
        let description = (self.number, sheet, scene.picture, scene.paint, canvas, clip);
        self.sink.picture(&description, picture);
    }

    fn read_bytes(&mut self) {
        let Scene {
            picture,
            paint,
            canvas,
            ..
        } = Scene::any(self.dice, Figure::affine);
        let (sheet, level) = (Sheet::roll(self.dice, &canvas), self.dice.between(0, 3));
        let colors = self.table(sheet).and_then(|RemapTable { points, .. }| {
            let texture = self.texture(&picture)?;
            let bytes = (self.output).take(4 * points.len(), Placement::roll(self.dice));
            let colors = bytes.as_chunks_mut().0;
            (self.sink).call(|| texture.read_bytes(&paint.sampler, points, level, colors))?;
            Ok(&*bytes)
        });
        let description = (
            self.number,
            "read_bytes",
            sheet,
            level,
            picture,
            paint.sampler,
        );
        self.sink.picture(&description, colors);
    }

    fn scene(&mut self) {
        let scene = Scene::of_any_sort(self.dice);
        let (route, clip) = (Route::roll(self.dice, &scene), self.clip(&scene.canvas));
        let picture = self.draw(&scene.canvas, clip, |case, target| {
            let texture = case.texture(&scene.picture)?;
            let draw = (case.sink).call(|| scene.figure.prepare(&texture, &scene.paint))?;
            let is_in_spans = matches!(route, Route::Spans);
            let bounds = if is_in_spans {
                target.area()
            } else {
                draw.bounds()
            };
            let area = visible(bounds, &scene.canvas, clip);
            let mut load = Load::of(&scene.figure, &scene.picture, &scene.paint.sampler, area);
            if is_in_spans {
                load.calls = 1 + bounds.height;
            }
            case.sink.expect(load);
            case.render(route, &scene, &texture, &draw, target)
        });
        self.sink
            .picture(&(self.number, scene, route, clip), picture);
    }

    fn render(
        &mut self,
        route: Route,
        scene: &Scene,
        texture: &Texture,
        draw: &Draw,
        target: &mut Target,
    ) -> Result<(), Error> {
        let (area, paint, sink) = (scene.canvas.area, &scene.paint, &mut *self.sink);
        let (room, depths) = (&mut MaybeUninit::uninit(), &mut [0; MOST_DEPTHS]);
        let depth_for = |vertices: &[Vertex; 3]| {
            let depths = depths;
            let seed = scene.picture.seed;
            (self.stock).fill(Content::Noise, seed, bytemuck::cast_slice_mut(depths));
            // Most of a triangle then lies between the planes, and about half of it is hidden.
            let distance = vertices[0].w.abs();
            DepthBuffer::new(
                area.width,
                area.height,
                depths,
                distance / 2.0,
                5.0 * distance,
            )
        };
        match route {
            Route::Whole if has_long_runs(&scene.figure, paint, area) => {
                sink.paint_runs(area.width * area.height, || draw.render(target))
            }
            Route::Whole => sink.call(|| draw.render(target)),
            Route::Spans => (area.rows())
                .try_for_each(|row| sink.call(|| draw.render_span(target, row, area.columns()))),
            Route::Depth(vertices) => {
                let depth = &mut depth_for(&vertices)?;
                sink.call(|| draw.render_with_depth(target, depth))
            }
            Route::Mesh(vertices) => {
                let mesh = Mesh::new(&vertices, &[0, 1, 2])?;
                sink.call(|| mesh.render_in(room, texture, paint, target))
            }
            Route::MeshWithDepth(vertices) => {
                let (mesh, depth) = (
                    Mesh::new(&vertices, &[0, 1, 2])?,
                    &mut depth_for(&vertices)?,
                );
                sink.call(|| mesh.render_with_depth_in(room, texture, paint, target, depth))
            }
        }
    }

    fn clip(&mut self, canvas: &Canvas) -> Option<Rect> {
        let area = canvas.area;
        self.dice.rarely(6, None, |dice| {
            let part = dice.cell([area.width, area.height], 1);
            Some(Rect::new(
                area.x + part.x,
                area.y + part.y,
                part.width,
                part.height,
            ))
        })
    }

    /// Makes the target, and returns its bytes after `render`, padding included.
    fn draw(
        &mut self,
        canvas: &Canvas,
        clip: Option<Rect>,
        render: impl FnOnce(&mut Self, &mut Target) -> Result<(), Error>,
    ) -> Result<&'a [u8], Error> {
        let length = canvas.stride() * canvas.area.height as usize - canvas.padding;
        let bytes = self.output.take(length, canvas.placement);
        let Background::Generated(content, seed) = canvas.background else {
            unreachable!("a rolled canvas has generated bytes");
        };
        self.stock.fill(content, seed, bytes);
        let mut target = canvas.target(canvas.area.rows(), bytes)?;
        if let Some(clip) = clip {
            target.set_clip(clip);
        }
        // A fill has code of its own for a rounded clip.
        if canvas.rounded.is_some() && self.dice.one_in(4) {
            let color = self.dice.bytes();
            self.sink.call_aside(|| target.clear(color));
        }
        render(self, &mut target)?;
        Ok(bytes)
    }
}

/// The part of some bounds that a canvas and its clip hold.
fn visible(bounds: Rect, canvas: &Canvas, clip: Option<Rect>) -> Rect {
    bounds.intersection(clip.unwrap_or(canvas.area))
}

/// Whether a draw sets up so few runs that most divisions in it would be a pixel loop's.
fn has_long_runs(figure: &Figure, paint: &Paint, area: Rect) -> bool {
    matches!(
        figure,
        Figure::Affine(_)
            | Figure::Sprite(..)
            | Figure::HardSprite(..)
            | Figure::MatrixSprite(..)
            | Figure::HardMatrixSprite(..)
    ) && paint.sampler.anisotropy() == 1
        && area.width >= 32
}
