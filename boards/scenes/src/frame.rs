//! One frame of a scene: its commands, its labels and what it changes.

use core::fmt;

use heapless::Vec;
use texlet::{Error, Rect, Target};

use crate::command::{MAX_COMMANDS, Pass, Renderer};
use crate::cpu::Step;
use crate::label::{AMBER, Label, PALE, PANEL};
use crate::{FORMAT, SCREEN, SCREEN_BYTES, SIZE, Scene};

/// The screen above the caption.
pub(crate) const PICTURE: Rect = Rect::new(0, 0, SIZE, 224);
pub(crate) const CAPTION_TEXT_TOP: i32 = 227;
pub(crate) const MAX_CHANGES: usize = 3 * 15;

/// A frame whose off-screen passes are done. [`Stage::frame`](crate::Stage::frame) makes it.
///
/// ```
/// use texlet_scenes::{Cpu, Memory, Scene, Settings, Stage};
///
/// let mut memory = Memory::new();
/// let mut stage = Stage::new(&mut memory);
/// let frame = stage.frame(&Settings::new(Scene::Wrap), 0, &mut Cpu)?;
/// assert_eq!(frame.strips(240 * 20).count(), 12);
/// # Ok::<(), texlet::Error>(())
/// ```
pub struct Frame<'a> {
    pub(crate) pass: Pass<'a>,
    labels: Vec<Label, 4>,
    /// What differs from the stage's last frame.
    pub(crate) changes: Vec<Rect, MAX_CHANGES>,
}

impl Frame<'_> {
    pub(crate) fn new() -> Self {
        Self {
            pass: Pass::new(FORMAT),
            labels: Vec::new(),
            changes: Vec::new(),
        }
    }

    pub(crate) fn label(&mut self, label: Label) {
        assert!(self.labels.push(label).is_ok(), "too many labels");
    }

    /// Clears the caption's bar, and keeps later commands and changes above it.
    pub(crate) fn caption_bar(&mut self) {
        self.pass.fill(
            Rect::new(0, PICTURE.rows().end, SIZE, SIZE - PICTURE.height),
            PANEL,
        );
        self.pass.clip = PICTURE;
        self.changes = Vec::from_array([PICTURE]);
    }

    /// A caption's bar with the scene's name and a note.
    pub(crate) fn caption(&mut self, scene: Scene, note: impl fmt::Display) {
        self.caption_bar();
        self.label(Label::new([6, CAPTION_TEXT_TOP], AMBER, scene.name()));
        self.label(Label::new([SIZE as i32 - 5, CAPTION_TEXT_TOP], PALE, note).shifted(2));
    }

    /// The areas to redraw on a screen that shows the stage's last frame. Each holds at most
    /// `max_pixels`, or one row.
    pub fn strips(&self, max_pixels: u32) -> impl Iterator<Item = Rect> {
        self.changes.iter().flat_map(move |&change| {
            // Strips of one size, since a short one would be drawn before the last had been sent.
            let count = change.height.div_ceil((max_pixels / change.width).max(1));
            let rows = change.height.div_ceil(count);
            let strip = move |y| Rect::new(change.x, y, change.width, rows).intersection(change);
            change.rows().step_by(rows as usize).map(strip)
        })
    }

    /// Does each draw's set-up, once for all strips.
    ///
    /// # Errors
    /// If texlet refuses a draw.
    pub fn prepare(&self) -> Result<Prepared<'_>, Error> {
        let mut steps = Vec::new();
        for command in &self.pass.commands {
            steps.extend([Step::new(command)?]);
        }
        Ok(Prepared {
            steps,
            labels: &self.labels,
        })
    }

    /// Draws the whole screen with any backend.
    ///
    /// # Errors
    /// The backend's.
    pub fn render<R: Renderer>(
        &self,
        renderer: &mut R,
        pixels: &mut [u8; SCREEN_BYTES],
    ) -> Result<(), R::Error> {
        self.pass
            .render(renderer, [SCREEN.width, SCREEN.height], pixels, None)?;
        let mut target = Target::new(FORMAT, SIZE, SIZE, pixels)?;
        self.labels.iter().for_each(|label| label.draw(&mut target));
        Ok(())
    }
}

/// A frame that is ready to be drawn into any strip.
///
/// ```
/// use texlet_scenes::{Cpu, Memory, Scene, Settings, Stage};
///
/// let mut memory = Memory::new();
/// let mut stage = Stage::new(&mut memory);
/// let frame = stage.frame(&Settings::new(Scene::Wrap), 0, &mut Cpu)?;
/// let mut strip = [0; 2 * 240 * 20];
/// let rows = frame.prepare()?.render(texlet::Rect::new(0, 100, 240, 2), &mut strip)?;
/// assert_eq!(rows.len(), 2 * 240 * 2);
/// # Ok::<(), texlet::Error>(())
/// ```
pub struct Prepared<'a> {
    steps: Vec<Step<'a>, MAX_COMMANDS>,
    labels: &'a [Label],
}

impl Prepared<'_> {
    /// Draws `area` of the screen at the start of `buffer`, and returns its packed rows.
    ///
    /// # Errors
    /// If `area` is empty or `buffer` cannot hold it.
    pub fn render<'b>(&self, area: Rect, buffer: &'b mut [u8]) -> Result<&'b [u8], Error> {
        let mut target =
            Target::new(FORMAT, area.width, area.height, buffer)?.at(area.x, area.y)?;
        self.steps
            .iter()
            .try_for_each(|step| step.render(&mut target, None))?;
        target.remove_rounded_clip();
        self.labels.iter().for_each(|label| label.draw(&mut target));
        Ok(&buffer[..FORMAT.pixel_bytes() * (area.width * area.height) as usize])
    }
}
