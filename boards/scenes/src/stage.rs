//! What lasts from one frame to the next.

use heapless::Vec;

use crate::command::Renderer;
use crate::frame::Frame;
use crate::scenes::{self, common::Cue};
use crate::{SCREEN, SCREEN_BYTES, Scene, Settings};

/// `mirror` needs the most.
const MEMORY_BYTES: usize = scenes::mirror::MEMORY_BYTES;

/// Room for the textures that scenes draw into.
///
/// ```
/// use texlet_scenes::{Memory, Stage};
///
/// let memory: &'static mut Memory = Box::leak(Box::new(Memory::new()));
/// let stage = Stage::new(memory);
/// ```
pub struct Memory([u32; MEMORY_BYTES.div_ceil(4)]);

impl Memory {
    /// All zeros, so a static one takes no flash.
    pub const fn new() -> Self {
        Self([0; _])
    }
}

impl Default for Memory {
    fn default() -> Self {
        Self::new()
    }
}

/// Makes frames for one screen. It remembers the last, so that the next redraws only what changed.
///
/// ```
/// use texlet_scenes::{Cpu, Memory, SCREEN, Scene, Settings, Stage};
///
/// let (mut memory, watch) = (Memory::new(), Settings::new(Scene::Watch));
/// let mut stage = Stage::new(&mut memory);
/// assert!(stage.frame(&watch, 0, &mut Cpu)?.strips(u32::MAX).eq([SCREEN]));
/// assert!(stage.frame(&watch, 1, &mut Cpu)?.strips(u32::MAX).all(|area| area != SCREEN));
/// # Ok::<(), texlet::Error>(())
/// ```
pub struct Stage<'m> {
    memory: &'m mut Memory,
    last: Option<(Settings, u32)>,
}

impl<'m> Stage<'m> {
    /// A stage whose first frame covers the screen.
    pub fn new(memory: &'m mut Memory) -> Self {
        Self { memory, last: None }
    }

    /// Runs the off-screen passes of a frame. Frames may come in any order.
    ///
    /// # Errors
    /// The backend's, or an anisotropy outside 1 to 16.
    pub fn frame<R: Renderer>(
        &mut self,
        settings: &Settings,
        number: u32,
        renderer: &mut R,
    ) -> Result<Frame<'_>, R::Error> {
        let last = self.last.take().filter(|(last, _)| last == settings);
        let cue = Cue {
            settings: *settings,
            number,
            last: last.map(|(_, number)| number),
        };
        let memory = bytemuck::cast_slice_mut(&mut self.memory.0);
        let mut frame = Frame::new();
        match settings.scene {
            Scene::Crate => scenes::wooden_crate::compose(&mut frame, &cue, memory, renderer)?,
            Scene::Floor => scenes::floor::compose(&mut frame, &cue)?,
            Scene::Watch => scenes::watch::compose(&mut frame, &cue, memory)?,
            Scene::Television => scenes::television::compose(&mut frame, &cue, memory, renderer)?,
            Scene::Mirror => scenes::mirror::compose(&mut frame, &cue, memory, renderer)?,
            Scene::Wrap => scenes::wrap::compose(&mut frame, &cue)?,
            Scene::Cards => scenes::cards::compose(&mut frame, &cue)?,
        }
        if last.is_none() {
            frame.changes = Vec::from_array([SCREEN]);
        }
        self.last = Some((*settings, number));
        Ok(frame)
    }
}

/// Draws one whole frame in [`FORMAT`](crate::FORMAT), with its [`Memory`] on the stack.
///
/// # Errors
/// As [`Stage::frame`].
pub fn render<R: Renderer>(
    settings: &Settings,
    number: u32,
    renderer: &mut R,
    pixels: &mut [u8; SCREEN_BYTES],
) -> Result<(), R::Error> {
    Stage::new(&mut Memory::new())
        .frame(settings, number, renderer)?
        .render(renderer, pixels)
}
