//! Why the GPU path refused something.

/// Why a call was refused.
///
/// ```
/// use texlet::{Paint, TargetFormat, Texture};
/// use texlet_gpu::{Error, Gpu, Painter, Way};
///
/// let mut painter = Painter::new(&Gpu::new()?, Way::Exact);
/// let refusal = painter.affine(&Texture::BLANK, &Paint::new(TargetFormat::L8), [f32::NAN; 6]);
/// assert!(matches!(refusal, Err(Error::Texlet(texlet::Error::NotFinite))));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// wgpu found nothing to run on.
    #[error("no GPU adapter was found; install a Vulkan driver, or lavapipe to run without a GPU")]
    NoAdapter,
    /// The core refuses the same thing.
    #[error(transparent)]
    Texlet(#[from] texlet::Error),
    /// A texture is wider or taller than this device allows.
    #[error("the texture has a side of {side} but this GPU takes at most {limit}")]
    TooLarge {
        /// The texture's longer side.
        side: u32,
        /// The device's limit.
        limit: u32,
    },
    /// An area sprite shrinks its image more than a GPU can average.
    #[error("a pixel covers {texels} texels but the area filter on a GPU takes at most {limit}")]
    AreaTooLarge {
        /// How many texels a pixel may touch.
        texels: u32,
        /// [`Painter::MOST_AREA_TEXELS`](crate::Painter::MOST_AREA_TEXELS).
        limit: u32,
    },
    /// The hardware way cannot do this. The exact way can.
    #[error("the GPU's own sampler cannot do this: {0}")]
    Unsupported(#[from] Gap),
    /// The device failed, as when it is lost or out of memory.
    #[error("the GPU failed: {0}")]
    Device(String),
}

impl Error {
    /// wgpu's messages run over several lines, and texlet's take one.
    pub(crate) fn device(error: impl ToString) -> Self {
        let message = error.to_string();
        Self::Device(message.split_whitespace().collect::<Vec<_>>().join(" "))
    }
}

/// Something that texlet's samplers do and a `wgpu::Sampler` does not.
///
/// ```
/// use texlet::Sampler;
/// use texlet_gpu::{Error, Gap, Gpu};
///
/// let refusal = Gpu::new()?.sampler(&Sampler::NEAREST.with_anisotropy(8)?);
/// assert!(matches!(refusal, Err(Error::Unsupported(Gap::NearestAnisotropy))));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
#[non_exhaustive]
pub enum Gap {
    /// Anisotropy with a nearest filter, within levels or between them.
    #[error("anisotropy with a nearest filter")]
    NearestAnisotropy,
    /// Any border, on a device without `ADDRESS_MODE_CLAMP_TO_BORDER`.
    #[error("a border, on this device")]
    Border,
    /// A border that is not transparent black, opaque black or opaque white.
    #[error("a border that is not transparent, black or white")]
    BorderColor,
    /// A GPU reads `bc1`'s black as transparent, and cannot then tell it from the border.
    #[error("a transparent border around opaque DXT1")]
    BorderAroundBc1,
    /// A sampler clamps to a whole texture only.
    #[error("a region of an atlas")]
    Region,
    /// A GPU always filters across a cube's edges.
    #[error("a cube that holds each face's own edge")]
    HeldCubeEdges,
    /// A GPU's sampler reads at most four texels of a level.
    #[error("the area filter")]
    AreaFilter,
}
