//! `texlet demo`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use texlet_scenes::{Cpu, FORMAT, Renderer, SCREEN_BYTES, SIZE, Scene, Settings};

use crate::backend::{self, Backend};
use crate::frame::Frame;
use crate::values::one_of;

const EXAMPLES: &str = "Examples:
  texlet demo wrap wrap.png
  texlet demo watch watch.png --frame 600";

/// Saves a frame of a demo scene, just as a board's panel shows it
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Demo {
    /// The scene to draw
    #[arg(value_parser = one_of(Scene::ALL.map(|scene| (scene.name(), scene))), ignore_case = true)]
    scene: Scene,
    /// The picture to write
    #[arg(value_name = "OUT.png")]
    output: PathBuf,
    /// The frame to draw; there are 60 to a second
    #[arg(
        long,
        value_name = "N",
        default_value_t = 0,
        allow_hyphen_values = true
    )]
    frame: u32,
    #[command(flatten)]
    choice: backend::Choice,
}

impl Demo {
    pub fn run(self) -> Result<()> {
        let frame = match self.choice.backend {
            Backend::Cpu => self.draw(&mut Cpu)?,
            #[cfg(feature = "gpu")]
            Backend::Gpu(way) => {
                let mut renderer = texlet_gpu::SceneRenderer::new(&backend::open()?, way);
                let frame = self.draw(&mut renderer)?;
                backend::note_gaps(renderer.gaps());
                frame
            }
        };
        frame.save(&self.output)
    }

    fn draw<R: Renderer>(&self, renderer: &mut R) -> Result<Frame, R::Error> {
        let mut pixels = [0; SCREEN_BYTES];
        texlet_scenes::render(
            &Settings::new(self.scene),
            self.frame,
            renderer,
            &mut pixels,
        )?;
        Ok(Frame {
            format: FORMAT,
            size: [SIZE; 2],
            bytes: pixels.to_vec(),
        })
    }
}
