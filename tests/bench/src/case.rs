//! One piece of work: what firmware is sent, and what the reference model expects back.

use texlet_bench_firmware::{Job, Task};
use texlet_reference::{
    AlphaMode, Blend, ColorSpace, Ellipse, Format, Frame, Image, Sampler, Shape, Sprite, Table,
    Texture, View,
};

use crate::art::Art;
use crate::figure::Figure;
use crate::picture;

/// What a screen is cleared to before an everyday draw.
const BACKGROUND: [u8; 4] = [24, 40, 72, 255];

/// What is done with the texture.
#[derive(Clone)]
pub enum Work {
    Draw(Shape),
    /// An everyday draw, counted once its texture and its strips are ready.
    Screen(Figure),
    /// A sprite through embedded-graphics.
    Picture(Sprite),
    Skybox(View),
    Remap(Table),
    Decode,
    BuildMips,
    /// One of the read tasks, at these points.
    Read(Task, Vec<[f32; 6]>),
    /// A batch read, at these fixed-point coordinates.
    ReadBytes(Vec<[i32; 2]>),
}

/// The work, its texture and its frame.
#[derive(Clone)]
pub struct Case {
    pub work: Work,
    /// Without one, the picture is [`picture::detailed`].
    pub art: Option<Art>,
    pub format: Format,
    pub size: [usize; 2],
    pub has_chain: bool,
    pub color_space: ColorSpace,
    pub alpha_mode: AlphaMode,
    pub sampler: Sampler,
    pub blend: Blend,
    pub opacity: u8,
    pub tint: [u8; 3],
    pub dither: bool,
    pub recolor: [u8; 4],
    pub alpha_cutoff: u8,
    pub target: Format,
    pub frame: [usize; 2],
    pub strip_rows: usize,
    /// Unless it is zero, C renders a fill in spans of this length.
    pub span_pixels: u32,
}

/// A case with its pictures made.
pub struct Prepared {
    pub case: Case,
    /// What the harness reads.
    pub input: Vec<u8>,
    /// The texture, or a cube's six.
    pub faces: Vec<Texture>,
    /// What the output buffer holds beforehand.
    pub before: Vec<u8>,
    /// What a count of instructions is divided by: pixels, texels or reads.
    pub units: f64,
}

impl Case {
    pub fn prepare(&self) -> Prepared {
        let is_cube = matches!(self.work, Work::Skybox(_) | Work::Read(Task::ReadCube, _));
        let faces = (0..if is_cube { 6 } else { 1 }).map(|seed| self.texture(seed));
        let (payloads, faces): (Vec<_>, Vec<_>) = faces.unzip();
        let [width, height] = self.size;
        let (before, points) = match &self.work {
            Work::Draw(_) | Work::Picture(_) | Work::Skybox(_) | Work::Remap(_) => (
                picture::store(&picture::gradient(self.frame), self.target),
                Vec::new(),
            ),
            Work::Screen(figure) => {
                let cleared = Image::from_fn(self.frame[0], self.frame[1], |_, _| BACKGROUND);
                (
                    picture::store(&cleared, self.target),
                    figure.triangles(self.frame[1], self.strip_rows),
                )
            }
            Work::Decode => (vec![0; 4 * width * height], Vec::new()),
            Work::BuildMips => {
                let level_bytes = |k: usize| {
                    self.format
                        .level_bytes((width >> k).max(1), (height >> k).max(1))
                };
                (
                    vec![0; (1..self.full_chain()).map(level_bytes).sum()],
                    Vec::new(),
                )
            }
            Work::Read(_, points) => (vec![0; 16 * points.len()], points.clone()),
            Work::ReadBytes(points) => (vec![0; 4 * points.len()], Vec::new()),
        };
        let mut source = payloads.concat();
        let job = self.job(source.len());
        if let Work::Remap(Table { points, .. }) | Work::ReadBytes(points) = &self.work {
            source.extend(bytemuck::cast_slice::<_, u8>(points));
        }
        let parts = [
            bytemuck::bytes_of(&job),
            &source,
            bytemuck::cast_slice(&points),
            &before,
        ];
        let input = parts
            .map(|part| [&(part.len() as u32).to_le_bytes(), part].concat())
            .concat();
        let mut prepared = Prepared {
            case: self.clone(),
            input,
            faces,
            before,
            units: 0.0,
        };
        prepared.units = prepared.count_units();
        prepared
    }

    pub fn full_chain(&self) -> usize {
        self.size[0].max(self.size[1]).ilog2() as usize + 1
    }

    fn levels(&self) -> usize {
        if self.has_chain { self.full_chain() } else { 1 }
    }

    /// A payload, and the model's view of it.
    fn texture(&self, seed: usize) -> (Vec<u8>, Texture) {
        let indexed = self.art.and_then(|art| art.indexed(self.size, self.format));
        let payload = indexed.unwrap_or_else(|| self.payload(seed));
        let texture = self.model(self.levels(), &payload);
        (payload, texture)
    }

    fn payload(&self, seed: usize) -> Vec<u8> {
        // An art's clear texels must not tint the levels below.
        let (image, alpha_mode) = match self.art {
            Some(art) => (art.image(self.size), AlphaMode::Coverage),
            None => (picture::detailed(self.size, seed), AlphaMode::Separate),
        };
        let mut source = Texture::new(vec![image]);
        (source.color_space, source.alpha_mode) = (self.color_space, alpha_mode);
        if self.has_chain {
            source = source.with_chain(Format::Rgba8);
        }
        if self.alpha_mode == AlphaMode::Premultiplied {
            source.levels.iter_mut().for_each(picture::premultiply);
        }
        let levels = source
            .levels
            .iter()
            .flat_map(|level| picture::store(level, self.format));
        picture::palette(self.format)
            .into_iter()
            .chain(levels)
            .collect()
    }

    pub fn model(&self, levels: usize, payload: &[u8]) -> Texture {
        let mut texture =
            Texture::from_payload(self.format, self.size[0], self.size[1], levels, payload);
        (texture.color_space, texture.alpha_mode) = (self.color_space, self.alpha_mode);
        texture
    }

    fn job(&self, payload_bytes: usize) -> Job {
        let placed = |sprite: &Sprite| {
            let turn_and_scale = [sprite.angle.to_degrees(), sprite.scale[0]];
            [sprite.position, sprite.pivot, turn_and_scale].concat()
        };
        let (task, numbers) = match &self.work {
            Work::Draw(Shape::Sprite(sprite)) => (Task::Sprite, placed(sprite)),
            Work::Draw(Shape::AreaSprite(sprite)) => (Task::AreaSprite, placed(sprite)),
            Work::Picture(sprite) => (Task::Picture, placed(sprite)),
            Work::Screen(Figure::Sprite(sprite)) => (Task::ScreenSprite, placed(sprite)),
            Work::Screen(Figure::Quad(corners)) => (Task::ScreenQuad, corners.concat()),
            Work::Screen(Figure::Indexed(_)) => (Task::ScreenIndexed, Vec::new()),
            Work::Screen(Figure::Mesh(_)) => (Task::ScreenMesh, Vec::new()),
            Work::Draw(Shape::Affine(matrix)) => (Task::Affine, matrix.to_vec()),
            Work::Draw(Shape::Perspective(matrix)) => (Task::Perspective, matrix.to_vec()),
            Work::Draw(shape) => unreachable!("no workload draws {shape:?}"),
            Work::Skybox(view) => (
                Task::Skybox,
                [
                    view.rotation.as_flattened(),
                    &[view.focal_length],
                    &view.center,
                ]
                .concat(),
            ),
            Work::Remap(table) => (
                Task::Remap,
                vec![payload_bytes as f64, table.spacing as f64],
            ),
            Work::ReadBytes(_) => (Task::ReadBytes, vec![payload_bytes as f64]),
            Work::Decode => (Task::Decode, Vec::new()),
            Work::BuildMips => (Task::BuildMips, Vec::new()),
            Work::Read(task, _) => (*task, Vec::new()),
        };
        Job {
            task,
            format: self.format as u32,
            width: self.size[0] as u32,
            height: self.size[1] as u32,
            levels: self.levels() as u32,
            color_space: self.color_space as u32,
            alpha_mode: self.alpha_mode as u32,
            wrap: self.sampler.wrap[0] as u32,
            filter: self.sampler.mag as u32,
            mip_filter: self.sampler.mip as u32,
            anisotropy: self.sampler.anisotropy,
            blend: self.blend as u32,
            target_format: self.target as u32,
            target_width: self.frame[0] as u32,
            target_height: self.frame[1] as u32,
            strip_rows: self.strip_rows as u32,
            tint: self.tint,
            opacity: self.opacity,
            dither: self.dither.into(),
            recolor: self.recolor,
            alpha_cutoff: self.alpha_cutoff.into(),
            span_pixels: self.span_pixels,
            shape: std::array::from_fn(|index| {
                numbers.get(index).map_or(0.0, |&number| number as f32)
            }),
        }
    }
}

impl Prepared {
    fn count_units(&self) -> f64 {
        let case = &self.case;
        match &case.work {
            Work::Draw(Shape::Perspective(matrix)) if case.sampler.anisotropy > 1 => {
                self.bilinear_reads(matrix)
            }
            Work::Draw(Shape::Sprite(sprite)) => {
                let area = (case.size[0] * case.size[1]) as f64 * sprite.scale[0] * sprite.scale[1];
                area.min((case.frame[0] * case.frame[1]) as f64)
            }
            Work::Draw(Shape::AreaSprite(_)) => (case.size[0] * case.size[1]) as f64,
            Work::Screen(figure) => figure.covered_pixels(case.frame) as f64,
            Work::Draw(_) | Work::Picture(_) | Work::Skybox(_) | Work::Remap(_) => {
                (case.frame[0] * case.frame[1]) as f64
            }
            Work::Decode | Work::BuildMips => (case.size[0] * case.size[1]) as f64,
            Work::Read(_, points) => points.len() as f64,
            Work::ReadBytes(points) => points.len() as f64,
        }
    }

    /// Each pixel's taps, twice over where it lies between two levels.
    fn bilinear_reads(&self, matrix: &[f64; 9]) -> f64 {
        let last_level = (self.case.levels() - 1) as f64;
        let reads = |[x, y]: [f64; 2]| {
            let [u, v, w] =
                [0, 3, 6].map(|row| matrix[row] * x + matrix[row + 1] * y + matrix[row + 2]);
            let along = |axis: usize| {
                [(0, u), (3, v)]
                    .map(|(row, part)| (matrix[row + axis] - part / w * matrix[6 + axis]) / w)
            };
            let footprint = Ellipse::new(along(0), along(1), self.faces[0].size(), 0.0)
                .footprint(self.case.sampler.anisotropy);
            let blends = footprint.level.clamp(0.0, last_level).fract() > 0.0;
            f64::from(footprint.taps << u32::from(blends))
        };
        self.frame(&self.before)
            .pixels()
            .map(|(point, _)| reads(point))
            .sum()
    }

    pub fn frame(&self, bytes: &[u8]) -> Frame {
        Frame::new(
            self.case.target,
            self.case.frame[0],
            self.case.frame[1],
            bytes,
        )
    }
}
