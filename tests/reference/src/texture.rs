//! Decoded textures and their UV transform.

use crate::color::{AlphaMode, ColorSpace, Mean};
use crate::format::Format;

const IDENTITY: [f64; 6] = [1.0, 0.0, 0.0, 0.0, 1.0, 0.0];

/// A grid of RGBA bytes, top row first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    /// Width and height.
    pub size: [usize; 2],
    /// Row after row.
    pub texels: Vec<[u8; 4]>,
}

impl Image {
    /// An image whose texels come from `texel(x, y)`.
    pub fn from_fn(width: usize, height: usize, texel: impl Fn(usize, usize) -> [u8; 4]) -> Self {
        let texels = (0..width * height)
            .map(|i| texel(i % width, i / width))
            .collect();
        Self {
            size: [width, height],
            texels,
        }
    }

    /// The texel in column `x` of row `y`.
    pub fn at(&self, x: usize, y: usize) -> [u8; 4] {
        assert!(x < self.size[0]);
        self.texels[y * self.size[0] + x]
    }
}

/// Decoded levels, and what their bytes mean.
#[derive(Clone, Debug)]
pub struct Texture {
    /// Level 0 first.
    pub levels: Vec<Image>,
    /// The meaning of the colour bytes.
    pub color_space: ColorSpace,
    /// The meaning of the alpha byte.
    pub alpha_mode: AlphaMode,
    /// The UV transform as a row-major 2×3 matrix.
    pub uv_matrix: [f64; 6],
}

impl Texture {
    /// An sRGB texture with coverage alpha and no transform.
    pub fn new(levels: Vec<Image>) -> Self {
        Self {
            levels,
            color_space: ColorSpace::Srgb,
            alpha_mode: AlphaMode::Coverage,
            uv_matrix: IDENTITY,
        }
    }

    /// Decodes a payload: the palette if there is one, then each level, packed.
    pub fn from_payload(
        format: Format,
        width: usize,
        height: usize,
        levels: usize,
        payload: &[u8],
    ) -> Self {
        let (palette, mut rest) = payload.split_at(format.palette_bytes());
        let decode = |k: usize| {
            let [w, h] = [width, height].map(|side| (side >> k).max(1));
            let level = rest.split_off(..format.level_bytes(w, h));
            format.decode(w, h, palette, level.expect("a whole level"))
        };
        let texture = Self::new((0..levels).map(decode).collect());
        assert!(rest.is_empty(), "the payload is longer than its levels");
        texture
    }

    /// The width and height of level 0.
    pub fn size(&self) -> [f64; 2] {
        self.levels[0].size.map(|side| side as f64)
    }

    /// Whether some premultiplied colour is brighter than its alpha, and so has no straight form.
    pub(crate) fn outshines_alpha(&self, border: [u8; 4]) -> bool {
        let mut texels = self
            .levels
            .iter()
            .flat_map(|level| &level.texels)
            .chain([&border]);
        self.alpha_mode == AlphaMode::Premultiplied
            && texels.any(|&[r, g, b, alpha]| {
                self.color_space.decode(r.max(g).max(b)) > f64::from(alpha) / 255.0
            })
    }

    pub(crate) fn has_transform(&self) -> bool {
        self.uv_matrix != IDENTITY
    }

    pub(crate) fn mean(&self) -> Mean {
        Mean::new(self.color_space, self.alpha_mode)
    }
}

/// The matrix of a UV transform, with `rotation` in radians.
pub fn uv_matrix(offset: [f64; 2], repeat: [f64; 2], rotation: f64, center: [f64; 2]) -> [f64; 6] {
    let (sin, cos) = rotation.sin_cos();
    let apply = |u: f64, v: f64| -> [f64; 2] {
        let (x, y) = (u - center[0], v - center[1]);
        let turned = [x * cos + y * sin, -x * sin + y * cos];
        std::array::from_fn(|axis| turned[axis] * repeat[axis] + center[axis] + offset[axis])
    };
    let [o, u, v] = [apply(0.0, 0.0), apply(1.0, 0.0), apply(0.0, 1.0)];
    [
        u[0] - o[0],
        v[0] - o[0],
        o[0],
        u[1] - o[1],
        v[1] - o[1],
        o[1],
    ]
}
