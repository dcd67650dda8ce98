//! One piece of work: what firmware is sent, and what the reference model expects back.

use anyhow::{Result, anyhow, ensure};
use texlet_bench_firmware::{Job, Task};
use texlet_reference::{
    AlphaMode, Blend, ColorSpace, Cube, CubeLayout, Draw, Ellipse, Format, Frame, Paint, Sampler,
    Shape, Texture, View, psnr,
};

use crate::picture;

/// Peers round and place texels in their own ways. Below this, one has drawn some other picture.
const LEAST_PEER_PSNR: f64 = 20.0;

/// What is done with the texture.
#[derive(Clone)]
pub enum Work {
    Draw(Shape),
    Skybox(View),
    Decode,
    BuildMips,
    /// One of the read tasks, at these points.
    Read(Task, Vec<[f32; 6]>),
}

/// The work, its texture and its frame.
#[derive(Clone)]
pub struct Case {
    pub work: Work,
    pub format: Format,
    pub size: [usize; 2],
    pub has_chain: bool,
    pub color_space: ColorSpace,
    pub alpha_mode: AlphaMode,
    pub sampler: Sampler,
    pub blend: Blend,
    pub target: Format,
    pub frame: [usize; 2],
    pub strip_rows: usize,
}

/// A case with its pictures made.
pub struct Prepared {
    pub case: Case,
    /// What the harness reads.
    pub input: Vec<u8>,
    /// The texture, or a cube's six.
    faces: Vec<Texture>,
    /// What the output buffer holds beforehand.
    before: Vec<u8>,
}

impl Case {
    pub fn prepare(&self) -> Prepared {
        let is_cube = matches!(self.work, Work::Skybox(_) | Work::Read(Task::ReadCube, _));
        let faces = (0..if is_cube { 6 } else { 1 }).map(|seed| self.texture(seed));
        let (payloads, faces): (Vec<_>, Vec<_>) = faces.unzip();
        let [width, height] = self.size;
        let (before, points) = match &self.work {
            Work::Draw(_) | Work::Skybox(_) => (
                picture::store(&picture::gradient(self.frame), self.target),
                &[][..],
            ),
            Work::Decode => (vec![0; 4 * width * height], &[][..]),
            Work::BuildMips => {
                let level_bytes = |k: usize| {
                    self.format
                        .level_bytes((width >> k).max(1), (height >> k).max(1))
                };
                (
                    vec![0; (1..self.full_chain()).map(level_bytes).sum()],
                    &[][..],
                )
            }
            Work::Read(_, points) => (vec![0; 16 * points.len()], &points[..]),
        };
        let (job, source) = (self.job(), payloads.concat());
        let parts = [
            bytemuck::bytes_of(&job),
            &source,
            bytemuck::cast_slice(points),
            &before,
        ];
        let input = parts
            .map(|part| [&(part.len() as u32).to_le_bytes(), part].concat())
            .concat();
        Prepared {
            case: self.clone(),
            input,
            faces,
            before,
        }
    }

    fn full_chain(&self) -> usize {
        self.size[0].max(self.size[1]).ilog2() as usize + 1
    }

    fn levels(&self) -> usize {
        if self.has_chain { self.full_chain() } else { 1 }
    }

    /// A payload, and the model's view of it.
    fn texture(&self, seed: usize) -> (Vec<u8>, Texture) {
        let mut source = Texture::new(vec![picture::detailed(self.size, seed)]);
        (source.color_space, source.alpha_mode) = (self.color_space, AlphaMode::Separate);
        if self.has_chain {
            source = source.with_chain(Format::Rgba8);
        }
        let mut payload = picture::palette(self.format);
        payload.extend(
            source
                .levels
                .iter()
                .flat_map(|level| picture::store(level, self.format)),
        );
        let texture = self.model(self.levels(), &payload);
        (payload, texture)
    }

    fn model(&self, levels: usize, payload: &[u8]) -> Texture {
        let mut texture =
            Texture::from_payload(self.format, self.size[0], self.size[1], levels, payload);
        (texture.color_space, texture.alpha_mode) = (self.color_space, self.alpha_mode);
        texture
    }

    fn job(&self) -> Job {
        let (task, numbers) = match &self.work {
            Work::Draw(Shape::Sprite(sprite)) => {
                let turn_and_scale = [sprite.angle.to_degrees(), sprite.scale[0]];
                (
                    Task::Sprite,
                    [sprite.position, sprite.pivot, turn_and_scale].concat(),
                )
            }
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
            shape: std::array::from_fn(|index| {
                numbers.get(index).map_or(0.0, |&number| number as f32)
            }),
        }
    }
}

impl Prepared {
    /// What a count of instructions is divided by: pixels, texels or reads.
    pub fn units(&self) -> f64 {
        let case = &self.case;
        match &case.work {
            Work::Draw(Shape::Perspective(matrix)) if case.sampler.anisotropy > 1 => {
                self.bilinear_reads(matrix)
            }
            Work::Draw(Shape::Sprite(sprite)) => {
                let area = (case.size[0] * case.size[1]) as f64 * sprite.scale[0] * sprite.scale[1];
                area.min((case.frame[0] * case.frame[1]) as f64)
            }
            Work::Draw(_) | Work::Skybox(_) => (case.frame[0] * case.frame[1]) as f64,
            Work::Decode | Work::BuildMips => (case.size[0] * case.size[1]) as f64,
            Work::Read(_, points) => points.len() as f64,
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

    /// Holds texlet's output to the rules and their tolerance.
    pub fn check(&self, output: &[u8]) -> Result<()> {
        let texture = &self.faces[0];
        match &self.case.work {
            Work::Draw(_) | Work::Skybox(_) => self.check_pixels(output, 1),
            Work::Decode => {
                ensure!(
                    output == texture.levels[0].texels.as_flattened(),
                    "wrong texels"
                );
                Ok(())
            }
            Work::BuildMips => self.check_chain(output),
            Work::Read(task, points) => self.check_reads(*task, points, output),
        }
    }

    /// The same for one pixel in every `step` of a draw.
    pub fn check_pixels(&self, output: &[u8], step: usize) -> Result<()> {
        let (before, after) = (self.frame(&self.before), self.frame(output));
        let mut pixels = before.pixels().zip(after.image.texels).step_by(step);
        self.with_draw(|draw| {
            pixels.try_for_each(|((point, before), after)| {
                draw.check_pixel(point, self.case.target, before, after)
            })
        })
        .map_err(|mismatch| anyhow!("wrong picture: {mismatch}"))
    }

    /// Holds a peer's picture only to being the same scene.
    pub fn check_peer(&self, output: &[u8]) -> Result<()> {
        let psnr = self.psnr(output);
        ensure!(
            psnr >= LEAST_PEER_PSNR,
            "the picture reaches only {psnr:.1} dB"
        );
        Ok(())
    }

    /// How close a drawn or decoded picture comes to the exact one, in dB.
    pub fn psnr(&self, output: &[u8]) -> f64 {
        if let Work::Decode = self.case.work {
            let decoded = |bytes| {
                Frame::new(Format::Rgba8, self.case.size[0], self.case.size[1], bytes).values()
            };
            return psnr(
                &decoded(self.faces[0].levels[0].texels.as_flattened()),
                &decoded(output),
            );
        }
        psnr(
            &self.with_draw(|draw| draw.exact(&self.frame(&self.before))),
            &self.frame(output).values(),
        )
    }

    fn check_chain(&self, output: &[u8]) -> Result<()> {
        let format = self.case.format;
        let payload = [&picture::store(&self.faces[0].levels[0], format), output].concat();
        let built = self.case.model(self.case.full_chain(), &payload);
        for (above, level) in built.levels[1..].iter().enumerate() {
            for (index, texel) in level.texels.iter().enumerate() {
                let exact = built.reduced(above, index % level.size[0], index / level.size[0]);
                let [exact, stored] =
                    [exact, texel.map(f64::from)].map(|bytes| format.in_steps(bytes));
                ensure!(
                    within(exact, stored, 0.6),
                    "level {} holds {stored:?} for {exact:?}",
                    above + 1
                );
            }
        }
        Ok(())
    }

    fn check_reads(&self, task: Task, points: &[[f32; 6]], output: &[u8]) -> Result<()> {
        let (texture, sampler) = (&self.faces[0], &self.case.sampler);
        let cube = matches!(task, Task::ReadCube).then(|| self.cube());
        for (point, color) in points.iter().zip(output.chunks(16)) {
            let [u, v, a, b, c, d] = point.map(f64::from);
            let exact = match (task, &cube) {
                (_, Some(cube)) => cube.sample_level(sampler, [u, v, a], 0.0),
                (Task::Read, _) => texture.sample(sampler, [u, v]),
                (Task::ReadLevel, _) => texture.sample_level(sampler, [u, v], a),
                _ => texture.sample_grad(sampler, [u, v], [a, b], [c, d]),
            };
            let color = bytemuck::pod_read_unaligned::<[f32; 4]>(color).map(f64::from);
            ensure!(
                within(exact, color, 1e-3),
                "{point:?} read {color:?} for {exact:?}"
            );
        }
        Ok(())
    }

    fn with_draw<T>(&self, action: impl FnOnce(&Draw) -> T) -> T {
        let paint = Paint {
            sampler: self.case.sampler,
            blend: self.case.blend,
            ..Paint::DEFAULT
        };
        match self.case.work {
            Work::Draw(shape) => action(&Draw::new(&self.faces[0], paint, shape)),
            Work::Skybox(view) => action(&Draw::skybox(&self.cube(), paint, view)),
            _ => unreachable!("only draws have a frame"),
        }
    }

    fn cube(&self) -> Cube {
        Cube {
            faces: std::array::from_fn(|face| self.faces[face].clone()),
            layout: CubeLayout::SeenFromInside,
            seamless: true,
        }
    }

    fn frame(&self, bytes: &[u8]) -> Frame {
        Frame::new(
            self.case.target,
            self.case.frame[0],
            self.case.frame[1],
            bytes,
        )
    }
}

fn within(expected: [f64; 4], actual: [f64; 4], tolerance: f64) -> bool {
    expected
        .iter()
        .zip(actual)
        .all(|(expected, actual)| (expected - actual).abs() <= tolerance)
}
