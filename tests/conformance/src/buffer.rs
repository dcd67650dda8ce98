//! What a generated buffer holds, and where it lies.

use crate::Dice;

/// What a generated texture's bytes look like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// Any bytes.
    Noise,
    /// Only 0 and 255, which is where sums overflow.
    Extremes,
    /// Small values, where sRGB is steep and alpha is faint.
    Dark,
    /// Neighbours differ little, so the coordinate's tolerance hides nothing.
    Gentle,
    /// Long runs of 0, of 255 and of noise, as in an icon.
    Runs,
    /// The same with runs of one word too, from a texel to several rows long.
    Patches,
}

impl Content {
    /// Each of them, in the order above.
    pub const ALL: [Self; 6] = [
        Self::Noise,
        Self::Extremes,
        Self::Dark,
        Self::Gentle,
        Self::Runs,
        Self::Patches,
    ];

    /// Any but `Patches`, which is for large textures.
    pub fn roll(dice: &mut Dice) -> Self {
        dice.pick(&[
            Self::Noise,
            Self::Noise,
            Self::Extremes,
            Self::Dark,
            Self::Gentle,
            Self::Runs,
        ])
    }

    /// Fills `bytes` with some that depend only on `seed`, on any CPU.
    pub fn fill(self, seed: u8, bytes: &mut [u8]) {
        let mut rng = fastrand::Rng::with_seed(seed.into());
        let base = rng.u8(..252);
        let (mut run, mut run_end, mut word) = (0, 0, [0; 4]);
        for (index, byte) in bytes.iter_mut().enumerate() {
            *byte = match self {
                Self::Noise => rng.u8(..),
                Self::Extremes => [0, 255][rng.u64(..2) as usize],
                Self::Dark => rng.u8(..12),
                Self::Gentle => base + rng.u8(..4),
                Self::Runs => {
                    if index % 48 == 0 {
                        run = rng.u64(..3) as usize;
                    }
                    [0, 255, rng.u8(..)][run]
                }
                Self::Patches => {
                    if index == run_end {
                        (run, word) = (rng.u8(..4).into(), rng.u32(..).to_le_bytes());
                        run_end += [4, 4, 4, 4, 16, 16, 64, 256][usize::from(rng.u8(..8))];
                    }
                    [0, 255, rng.u8(..), word[index % 4]][run]
                }
            };
        }
    }

    /// `length` of them.
    #[cfg(feature = "host")]
    pub fn bytes(self, seed: u8, length: usize) -> Vec<u8> {
        let mut bytes = vec![0; length];
        self.fill(seed, &mut bytes);
        bytes
    }
}

/// Where a buffer lies between two guards, which are memory that faults.
#[derive(Clone, Copy, Debug)]
pub enum Placement {
    /// Its last byte touches the guard that follows.
    AtEnd,
    /// It starts so many bytes after the guard that precedes it, which also sets its alignment.
    FromStart(usize),
}

impl Placement {
    /// Mostly against one guard or the other, and sometimes at an odd address.
    pub fn roll(dice: &mut Dice) -> Self {
        match dice.between(0, 4) {
            0 | 1 => Self::AtEnd,
            2 | 3 => Self::FromStart(0),
            _ => Self::FromStart(dice.between(1, 3) as usize),
        }
    }
}
