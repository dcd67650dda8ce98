//! Reads of a cube by direction, in floating point.

use super::seams::CubeLevel;
use super::{Cube, CubeFace, CubeLayout};
use crate::error::Error;
use crate::format::{Quad, check_payload};
use crate::level_rule::LevelChoice;
use crate::rolled::{each, keep_rolled};
use crate::sample::coordinate::{Pair, coordinate};
use crate::sample::mean::part_of;
use crate::sampler::Sampler;

impl Cube<'_> {
    /// Reads towards a [direction](CubeFace::locate), at level 0 plus the sampler's bias. The
    /// result is as [`Texture::sample`](crate::Texture::sample)'s.
    pub fn sample(&self, sampler: &Sampler, direction: [f32; 3]) -> [f32; 4] {
        self.read(
            &sampler.levels_to_read(sampler.lod_bias(), self.levels()),
            direction,
        )
    }

    /// As [`sample`](Self::sample), at `level` plus the sampler's bias.
    pub fn sample_level(&self, sampler: &Sampler, direction: [f32; 3], level: f32) -> [f32; 4] {
        self.read(
            &sampler.levels_to_read(sampler.biased(level), self.levels()),
            direction,
        )
    }

    /// [`sample_level`](Self::sample_level) for each direction. On a core with no FPU, prefer
    /// [`read_bytes`](Self::read_bytes).
    ///
    /// # Errors
    /// [`Error::BufferTooShort`] if `out` has fewer items than `directions`.
    pub fn sample_batch(
        &self,
        sampler: &Sampler,
        directions: &[[f32; 3]],
        level: f32,
        out: &mut [[f32; 4]],
    ) -> Result<(), Error> {
        check_payload(directions.len(), out.len(), false)?;
        let choice = sampler.levels_to_read(sampler.biased(level), self.levels());
        for (color, &direction) in out.iter_mut().zip(directions) {
            *color = self.read(&choice, direction);
        }
        Ok(())
    }

    #[inline(never)]
    fn read(&self, choice: &LevelChoice, direction: [f32; 3]) -> [f32; 4] {
        let (face, [u, v]) = CubeFace::locate(direction);
        let stored = match self.layout {
            CubeLayout::SeenFromInside => [u, v],
            CubeLayout::SeenFromOutside => [1.0 - u, v],
        };
        let place = each!(i in [0, 1] => coordinate(stored[i]));
        let mut mean = self.face(face).mean();
        for (index, share) in (choice.level..).zip(choice.shares()) {
            keep_rolled();
            if share == 0 {
                break;
            }
            let level = CubeLevel::new(self, face, index);
            let [x, y] = each!(i in [0, 1] => Pair::new(place[i], level.size(), choice.filter));
            let mut texels = Quad::default();
            let missing = level.quad(x.first, y.first, choice.filter, &mut texels);
            if choice.is_one_texel() {
                return mean.of_one(texels[0]);
            }
            // Each of the three texels at a corner stands in for the fourth in turn.
            let turns = if missing.is_some() { 3 } else { 1 };
            for turn in 0..turns {
                keep_rolled();
                let mut share = share;
                if let Some(corner) = missing {
                    texels[corner % 4] = texels[(corner + 1 + turn as usize) % 4];
                    share = part_of(share, 3, turn);
                }
                mean.add_quad(&texels, [x.fraction, y.fraction], share);
            }
        }
        mean.straight()
    }
}
