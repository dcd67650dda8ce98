//! What the manual's formula for a draw's worst case is given.

use texlet::{Format, MipFilter, Rect, Sampler, Sprite};
use texlet_conformance::{Figure, Picture};

/// The kinds of draw that have terms of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A sprite or an affine fill.
    Affine,
    /// A fill in perspective, a quad, a triangle or a skybox.
    Perspective,
    /// A sprite of a region of a texture that has mip levels, which may have to be made.
    Region,
    /// An area sprite.
    Area,
}

/// The size of one draw's work.
#[derive(Clone, Copy, Debug)]
pub struct Load {
    /// How its pixels find their texels.
    pub kind: Kind,
    /// Whether its texture is DXT.
    pub is_compressed: bool,
    /// Calls that prepare or render it.
    pub calls: u32,
    /// The rows of its bounds that lie in the target and the clip.
    pub rows: u32,
    /// Their pixels.
    pub pixels: u32,
    /// The most reads that its sampler allows those pixels, or an area sprite's texels.
    pub reads: u32,
}

impl Load {
    /// A skybox's. `area` is the part that is rendered.
    pub(crate) fn of_faces(picture: &Picture, sampler: &Sampler, area: Rect) -> Self {
        let blocks = [Format::BC1, Format::BC1A, Format::BC2, Format::BC3];
        let has_two_levels = sampler.mip_filter() == MipFilter::Linear && picture.levels > 1;
        let taps = sampler.anisotropy() << u32::from(has_two_levels);
        Self {
            kind: Kind::Perspective,
            is_compressed: blocks.contains(&picture.format),
            calls: 2,
            rows: area.height,
            pixels: area.width * area.height,
            reads: area.width * area.height * taps,
        }
    }

    /// A figure's.
    pub(crate) fn of(figure: &Figure, picture: &Picture, sampler: &Sampler, area: Rect) -> Self {
        let kind = match figure {
            Figure::Perspective(_)
            | Figure::Quad(_)
            | Figure::SmoothQuad(_)
            | Figure::Triangle(_) => Kind::Perspective,
            Figure::Sprite(
                Sprite {
                    region: Some(_), ..
                },
                _,
            )
            | Figure::HardSprite(
                Sprite {
                    region: Some(_), ..
                },
                _,
            )
            | Figure::MatrixSprite(_, Some(_))
            | Figure::HardMatrixSprite(_, Some(_))
                if picture.levels > 1 && sampler.mip_filter() != MipFilter::None =>
            {
                Kind::Region
            }
            Figure::AreaSprite(..) => Kind::Area,
            _ => Kind::Affine,
        };
        let mut load = Self {
            kind,
            ..Self::of_faces(picture, sampler, area)
        };
        if kind == Kind::Area {
            load.reads = picture.size[0] * picture.size[1];
        }
        load
    }
}
