//! Textures, chains and cubes, copied to the GPU in the form that each way needs.

use std::array::from_fn;
use std::borrow::Cow;

use half::f16;
use texlet::{AlphaMode, ColorSpace, Cube, CubeEdges, CubeLayout, FormatId, Texture};
use wgpu::TextureFormat;

use crate::error::Error;
use crate::gpu::Gpu;
use crate::shader::{Kind, Way};

/// Anything that can be uploaded. A `&Texture` and a `&Cube` both convert to it.
///
/// ```
/// use texlet::{Cube, CubeLayout, Texture};
/// use texlet_gpu::Source;
///
/// let cube = Cube::new(&[Texture::BLANK; 6], CubeLayout::SeenFromInside)?;
/// assert!(matches!(Source::from(&cube), Source::Cube(_)));
/// # Ok::<(), texlet::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub enum Source<'a> {
    /// A texture, with whatever levels it has.
    Flat(&'a Texture<'a>),
    /// A cube.
    Cube(&'a Cube<'a>),
}

impl<'a> From<&'a Texture<'a>> for Source<'a> {
    fn from(texture: &'a Texture<'a>) -> Self {
        Self::Flat(texture)
    }
}

impl<'a> From<&'a Cube<'a>> for Source<'a> {
    fn from(cube: &'a Cube<'a>) -> Self {
        Self::Cube(cube)
    }
}

impl<'a> Source<'a> {
    /// Its faces in the GPU's order. A cube seen from inside is a GPU's cube mirrored in x, so
    /// with its X faces swapped no texel has to move and its blocks stay whole.
    fn layers(self) -> Vec<Texture<'a>> {
        match self {
            Self::Flat(texture) => vec![*texture],
            Self::Cube(cube) => {
                let mut faces = cube.faces().to_vec();
                if self.is_mirrored() {
                    faces.swap(0, 1);
                }
                faces
            }
        }
    }

    /// Equal for two sources only if they upload alike, as long as their bytes stay borrowed.
    pub(crate) fn identity(self) -> Identity {
        let mut parts = vec![
            self.is_mirrored().into(),
            self.is_seamless().into(),
            self.levels() as usize,
        ];
        for layer in self.layers() {
            let level = layer.level(0).expect("every texture has a first level");
            parts.extend(layer.buffers().map(|bytes| bytes.as_ptr().addr()));
            parts.extend([
                level.stride(),
                level.extra_stride(),
                layer.format().id() as usize,
            ]);
            parts.extend([layer.color_space() as usize, layer.alpha_mode() as usize]);
            parts.extend([layer.width(), layer.height()].map(|side| side as usize));
            parts.extend(layer.uv_matrix().map(|entry| entry.to_bits() as usize));
        }
        Identity(parts)
    }

    fn levels(self) -> u32 {
        match self {
            Self::Flat(texture) => texture.levels(),
            Self::Cube(cube) => cube.levels(),
        }
    }

    fn is_seamless(self) -> bool {
        !matches!(self, Self::Cube(cube) if cube.edges() == CubeEdges::Held)
    }

    fn is_mirrored(self) -> bool {
        matches!(self, Self::Cube(cube) if cube.layout() == CubeLayout::SeenFromInside)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Identity(Vec<usize>);

/// A texture or a cube on the GPU, ready to be [bound](Gpu::bind) with any sampler.
///
/// ```
/// use texlet::Texture;
/// use texlet_gpu::{Gpu, Way, wgpu::TextureFormat};
///
/// let uploaded = Gpu::new()?.upload(&Texture::BLANK, Way::Hardware)?;
/// assert_eq!(uploaded.texture().format(), TextureFormat::Rgba8UnormSrgb);
/// # Ok::<(), texlet_gpu::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct GpuTexture {
    pub(crate) texture: wgpu::Texture,
    pub(crate) way: Way,
    pub(crate) kind: Kind,
    pub(crate) format: FormatId,
    pub(crate) color_space: ColorSpace,
    pub(crate) alpha_mode: AlphaMode,
    pub(crate) uv_matrix: [f32; 6],
    pub(crate) is_mirrored: bool,
    pub(crate) is_seamless: bool,
}

impl GpuTexture {
    /// The wgpu texture, with one layer for each face.
    ///
    /// The exact way holds the decoded bytes as `Rgba8Unorm`. The hardware way holds DXT blocks
    /// where the device takes them, `Rgba16Float` premultiplied in linear light where coverage
    /// alpha needs it, and otherwise `Rgba8Unorm` or `Rgba8UnormSrgb`.
    pub fn texture(&self) -> &wgpu::Texture {
        &self.texture
    }

    /// Whether the GPU's texels are transparent where texlet's are opaque black.
    pub(crate) fn has_false_alpha(&self) -> bool {
        self.format == FormatId::Bc1 && self.texture.format().is_compressed()
    }
}

impl Gpu {
    /// Copies a texture or a cube to the GPU, with its levels, to be read in the given way.
    ///
    /// # Errors
    /// [`Error::TooLarge`] for this device, or [`Error::Device`].
    pub fn upload<'a>(&self, source: impl Into<Source<'a>>, way: Way) -> Result<GpuTexture, Error> {
        let source = source.into();
        let layers = source.layers();
        let first = layers[0];
        let side = first.width().max(first.height());
        let limit = self.device.limits().max_texture_dimension_2d;
        if side > limit {
            return Err(Error::TooLarge { side, limit });
        }
        let format = match way {
            Way::Exact => TextureFormat::Rgba8Unorm,
            Way::Hardware => self.hardware_format(&layers)?,
        };
        let descriptor = wgpu::TextureDescriptor {
            label: Some("texlet"),
            size: wgpu::Extent3d {
                width: first.width(),
                height: first.height(),
                depth_or_array_layers: layers.len() as u32,
            },
            mip_level_count: source.levels(),
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
            texture_binding_view_dimension: None,
        };
        let texture = self.guarded(|| self.device.create_texture(&descriptor))?;
        for (z, layer) in (0..).zip(&layers) {
            for level in 0..source.levels() {
                self.write_level(&texture, z, layer, level)?;
            }
        }
        let kind = match source {
            Source::Flat(_) => Kind::Flat,
            Source::Cube(_) => Kind::Cube,
        };
        Ok(GpuTexture {
            texture,
            way,
            kind,
            format: first.format().id(),
            color_space: first.color_space(),
            alpha_mode: first.alpha_mode(),
            uv_matrix: first.uv_matrix(),
            is_mirrored: source.is_mirrored(),
            is_seamless: source.is_seamless(),
        })
    }

    fn hardware_format(&self, layers: &[Texture<'_>]) -> Result<TextureFormat, Error> {
        let first = layers[0];
        let takes_blocks = (self.device.features())
            .contains(wgpu::Features::TEXTURE_COMPRESSION_BC)
            && first.width().is_multiple_of(4)
            && first.height().is_multiple_of(4);
        let format = match first.format().id() {
            FormatId::Bc1 | FormatId::Bc1a if takes_blocks => TextureFormat::Bc1RgbaUnorm,
            FormatId::Bc2 if takes_blocks => TextureFormat::Bc2RgbaUnorm,
            FormatId::Bc3 if takes_blocks => TextureFormat::Bc3RgbaUnorm,
            _ => TextureFormat::Rgba8Unorm,
        };
        Ok(match first.color_space() {
            _ if needs_premultiplying(layers)? => TextureFormat::Rgba16Float,
            ColorSpace::Srgb => format.add_srgb_suffix(),
            ColorSpace::Linear => format,
        })
    }

    fn write_level(
        &self,
        texture: &wgpu::Texture,
        z: u32,
        layer: &Texture<'_>,
        mip_level: u32,
    ) -> Result<(), Error> {
        let format = texture.format();
        let level = layer.level(mip_level).ok_or(texlet::Error::NoSuchLevel)?;
        let (bytes, stride): (Cow<'_, [u8]>, _) = match format {
            _ if format.is_compressed() => (level.bytes().into(), level.stride()),
            TextureFormat::Rgba16Float => (
                premultiplied(&decoded(layer, mip_level)?, layer.color_space()).into(),
                level.width() as usize * 8,
            ),
            _ => (
                decoded(layer, mip_level)?.into(),
                level.width() as usize * 4,
            ),
        };
        let destination = wgpu::TexelCopyTextureInfo {
            mip_level,
            origin: wgpu::Origin3d { x: 0, y: 0, z },
            ..texture.as_image_copy()
        };
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: u32::try_from(stride).ok(),
            ..Default::default()
        };
        let size = wgpu::Extent3d {
            width: level.width(),
            height: level.height(),
            depth_or_array_layers: 1,
        };
        // wgpu checks the bytes against its own idea of the block grid.
        self.guarded(|| {
            self.queue
                .write_texture(destination, &bytes, layout, size.physical_size(format));
        })
    }
}

fn decoded(texture: &Texture<'_>, level: u32) -> Result<Vec<u8>, texlet::Error> {
    let mut rgba = vec![0; texture.level(level).map_or(0, |it| it.decoded_bytes())];
    texture.decode(level, &mut rgba)?;
    Ok(rgba)
}

/// A GPU filters channels apart, which weights colour by alpha only if it already includes it.
/// Opaque texels do, and so do black ones, such as all of DXT1's transparent texels.
fn needs_premultiplying(layers: &[Texture<'_>]) -> Result<bool, texlet::Error> {
    for layer in layers {
        if layer.alpha_mode() != AlphaMode::Coverage || !layer.format().has_alpha() {
            continue;
        }
        for level in 0..layer.levels() {
            let changes = |texel: &[u8; 4]| texel[3] != 255 && texel[..3] != [0; 3];
            if decoded(layer, level)?.as_chunks().0.iter().any(changes) {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// Half floats, since bytes would lose the colour of faint texels.
fn premultiplied(rgba: &[u8], color_space: ColorSpace) -> Vec<u8> {
    let light: [f32; 256] = from_fn(|byte| color_space.decode(byte as u8));
    let texel = |&[red, green, blue, alpha]: &[u8; 4]| {
        let [red, green, blue] = [red, green, blue].map(|byte| light[usize::from(byte)]);
        let alpha = f32::from(alpha) / 255.0;
        [red, green, blue, 1.0].map(|part| f16::from_f32(part * alpha).to_le_bytes())
    };
    let texels: Vec<_> = rgba.as_chunks().0.iter().map(texel).collect();
    texels.into_flattened().into_flattened()
}
