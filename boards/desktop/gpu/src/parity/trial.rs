//! One case, read on the CPU and on the GPU.

use std::array::from_fn;
use std::f32::consts::{PI, TAU};
use std::iter::repeat_with;

use fastrand::Rng;
use texlet::{AlphaMode, ColorSpace, Cube, Texture, full_chain_levels};

use super::cases::{Case, Reads};
use super::picture::Picture;
use super::tolerance::Tolerance;
use crate::{Error, Gpu, Read, Source, Way};

/// A case's reads form a square of this side.
const SIDE: u32 = 48;

pub(super) struct Trial {
    /// In levels of 255.
    pub error: f32,
    pub limit: f32,
    cpu: Vec<[f32; 4]>,
    gpu: Vec<[f32; 4]>,
    errors: Vec<f32>,
}

impl Trial {
    pub fn run(
        gpu: &Gpu,
        way: Way,
        case: &Case,
        tolerance: Tolerance,
        fault: Option<Fault>,
    ) -> Result<Self, Error> {
        let mut rng = Rng::with_seed(8);
        let payloads = case.payloads(&mut rng)?;
        let reads = case.reads(&mut rng);
        let (answers, has_blocks) = {
            let (mut case, mut payloads, mut reads) = (*case, payloads.clone(), reads.clone());
            if let Some(fault) = fault {
                fault.commit(&mut case, &mut payloads, &mut reads);
            }
            let uploaded = gpu.upload(case.subject(&payloads)?.source(), way)?;
            let answers = gpu.sample(&gpu.bind(&uploaded, &case.sampler)?, &reads)?;
            (answers, uploaded.texture().format().is_compressed())
        };

        let subject = case.subject(&payloads)?;
        // Premultiplied data holds little or nothing of a faint texel's own colour.
        let by_alpha = match case.alpha_mode {
            AlphaMode::Coverage => way == Way::Hardware,
            mode => mode == AlphaMode::Premultiplied,
        };
        let adds_light = way == Way::Hardware && case.alpha_mode == AlphaMode::Premultiplied;
        let seen = |color: [f32; 4]| {
            from_fn(|c| color[c] * if by_alpha && c < 3 { color[3] } else { 1.0 })
        };
        let sample = |read: &Read| seen(subject.sample(case, read));
        let slack = tolerance.slack(way, case.reads);

        let cpu: Vec<_> = reads.iter().map(sample).collect();
        let gpu: Vec<_> = answers.into_iter().map(seen).collect();
        let error = |index: usize| match distance(gpu[index], &[cpu[index]]) {
            // A sampler may round a tiny alpha to 0. Straight colour then holds nothing, however
            // much light the premultiplied texels add, so alpha is all there is to compare.
            _ if adds_light && gpu[index] == [0.0; 4] && cpu[index][3] < 1.0 / 255.0 => {
                255.0 * cpu[index][3]
            }
            // The range costs many reads, and only ever lowers the figure.
            small if small <= 0.1 => small,
            _ => {
                let near = case.reads_near(reads[index], slack);
                distance(gpu[index], &near.iter().map(sample).collect::<Vec<_>>())
            }
        };
        let errors: Vec<_> = (0..reads.len()).map(error).collect();
        Ok(Self {
            error: errors.iter().copied().fold(0.0, f32::max),
            limit: tolerance.limit(way, has_blocks.then_some(case.color_space)),
            cpu,
            gpu,
            errors,
        })
    }

    /// The CPU's reads, the GPU's, and their difference, in which white is the limit.
    pub fn picture(&self, color_space: ColorSpace) -> Picture {
        const ZOOM: u32 = 4;
        let panel = |color: &dyn Fn(usize) -> [u8; 3]| {
            Picture::from_fn(SIDE * ZOOM, SIDE * ZOOM, |x, y| {
                color((y / ZOOM * SIDE + x / ZOOM) as usize)
            })
        };
        let encoded = |light: [f32; 4]| from_fn(|c| color_space.encode(light[c]));
        Picture::side_by_side(&[
            panel(&|index| encoded(self.cpu[index])),
            panel(&|index| encoded(self.gpu[index])),
            panel(&|index| [ColorSpace::Linear.encode(self.errors[index] / self.limit); 3]),
        ])
    }
}

/// How far the worst channel lies outside the range of `allowed`, in levels of 255.
fn distance(color: [f32; 4], allowed: &[[f32; 4]]) -> f32 {
    let outside = |c: usize| {
        let values = allowed.iter().map(|color| color[c]);
        let least = values.clone().fold(f32::MAX, f32::min);
        let most = values.fold(f32::MIN, f32::max);
        match color[c] {
            value if value.is_nan() => f32::INFINITY,
            value => (least - value).max(value - most),
        }
    };
    255.0 * (0..4).map(outside).fold(0.0, f32::max)
}

/// A mistake that is made on purpose, to show that the sweep notices it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Fault {
    HalfTexelShift,
    SkippedSrgbDecode,
    MirroredCubeFace,
}

impl Fault {
    /// Spoils what the GPU is about to be given.
    fn commit(self, case: &mut Case, payloads: &mut [Vec<u8>], reads: &mut [Read]) {
        match self {
            Self::HalfTexelShift => {
                for Read::Level([u, ..], _) | Read::Grad([u, ..], ..) in reads {
                    *u += 0.5 / case.size[0] as f32;
                }
            }
            Self::SkippedSrgbDecode => case.color_space = ColorSpace::Linear,
            Self::MirroredCubeFace => {
                let side = case.size[0] as usize;
                let texels = &mut payloads[2].as_chunks_mut::<4>().0[..side * side];
                texels.chunks_mut(side).for_each(<[_]>::reverse);
            }
        }
    }
}

enum Subject<'a> {
    Flat(Texture<'a>),
    Cube(Box<Cube<'a>>),
}

impl Subject<'_> {
    fn source(&self) -> Source<'_> {
        match self {
            Self::Flat(texture) => Source::Flat(texture),
            Self::Cube(cube) => Source::Cube(cube),
        }
    }

    fn sample(&self, Case { sampler, .. }: &Case, read: &Read) -> [f32; 4] {
        let uv = |[u, v, _]: [f32; 3]| [u, v];
        match (self, *read) {
            (Self::Flat(flat), Read::Level(at, level)) => flat.sample_level(sampler, uv(at), level),
            (Self::Flat(flat), Read::Grad(at, ddx, ddy)) => {
                flat.sample_grad(sampler, uv(at), uv(ddx), uv(ddy))
            }
            (Self::Cube(cube), Read::Level(at, level)) => cube.sample_level(sampler, at, level),
            (Self::Cube(_), Read::Grad(..)) => unreachable!("the core reads cubes by level only"),
        }
    }
}

impl Case {
    fn levels(&self) -> u32 {
        self.levels
            .min(full_chain_levels(self.size[0], self.size[1]))
    }

    /// Noise is a valid payload in every format, and with unrelated levels and faces any read of
    /// a wrong texel shows. One byte in four is 0 or 255, for clear and opaque texels.
    fn payloads(&self, rng: &mut Rng) -> Result<Vec<Vec<u8>>, texlet::Error> {
        let length = self
            .format
            .payload_bytes(self.size[0], self.size[1], self.levels())?;
        let mut byte = || rng.i16(-42..298).clamp(0, 255) as u8;
        let payload = || repeat_with(&mut byte).take(length).collect();
        Ok(repeat_with(payload)
            .take(self.cube.map_or(1, |_| 6))
            .collect())
    }

    fn subject<'a>(&self, payloads: &'a [Vec<u8>]) -> Result<Subject<'a>, texlet::Error> {
        let [width, height] = self.size;
        let face = |payload: &'a Vec<u8>| {
            Texture::from_levels(self.format, width, height, self.levels(), payload)?
                .with_color_space(self.color_space)
                .with_alpha_mode(self.alpha_mode)
                .with_transform(&self.transform)
        };
        let faces = payloads.iter().map(face).collect::<Result<Vec<_>, _>>()?;
        Ok(match self.cube {
            None => Subject::Flat(faces[0]),
            Some((layout, edges)) => {
                let cube = Cube::new(&from_fn(|index| faces[index]), layout)?;
                Subject::Cube(Box::new(cube.with_edges(edges)))
            }
        })
    }

    /// A jittered grid over three tiles each way, or over the whole sphere.
    fn reads(&self, rng: &mut Rng) -> Vec<Read> {
        let read = |index: u32| {
            let [x, y] =
                [index % SIDE, index / SIDE].map(|cell| (cell as f32 + rng.f32()) / SIDE as f32);
            let ((east, north), (across, up)) = ((x * TAU).sin_cos(), (y * PI).sin_cos());
            let place = match self.cube {
                None => [3.0 * x - 1.0, 3.0 * y - 1.0, 0.0],
                Some(_) => [east * across, up, north * across],
            };
            let level = rng.f32() * (self.levels() as f32 + 1.0) - 1.0;
            let derivative = |level: f32| {
                let (sine, cosine) = (rng.f32() * TAU).sin_cos();
                let [u, v] = self.size.map(|side| level.exp2() / side as f32);
                [cosine * u, sine * v, 0.0]
            };
            match self.reads {
                Reads::Levels => Read::Level(place, level),
                Reads::Derivatives => {
                    let mut pair = [level, level - 5.0 * x].map(derivative);
                    rng.shuffle(&mut pair);
                    Read::Grad(place, pair[0], pair[1])
                }
            }
        };
        (0..SIDE * SIDE).map(read).collect()
    }

    /// The reads that a GPU may take `read` for, if it can be off by so many texels and levels.
    fn reads_near(&self, read: Read, [texels, levels]: [f32; 2]) -> Vec<Read> {
        let (Read::Level(place, _) | Read::Grad(place, ..)) = read;
        let shift = texels / self.size[0].min(self.size[1]) as f32;
        let mut near = vec![read];
        // Noise changes quickly between levels, so a wide range of them is tried in small steps.
        let steps = (levels * 32.0).ceil() as i8;
        for (corner, step) in
            (0..8).flat_map(|corner| (-steps..=steps).map(move |step| (corner, step)))
        {
            let side = |axis: usize| if corner >> axis & 1 == 0 { -1.0 } else { 1.0 };
            let place = from_fn(|axis| place[axis] + side(axis) * shift);
            let change = f32::from(step) / f32::from(steps) * levels;
            near.push(match read {
                Read::Level(_, level) => Read::Level(place, level + change),
                Read::Grad(_, ddx, ddy) => {
                    // Scaling them apart as well as together can change the count of taps.
                    let [x, y] = [change, side(2) * change].map(f32::exp2);
                    Read::Grad(place, ddx.map(|part| part * x), ddy.map(|part| part * y))
                }
            });
        }
        near
    }
}
