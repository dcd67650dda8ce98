//! What the boards show: the turned image, and the demo scenes strip by strip.

use texlet::Error;
use texlet_scenes::{Cpu, SIZE, Scene, Settings, Stage};

use crate::memory::Memory;
use crate::sink::Sink;

/// The first frame covers the screen, and the second only what has changed since.
const FRAMES: [u32; 2] = [100, 101];
const STRIP_PIXELS: u32 = 40 * SIZE;

pub fn draw_turned_image<'a>(memory: &'a mut Memory) -> Result<&'a [u8], Error> {
    let buffers = (memory.source.first_chunk_mut()).zip(memory.output.first_chunk_mut());
    let (texels, frame) = buffers.expect("the picture fits the memory");
    texlet_qemu::draw_turned_image(texels, frame)?;
    Ok(frame)
}

pub fn draw_scenes(memory: &mut Memory, sink: &mut impl Sink) {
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
