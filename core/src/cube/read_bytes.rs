//! Many cube reads in integers, for reflections.

use super::seams::CubeLevel;
use super::{Cube, CubeFace, CubeLayout};
use crate::error::Error;
use crate::format::check_payload;
use crate::real::{leading_zeros, reciprocal};
use crate::rolled::each;
use crate::sample::bytes::ByteFilter;
use crate::sampler::{Filter, Sampler};

/// Places on a face run from 0 up to 2 to this power.
const PLACE_BITS: u32 = 16;

impl Cube<'_> {
    /// Reads towards each direction with no floats and, for opaque texels, no division. The results
    /// are RGBA bytes in the faces' own colour space and alpha mode, ready for [`Format::encode`].
    ///
    /// Directions may have any length. One level is read: the nearest to `level` plus the sampler's
    /// bias. A read lies within 1/16384 of a face's side, plus 1/256 texel, of the exact one.
    ///
    /// ```
    /// use texlet::{Cube, CubeLayout, Sampler, Texture};
    ///
    /// let fog = Cube::new(&[Texture::BLANK; 6], CubeLayout::SeenFromInside)?;
    /// let mut row = [[0; 4]; 2];
    /// fog.read_bytes(&Sampler::BILINEAR, &[[100, -20, 3], [0, 0, -1]], 0, &mut row)?;
    /// assert_eq!(row, [[255; 4]; 2]);
    /// # Ok::<(), texlet::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::BufferTooShort`] if `out` has fewer items than `directions`.
    ///
    /// [`Format::encode`]: crate::Format::encode
    #[inline(never)]
    pub fn read_bytes(
        &self,
        sampler: &Sampler,
        directions: &[[i32; 3]],
        level: u32,
        out: &mut [[u8; 4]],
    ) -> Result<(), Error> {
        check_payload(directions.len(), out.len(), false)?;
        let (index, filter) = sampler.one_level(level, self.levels());
        let to_bytes = ByteFilter::new(self.face(CubeFace::PositiveX));
        let mut level = CubeLevel::new(self, CubeFace::PositiveX, index);
        for (bytes, &direction) in out.iter_mut().zip(directions) {
            let (face, place) = locate(self.layout, direction);
            if face != level.face {
                level.turn_to(face);
            }
            let [x, y] = each!(i in [0, 1] => place[i] * level.size() as i32);
            *bytes = if filter == Filter::Nearest {
                let (x, y) = (x as u32 >> PLACE_BITS, y as u32 >> PLACE_BITS);
                to_bytes.of_one(level.level.texel(x, y))
            } else {
                // From the first texel's centre, in 256ths of a texel.
                let centered = |part: i32| (part - (1 << 15) + (1 << 7)) >> (PLACE_BITS - 8);
                let (x, y) = (centered(x), centered(y));
                let quad = level.whole_quad(x >> 8, y >> 8, Filter::Linear);
                to_bytes.of_quad(&quad, x as u32 % 256, y as u32 % 256)
            };
        }
        Ok(())
    }
}

/// The face that a direction meets, and the place on its stored image.
#[inline(always)]
fn locate(layout: CubeLayout, direction: [i32; 3]) -> (CubeFace, [i32; 2]) {
    const HALF: i32 = 1 << (PLACE_BITS - 1);
    let direction = each!(i in [0, 1, 2] => direction[i].max(-i32::MAX));
    let face = CubeFace::facing(direction);
    let [right, down, forward] = face.project(layout, direction);
    if forward == 0 {
        return (face, [HALF; 2]);
    }
    // All three are scaled alike, until `forward` has sixteen bits.
    let shift = leading_zeros(forward as u32) - 1;
    let inverse = reciprocal((forward << shift) as u32 >> 15) as i32;
    let place =
        |part: i32| (HALF + ((((part << shift) >> 15) * inverse) >> 15)).clamp(0, 2 * HALF - 1);
    (face, [place(right), place(down)])
}

#[cfg(test)]
mod tests {
    use super::super::tests::noisy_faces;
    use super::*;
    use crate::{AlphaMode, ColorSpace, Format};

    #[test]
    fn bytes_agree_with_the_exact_read() {
        let steps = [
            i32::MIN,
            -1_000_000_007,
            -77_777,
            -3,
            0,
            2,
            50_001,
            1_500_000_000,
            i32::MAX,
        ];
        for (format, color_space, alpha_mode, layout) in [
            (
                Format::RGB565,
                ColorSpace::Linear,
                AlphaMode::Coverage,
                CubeLayout::SeenFromInside,
            ),
            (
                Format::RGB8,
                ColorSpace::Srgb,
                AlphaMode::Coverage,
                CubeLayout::SeenFromOutside,
            ),
            (
                Format::RGBA8,
                ColorSpace::Srgb,
                AlphaMode::Coverage,
                CubeLayout::SeenFromInside,
            ),
            (
                Format::RGBA8,
                ColorSpace::Srgb,
                AlphaMode::Separate,
                CubeLayout::SeenFromInside,
            ),
            (
                Format::RGBA8,
                ColorSpace::Linear,
                AlphaMode::Ignored,
                CubeLayout::SeenFromOutside,
            ),
        ] {
            let faces = noisy_faces(format).map(|face| {
                face.with_color_space(color_space)
                    .with_alpha_mode(alpha_mode)
            });
            let cube = Cube::new(&faces, layout).unwrap();
            for (code, level) in (0..729).flat_map(|code| [0, 1, 9].map(|level| (code, level))) {
                let direction = [1, 9, 81].map(|digit| steps[code / digit % 9]);
                let mut out = [[0; 4]];
                cube.read_bytes(&Sampler::DEFAULT, &[direction], level, &mut out)
                    .unwrap();
                let exact = direction.map(|part| part as f32);
                let want = cube.sample_level(&Sampler::DEFAULT, exact, level as f32);
                let texel = crate::Texture::new(Format::RGBA8, 1, 1, &out[0]).unwrap();
                let got = texel
                    .with_color_space(color_space)
                    .sample(&Sampler::NEAREST, [0.0; 2]);
                let close = |c: usize| (got[c] * got[3] - want[c] * want[3]).abs() < 0.012;
                assert!((0..4).all(close), "{direction:?}: {got:?} {want:?}");
            }
        }
    }
}
