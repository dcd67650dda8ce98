//! A texlet sampler as a `wgpu::Sampler`.

use texlet::{Filter, MipFilter, Sampler, Wrap};
use wgpu::{AddressMode, FilterMode, MipmapFilterMode, SamplerBorderColor};

use crate::error::{Error, Gap};
use crate::gpu::Gpu;

impl Gpu {
    /// The GPU's own sampler with the same wraps, border, filters, level range and anisotropy.
    ///
    /// A `wgpu::Sampler` holds no origin or bias, and reads level 0 only through a view of that
    /// level. [`bind`](Self::bind) and [`wgsl`](crate::wgsl) supply those.
    ///
    /// # Errors
    /// [`Error::Unsupported`] or [`Error::Device`].
    pub fn sampler(&self, sampler: &Sampler) -> Result<wgpu::Sampler, Error> {
        let descriptor = descriptor(sampler, self.device.features())?;
        self.guarded(|| self.device.create_sampler(&descriptor))
    }
}

fn descriptor(
    sampler: &Sampler,
    features: wgpu::Features,
) -> Result<wgpu::SamplerDescriptor<'static>, Gap> {
    let filters = [sampler.mag_filter(), sampler.min_filter()];
    let mipmap_filter = match sampler.mip_filter() {
        MipFilter::Nearest => MipmapFilterMode::Nearest,
        // With one level in view either would do, but anisotropy needs this one.
        MipFilter::None | MipFilter::Linear => MipmapFilterMode::Linear,
    };
    if sampler.anisotropy() > 1
        && (filters.contains(&Filter::Nearest) || mipmap_filter == MipmapFilterMode::Nearest)
    {
        return Err(Gap::NearestAnisotropy);
    }
    let border_color = match sampler.border() {
        _ if !sampler.wrap().contains(&Wrap::Border) => None,
        _ if !features.contains(wgpu::Features::ADDRESS_MODE_CLAMP_TO_BORDER) => {
            return Err(Gap::Border);
        }
        [0, 0, 0, 0] => Some(SamplerBorderColor::TransparentBlack),
        [0, 0, 0, 255] => Some(SamplerBorderColor::OpaqueBlack),
        [255, 255, 255, 255] => Some(SamplerBorderColor::OpaqueWhite),
        _ => return Err(Gap::BorderColor),
    };
    let [address_mode_u, address_mode_v] = sampler.wrap().map(|wrap| match wrap {
        Wrap::Repeat => AddressMode::Repeat,
        Wrap::Mirror => AddressMode::MirrorRepeat,
        Wrap::Clamp => AddressMode::ClampToEdge,
        Wrap::Border => AddressMode::ClampToBorder,
    });
    let [mag_filter, min_filter] = filters.map(|filter| match filter {
        Filter::Nearest => FilterMode::Nearest,
        Filter::Linear => FilterMode::Linear,
    });
    // WebGPU has no levels below 0, and they all read as 0 does.
    let [lod_min_clamp, lod_max_clamp] = sampler.level_range().map(|level| level.max(0.0));
    Ok(wgpu::SamplerDescriptor {
        label: Some("texlet"),
        address_mode_u,
        address_mode_v,
        mag_filter,
        min_filter,
        mipmap_filter,
        lod_min_clamp,
        lod_max_clamp,
        anisotropy_clamp: sampler.anisotropy() as u16,
        border_color,
        ..Default::default()
    })
}
