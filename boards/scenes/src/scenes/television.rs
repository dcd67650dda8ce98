//! Boxes are drawn into a small target. One set shows its picture and the other its depth.

use embedded_graphics::pixelcolor::{Rgb888, RgbColor};
use heapless::Vec;
use texlet::{Angle, Error, Sampler, Sprite, Target, Texture, Vertex};

use super::common::{Cue, OFF_SCREEN, SMOOTH, clamped, rendered, small_wood};
use crate::Scene;
use crate::command::{Depth, Pass, Renderer, Shape};
use crate::frame::Frame;
use crate::geometry::{Block, Camera, Rotation, add};
use crate::label::Label;
use crate::pictures::{GLASS, ROD, SMALL_SKY, STUDIO, TELEVISION, TILES, WALNUT};

const TUBE: [u32; 2] = [88, 66];
const TUBE_BYTES: usize = 2 * (TUBE[0] * TUBE[1]) as usize;
/// Where the tube lies in the picture of the set's front.
const TUBE_CORNER: [f32; 2] = [11.0 / 128.0, 15.0 / 96.0];
const TUBE_SIZE: [f32; 2] = [88.0 / 128.0, 66.0 / 96.0];
const HALF_SIZE: [f32; 3] = [0.64, 0.48, 0.4];
const FRONT: usize = 4;

/// RGB565 for each high byte of depth: white-hot when near, through red, to night blue.
static HEAT: [u16; 256] = {
    const STOPS: [[usize; 3]; 5] = [
        [31, 63, 28],
        [31, 44, 8],
        [27, 16, 11],
        [12, 6, 15],
        [1, 2, 5],
    ];
    let mut table = [0; 256];
    let mut i = 0;
    while i < 3 * 256 {
        let (depth, channel) = (i / 3, i % 3);
        let (from, to) = (STOPS[depth / 64][channel], STOPS[depth / 64 + 1][channel]);
        let value = (from * (64 - depth % 64) + to * (depth % 64) + 32) / 64;
        table[depth] |= (value as u16) << [11, 5, 0][channel];
        i += 1;
    }
    table
};

pub fn compose<'a, R: Renderer>(
    frame: &mut Frame<'a>,
    cue: &Cue,
    memory: &'a mut [u8],
    renderer: &mut R,
) -> Result<(), R::Error> {
    let (picture, depth) = memory[..2 * TUBE_BYTES].split_at_mut(TUBE_BYTES);
    let values = bytemuck::cast_slice_mut(depth);
    film(cue, picture, values, renderer)?;
    for value in values {
        *value = HEAT[usize::from(*value >> 8)].to_le();
    }
    let (picture, depth) = (titled(picture, "colour")?, titled(depth, "depth")?);

    frame.caption(Scene::Television, "render to texture");
    let pass = &mut frame.pass;
    pass.copy(&STUDIO, [0.0; 2]);
    let camera = Camera::orbiting(Rotation::pitch(-0.2), 5.0, 430.0, [120.0, 120.0]);
    let set = |height: f32, yaw: f32| Block {
        center: [0.0, height, 0.0],
        rotation: Rotation::yaw(yaw),
        half_size: HALF_SIZE,
    };
    let sway = 0.42 * libm::cosf(cue.turn(12));
    let sampler = clamped(cue.settings.sampler()?);
    show(pass, &camera, &set(-HALF_SIZE[1], -sway), &depth, sampler);
    let upper = set(HALF_SIZE[1], sway);
    show(pass, &camera, &upper, &picture, sampler);

    let on_upper =
        |point| camera.project(camera.locate(add(upper.center, upper.rotation.apply(point))));
    for tip in [[-0.42, 0.78, 0.0], [0.5, 0.72, 0.0]] {
        aerial(pass, on_upper([0.0, HALF_SIZE[1], 0.0]), on_upper(tip));
    }
    Ok(())
}

/// The programme: a box tumbles over a floor, and a smaller one passes through it.
fn film<R: Renderer>(
    cue: &Cue,
    picture: &mut [u8],
    values: &mut [u16],
    renderer: &mut R,
) -> Result<(), R::Error> {
    let camera = Camera::orbiting(Rotation::pitch(-0.25), 5.0, 84.0, [44.0, 31.0]);
    let large = Block {
        center: [0.0; 3],
        rotation: Rotation::yaw(0.6 + cue.turn(6)) * Rotation::pitch(0.35 + cue.turn(10)),
        half_size: [0.9; 3],
    };
    let orbit = Rotation::yaw(0.9 - cue.turn(5));
    let small = Block {
        center: orbit.apply([0.0, -0.3, 1.55]),
        rotation: orbit,
        half_size: [0.45; 3],
    };

    let floor = camera.project_rectangle(
        camera.locate([-8.0, -1.5, -8.0]),
        camera.align([16.0, 0.0, 0.0]),
        camera.align([0.0, 0.0, 10.4]),
    );
    let floor = floor.map(|vertex| Vertex {
        uv: [vertex.uv[0], vertex.uv[1] * 0.65],
        ..vertex
    });
    let sides = camera.sides(&large).chain(camera.sides(&small));
    let sides: Vec<_, 6> = sides
        .map(|side| (small_wood(&side, 1), side.vertices(&camera)))
        .collect();

    let mut pass = Pass::new(OFF_SCREEN);
    pass.sky(&SMALL_SKY, SMOOTH, camera.view());
    for (wood, corners) in &sides {
        pass.draw(wood, pass.paint(SMOOTH), rectangle(corners)?);
    }
    pass.draw(&TILES, pass.paint(Sampler::TRILINEAR), rectangle(&floor)?);
    pass.render(
        renderer,
        TUBE,
        picture,
        Some(Depth {
            values,
            near: 2.7,
            far: 14.0,
        }),
    )
}

/// Writes a title into a tube's texture.
fn titled<'a>(pixels: &'a mut [u8], title: &str) -> Result<Texture<'a>, Error> {
    Label::new([7, 4], Rgb888::WHITE, title)
        .draw(&mut Target::new(OFF_SCREEN, TUBE[0], TUBE[1], pixels)?);
    rendered(TUBE, pixels)
}

/// Draws a set whose tube shows `programme`.
fn show<'a>(
    pass: &mut Pass<'a>,
    camera: &Camera,
    set: &Block,
    programme: &Texture<'a>,
    sampler: Sampler,
) {
    let paint = pass.paint(sampler);
    for side in camera.sides(set) {
        let quad = side.quad(camera);
        if side.index == FRONT {
            let tube = Shape::Quad(side.part(TUBE_CORNER, TUBE_SIZE).quad(camera));
            pass.draw(&TELEVISION, paint, Shape::Quad(quad));
            pass.draw(programme, paint, tube);
            pass.draw(&GLASS, paint, tube);
        } else {
            pass.draw(&WALNUT, paint, Shape::Quad(quad));
        }
    }
}

/// Being a sprite, it has smooth edges.
fn aerial(pass: &mut Pass<'_>, from: [f32; 2], to: [f32; 2]) {
    const WIDTH: f32 = 2.0;
    let [x, y] = [to[0] - from[0], to[1] - from[1]];
    let size = [ROD.width() as f32, ROD.height() as f32];
    let sprite = Sprite {
        position: from,
        pivot: [size[0] / 2.0, 0.0],
        angle: Angle::from_radians(libm::atan2f(-x, y)),
        scale: [WIDTH / size[0], libm::sqrtf(x * x + y * y) / size[1]],
        ..Sprite::DEFAULT
    };
    pass.draw(&ROD, pass.paint(SMOOTH), Shape::Sprite(sprite));
}

fn rectangle(corners: &[Vertex; 4]) -> Result<Shape<'_>, texlet::Error> {
    texlet::Mesh::new(corners, &[0, 1, 2, 0, 2, 3]).map(Shape::Mesh)
}
