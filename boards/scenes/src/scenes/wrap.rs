//! One small picture under a moving UV transform, with four pairs of wrap modes.

use heapless::Vec;
use texlet::{Angle, Error, Rect, UvTransform, Wrap};

use super::Cue;
use crate::SCREEN;
use crate::command::Shape;
use crate::frame::Frame;
use crate::label::{Label, PALE, PANEL};
use crate::pictures::BOAT;

const MODES: [(Wrap, &str); 4] = [
    (Wrap::Repeat, "repeat"),
    (Wrap::Mirror, "mirror"),
    (Wrap::Clamp, "clamp"),
    (Wrap::Border, "border"),
];
const CORNERS: [[i32; 2]; 4] = [[8, 5], [124, 5], [8, 123], [124, 123]];
const WIDTH: u32 = 108;
const HEIGHT: u32 = 100;
const BORDER: [u8; 4] = [33, 44, 66, 255];

pub fn compose(frame: &mut Frame<'_>, cue: &Cue) -> Result<(), Error> {
    let texture = BOAT.with_transform(&UvTransform {
        offset: [0.3 * cue.swing(7), 0.25 * cue.swing(5)],
        repeat: [2.1 + 0.5 * cue.swing(11); 2],
        rotation: Angle::from_radians(0.5 * cue.swing(13) - 0.2),
        center: [0.5; 2],
    })?;
    let sampler = cue.settings.sampler()?.with_border(BORDER);
    let panels = CORNERS.map(|[x, y]| Rect::new(x, y, WIDTH, HEIGHT));

    frame.pass.fill(SCREEN, PANEL);
    for (index, panel) in panels.into_iter().enumerate() {
        let (u, u_name) = MODES[index];
        let (v, v_name) = MODES[(index + usize::from(cue.settings.wrap_offset)) % MODES.len()];
        let middle = [panel.x + WIDTH as i32 / 2, panel.y + HEIGHT as i32 / 2];
        let step = 1.0 / WIDTH as f32;
        let [left, top] = middle.map(|middle| 0.5 - middle as f32 * step);

        let pass = &mut frame.pass;
        pass.clip = panel;
        pass.draw(
            &texture,
            pass.paint(sampler.with_wrap(u, v)),
            Shape::Affine([step, 0.0, left, 0.0, step, top]),
        );
        let names = format_args!("u {u_name}  v {v_name}");
        frame.label(Label::new([middle[0], panel.rows().end + 3], PALE, names).shifted(1));
    }
    frame.changes = Vec::from_array(panels);
    Ok(())
}
