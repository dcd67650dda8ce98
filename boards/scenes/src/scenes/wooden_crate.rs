//! A spinning box. The face is mixed over the wood once for each change of setting, into a
//! texture, so a frame reads one texture a pixel.

use heapless::Vec;
use texlet::{Error, Paint, Rect, Sampler, Sprite, Texture};

use super::common::{Cue, OFF_SCREEN, clamped, rendered};
use crate::command::{Pass, Renderer, Shape};
use crate::frame::{Frame, PICTURE};
use crate::geometry::{Block, Camera, Rotation};
use crate::pictures::{FACE, STUDIO, WOOD};
use crate::{Filtering, Scene};

const SIDE: [u32; 2] = [128; 2];
const SIDE_BYTES: usize = 2 * 128 * 128;
const LEVELS: u32 = 8;
const CHAIN_BYTES: usize = (SIDE_BYTES * 4 / 3).next_multiple_of(4);

const SHADE: [u8; 3] = [168, 168, 186];

pub fn compose<'a, R: Renderer>(
    frame: &mut Frame<'a>,
    cue: &Cue,
    memory: &'a mut [u8],
    renderer: &mut R,
) -> Result<(), R::Error> {
    let settings = &cue.settings;
    let mix = settings.mix.min(100);
    let (lit, shaded) = memory.split_at_mut(CHAIN_BYTES);
    if cue.last.is_none() {
        mix_sides(
            &mut lit[..SIDE_BYTES],
            &mut shaded[..SIDE_BYTES],
            mix,
            renderer,
        )?;
    }
    let (lit, shaded) = (side_texture(lit, cue)?, side_texture(shaded, cue)?);

    frame.caption(
        Scene::Crate,
        format_args!("face {mix}%, {}", settings.filter_name()),
    );
    let pass = &mut frame.pass;
    pass.copy(&STUDIO, [0.0; 2]);

    let camera = Camera::orbiting(Rotation::pitch(-0.42), 6.4, 350.0, [120.0, 100.0]);
    let block = block(cue);
    let paint = pass.paint(clamped(settings.sampler()?));
    for side in camera.sides(&block) {
        let quad = side.quad(&camera);
        pass.draw(
            [&shaded, &WOOD, &lit][side.index / 2],
            paint,
            Shape::Quad(quad),
        );
    }
    // The studio alone would be drawn far faster than it could be sent.
    if let Some(number) = cue.last {
        let both = bounds(&camera, &Cue { number, ..*cue }).union(bounds(&camera, cue));
        frame.changes = Vec::from_array([both.intersection(PICTURE)]);
    }
    Ok(())
}

fn block(cue: &Cue) -> Block {
    Block {
        center: [0.0, 0.07 * cue.swing(3), 0.0],
        rotation: Rotation::roll(0.16 * cue.swing(7)) * Rotation::yaw(0.55 + cue.turn(8)),
        half_size: [1.0; 3],
    }
}

/// The pixels that the box may cover.
fn bounds(camera: &Camera, cue: &Cue) -> Rect {
    let block = block(cue);
    let corners = camera.sides(&block).flat_map(|side| side.quad(camera));
    corners
        .map(|[x, y]| Rect::new(x as i32 - 1, y as i32 - 1, 3, 3))
        .reduce(Rect::union)
        .unwrap_or(PICTURE)
}

fn mix_sides<R: Renderer>(
    lit: &mut [u8],
    shaded: &mut [u8],
    mix: u8,
    renderer: &mut R,
) -> Result<(), R::Error> {
    let mut pass = Pass::new(OFF_SCREEN);
    let copy = pass.paint(Sampler::NEAREST);
    let opacity = (u32::from(mix) * 255 / 100) as u8;
    pass.copy(&WOOD, [0.0; 2]);
    pass.draw(
        &FACE,
        Paint { opacity, ..copy },
        Shape::Sprite(Sprite {
            position: [16.0; 2],
            ..Sprite::DEFAULT
        }),
    );
    pass.render(renderer, SIDE, lit, None)?;

    pass.commands.clear();
    pass.draw(
        &rendered(SIDE, lit)?,
        Paint {
            tint: SHADE,
            ..copy
        },
        Shape::Sprite(Sprite::DEFAULT),
    );
    pass.render(renderer, SIDE, shaded, None)
}

/// A mixed side, with a chain if the filter reads one.
fn side_texture<'a>(chain: &'a mut [u8], cue: &Cue) -> Result<Texture<'a>, Error> {
    let (base, mips) = chain.split_at_mut(SIDE_BYTES);
    let texture = rendered(SIDE, base)?;
    match (cue.settings.filtering, cue.last) {
        (Filtering::Nearest | Filtering::Bilinear, _) => Ok(texture),
        (_, None) => texture.build_mips(mips),
        (_, Some(_)) => texture.with_mips(mips, LEVELS),
    }
}
