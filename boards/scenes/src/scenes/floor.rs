//! One floor to the horizon, with each quarter of the screen under another filter.

use texlet::{Error, Rect, Sampler};

use super::Cue;
use crate::command::Shape;
use crate::frame::{CAPTION_TEXT_TOP, Frame, PICTURE};
use crate::geometry::{Camera, Rotation, Vector, add, scale};
use crate::label::{Label, PALE, PANEL};
use crate::pictures::{SKY, TILES};
use crate::{Filtering, SIZE, Settings};

const COLUMN: u32 = SIZE / 4;

pub fn compose(frame: &mut Frame<'_>, cue: &Cue) -> Result<(), Error> {
    // The unit is one repeat of the texture.
    let camera = Camera {
        position: [0.25, 0.8, -cue.cycle(2)],
        rotation: Rotation::yaw(0.4 * cue.swing(23) - 0.2)
            * Rotation::pitch(-0.33)
            * Rotation::roll(0.22 * cue.swing(9)),
        focal_length: 200.0,
        center: [120.0; 2],
    };
    let rows @ [.., w] = ground(&camera);
    // The horizon is where w is 0. The sky stops at its lower end.
    let horizon = |x: f32| (-(w[0] * x + w[2]) / w[1]) as u32;
    let sky_rows = horizon(0.0).max(horizon(SIZE as f32)) + 2;

    frame.caption_bar();
    frame.pass.clip = Rect::new(0, 0, SIZE, sky_rows);
    frame.pass.sky(&SKY, Sampler::BILINEAR, camera.view());
    for (x, filtering) in (0..).step_by(COLUMN as usize).zip(Filtering::ALL) {
        let settings = Settings {
            filtering,
            ..cue.settings
        };
        let pass = &mut frame.pass;
        pass.clip = Rect::new(x, 0, COLUMN, PICTURE.height);
        pass.draw(
            &TILES,
            pass.paint(settings.sampler()?),
            Shape::Perspective(bytemuck::cast(rows)),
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

/// The rows that take a pixel to (x·w, z·w, w) on the plane y = 0.
fn ground(camera: &Camera) -> [Vector; 3] {
    let [right, up, back] = camera.rotation.0;
    let [center_x, center_y] = camera.center;
    // Each component of a pixel's ray, as a function of (x, y, 1).
    let ray = |i: usize| {
        [
            right[i],
            -up[i],
            up[i] * center_y - right[i] * center_x - back[i] * camera.focal_length,
        ]
    };
    let w = scale(ray(1), -1.0);
    let hit = |i: usize| {
        add(
            scale(w, camera.position[i]),
            scale(ray(i), camera.position[1]),
        )
    };
    [hit(0), hit(2), w]
}
