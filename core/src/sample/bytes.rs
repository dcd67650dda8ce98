//! Filtering a quad to RGBA bytes in its texture's own encoding, for batch reads.

use crate::color::{AlphaMode, ColorSpace, SRGB};
use crate::format::texel::OPAQUE;
use crate::format::{Quad, Texel};
use crate::mips::reduce::Reducer;
use crate::rolled::{each, keep_rolled};
use crate::texture::Texture;

pub(crate) struct ByteFilter<'t> {
    texture: &'t Texture<'t>,
    /// The bits that every result has.
    forced: Texel,
}

impl<'t> ByteFilter<'t> {
    #[inline(always)]
    pub fn new(texture: &'t Texture<'t>) -> Self {
        let forced = match texture.alpha_mode() {
            AlphaMode::Ignored => OPAQUE,
            _ => 0,
        };
        Self { texture, forced }
    }

    #[inline(always)]
    pub fn of_one(&self, texel: Texel) -> [u8; 4] {
        (texel | self.forced).to_le_bytes()
    }

    /// The colour `right` and `down` 256ths from a quad's first texel.
    #[inline(always)]
    pub fn of_quad(&self, quad: &Quad, right: u32, down: u32) -> [u8; 4] {
        let texture = self.texture;
        self.of_one(
            if texture.alpha_mode() == AlphaMode::Coverage && !is_opaque(quad) {
                let (left, up) = (256 - right, 256 - down);
                let weights = [left * up, right * up, left * down, right * down];
                Reducer::by_alpha(texture.color_space()).of_weighted(quad, &weights)
            } else {
                blend(quad, right, down, texture.color_space() == ColorSpace::Srgb)
            },
        )
    }
}

#[inline(always)]
fn is_opaque(&[a, b, c, d]: &Quad) -> bool {
    a & b & c & d >= OPAQUE
}

/// Blends each channel of a quad by itself, `right` and `down` 256ths from its first texel.
#[inline(always)]
fn blend(quad: &Quad, right: u32, down: u32, srgb: bool) -> Texel {
    const LANES: u32 = 0x00ff_00ff;
    let mix =
        |a: u32, b: u32, share: u32| (a << 8).wrapping_add(b.wrapping_sub(a).wrapping_mul(share));
    let lanes = |shift: u32| {
        let mix = |a, b, share| ((mix(a, b, share) + 0x0080_0080) >> 8) & LANES;
        let [a, b, c, d] = each!(i in [0, 1, 2, 3] => (quad[i] >> shift) & LANES);
        mix(mix(a, b, right), mix(c, d, right), down) << shift
    };
    let green_alpha = lanes(8);
    if !srgb {
        return lanes(0) | green_alpha;
    }
    let mut texel = green_alpha & OPAQUE;
    for channel in 0..3 {
        keep_rolled();
        let shift = 8 * channel;
        let [a, b, c, d] =
            each!(i in [0, 1, 2, 3] => SRGB.light[(quad[i] >> shift) as usize % 256].into());
        let light = mix(mix(a, b, right), mix(c, d, right), down);
        // The table's weights come to 255 · 256, not 256 · 256.
        texel |= Texel::from(SRGB.byte[(light - (light >> 8)) as usize >> 20]) << shift;
    }
    texel
}
