//! texlet's demo scenes on a Pico or Pico 2 with a 240×240 ST7789 panel, with no framebuffer.
#![no_std]
#![no_main]

mod keys;

use core::convert::Infallible;
use core::sync::atomic::{AtomicU32, Ordering};

use static_cell::ConstStaticCell;
use texlet_pico::{Board, STRIP_PIXELS, entry};
use texlet_scenes::{Cpu, FRAMES_PER_SECOND, Memory, Scene, Settings, Stage};

use keys::Keys;

static MEMORY: ConstStaticCell<Memory> = ConstStaticCell::new(Memory::new());

/// A debugger can write a frame's number here, to have that frame drawn over and over.
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
static HELD_FRAME: AtomicU32 = AtomicU32::new(NOT_HELD);
const NOT_HELD: u32 = u32::MAX;

#[entry]
fn main() -> ! {
    let Err(error) = run(Board::take());
    panic!("{error}");
}

fn run(board: Board) -> Result<Infallible, texlet::Error> {
    let Board {
        timer,
        mut panel,
        keys,
    } = board;
    let micros = || timer.get_counter().ticks();
    let mut keys = Keys::new(keys);
    let mut stage = Stage::new(MEMORY.take());
    let mut settings = Settings::new(Scene::Crate);
    let mut last_tick = None;
    loop {
        let start = micros();
        keys.poll(start, &mut settings);
        // Scenes follow the clock: a slow one skips frames and a fast one waits.
        let tick = (start * u64::from(FRAMES_PER_SECOND) / 1_000_000) as u32;
        let number = match HELD_FRAME.load(Ordering::Relaxed) {
            NOT_HELD if last_tick.replace(tick) == Some(tick) => continue,
            NOT_HELD => tick,
            held => held,
        };

        panel.start_frame();
        let scene = settings.scene;
        let frame = stage.frame(&settings, number, &mut Cpu)?;
        let prepared = frame.prepare()?;
        let mut pixels = 0;
        for area in frame.strips(STRIP_PIXELS) {
            prepared.render(area, panel.buffer())?;
            panel.send(area);
            pixels += area.width * area.height;
            keys.poll(micros(), &mut settings);
        }
        let elapsed = (micros() - start) as u32;
        defmt::println!(
            "{=str} frame {=u32}: {=u32} pixels in {=u32} us",
            scene.name(),
            number,
            pixels,
            elapsed
        );
        panel.end_frame();
    }
}
