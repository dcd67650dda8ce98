//! A chrome ball among flying crates. Each frame renders a cube from the ball's centre, turned
//! with the camera, and wraps it round the ball.

use core::array::from_fn;
use core::f32::consts::TAU;

use texlet::{Paint, Sampler};

use super::{Cue, NEAREST_LEVEL, OFF_SCREEN, ball, clamped, rendered};
use crate::Scene;
use crate::command::{Pass, Renderer, Shape};
use crate::frame::Frame;
use crate::geometry::{Block, Camera, Rotation, dot};
use crate::pictures::{SKY, WOOD};

const FACE: u32 = 64;
const FACE_BYTES: usize = 2 * (FACE * FACE) as usize;
/// The unit is about the ball's radius.
const ORBIT: f32 = 1.55;
const CRATE_HALF_SIZE: f32 = 0.27;

pub fn compose<'a, R: Renderer>(
    frame: &mut Frame<'a>,
    cue: &Cue,
    memory: &'a mut [u8],
    renderer: &mut R,
) -> Result<(), R::Error> {
    let rotation = Rotation::yaw(0.12 + cue.turn(40)) * Rotation::pitch(0.14 * cue.swing(17) - 0.1);
    let camera = Camera::orbiting(rotation, 3.6, 220.0, ball::CENTER);
    let tilt = Rotation::roll(-0.4) * Rotation::pitch(0.35);
    let crates: [Block; 3] = from_fn(|index| {
        let place = index as f32 * (TAU / 3.0);
        Block {
            center: (tilt * Rotation::yaw(0.75 + place + cue.turn(10))).apply([0.0, 0.0, ORBIT]),
            rotation: Rotation::yaw(place + cue.turn(7)) * Rotation::pitch(0.6 + cue.turn(5)),
            half_size: [CRATE_HALF_SIZE; 3],
        }
    });

    let faces = &mut memory[..6 * FACE_BYTES];
    for (axes, pixels) in ball::FACES
        .into_iter()
        .zip(faces.chunks_exact_mut(FACE_BYTES))
    {
        let half = FACE as f32 / 2.0;
        let eye = Camera::orbiting(rotation * Rotation(axes), 0.0, half, [half; 2]);
        let mut pass = Pass::new(OFF_SCREEN);
        pass.sky(&SKY, NEAREST_LEVEL, eye.view());
        // A crate that is further round than this is out of sight, and may reach behind the eye.
        let in_sight = |block: &&Block| eye.locate(block.center)[2] < -1.8 * CRATE_HALF_SIZE;
        crates
            .iter()
            .filter(in_sight)
            .for_each(|block| draw_crate(&mut pass, &eye, block));
        pass.render(renderer, [FACE; 2], pixels, None)?;
    }

    frame.caption(Scene::Mirror, "a new cube map each frame");
    let pass = &mut frame.pass;
    pass.sky(&SKY, Sampler::BILINEAR, camera.view());
    let nearness = |block: &Block| dot(block.center, camera.position);
    let mut crates = crates;
    crates.sort_unstable_by(|a, b| nearness(a).total_cmp(&nearness(b)));
    // The ball's outline lies at a nearness of its radius squared.
    let (behind, in_front) = crates.split_at(crates.partition_point(|block| nearness(block) < 1.0));
    behind
        .iter()
        .for_each(|block| draw_crate(pass, &camera, block));
    let paint = pass.paint(clamped(cue.settings.sampler()?));
    for (face, pixels) in faces.chunks_exact(FACE_BYTES).enumerate() {
        pass.draw(
            &rendered([FACE; 2], pixels)?,
            paint,
            Shape::Triangles(ball::patch(face)),
        );
    }
    in_front
        .iter()
        .for_each(|block| draw_crate(pass, &camera, block));
    Ok(())
}

fn draw_crate(pass: &mut Pass<'_>, camera: &Camera, block: &Block) {
    for side in camera.sides(block) {
        let paint = Paint {
            tint: side.shade(),
            ..pass.paint(NEAREST_LEVEL)
        };
        pass.draw(&WOOD, paint, Shape::Quad(side.quad(camera)));
    }
}
