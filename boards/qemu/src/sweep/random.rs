//! Seeded choices. They use only integers and exact float operations, so every CPU makes the same.

use core::ops::Range;

use oorandom::Rand32;

pub struct Random(Rand32);

impl Random {
    pub fn new(seed: u32, case: u32) -> Self {
        let state = u64::from(seed) << 32 | u64::from(case);
        Self(Rand32::new(
            state.wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(32),
        ))
    }

    pub fn within(&mut self, range: Range<u32>) -> u32 {
        self.0.rand_range(range)
    }

    pub fn percent(&mut self, chance: u32) -> bool {
        self.within(0..100) < chance
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.within(0..choices.len() as u32) as usize]
    }

    pub fn bytes(&mut self) -> [u8; 4] {
        self.0.rand_u32().to_le_bytes()
    }

    /// Often a multiple of ½, since edges and ties lie there.
    pub fn real(&mut self, low: f32, high: f32) -> f32 {
        let value = self.any_real(low, high);
        if self.percent(25) {
            (value * 2.0) as i32 as f32 / 2.0
        } else {
            value
        }
    }

    pub fn any_real(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.rand_float()
    }

    /// A factor from ⅛ to 16, most often near 1.
    pub fn scale(&mut self) -> f32 {
        let octave = self.pick(&[0.125, 0.25, 0.5, 0.5, 1.0, 1.0, 1.0, 2.0, 2.0, 4.0, 8.0]);
        if self.percent(25) {
            octave
        } else {
            octave * self.any_real(1.0, 2.0)
        }
    }

    /// Fills `bytes` with noise or, for the kernels' shortcuts and overflows, with runs of zeros,
    /// of ones and of one repeated word between stretches of noise.
    pub fn fill(&mut self, bytes: &mut [u8]) {
        let has_runs = self.percent(40);
        let run_bytes = if has_runs {
            self.pick(&[4, 16, 64, 512])
        } else {
            bytes.len().max(1)
        };
        for run in bytes.chunks_mut(run_bytes) {
            let word = self.bytes();
            let repeated = self
                .pick(&[None, Some([0; 4]), Some([255; 4]), Some(word)])
                .filter(|_| has_runs);
            let (words, rest) = run.as_chunks_mut();
            words.fill_with(|| repeated.unwrap_or_else(|| self.bytes()));
            rest.copy_from_slice(&word[..rest.len()]);
        }
    }

    /// Cuts `length` bytes off either end of `free`, up to three bytes in from it, so that some
    /// buffers are unaligned and others touch the memory that faults.
    pub fn place<'a>(&mut self, free: &mut &'a mut [u8], length: usize) -> &'a mut [u8] {
        let gap = self.pick(&[0, 0, 0, 0, 0, 1, 2, 3]);
        let all = core::mem::take(free);
        if self.percent(50) {
            let (taken, rest) = all[gap..].split_at_mut(length);
            *free = rest;
            taken
        } else {
            let (rest, taken) = all.split_at_mut(all.len() - gap - length);
            *free = rest;
            &mut taken[..length]
        }
    }
}
