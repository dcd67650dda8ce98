//! The demo scenes, drawn strip by strip as a board with a panel draws them.

use texlet::Error;
use texlet_scenes::{Cpu, SIZE, Scene, Settings, Stage};

use crate::{Memory, Sink};

/// The first frame covers the screen, and the second only what has changed since.
const FRAMES: [u32; 2] = [100, 101];
const STRIP_PIXELS: u32 = 40 * SIZE;

pub fn draw(memory: &mut Memory, sink: &mut impl Sink) {
    let mut textures = texlet_scenes::Memory::new();
    for scene in Scene::ALL {
        let mut stage = Stage::new(&mut textures);
        for number in FRAMES {
            if let Err(error) = draw_frame(&mut stage, scene, number, memory.output, sink) {
                sink.picture(&(scene, number), Err(error));
            }
        }
    }
}

fn draw_frame(
    stage: &mut Stage,
    scene: Scene,
    number: u32,
    strip: &mut [u8],
    sink: &mut impl Sink,
) -> Result<(), Error> {
    let frame = stage.frame(&Settings::new(scene), number, &mut Cpu)?;
    let prepared = frame.prepare()?;
    for area in frame.strips(STRIP_PIXELS) {
        sink.picture(&(scene, number, area), Ok(prepared.render(area, strip)?));
    }
    Ok(())
}
