//! `--backend`: what draws a picture.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
#[cfg(feature = "gpu")]
use texlet_gpu::{Gap, Gpu, Way};

#[cfg(not(feature = "gpu"))]
pub const NO_GPU: &str = "this texlet was built without wgpu; build it with `--features gpu`";

#[derive(Clone, Copy)]
pub enum Backend {
    Cpu,
    #[cfg(feature = "gpu")]
    Gpu(Way),
}

#[derive(Args)]
pub struct Choice {
    /// What draws: the code that firmware runs, texlet's rules in a shader, or the GPU's own sampler
    #[arg(long, default_value = "cpu", value_parser = parser(), ignore_case = true)]
    pub backend: Backend,
}

fn parser() -> impl TypedValueParser<Value = Backend> {
    let names = PossibleValuesParser::new(["cpu", "wgpu", "wgpu-hardware"]);
    names.try_map(|name| match name.to_lowercase().as_str() {
        "cpu" => Ok::<_, &str>(Backend::Cpu),
        #[cfg(feature = "gpu")]
        "wgpu" => Ok(Backend::Gpu(Way::Exact)),
        #[cfg(feature = "gpu")]
        _ => Ok(Backend::Gpu(Way::Hardware)),
        #[cfg(not(feature = "gpu"))]
        _ => Err(NO_GPU),
    })
}

/// Opens the GPU and names it.
#[cfg(feature = "gpu")]
pub fn open() -> Result<Gpu, texlet_gpu::Error> {
    let gpu = Gpu::new()?;
    eprintln!("adapter: {gpu}");
    Ok(gpu)
}

/// Says where `wgpu-hardware` did not mean the GPU's own sampler.
#[cfg(feature = "gpu")]
pub fn note_gaps<'a>(gaps: impl IntoIterator<Item = &'a Gap>) {
    for gap in gaps {
        eprintln!("note: the exact shader drew what the GPU's own sampler cannot: {gap}");
    }
}
