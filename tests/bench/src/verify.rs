//! Holds what firmware gave back to the reference model.

use anyhow::{Result, anyhow, ensure};
use texlet_bench_firmware::Task;
use texlet_reference::{Cube, CubeLayout, Draw, Format, Frame, Paint, Shape, psnr};

use crate::case::{Prepared, Work};
use crate::picture;

/// Peers round and place texels in their own ways. Below this, one has drawn some other picture.
const LEAST_PEER_PSNR: f64 = 20.0;

impl Prepared {
    /// Holds texlet's output to the rules and their tolerance.
    pub fn check(&self, output: &[u8]) -> Result<()> {
        let texture = &self.faces[0];
        match &self.case.work {
            Work::Draw(_)
            | Work::Screen(_)
            | Work::Picture(_)
            | Work::Skybox(_)
            | Work::Remap(_) => self.check_pixels(output),
            Work::Decode => {
                ensure!(
                    output == texture.levels[0].texels.as_flattened(),
                    "wrong texels"
                );
                Ok(())
            }
            Work::BuildMips => self.check_chain(output),
            Work::Read(task, points) => self.check_reads(*task, points, output),
            Work::ReadBytes(points) => self.check_bytes(points, output),
        }
    }

    fn check_pixels(&self, output: &[u8]) -> Result<()> {
        self.with_draw(|draw| draw.check(&self.frame(&self.before), &self.frame(output)))
            .map(drop)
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

    /// A read that moves by 1/256 of a texel on each axis changes by at most two steps.
    fn check_bytes(&self, points: &[[i32; 2]], output: &[u8]) -> Result<()> {
        let texture = &self.faces[0];
        for (point, color) in points.iter().zip(output.as_chunks::<4>().0) {
            let [exact, ..] = texture.bytes_near(&self.case.sampler, *point, 0);
            ensure!(
                within(exact, color.map(f64::from), 2.0),
                "{point:?} read {color:?} for {exact:?}"
            );
        }
        Ok(())
    }

    fn with_draw<T>(&self, action: impl FnOnce(&Draw) -> T) -> T {
        let paint = Paint {
            sampler: self.case.sampler,
            blend: self.case.blend,
            opacity: self.case.opacity,
            tint: self.case.tint,
            recolor: self.case.recolor,
            alpha_cutoff: self.case.alpha_cutoff,
        };
        let flat = |shape| Draw::new(&self.faces[0], paint, shape);
        match self.case.work {
            Work::Draw(shape) => action(&flat(shape)),
            Work::Screen(figure) => action(&flat(figure.shape())),
            Work::Picture(sprite) => action(&flat(Shape::Sprite(sprite))),
            Work::Skybox(view) => action(&Draw::skybox(&self.cube(), paint, view)),
            Work::Remap(ref table) => action(&Draw::remap(&self.faces[0], paint, table)),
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
}

fn within(expected: [f64; 4], actual: [f64; 4], tolerance: f64) -> bool {
    expected
        .iter()
        .zip(actual)
        .all(|(expected, actual)| (expected - actual).abs() <= tolerance)
}
