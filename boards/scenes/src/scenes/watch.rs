//! A watch. Its dial is DXT1, read in place, and a frame redraws only where a hand has moved.

use embedded_graphics::pixelcolor::Rgb888;
use heapless::Vec;
use texlet::{Angle, Error, Rect, Sprite, Target, Texture};

use super::common::{Cue, OFF_SCREEN, rendered};
use crate::command::Shape;
use crate::frame::{Frame, MAX_CHANGES};
use crate::label::{AMBER, Label, PALE};
use crate::pictures::{CAP, DIAL, HOUR, MINUTE, SECOND};
use crate::{FRAMES_PER_SECOND, SIZE, Scene};

const MINUTE_FRAMES: u32 = 60 * FRAMES_PER_SECOND;
const DIAL_FRAMES: u32 = 12 * 60 * MINUTE_FRAMES;
/// Frame 0 shows 10:09:36.
const START: u32 = (10 * 60 + 9) * MINUTE_FRAMES + 36 * FRAMES_PER_SECOND;

const CENTER: i32 = SIZE as i32 / 2;
const DATE: [u32; 2] = [20, 14];
/// Each of the three hands may change every band.
const BANDS: usize = MAX_CHANGES / 3;
const BAND_ROWS: u32 = SIZE.div_ceil(BANDS as u32);

struct Hand {
    picture: &'static Texture<'static>,
    /// Texels below the pivot.
    tail: u32,
    /// Frames in a whole turn.
    period: u32,
    /// Frames between its moves.
    step: u32,
    /// Keeps the hour and minute hands from moving in the same frame.
    delay: u32,
}

static HANDS: [Hand; 3] = [
    Hand {
        picture: &HOUR,
        tail: 4,
        period: DIAL_FRAMES,
        step: 10 * FRAMES_PER_SECOND,
        delay: FRAMES_PER_SECOND / 2,
    },
    Hand {
        picture: &MINUTE,
        tail: 4,
        period: 60 * MINUTE_FRAMES,
        step: FRAMES_PER_SECOND,
        delay: 0,
    },
    Hand {
        picture: &SECOND,
        tail: 20,
        period: MINUTE_FRAMES,
        step: 1,
        delay: 0,
    },
];

pub fn compose<'a>(frame: &mut Frame<'a>, cue: &Cue, memory: &'a mut [u8]) -> Result<(), Error> {
    if cue.last.is_none() {
        let mut date = Target::new(OFF_SCREEN, DATE[0], DATE[1], memory)?;
        date.clear([239, 243, 239, 255]);
        Label::new([4, 2], Rgb888::new(8, 16, 41), "28").draw(&mut date);
    }
    frame.label(Label::new([4, 228], AMBER, Scene::Watch.name()));
    frame.label(Label::new([SIZE as i32 - 3, 228], PALE, "DXT1").shifted(2));

    let pass = &mut frame.pass;
    pass.copy(&DIAL, [0.0; 2]);
    pass.copy(&rendered(DATE, memory)?, [190.0, 113.0]);
    let paint = pass.paint(cue.settings.sampler()?);
    for hand in &HANDS {
        let place = hand.place(cue.number);
        pass.draw(hand.picture, paint, Shape::Sprite(hand.sprite(place)));
        if let Some(last) = cue
            .last
            .map(|last| hand.place(last))
            .filter(|last| *last != place)
        {
            let mut bands = [Rect::EMPTY; BANDS];
            hand.mark(last, &mut bands);
            hand.mark(place, &mut bands);
            bands
                .into_iter()
                .for_each(|band| note(&mut frame.changes, band));
        }
    }
    pass.copy(&CAP, [(CENTER - CAP.width() as i32 / 2) as f32; 2]);
    Ok(())
}

/// Adds a change, joined to another if that costs less than drawing them apart.
fn note(changes: &mut Vec<Rect, MAX_CHANGES>, area: Rect) {
    /// Starting an area takes as long as drawing this many pixels.
    const OVERHEAD: u32 = 100;
    let pixels = |rect: Rect| rect.width * rect.height;
    let joins = |change: &&mut Rect| {
        pixels(change.union(area)) <= pixels(**change) + pixels(area) + OVERHEAD
    };
    match changes.iter_mut().find(joins) {
        Some(change) => *change = change.union(area),
        None => changes.extend((!area.is_empty()).then_some(area)),
    }
}

impl Hand {
    /// How far round it is, in frames.
    fn place(&self, number: u32) -> u32 {
        let mut time = START + number % DIAL_FRAMES - self.delay;
        // One hand moves in a frame: the second hand rests, by a sixth of a pixel, for the others.
        let moves = |hand: &Hand| hand.step > 1 && time % hand.step == hand.delay;
        if self.step == 1 && HANDS.iter().any(moves) {
            time -= 1;
        }
        (time - time % self.step) % self.period
    }

    fn radians(&self, place: u32) -> f32 {
        place as f32 / self.period as f32 * core::f32::consts::TAU
    }

    fn length(&self) -> u32 {
        self.picture.height() - self.tail
    }

    fn sprite(&self, place: u32) -> Sprite {
        Sprite {
            position: [CENTER as f32; 2],
            pivot: [self.picture.width() as f32 / 2.0, self.length() as f32],
            angle: Angle::from_radians(self.radians(place)),
            ..Sprite::DEFAULT
        }
    }

    /// Widens each band of rows to hold the hand. At 45° that is a fraction of its bounding box.
    fn mark(&self, place: u32, bands: &mut [Rect; BANDS]) {
        const SPACING: i32 = 4;
        let (sine, cosine) = libm::sincosf(self.radians(place));
        let direction = [sine, -cosine].map(|value| (value * 1024.0) as i32);
        // Squares along the hand cover it, with a pixel more for rounding and its soft edge.
        let reach = self.picture.width() as i32 / 2 + SPACING / 2 + 1;
        let side = 2 * reach as u32;
        for along in (-(self.tail as i32)..=self.length() as i32).step_by(SPACING as usize) {
            let [x, y] = direction.map(|step| CENTER + ((along * step + 512) >> 10) - reach);
            let square = Rect::new(x, y, side, side);
            for band in y as u32 / BAND_ROWS..=(y as u32 + side - 1) / BAND_ROWS {
                let rows = Rect::new(0, (band * BAND_ROWS) as i32, SIZE, BAND_ROWS);
                bands[band as usize] = bands[band as usize].union(square.intersection(rows));
            }
        }
    }
}
