//! Choices made from a string of bytes.

/// Makes each choice from the next bytes. Zeros, and running out, give the plainest choice, so
/// shrinking the bytes simplifies the case.
pub struct Dice<'a>(core::slice::Iter<'a, u8>);

impl<'a> Dice<'a> {
    /// No case takes more bytes than this.
    pub const ENOUGH_BYTES: usize = 288;

    /// Dice that read `bytes`.
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(bytes.iter())
    }

    /// Bytes that depend only on `seed`. They are enough for a case that is rolled twice over.
    pub fn seeded_bytes(seed: u64) -> [u8; 2 * Dice::ENOUGH_BYTES] {
        let mut bytes = [0; _];
        fastrand::Rng::with_seed(seed).fill(&mut bytes);
        bytes
    }

    /// Any byte.
    pub fn byte(&mut self) -> u8 {
        self.0.next().copied().unwrap_or(0)
    }

    /// Any bytes.
    pub fn bytes<const N: usize>(&mut self) -> [u8; N] {
        core::array::from_fn(|_| self.byte())
    }

    fn fraction(&mut self) -> f64 {
        f64::from(u16::from_be_bytes(self.bytes())) / 65536.0
    }

    /// A whole number from `least` to `most`, which must be under 65536 apart.
    pub fn between(&mut self, least: u32, most: u32) -> u32 {
        match most - least + 1 {
            count @ ..=32 => least + u32::from(self.byte()) * count / 256,
            count => least + (self.fraction() * f64::from(count)) as u32,
        }
    }

    /// A whole number within `reach` of zero.
    pub fn around_zero(&mut self, reach: u32) -> i32 {
        self.between(0, reach) as i32 * self.pick(&[1, -1])
    }

    /// True once in `times`.
    pub fn one_in(&mut self, times: u32) -> bool {
        self.between(1, times) == times
    }

    /// One of `options`.
    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.between(1, options.len() as u32) as usize - 1]
    }

    /// `usual`, or once in `times` whatever `other` makes.
    pub fn rarely<T>(&mut self, times: u32, usual: T, other: impl FnOnce(&mut Self) -> T) -> T {
        if self.one_in(times) {
            other(self)
        } else {
            usual
        }
    }

    /// A number within `reach` of zero.
    pub fn signed(&mut self, reach: f32) -> f32 {
        (self.fraction() * f64::from(reach)) as f32 * self.pick(&[1.0, -1.0])
    }

    /// A factor from 2^−`octaves` to 2^`octaves`.
    pub fn factor(&mut self, octaves: f32) -> f32 {
        libm::exp2f(self.signed(octaves))
    }

    /// Any f32, with many of those at the ends of a range.
    pub fn wild(&mut self) -> f32 {
        let size = match self.between(0, 4) {
            0 => self.signed(40.0),
            1 => self.pick(&[
                0.0,
                0.5,
                1.0,
                16384.0,
                32767.5,
                32768.0,
                65536.0,
                (1u64 << 31) as f32,
                (1u64 << 32) as f32,
            ]),
            2 => self.pick(&[
                f32::MAX,
                f32::MIN_POSITIVE,
                f32::from_bits(1),
                (1u64 << 63) as f32,
                1e19,
                1e-19,
            ]),
            3 => self.factor(40.0),
            _ => f32::from_bits(u32::from_be_bytes(self.bytes())),
        };
        self.pick(&[size, -size])
    }
}
