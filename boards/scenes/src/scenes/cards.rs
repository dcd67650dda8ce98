//! A round screen: a cover flow with its reflection, over a grid of icons that shrink.

use texlet::{ColorSpace, Error, Format, Rect, Sampler, Sprite, Texture};

use super::common::Cue;
use crate::command::{Pass, Shape};
use crate::frame::Frame;
use crate::label::{AMBER, Label};
use crate::pictures::{COVERS, ICONS};
use crate::screen::{SCREEN, SIZE};
use crate::settings::Scene;

const BACKDROP: [u8; 3] = [24, 32, 57];
const MIDDLE: f32 = SIZE as f32 / 2.0;
/// The camera is this far from the front card, where a unit is a pixel, and this far down the screen.
const DISTANCE: f32 = 260.0;
const HORIZON: f32 = 104.0;
/// Where the front card stands on the screen.
const FLOOR: f32 = 126.0;
/// The rows in which reflections show.
const SHINE: Rect = Rect::new(0, 122, SIZE, 20);

/// Alpha that rises from a half to full, a texel to each row.
static FADE: [u8; SHINE.height as usize] = {
    let (mut alphas, mut row) = ([0; _], 0);
    while row < SHINE.height {
        alphas[row as usize] = (128 + row * 127 / (SHINE.height - 1)) as u8;
        row += 1;
    }
    alphas
};

pub fn compose(frame: &mut Frame<'_>, cue: &Cue) -> Result<(), Error> {
    frame.label(Label::new([SIZE as i32 / 2, 16], AMBER, Scene::Cards.name()).shifted(1));
    frame.changes = heapless::Vec::from_array([Rect::new(0, 54, SIZE, 88)]);
    let pass = &mut frame.pass;
    let [red, green, blue] = BACKDROP;
    pass.fill(SCREEN, [0, 0, 0, 255]);
    pass.round(SCREEN, u32::MAX);
    pass.fill(SCREEN, [red, green, blue, 255]);

    let (side, count) = (COVERS.width(), COVERS.height() / COVERS.width());
    // Each card rests in front for a moment.
    let travel = cue.cycle(2 * count) * count as f32;
    let (front, part) = (travel as u32, travel % 1.0);
    let eased = part * part * (3.0 - 2.0 * part);
    let paint = pass.paint(cue.settings.sampler()?);
    let order = if eased < 0.5 {
        [2, -1, 1, 0]
    } else {
        [-1, 2, 0, 1]
    };
    for is_reflection in [true, false] {
        pass.clip = if is_reflection { SHINE } else { SCREEN };
        for slot in order {
            let index = (front + count).wrapping_add_signed(slot) % count;
            let height = if is_reflection {
                -(side as f32)
            } else {
                side as f32
            };
            pass.draw(
                &square(&COVERS, index)?,
                paint,
                Shape::SmoothQuad(corners(slot as f32 - eased, height)),
            );
        }
        if is_reflection {
            fade(pass)?;
        }
    }

    for index in 0..count {
        let [x, y] = [
            120 + 36 * (index as i32 % 3 - 1),
            168 + 34 * (index as i32 / 3),
        ];
        let scale = icon_scale(cue, index, count);
        let icon = Sprite::at([x as f32, y as f32])
            .with_pivot([ICONS.width() as f32 / 2.0; 2])
            .with_scale([scale; 2]);
        pass.draw(&square(&ICONS, index)?, paint, Shape::AreaSprite(icon));
        if cue
            .last
            .is_some_and(|number| icon_scale(&Cue { number, ..*cue }, index, count) != scale)
        {
            frame.changes.extend([Rect::new(x - 15, y - 15, 30, 30)]);
        }
    }
    Ok(())
}

/// The icons shrink and come back two at a time.
fn icon_scale(cue: &Cue, index: u32, count: u32) -> f32 {
    let own = (cue.cycle(count) * count as f32 + (count - index) as f32) % count as f32;
    0.85 - 0.6 * own * (2.0 - own).max(0.0)
}

/// One of a column of squares.
fn square(column: &Texture<'static>, index: u32) -> Result<Texture<'static>, Error> {
    let side = column.width();
    let bytes = column
        .level(0)
        .ok_or(Error::NoSuchLevel)?
        .bytes()
        .chunks(2 * (side * side) as usize)
        .nth(index as usize);
    Ok(
        Texture::new(Format::RGB565, side, side, bytes.unwrap_or_default())?
            .with_color_space(ColorSpace::Linear),
    )
}

/// The corners of a square card that is so many places from the front. A negative height hangs it
/// below the floor.
fn corners(place: f32, height: f32) -> [[f32; 2]; 4] {
    let turn = place.clamp(-1.0, 1.0);
    let (sine, cosine) = libm::sincosf(turn);
    let (across, back) = (80.0 * place + 24.0 * (place - turn), 50.0 * turn.abs());
    [[-0.5, 1.0], [0.5, 1.0], [0.5, 0.0], [-0.5, 0.0]].map(|[right, up]| {
        let right = right * height.abs();
        let zoom = DISTANCE / (DISTANCE + back - right * sine);
        [
            MIDDLE + (across + right * cosine) * zoom,
            HORIZON + (FLOOR - HORIZON - up * height) * zoom,
        ]
    })
}

/// Fades the reflections into the backdrop.
fn fade(pass: &mut Pass<'_>) -> Result<(), Error> {
    let alphas =
        Texture::new(Format::A8, 1, SHINE.height, &FADE)?.with_color_space(ColorSpace::Linear);
    let wide = Sprite::at([0.0, SHINE.y as f32]).with_scale([SIZE as f32, 1.0]);
    pass.draw(
        &alphas,
        pass.paint(Sampler::NEAREST).with_tint(BACKDROP),
        Shape::Sprite(wide),
    );
    Ok(())
}
