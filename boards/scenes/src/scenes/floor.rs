//! A terrace that recedes to a lake, with each quarter of the screen under another filter.

use texlet::{Error, Rect, UvTransform};

use super::common::{Cue, SMOOTH};
use crate::command::Shape;
use crate::frame::{CAPTION_TEXT_TOP, Frame, PICTURE};
use crate::geometry::{Camera, Rotation};
use crate::label::{Label, PALE, PANEL};
use crate::pictures::{SKY, TILES};
use crate::{Filtering, SIZE, Settings};

const COLUMN: u32 = SIZE / 4;
/// The unit is one repeat of the texture.
const EYE_HEIGHT: f32 = 0.3;
const NEAR: f32 = 0.1;
const LENGTH: f32 = 2.3;
const WIDTH: f32 = 5.0;

pub fn compose(frame: &mut Frame<'_>, cue: &Cue) -> Result<(), Error> {
    let camera = Camera {
        position: [0.0, EYE_HEIGHT, 0.0],
        rotation: Rotation::pitch(-0.3) * Rotation::roll(0.08 * cue.swing(9)),
        focal_length: 200.0,
        center: [120.0; 2],
    };
    let terrace = camera
        .project_rectangle(
            camera.locate([-WIDTH / 2.0, 0.0, -NEAR - LENGTH]),
            camera.align([WIDTH, 0.0, 0.0]),
            camera.align([0.0, 0.0, LENGTH]),
        )
        .map(|corner| corner.position);
    let tiles = TILES.with_transform(&UvTransform {
        offset: [0.15 * cue.swing(13), -cue.cycle(6)],
        repeat: [WIDTH, LENGTH],
        ..UvTransform::IDENTITY
    })?;

    frame.caption_bar();
    // The sky stops where the terrace's far edge is lowest on the screen.
    let [[left, left_y], [right, right_y], ..] = terrace;
    let edge = |x: f32| (left_y + (right_y - left_y) * (x - left) / (right - left)) as u32;
    frame.pass.clip = Rect::new(0, 0, SIZE, edge(0.0).max(edge(SIZE as f32)) + 2);
    frame.pass.sky(&SKY, SMOOTH, camera.view());
    for (x, filtering) in (0..).step_by(COLUMN as usize).zip(Filtering::ALL) {
        let settings = Settings {
            filtering,
            ..cue.settings
        };
        let pass = &mut frame.pass;
        pass.clip = Rect::new(x, 0, COLUMN, PICTURE.height);
        pass.draw(
            &tiles,
            pass.paint(settings.sampler()?),
            Shape::Quad(terrace),
        );
        if x > 0 {
            pass.fill(Rect::new(x, 0, 1, PICTURE.height), PANEL);
        }
        frame.label(
            Label::new(
                [x + COLUMN as i32 / 2, CAPTION_TEXT_TOP],
                PALE,
                settings.filter_name(),
            )
            .shifted(1),
        );
    }
    Ok(())
}
