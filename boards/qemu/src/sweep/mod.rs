//! Random draws, decodes and mip chains over every format, sampler, shape and alignment.
//! This is the test of the assembly kernels, so most cases keep to what those take.

mod claims;
mod random;
mod shape;
mod source;

use core::mem::MaybeUninit;

use texlet::{
    Cube, CubeEdges, CubeLayout, DepthBuffer, Error, Format, MAX_SIZE, Mesh, Rect, Skybox, Target,
    TargetFormat,
};

use self::claims::Claims;
use self::random::Random;
use self::shape::Shape;
use self::source::Source;
use crate::{Memory, Sink};

/// In any target but the widest.
const MOST_PIXELS: usize = 2048;
const SCREEN_REACH: i32 = 32768;

pub fn run_case(seed: u32, number: u32, memory: &mut Memory, sink: &mut impl Sink) {
    let random = &mut Random::new(seed, number);
    let tuned = random.percent(75);
    let mut source = Source::random(random, tuned);
    let paint = source::paint(random, tuned, source.format);
    let frame = Frame::random(random, paint.target);
    let (mut free, output) = (&mut *memory.source, &mut *memory.output);
    match random.within(0..100) {
        0..8 => {
            if tuned {
                source.format = random.pick(&[Format::BC1, Format::BC1A, Format::BC2, Format::BC3]);
            }
            let level = if random.percent(70) {
                0
            } else {
                random.within(0..source.levels)
            };
            let [width, height] = source.size.map(|side| (side >> level).max(1) as usize);
            let texels = random.place(&mut &mut *output, 4 * width * height);
            let decoded = source
                .texture(random, &mut free)
                .and_then(|texture| sink.call(|| texture.decode(level, texels)));
            sink.picture(
                &(number, "decode", level, source),
                decoded.map(|()| &*texels),
            );
        }
        8..10 if !source.format.is_compressed() && source.format.palette_bytes() == 0 => {
            let chain = source.texture(random, &mut free).and_then(|texture| {
                let chain = random.place(&mut &mut *output, texture.mips_bytes());
                sink.call(|| texture.build_mips(chain).map(drop))?;
                Ok(&*chain)
            });
            sink.picture(&(number, "build_mips", source), chain);
        }
        10..14 => {
            source.size = [source.size[0].min(48); 2];
            source.levels = source.levels.min(source.size[0].ilog2() + 1);
            source.row_padding %= 16;
            source.transform = None;
            let layout = random.pick(&[CubeLayout::SeenFromInside, CubeLayout::SeenFromOutside]);
            let edges = random.pick(&[CubeEdges::Seamless, CubeEdges::Held]);
            let view = shape::view(random, frame.area);
            let picture = frame.draw(random, output, |random, target| {
                let mut face = || source.texture(random, &mut free);
                let faces = [face()?, face()?, face()?, face()?, face()?, face()?];
                let cube = Cube::new(&faces, layout)?.with_edges(edges);
                let skybox = sink.call(|| Skybox::new(&cube, &paint, &view))?;
                sink.call(|| skybox.render(target))
            });
            sink.picture(
                &(number, view, layout, edges, source, paint, frame),
                picture,
            );
        }
        14..19 => {
            let claims = Claims::random(random);
            let accepted = claims.accepted(random.place(&mut free, Claims::BUFFER_BYTES));
            sink.picture(&(number, claims), Ok(&accepted.map(u8::from)));
        }
        _ => {
            // These formats have the most loops for the grid.
            let shape = match [Format::RGB565A8, Format::A8].contains(&source.format)
                && random.percent(30)
            {
                true => Shape::Sprite(shape::copy(random, frame.area, source.size)),
                false => Shape::random(random, frame.area, source.size),
            };
            let route = match shape {
                Shape::Triangle(_) if frame.area.width < MAX_SIZE && random.percent(40) => {
                    random.pick(&[Route::Depth, Route::MeshWithDepth])
                }
                Shape::Triangle(_) if random.percent(30) => Route::Mesh,
                _ if random.percent(5) => Route::Spans,
                _ => Route::Whole,
            };
            let has_long_runs = matches!(shape, Shape::Affine(_) | Shape::Sprite(_))
                && paint.sampler.anisotropy() == 1
                && frame.area.width >= 32;
            let picture = frame.draw(random, output, |random, target| {
                let texture = source.texture(random, &mut free)?;
                let draw = sink.call(|| shape.prepare(&texture, &paint))?;
                let Rect {
                    x,
                    y,
                    width,
                    height,
                } = frame.area;
                match route {
                    Route::Whole if has_long_runs => {
                        sink.paint_runs(width * height, || draw.render(target))
                    }
                    Route::Whole => sink.call(|| draw.render(target)),
                    Route::Spans => (y..y + height as i32).try_for_each(|row| {
                        sink.call(|| draw.render_span(target, row, x..x + width as i32))
                    }),
                    Route::Mesh => {
                        let (mesh, room) = (
                            Mesh::new(shape.vertices(), &[0, 1, 2])?,
                            &mut MaybeUninit::uninit(),
                        );
                        sink.call(|| mesh.render_in(room, &texture, &paint, target))
                    }
                    Route::Depth | Route::MeshWithDepth => {
                        let depths = &mut [0; MOST_PIXELS][..(width * height) as usize];
                        depths.fill_with(|| random.within(0..65536) as u16);
                        let mut depth = DepthBuffer::new(width, height, depths, 1.0, 10.0)?;
                        if matches!(route, Route::Depth) {
                            return sink.call(|| draw.render_with_depth(target, &mut depth));
                        }
                        let (mesh, room) = (
                            Mesh::new(shape.vertices(), &[0, 1, 2])?,
                            &mut MaybeUninit::uninit(),
                        );
                        sink.call(|| {
                            mesh.render_with_depth_in(room, &texture, &paint, target, &mut depth)
                        })
                    }
                }
            });
            sink.picture(&(number, shape, route, source, paint, frame), picture);
        }
    }
}

/// The call that renders a prepared draw.
#[derive(Clone, Copy, Debug)]
enum Route {
    Whole,
    Spans,
    Depth,
    Mesh,
    MeshWithDepth,
}

/// Everything about a target but its pixels.
#[derive(Clone, Copy, Debug)]
struct Frame {
    format: TargetFormat,
    area: Rect,
    row_padding: usize,
    clip: Option<Rect>,
}

impl Frame {
    fn random(random: &mut Random, format: TargetFormat) -> Self {
        let widest = random.pick(&[8, 48, 80, 80, 320]);
        let width = random.within(1..widest + 1);
        let height = random.within(1..(MOST_PIXELS as u32 / width).min(24) + 1);
        let [width, height] = match random.within(0..500) {
            0 => [MAX_SIZE, 1],
            _ => [width, height],
        };
        let reach = random.pick(&[0, 0, 100, 4000]);
        let [x, y] = [width, height].map(|side| match random.percent(2) {
            true => random.pick(&[-SCREEN_REACH, SCREEN_REACH - side as i32]),
            false => random.within(0..2 * reach + 1) as i32 - reach as i32,
        });
        let area = Rect {
            x,
            y,
            width,
            height,
        };
        Self {
            format,
            area,
            row_padding: random.pick(&[0, 0, 0, 0, 1, 2, 4, 6]),
            clip: random.percent(15).then(|| shape::part_of(random, area)),
        }
    }

    /// Makes the target, of random pixels, and returns its bytes after `render`, padding included.
    fn draw<'a>(
        &self,
        random: &mut Random,
        mut free: &'a mut [u8],
        render: impl FnOnce(&mut Random, &mut Target) -> Result<(), Error>,
    ) -> Result<&'a [u8], Error> {
        let Rect {
            x,
            y,
            width,
            height,
        } = self.area;
        let stride = width as usize * self.format.pixel_bytes() + self.row_padding;
        let bytes = random.place(&mut free, stride * height as usize - self.row_padding);
        random.fill(bytes);
        let mut target =
            Target::with_stride(self.format, width, height, stride, bytes)?.at(x, y)?;
        if let Some(clip) = self.clip {
            target.set_clip(clip);
        }
        render(random, &mut target)?;
        Ok(bytes)
    }
}
