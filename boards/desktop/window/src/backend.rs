//! What draws the scenes: the CPU, or a GPU in a build with the `gpu` feature.

use anyhow::Result;
#[cfg(feature = "gpu")]
use texlet_gpu::{Gpu, SceneRenderer, Way};
use texlet_scenes::{Cpu, SCREEN_BYTES, Settings, render};

#[derive(Default)]
pub enum Backend {
    #[default]
    Cpu,
    #[cfg(feature = "gpu")]
    Gpu(Gpu, Way),
}

impl Backend {
    /// The CPU, then the exact shader, then the GPU's own sampler.
    pub fn next(&self) -> Result<Self> {
        match self {
            #[cfg(not(feature = "gpu"))]
            Self::Cpu => anyhow::bail!("built without wgpu; build with `--features gpu`"),
            #[cfg(feature = "gpu")]
            Self::Cpu => Ok(Self::Gpu(Gpu::new()?, Way::Exact)),
            #[cfg(feature = "gpu")]
            Self::Gpu(gpu, Way::Exact) => Ok(Self::Gpu(gpu.clone(), Way::Hardware)),
            #[cfg(feature = "gpu")]
            Self::Gpu(_, Way::Hardware) => Ok(Self::Cpu),
        }
    }

    pub fn title(&self) -> String {
        match self {
            Self::Cpu => "texlet".into(),
            #[cfg(feature = "gpu")]
            Self::Gpu(gpu, way) => format!("texlet, {} on {gpu}", way.name()),
        }
    }

    pub fn render(
        &self,
        settings: &Settings,
        frame: u32,
        pixels: &mut [u8; SCREEN_BYTES],
    ) -> Result<()> {
        match self {
            Self::Cpu => render(settings, frame, &mut Cpu, pixels)?,
            #[cfg(feature = "gpu")]
            Self::Gpu(gpu, way) => {
                render(settings, frame, &mut SceneRenderer::new(gpu, *way), pixels)?
            }
        }
        Ok(())
    }
}
