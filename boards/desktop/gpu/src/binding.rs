//! A texture and a sampler as one bind group.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable};
use texlet::{AlphaMode, ColorSpace, Filter, MipFilter, Origin, Rect, RegionLevel, Sampler, Wrap};
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{BindingResource, BindingType, TextureViewDimension};

use crate::error::{Error, Gap};
use crate::gpu::Gpu;
use crate::shader::{Kind, Way};
use crate::upload::GpuTexture;

const MAX_LEVELS: usize = texlet::full_chain_levels(texlet::MAX_SIZE, 1) as usize;

/// `TexletState` of common.wgsl, which says what each field is.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct State {
    to_stored: [[f32; 4]; 2],
    border: [f32; 4],
    wrap: [u32; 2],
    level_range: [f32; 2],
    filters: [u32; 3],
    anisotropy: u32,
    bias: f32,
    levels: u32,
    srgb: u32,
    alpha_mode: u32,
    x_sign: f32,
    seamless: u32,
    padding: [u32; 2],
    kept: [[i32; 4]; MAX_LEVELS],
    made: [[u32; 4]; MAX_LEVELS],
}

/// A texture with a sampler: what the functions of [`wgsl`](crate::wgsl) read.
///
/// ```
/// use texlet::{Sampler, Texture};
/// use texlet_gpu::{Gpu, Way, wgpu};
///
/// let gpu = Gpu::new()?;
/// let binding = gpu.bind(&gpu.upload(&Texture::BLANK, Way::Exact)?, &Sampler::DEFAULT)?;
/// let mut encoder = gpu.device().create_command_encoder(&Default::default());
/// let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor::default());
/// pass.set_bind_group(0, binding.group(), &[]);
/// # Ok::<(), texlet_gpu::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Binding {
    pub(crate) group: wgpu::BindGroup,
    pub(crate) way: Way,
    pub(crate) kind: Kind,
}

impl Binding {
    /// The bind group, whose layout is [`Gpu::layout`].
    pub fn group(&self) -> &wgpu::BindGroup {
        &self.group
    }
}

impl Gpu {
    /// The layout of every [`Binding`] of a way and a kind, for your own pipelines.
    pub fn layout(&self, way: Way, kind: Kind) -> wgpu::BindGroupLayout {
        let state = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let texture = BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: view_dimension(way, kind),
            multisampled: false,
        };
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let stages = wgpu::ShaderStages::VERTEX_FRAGMENT | wgpu::ShaderStages::COMPUTE;
        match way {
            Way::Exact => self.layout_of(stages, &[state, texture]),
            Way::Hardware => self.layout_of(stages, &[state, texture, sampler, sampler]),
        }
    }

    /// Pairs a texture with a sampler.
    ///
    /// # Errors
    /// [`Error::Unsupported`] if the texture was uploaded for the hardware way and that cannot
    /// read it so; [`Error::Device`].
    pub fn bind(&self, texture: &GpuTexture, sampler: &Sampler) -> Result<Binding, Error> {
        self.bind_region(texture, sampler, None)
    }

    /// With `region`, 0 to 1 spans its first window, and its levels are read in the texture's place.
    pub(crate) fn bind_region(
        &self,
        texture: &GpuTexture,
        sampler: &Sampler,
        region: Option<&[RegionLevel]>,
    ) -> Result<Binding, Error> {
        let (way, kind) = (texture.way, texture.kind);
        let samplers = match way {
            Way::Exact => Vec::new(),
            Way::Hardware if region.is_some() => return Err(Gap::Region.into()),
            Way::Hardware => {
                let sampler = for_hardware(texture, *sampler)?;
                let isotropic = sampler.with_anisotropy(1)?;
                vec![self.sampler(&sampler)?, self.sampler(&isotropic)?]
            }
        };
        let group = self.guarded(|| {
            let state = self.device.create_buffer_init(&BufferInitDescriptor {
                label: Some("texlet"),
                contents: bytemuck::bytes_of(&State::new(texture, sampler, region)),
                usage: wgpu::BufferUsages::UNIFORM,
            });
            let view = texture.texture.create_view(&wgpu::TextureViewDescriptor {
                dimension: Some(view_dimension(way, kind)),
                mip_level_count: (sampler.mip_filter() == MipFilter::None).then_some(1),
                ..Default::default()
            });
            let resources = [
                state.as_entire_binding(),
                BindingResource::TextureView(&view),
            ];
            let samplers = samplers.iter().map(BindingResource::Sampler);
            self.group_of(
                &self.layout(way, kind),
                resources.into_iter().chain(samplers),
            )
        })?;
        Ok(Binding { group, way, kind })
    }

    /// A layout whose bindings are numbered from 0.
    pub(crate) fn layout_of(
        &self,
        visibility: wgpu::ShaderStages,
        types: &[BindingType],
    ) -> wgpu::BindGroupLayout {
        let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility,
            ty,
            count: None,
        };
        self.device
            .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: Some("texlet"),
                entries: &(0..).zip(types).map(entry).collect::<Vec<_>>(),
            })
    }

    /// A bind group whose bindings are numbered from 0.
    pub(crate) fn group_of<'a>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: impl IntoIterator<Item = BindingResource<'a>>,
    ) -> wgpu::BindGroup {
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("texlet"),
            layout,
            entries: &(0..).zip(resources).map(entry).collect::<Vec<_>>(),
        })
    }
}

fn view_dimension(way: Way, kind: Kind) -> TextureViewDimension {
    match (way, kind) {
        (Way::Exact, _) => TextureViewDimension::D2Array,
        (Way::Hardware, Kind::Flat) => TextureViewDimension::D2,
        (Way::Hardware, Kind::Cube) => TextureViewDimension::Cube,
    }
}

/// The sampler that does to the uploaded texels what `sampler` does to the stored ones.
fn for_hardware(texture: &GpuTexture, sampler: Sampler) -> Result<Sampler, Gap> {
    if !texture.is_seamless {
        return Err(Gap::HeldCubeEdges);
    }
    if texture.kind == Kind::Cube {
        return Ok(sampler.with_wrap(Wrap::Clamp, Wrap::Clamp));
    }
    let border = match (texture.alpha_mode, sampler.border()) {
        (AlphaMode::Ignored, [red, green, blue, _]) => [red, green, blue, 255],
        (AlphaMode::Coverage, [.., 0]) => [0; 4],
        (_, border) => border,
    };
    if texture.has_false_alpha() && sampler.wrap().contains(&Wrap::Border) && border[3] != 255 {
        return Err(Gap::BorderAroundBc1);
    }
    Ok(sampler.with_border(border))
}

impl State {
    fn new(texture: &GpuTexture, sampler: &Sampler, region: Option<&[RegionLevel]>) -> Self {
        let (width, height) = (texture.texture.width(), texture.texture.height());
        let whole: Vec<_> = (0..texture.texture.mip_level_count())
            .map(|stored| {
                let size @ [width, height] = texlet::mip_size(width, height, stored);
                let window = Rect::new(0, 0, width, height);
                RegionLevel {
                    stored,
                    window,
                    size,
                }
            })
            .collect();
        let levels = region.unwrap_or(&whole);
        let first = levels[0].window;

        let [a, b, c, d, e, f] = texture.uv_matrix;
        let v_row = match sampler.origin() {
            Origin::TopLeft => [d, e, f],
            Origin::BottomLeft => [-d, -e, 1.0 - f],
        };
        let into_region = |[per_u, per_v, constant]: [f32; 3], start: i32, length: u32, of: u32| {
            let (start, scale) = (start as f32 / of as f32, length as f32 / of as f32);
            [per_u * scale, per_v * scale, constant * scale + start, 0.0]
        };
        let filter = |filter| match filter {
            Filter::Nearest => 1,
            Filter::Linear => 2,
        };
        Self {
            to_stored: [
                into_region([a, b, c], first.x, first.width, width),
                into_region(v_row, first.y, first.height, height),
            ],
            border: sampler.border().map(|byte| f32::from(byte) / 255.0),
            wrap: sampler.wrap().map(|wrap| match wrap {
                Wrap::Repeat => 0,
                Wrap::Mirror => 1,
                Wrap::Clamp => 2,
                Wrap::Border => 3,
            }),
            level_range: sampler.level_range(),
            filters: [
                filter(sampler.mag_filter()),
                filter(sampler.min_filter()),
                match sampler.mip_filter() {
                    MipFilter::None => 0,
                    MipFilter::Nearest => 1,
                    MipFilter::Linear => 2,
                },
            ],
            anisotropy: sampler.anisotropy(),
            bias: sampler.bias(),
            levels: levels.len() as u32,
            srgb: (texture.color_space == ColorSpace::Srgb).into(),
            alpha_mode: match texture.alpha_mode {
                _ if texture.has_false_alpha() => 3,
                AlphaMode::Coverage => 0,
                AlphaMode::Premultiplied => 1,
                AlphaMode::Separate => 2,
                AlphaMode::Ignored => 3,
            },
            x_sign: if texture.is_mirrored { -1.0 } else { 1.0 },
            seamless: texture.is_seamless.into(),
            padding: [0; 2],
            kept: from_fn(|level| {
                let area = levels
                    .get(level)
                    .map(|level| level.window)
                    .unwrap_or_default();
                [area.x, area.y, area.columns().end - 1, area.rows().end - 1]
            }),
            made: from_fn(|index| match levels.get(index) {
                Some(&RegionLevel {
                    stored,
                    size: [width, height],
                    ..
                }) if stored as usize != index => [width, height, stored, 1],
                _ => [0; 4],
            }),
        }
    }
}
