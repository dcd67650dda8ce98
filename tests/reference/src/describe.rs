//! The core's values restated for the model, so that a test describes each draw once.
//!
//! Only settings and raw bytes cross over; nothing that the core computes does.

use crate::{
    AlphaMode, Blend, ColorSpace, Cube, CubeLayout, Filter, Format, Image, MipFilter, Origin,
    Paint, Sampler, Texture, View, Wrap,
};

macro_rules! same_variants {
    ($($name:ident: $($variant:ident)*;)*) => {$(
        impl From<texlet::$name> for $name {
            fn from(value: texlet::$name) -> Self {
                match value {
                    $(texlet::$name::$variant => Self::$variant,)*
                    #[allow(unreachable_patterns, reason = "only some of these enums may grow")]
                    _ => panic!("the model lacks {value:?}"),
                }
            }
        }
    )*};
}

same_variants! {
    AlphaMode: Coverage Premultiplied Separate Ignored;
    Blend: Over Replace Add Multiply;
    CubeLayout: SeenFromInside SeenFromOutside;
    ColorSpace: Srgb Linear;
    Filter: Nearest Linear;
    MipFilter: None Nearest Linear;
    Origin: TopLeft BottomLeft;
    Wrap: Repeat Mirror Clamp Border;
}

impl From<texlet::Format> for Format {
    fn from(format: texlet::Format) -> Self {
        Self::from_name(format.name())
    }
}

impl From<&texlet::Sampler> for Sampler {
    fn from(sampler: &texlet::Sampler) -> Self {
        Self {
            wrap: sampler.wrap().map(Wrap::from),
            border: sampler.border(),
            mag: sampler.mag_filter().into(),
            min: sampler.min_filter().into(),
            mip: sampler.mip_filter().into(),
            origin: sampler.origin().into(),
            anisotropy: sampler.anisotropy(),
            bias: sampler.bias().into(),
            level_range: sampler.level_range().map(f64::from),
        }
    }
}

/// The first `length` bytes of each of `rows` rows.
fn packed(bytes: &[u8], stride: usize, length: usize, rows: usize) -> Vec<u8> {
    (0..rows)
        .flat_map(|row| &bytes[row * stride..][..length])
        .copied()
        .collect()
}

fn decode(format: Format, level: &texlet::Level) -> Image {
    let [width, height] = [level.width(), level.height()].map(|side| side as usize);
    let bytes = if format == Format::Rgb565A8 {
        let color = packed(level.bytes(), level.stride(), 2 * width, height);
        [
            color,
            packed(level.extra(), level.extra_stride(), width, height),
        ]
        .concat()
    } else {
        let length = format.level_bytes(width, 1);
        packed(
            level.bytes(),
            level.stride(),
            length,
            format.level_bytes(width, height) / length,
        )
    };
    format.decode(width, height, level.extra(), &bytes)
}

impl From<&texlet::Texture<'_>> for Texture {
    fn from(texture: &texlet::Texture) -> Self {
        let levels = (0..).map_while(|index| texture.level(index));
        Self {
            levels: levels
                .map(|level| decode(texture.format().into(), &level))
                .collect(),
            color_space: texture.color_space().into(),
            alpha_mode: texture.alpha_mode().into(),
            uv_matrix: texture.uv_matrix().map(f64::from),
        }
    }
}

/// The target and the pipeline never change the exact result, and dither stays within its tolerance.
impl From<&texlet::Paint> for Paint {
    fn from(paint: &texlet::Paint) -> Self {
        Self {
            sampler: (&paint.sampler).into(),
            blend: paint.blend.into(),
            opacity: paint.opacity,
            tint: paint.tint,
            recolor: paint.recolor,
            alpha_cutoff: paint.alpha_cutoff,
        }
    }
}

impl From<&texlet::Cube<'_>> for Cube {
    fn from(cube: &texlet::Cube) -> Self {
        let mut faces = cube.faces().each_ref().map(Texture::from);
        for face in &mut faces {
            face.levels.truncate(cube.levels() as usize);
        }
        Self {
            faces,
            layout: cube.layout().into(),
            seamless: cube.edges() == texlet::CubeEdges::Seamless,
        }
    }
}

impl From<&texlet::View> for View {
    fn from(view: &texlet::View) -> Self {
        Self {
            rotation: view.rotation.map(|row| row.map(f64::from)),
            focal_length: view.focal_length.into(),
            center: view.center.map(f64::from),
        }
    }
}
