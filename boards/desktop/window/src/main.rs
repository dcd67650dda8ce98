//! Shows the demo scenes in a window, pixel for pixel as a board's panel does.

mod backend;

use std::sync::mpsc::{Sender, channel};
use std::time::Instant;

use anyhow::{Result, ensure};
use minifb::{InputCallback, Key, Scale, Window, WindowOptions};
use texlet::Texture;
use texlet_scenes::{FORMAT, FRAMES_PER_SECOND, SCREEN_BYTES, SIZE, Scene, Settings};

use backend::Backend;

const USAGE: &str = "\
usage: texlet-window [SCENE] [--frame N]

  --frame N  start paused at that frame

  1 to 7, Tab  scene       A  anisotropy    M      mix      B    backend
  F            filter      W  wrap modes    Space  pause    Esc  quit";

const SCENE_KEYS: [Key; 7] = [
    Key::Key1,
    Key::Key2,
    Key::Key3,
    Key::Key4,
    Key::Key5,
    Key::Key6,
    Key::Key7,
];
const SIDE: usize = SIZE as usize;

/// What the keys change.
struct Player {
    settings: Settings,
    backend: Backend,
    /// The frame that was reached when the clock last started or stopped.
    base: u32,
    running_since: Option<Instant>,
}

impl Player {
    fn frame(&self) -> u32 {
        let millis = self
            .running_since
            .map_or(0, |start| start.elapsed().as_millis());
        self.base
            .wrapping_add((millis * u128::from(FRAMES_PER_SECOND) / 1000) as u32)
    }

    fn press(&mut self, key: Key) {
        let settings = &mut self.settings;
        match key {
            Key::Tab => settings.scene = settings.scene.next(),
            Key::F => settings.cycle_filtering(),
            Key::A => settings.cycle_anisotropy(),
            Key::W => settings.cycle_wrap(),
            Key::M => settings.cycle_mix(),
            Key::B => match self.backend.next() {
                Ok(backend) => self.backend = backend,
                Err(error) => eprintln!("error: {error}"),
            },
            Key::Space => {
                self.base = self.frame();
                self.running_since = self.running_since.xor(Some(Instant::now()));
            }
            _ => {
                if let Some(index) = SCENE_KEYS.iter().position(|scene_key| *scene_key == key) {
                    settings.scene = Scene::ALL[index];
                }
            }
        }
    }

    /// The current frame as 0RGB words.
    fn picture(&self) -> Result<Vec<u32>> {
        let mut pixels = [0; SCREEN_BYTES];
        self.backend
            .render(&self.settings, self.frame(), &mut pixels)?;
        let mut words = vec![0_u32; SIDE * SIDE];
        Texture::new(FORMAT.texture_format(), SIZE, SIZE, &pixels)?
            .decode(0, bytemuck::cast_slice_mut(&mut words))?;
        Ok(words
            .into_iter()
            .map(|rgba| u32::from_be(rgba) >> 8)
            .collect())
    }
}

/// Passes on each press. Polling the keys would miss a tap that is shorter than a frame.
struct Presses(Sender<Key>);

impl InputCallback for Presses {
    fn add_char(&mut self, _: u32) {}

    fn set_key_state(&mut self, key: Key, down: bool) {
        if down {
            // It fails only as the program ends.
            let _ = self.0.send(key);
        }
    }
}

fn main() -> Result<()> {
    let mut args = pico_args::Arguments::from_env();
    println!("{USAGE}");
    if args.contains(["-h", "--help"]) {
        return Ok(());
    }
    let paused_at: Option<u32> = args.opt_value_from_str("--frame")?;
    let mut player = Player {
        settings: Settings::new(args.opt_free_from_str()?.unwrap_or(Scene::Crate)),
        backend: Backend::default(),
        base: paused_at.unwrap_or(0),
        running_since: paused_at.is_none().then(Instant::now),
    };
    let extra = args.finish();
    ensure!(extra.is_empty(), "unexpected arguments: {extra:?}");

    let options = WindowOptions {
        scale: Scale::X2,
        ..WindowOptions::default()
    };
    let mut window = Window::new("texlet", SIDE, SIDE, options)?;
    window.set_target_fps(FRAMES_PER_SECOND as usize);
    let (sender, presses) = channel();
    window.set_input_callback(Box::new(Presses(sender)));
    while window.is_open() {
        for key in presses.try_iter() {
            if key == Key::Escape {
                return Ok(());
            }
            player.press(key);
            window.set_title(&player.backend.title());
        }
        window.update_with_buffer(&player.picture()?, SIDE, SIDE)?;
    }
    Ok(())
}
