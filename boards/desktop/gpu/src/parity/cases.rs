//! What the sweep tries.

use std::fmt;

use texlet::{
    AlphaMode, Angle, ColorSpace, CubeEdges, CubeLayout, Filter, Format, MipFilter, Origin,
    Sampler, UvTransform, Wrap,
};

const SPACES: [ColorSpace; 2] = [ColorSpace::Srgb, ColorSpace::Linear];
const WRAPS: [Wrap; 4] = [Wrap::Repeat, Wrap::Mirror, Wrap::Clamp, Wrap::Border];
const FILTERS: [Filter; 2] = [Filter::Nearest, Filter::Linear];
const LAYOUTS: [CubeLayout; 2] = [CubeLayout::SeenFromInside, CubeLayout::SeenFromOutside];

/// How a case's reads choose their level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reads {
    /// Given outright, from below the chain to past its end.
    Levels,
    /// By derivatives of any length and direction.
    Derivatives,
}

/// A texture of noise, a sampler and a kind of read.
#[derive(Clone, Copy, Debug)]
pub(super) struct Case {
    pub format: Format,
    pub size: [u32; 2],
    /// At most this many.
    pub levels: u32,
    pub color_space: ColorSpace,
    pub alpha_mode: AlphaMode,
    pub transform: UvTransform,
    pub cube: Option<(CubeLayout, CubeEdges)>,
    pub sampler: Sampler,
    pub reads: Reads,
}

pub(super) const PLAIN: Case = Case {
    format: Format::RGBA8,
    size: [16, 8],
    levels: u32::MAX,
    color_space: ColorSpace::Srgb,
    alpha_mode: AlphaMode::Coverage,
    transform: UvTransform::IDENTITY,
    cube: None,
    sampler: Sampler::DEFAULT,
    reads: Reads::Levels,
};

pub(super) const CUBE: Case = Case {
    size: [8, 8],
    cube: Some((CubeLayout::SeenFromInside, CubeEdges::Seamless)),
    ..PLAIN
};

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (format, [width, height]) = (self.format.name(), self.size);
        write!(
            f,
            "{width}x{height} {format}, {:?}, {:?}, ",
            self.color_space, self.alpha_mode
        )?;
        if let Some((layout, edges)) = self.cube {
            write!(f, "{layout:?}, {edges:?}, ")?;
        }
        let sampler = self.sampler;
        let filters = (
            sampler.mag_filter(),
            sampler.min_filter(),
            sampler.mip_filter(),
        );
        write!(
            f,
            "{:?}, {filters:?}, anisotropy {}",
            sampler.wrap(),
            sampler.anisotropy()
        )
    }
}

/// `cases!(for a in x, b in y; base, field: value, ..)` is `base` with those fields, for every `a`
/// and `b`.
macro_rules! cases {
    (for $($name:pat in $values:expr),+; $base:expr, $($field:ident $(: $value:expr)?),+) => {{
        let mut cases = Vec::new();
        cases!(@loop cases.push(Case { $($field $(: $value)?,)+ ..$base }); $($name in $values),+);
        cases
    }};
    (@loop $body:expr;) => { $body };
    (@loop $body:expr; $name:pat in $values:expr $(, $names:pat in $rest:expr)*) => {
        for $name in $values {
            cases!(@loop $body; $($names in $rest),*);
        }
    };
}

/// Each feature's name and cases.
#[rustfmt::skip]
pub(super) fn features() -> Result<Vec<(&'static str, Vec<Case>)>, texlet::Error> {
    use AlphaMode::{Coverage, Ignored, Premultiplied, Separate};
    use CubeEdges::{Held, Seamless};
    let default = Sampler::DEFAULT;
    let bordered = default.with_wrap(Wrap::Border, Wrap::Border);
    let nearest = default.with_filters(Filter::Nearest, Filter::Nearest, MipFilter::Nearest);
    let mixed = default.with_filters(Filter::Nearest, Filter::Linear, MipFilter::Linear);
    let graded = Case { size: [64, 32], reads: Reads::Derivatives, ..PLAIN };
    let still = UvTransform::IDENTITY;
    let quarter = UvTransform { rotation: Angle::from_degrees(90.0), center: [0.5; 2], ..still };
    let turned = UvTransform {
        offset: [0.3, -0.2], repeat: [1.5, -0.75], rotation: Angle::from_degrees(33.0), center: [0.5, 0.25],
    };
    let formats = |blocks| Format::ALL.iter().copied().filter(move |it| it.is_compressed() == blocks);
    // 24×12 has levels that end within a block, and WebGPU takes no blocks at all for 10×7.
    let dxt = |color_space| [
        cases!(for format in formats(true), alpha_mode in [Coverage, Separate], size in [[24, 12], [10, 7]];
            PLAIN, format, color_space, alpha_mode, size),
        cases!(for layout in LAYOUTS; CUBE, format: Format::BC1, color_space, cube: Some((layout, Seamless))),
    ].concat();

    Ok(vec![
        ("formats", cases!(for format in formats(false), color_space in SPACES; PLAIN, format, color_space)),
        ("dxt-linear", dxt(ColorSpace::Linear)),
        ("dxt-srgb", dxt(ColorSpace::Srgb)),
        ("wraps", [
            cases!(for u in WRAPS, v in WRAPS; PLAIN, sampler: default.with_wrap(u, v)),
            cases!(for wrap in WRAPS; PLAIN, sampler: nearest.with_wrap(wrap, wrap)),
            cases!(for border in [[0, 0, 0, 255], [255; 4], [9, 200, 90, 0], [250, 120, 10, 130]];
                PLAIN, sampler: bordered.with_border(border)),
        ].concat()),
        ("filters",
            cases!(for mag in FILTERS, min in FILTERS, mip in [MipFilter::None, MipFilter::Nearest, MipFilter::Linear];
                PLAIN, sampler: default.with_filters(mag, min, mip))),
        ("color-spaces",
            cases!(for color_space in SPACES, sampler in [nearest, default];
                PLAIN, format: Format::RGB8, color_space, sampler)),
        ("alpha-modes",
            cases!(for alpha_mode in [Coverage, Premultiplied, Separate, Ignored], color_space in SPACES,
                sampler in [nearest, bordered]; PLAIN, alpha_mode, color_space, sampler)),
        ("odd-sizes",
            cases!(for size in [[1, 1], [1, 7], [5, 3], [37, 19], [250, 3]], wrap in [Wrap::Repeat, Wrap::Mirror];
                PLAIN, size, sampler: default.with_wrap(wrap, wrap))),
        ("levels", [
            cases!(for levels in [1, 2, 3]; PLAIN, levels),
            cases!(for bias in [-1.25, 0.6]; PLAIN, sampler: mixed.with_bias(bias)?),
            cases!(for (least, greatest) in [(0.5, 2.25), (2.0, 2.0), (-2.0, -1.0), (0.0, 0.2), (9.0, 12.0)];
                PLAIN, sampler: mixed.with_level_range(least, greatest)?),
        ].concat()),
        ("derivatives",
            cases!(for sampler in [default, mixed, nearest, default.with_bias(-1.5)?], transform in [still, turned];
                graded, sampler, transform)),
        ("anisotropy", [
            cases!(for most in [2, 5, 16], sampler in [default, nearest, bordered.with_bias(0.7)?],
                transform in [still, turned]; graded, sampler: sampler.with_anisotropy(most)?, transform),
            cases!(for sampler in [default, Sampler::BILINEAR]; PLAIN, sampler: sampler.with_anisotropy(16)?),
        ].concat()),
        ("transforms",
            cases!(for transform in [still, turned, quarter], origin in [Origin::TopLeft, Origin::BottomLeft];
                PLAIN, transform, sampler: default.with_origin(origin))),
        ("cubes", [
            cases!(for layout in LAYOUTS, side in [1, 5, 8], sampler in [nearest, default];
                CUBE, cube: Some((layout, Seamless)), size: [side; 2], sampler),
            cases!(for layout in LAYOUTS; CUBE, cube: Some((layout, Held))),
        ].concat()),
    ])
}
