//! Generated samplers.

use crate::Dice;
use texlet::{Filter, MipFilter, Origin, Sampler, Wrap};

impl Dice<'_> {
    /// Any sampler. Most are near a preset, since those are what the kernels take.
    pub fn sampler(&mut self) -> Sampler {
        let wraps = [Wrap::Repeat, Wrap::Clamp, Wrap::Mirror, Wrap::Border];
        let filters = [Filter::Nearest, Filter::Linear];
        let mips = [MipFilter::None, MipFilter::Nearest, MipFilter::Linear];
        let preset = self.pick(&[
            Sampler::NEAREST,
            Sampler::BILINEAR,
            Sampler::TRILINEAR,
            Sampler::TRILINEAR,
        ]);
        let filtered = self.rarely(4, preset, |dice| {
            preset.with_filters(dice.pick(&filters), dice.pick(&filters), dice.pick(&mips))
        });
        let across = self.pick(&wraps);
        let wrapped = filtered.with_wrap(across, self.rarely(3, across, |dice| dice.pick(&wraps)));
        let sampler = wrapped
            .with_border(self.rarely(2, [0; 4], Self::bytes))
            .with_origin(self.rarely(5, Origin::TopLeft, |_| Origin::BottomLeft))
            .with_anisotropy(self.rarely(3, 1, |dice| dice.between(2, 16)))
            .and_then(|sampler| sampler.with_bias(self.rarely(5, 0.0, |dice| dice.eighths(24))));
        let ranged = self.rarely(6, sampler, |dice| {
            let least = dice.eighths(24);
            sampler?.with_level_range(least, least + dice.eighths(32).abs())
        });
        ranged.expect("a valid sampler")
    }

    /// Up to `reach` eighths either side of zero, which every number format holds exactly.
    pub fn eighths(&mut self, reach: u32) -> f32 {
        self.around_zero(reach) as f32 / 8.0
    }
}
