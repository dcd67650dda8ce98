//! A chrome ball among flying crates. Each frame renders a cube from the ball's centre, and the
//! ball reflects it.

use core::array::from_fn;
use core::f32::consts::TAU;

use texlet::{ColorSpace, Cube, CubeFace, CubeLayout, Format, Sampler, Sprite, Texture};

use super::ball;
use super::common::{Cue, OFF_SCREEN, SMOOTH, rendered, small_wood};
use crate::Scene;
use crate::command::{Pass, Renderer, Shape};
use crate::frame::Frame;
use crate::geometry::{Block, Camera, Rotation, dot, scale};
use crate::pictures::{SKY, SMALL_SKY};

const FACE: u32 = 64;
const FACE_BYTES: usize = 2 * (FACE * FACE) as usize;
pub const MEMORY_BYTES: usize = 6 * FACE_BYTES + 4 * ball::SIDE * ball::SIDE;

const CENTER: [f32; 2] = [120.0, 112.0];
/// The unit is the ball's radius.
const ORBIT: f32 = 1.55;
const CRATE_HALF_SIZE: f32 = 0.27;

pub fn compose<'a, R: Renderer>(
    frame: &mut Frame<'a>,
    cue: &Cue,
    memory: &'a mut [u8],
    renderer: &mut R,
) -> Result<(), R::Error> {
    let rotation =
        Rotation::yaw(0.2 * cue.swing(24)) * Rotation::pitch(0.14 * cue.swing(17) - 0.08);
    let camera = Camera::orbiting(rotation, 4.3, 220.0, CENTER);
    let tilt = Rotation::roll(-0.4) * Rotation::pitch(0.35);
    let mut crates: [Block; 3] = from_fn(|index| {
        let place = index as f32 * (TAU / 3.0);
        Block {
            center: (tilt * Rotation::yaw(0.75 + place + cue.turn(10))).apply([0.0, 0.0, ORBIT]),
            rotation: Rotation::yaw(place + cue.turn(7)) * Rotation::pitch(0.6 + cue.turn(5)),
            half_size: [CRATE_HALF_SIZE; 3],
        }
    });

    let (faces, chrome) = memory[..MEMORY_BYTES].split_at_mut(6 * FACE_BYTES);
    let cube = surroundings(&crates, faces, renderer)?;
    ball::reflect(
        &cube,
        &cue.settings.sampler()?,
        &rotation,
        renderer,
        bytemuck::cast_slice_mut(chrome),
    )?;
    let side = ball::SIDE as u32;
    let chrome =
        Texture::new(Format::RGBA8, side, side, chrome)?.with_color_space(ColorSpace::Linear);

    frame.caption(Scene::Mirror, "a new cube map each frame");
    let pass = &mut frame.pass;
    pass.sky(&SKY, SMOOTH, camera.view());
    let nearness = |block: &Block| dot(block.center, camera.position);
    crates.sort_unstable_by(|a, b| nearness(a).total_cmp(&nearness(b)));
    // The ball's outline lies at a nearness of its radius squared.
    let (behind, in_front) = crates.split_at(crates.partition_point(|block| nearness(block) < 1.0));
    behind
        .iter()
        .for_each(|block| draw_crate(pass, &camera, block, 0));
    let sprite = Sprite {
        position: CENTER,
        pivot: [side as f32 / 2.0; 2],
        ..Sprite::DEFAULT
    };
    pass.draw(&chrome, pass.paint(SMOOTH), Shape::Sprite(sprite));
    in_front
        .iter()
        .for_each(|block| draw_crate(pass, &camera, block, 0));
    Ok(())
}

/// Renders what the ball's centre sees into a cube.
fn surroundings<'a, R: Renderer>(
    crates: &[Block],
    memory: &'a mut [u8],
    renderer: &mut R,
) -> Result<Cube<'a>, R::Error> {
    let mut faces = [Texture::BLANK; 6];
    for ((face, texture), pixels) in CubeFace::ALL
        .into_iter()
        .zip(&mut faces)
        .zip(memory.chunks_exact_mut(FACE_BYTES))
    {
        let half = FACE as f32 / 2.0;
        let axes = Rotation([face.right(), face.up(), scale(face.forward(), -1.0)]);
        let eye = Camera::orbiting(axes, 0.0, half, [half; 2]);
        let mut pass = Pass::new(OFF_SCREEN);
        // The sky's texels fall on the pixels, so there is nothing to filter.
        pass.sky(&SMALL_SKY, Sampler::NEAREST, eye.view());
        // A crate that is further round than this is out of sight, and may reach behind the eye.
        let in_sight = |block: &&Block| eye.locate(block.center)[2] < -1.8 * CRATE_HALF_SIZE;
        crates
            .iter()
            .filter(in_sight)
            .for_each(|block| draw_crate(&mut pass, &eye, block, 2));
        pass.render(renderer, [FACE; 2], pixels, None)?;
        *texture = rendered([FACE; 2], pixels)?;
    }
    Ok(Cube::new(&faces, CubeLayout::SeenFromInside)?)
}

/// Draws a crate from one level of its pictures.
fn draw_crate(pass: &mut Pass<'_>, camera: &Camera, block: &Block, level: u32) {
    for side in camera.sides(block) {
        pass.draw(
            &small_wood(&side, level),
            pass.paint(SMOOTH),
            Shape::Quad(side.quad(camera)),
        );
    }
}
