//! One small picture under a moving UV transform, with four pairs of wrap modes.

use core::ops::Range;

use heapless::Vec;
use texlet::{Angle, Error, Rect, UvTransform, Wrap};

use super::common::Cue;
use crate::SIZE;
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
/// The mode of each panel's v axis, before the setting's offset. Its u axis goes in order.
const V_MODES: [usize; 4] = [1, 0, 2, 3];
const CORNERS: [[i32; 2]; 4] = [[13, 13], [127, 13], [13, 127], [127, 127]];
const WIDTH: u32 = 100;
const HEIGHT: u32 = 86;
const BORDER: [u8; 4] = [33, 44, 66, 255];

pub fn compose(frame: &mut Frame<'_>, cue: &Cue) -> Result<(), Error> {
    let texture = BOAT.with_transform(&UvTransform {
        offset: [0.3 * cue.swing(7), 0.25 * cue.swing(5)],
        repeat: [1.8 + 0.2 * cue.swing(11); 2],
        rotation: Angle::from_radians(0.3 * cue.swing(13)),
        center: [0.5; 2],
    })?;
    let sampler = cue.settings.sampler()?.with_border(BORDER);
    let panels = CORNERS.map(|[x, y]| Rect::new(x, y, WIDTH, HEIGHT));

    // Only the gaps round the panels are filled, as nothing else shows.
    let [first, .., last] = panels;
    let gaps = |a: Range<i32>, b: Range<i32>| [0..a.start, a.end..b.start, b.end..SIZE as i32];
    for columns in gaps(first.columns(), last.columns()) {
        frame.pass.fill(
            Rect::new(columns.start, 0, columns.len() as u32, SIZE),
            PANEL,
        );
    }
    for rows in gaps(first.rows(), last.rows()) {
        frame
            .pass
            .fill(Rect::new(0, rows.start, SIZE, rows.len() as u32), PANEL);
    }
    for (index, panel) in panels.into_iter().enumerate() {
        let (u, u_name) = MODES[index];
        let (v, v_name) =
            MODES[(V_MODES[index] + usize::from(cue.settings.wrap_offset)) % MODES.len()];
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
        let names = format_args!("u {u_name} v {v_name}");
        frame.label(Label::new([middle[0], panel.rows().end + 3], PALE, names).shifted(1));
    }
    frame.changes = Vec::from_array(panels);
    Ok(())
}
