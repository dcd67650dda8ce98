//! From screen derivatives to taps and a level.

/// The taps that stand for one pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footprint {
    /// How many reads.
    pub taps: u32,
    /// The level of each, bias included, before any clamp.
    pub level: f64,
    /// From one read to the next, in uv units.
    pub step: [f64; 2],
}

impl Footprint {
    /// One read at `level`.
    pub fn point(level: f64) -> Self {
        Self {
            taps: 1,
            level,
            step: [0.0; 2],
        }
    }

    /// Where each tap lies when they are centred on `uv`.
    pub fn places(self, uv: [f64; 2]) -> impl Iterator<Item = [f64; 2]> {
        (0..self.taps).map(move |tap| {
            let along = f64::from(tap) - f64::from(self.taps - 1) / 2.0;
            [uv[0] + along * self.step[0], uv[1] + along * self.step[1]]
        })
    }
}

/// The image of a pixel in the texture, in level-0 texels.
#[derive(Clone, Copy, Debug)]
pub struct Ellipse {
    /// The larger singular value.
    pub major: f64,
    /// The smaller singular value.
    pub minor: f64,
    /// The length of the longer derivative.
    pub longer: f64,
    /// The major axis, one texel long, in uv units.
    pub axis: [f64; 2],
}

impl Ellipse {
    /// The ellipse of uv derivatives `ddx` and `ddy` on a texture of `size` texels.
    pub fn new(ddx: [f64; 2], ddy: [f64; 2], size: [f64; 2], bias: f64) -> Self {
        let [[a, c], [b, d]] =
            [ddx, ddy].map(|column| [0, 1].map(|i| column[i] * size[i] * bias.exp2()));
        // A 2×2 matrix is a scaled rotation plus a scaled reflection; their sizes add along the major axis.
        let major = ((a + d).hypot(c - b) + (a - d).hypot(c + b)) / 2.0;
        let angle = ((c - b).atan2(a + d) + (c + b).atan2(a - d)) / 2.0;
        Self {
            major,
            minor: if major > 0.0 {
                (a * d - b * c).abs() / major
            } else {
                0.0
            },
            longer: a.hypot(c).max(b.hypot(d)),
            axis: [angle.cos() / size[0], angle.sin() / size[1]],
        }
    }

    fn effective(&self, anisotropy: u32) -> f64 {
        self.minor.max(self.major / f64::from(anisotropy)).max(1.0)
    }

    /// The number of taps that the rule gives.
    pub fn taps(&self, anisotropy: u32) -> u32 {
        let ratio = self.major / self.effective(anisotropy) * (1.0 - 1.0 / 65536.0);
        (ratio.ceil() as u32).clamp(1, anisotropy)
    }

    /// The footprint that the rule gives.
    pub fn footprint(&self, anisotropy: u32) -> Footprint {
        self.footprint_with_taps(anisotropy, self.taps(anisotropy))
    }

    /// The footprint, had the tap count come out as `taps`.
    pub fn footprint_with_taps(&self, anisotropy: u32, taps: u32) -> Footprint {
        let level = match taps {
            1 if self.longer == 0.0 => 0.0,
            1 => self.longer.log2(),
            _ => self.effective(anisotropy).log2(),
        };
        let step = self.axis.map(|part| part * self.major / f64::from(taps));
        Footprint { taps, level, step }
    }

    /// Every tap count that scaling one axis by up to `factor`, either way, would give.
    pub fn tap_counts_within(&self, anisotropy: u32, factor: f64) -> std::ops::RangeInclusive<u32> {
        let scaled = |factor: f64| {
            let major = Self {
                major: self.major * factor,
                ..*self
            };
            let minor = Self {
                minor: self.minor / factor,
                ..*self
            };
            [major.taps(anisotropy), minor.taps(anisotropy)]
        };
        let ([a, b], [c, d]) = (scaled(1.0 / factor), scaled(factor));
        a.min(b)..=c.max(d)
    }
}
