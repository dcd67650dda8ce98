//! `--cliffs`: a search for slow corners. It takes every source, target and colour space, with one
//! level and with two, and makes seeded choices of everything else.

use oorandom::Rand32;
use texlet_reference::{AlphaMode, Blend, ColorSpace, Format, Sampler, Shape, Sprite, Wrap};

use crate::aim::{Aim, Bounds};
use crate::case::{Case, Work};
use crate::everyday::{STRIP_ROWS, TINT};
use crate::sweep::{self, pick};
use crate::workloads::{self, Workload};

/// The seed of the cases that the baseline holds.
pub const RECORDED_SEED: u64 = 1;

pub const SOURCES: &str =
    "rgba8 bgra8 bgrx8 rgb8 bgr8 rg8 r8 l8 a8 rgb565 rgb565-be rgb565a8 i4 i8 bc1 bc1a bc2 bc3";
const TARGETS: &str = "rgb565 rgb565-be rgb8 bgr8 rgba8 bgra8 bgrx8 l8";

const RECOLOR: [u8; 4] = [230, 60, 20, 100];

/// The side of the least draw that the limits are for, in which set-up weighs the most.
const SIDE: usize = 64;
/// It holds a sprite of that side at any angle.
const SPRITE_FRAME: usize = 104;

/// Instructions a pixel on the M4F.
const LINEAR_LIMIT: f64 = 100.0;
const SRGB_LIMIT: f64 = 140.0;
const FOR_EACH_DXT_TEXEL: f64 = 20.0;
const M0_OF_M4F: f64 = 1.9;

pub fn workloads(seed: u64) -> Vec<Workload> {
    let mut all = Vec::new();
    for format in SOURCES.split(' ').map(Format::from_name) {
        for target in TARGETS.split(' ').map(Format::from_name) {
            for color_space in [ColorSpace::Linear, ColorSpace::Srgb] {
                for has_chain in [false, true] {
                    let mut random = Rand32::new(seed << 32 | all.len() as u64);
                    let scales: &[f64] = match has_chain {
                        true => &[0.3125, 0.5625, 0.6875, 0.875, 0.96875],
                        false => &[0.5, 0.6875, 1.0, 1.5, 3.0, 8.0],
                    };
                    let scale = pick(&mut random, scales);
                    let shaped = shaped(scale, &mut random);
                    let case = Case {
                        format,
                        target,
                        color_space,
                        has_chain,
                        ..shaped
                    };
                    all.push(workload(painted(case, &mut random), scale));
                }
            }
        }
    }
    all
}

fn workload(case: Case, scale: f64) -> Workload {
    let m4f = Bounds::limit(limit(&case, scale));
    Workload {
        aim: Aim::Fixed {
            m4f,
            m0: m4f.times(M0_OF_M4F),
        },
        ..Workload::new(sweep::describe(&case), case)
    }
}

fn limit(case: &Case, scale: f64) -> f64 {
    let mut limit = match case.color_space {
        ColorSpace::Linear => LINEAR_LIMIT,
        ColorSpace::Srgb => SRGB_LIMIT,
    };
    if [Format::Bc1, Format::Bc1a, Format::Bc2, Format::Bc3].contains(&case.format) {
        // With a chain, the texels that count are those of the finer level that is read.
        let finer_level = if case.has_chain {
            (-scale.log2()).floor()
        } else {
            0.0
        };
        limit += FOR_EACH_DXT_TEXEL / (scale * finer_level.exp2()).powi(2);
    }
    if case.has_chain { 2.0 * limit } else { limit }
}

/// A sprite, or a fill that has the picture's middle or its corner in the middle of the frame.
fn shaped(scale: f64, random: &mut Rand32) -> Case {
    let degrees = f64::from(random.rand_range(0..72) * 5);
    let (size, frame, shape) = if random.rand_range(0..3) == 0 {
        let size = [(SIDE as f64 / scale).ceil() as usize; 2];
        let position = [SPRITE_FRAME as f64 / 2.0 + 0.25; 2];
        let sprite = Sprite {
            position,
            ..workloads::centred(size, degrees, scale)
        };
        (size, SPRITE_FRAME, Shape::Sprite(sprite))
    } else {
        let size = pick(random, &[[128, 128], [32, 32], [125, 95], [25, 60]]);
        let middle = pick(random, &[0.5, 0.0]);
        (
            size,
            SIDE,
            workloads::turned_about(middle, size, SIDE, degrees, scale),
        )
    };
    Case {
        size,
        frame: [frame; 2],
        strip_rows: STRIP_ROWS,
        ..workloads::plain(Work::Draw(shape))
    }
}

fn painted(case: Case, random: &mut Rand32) -> Case {
    use AlphaMode::{Coverage, Ignored, Premultiplied, Separate};
    use Blend::{Add, Multiply, Over};
    let wrap = pick(
        random,
        &[Wrap::Repeat, Wrap::Mirror, Wrap::Clamp, Wrap::Border],
    );
    let filters = if case.has_chain {
        Sampler::TRILINEAR
    } else {
        Sampler::BILINEAR
    };
    let can_dither = [Format::Rgb565, Format::Rgb565Be].contains(&case.target);
    Case {
        sampler: Sampler {
            wrap: [wrap; 2],
            ..filters
        },
        alpha_mode: pick(
            random,
            &[Coverage, Coverage, Premultiplied, Separate, Ignored],
        ),
        opacity: pick(random, &[255, 255, 200, 96]),
        tint: pick(random, &[[255; 3], TINT]),
        dither: pick(random, &[false, can_dither]),
        recolor: pick(random, &[[0; 4], [0; 4], [0; 4], RECOLOR]),
        blend: pick(random, &[Over, Over, Over, Over, Add, Multiply]),
        alpha_cutoff: pick(random, &[0, 0, 0, 0, 0, 128]),
        ..case
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dxt_is_allowed_more_for_the_texels_of_the_level_that_is_read() {
        let limit = |format, has_chain, scale| {
            let plain = workloads::plain(Work::Decode);
            limit(
                &Case {
                    format,
                    has_chain,
                    ..plain
                },
                scale,
            )
        };
        assert_eq!(limit(Format::L8, false, 0.5), 100.0);
        assert_eq!(limit(Format::Bc1, false, 0.5), 180.0);
        assert_eq!(
            limit(Format::Bc1, true, 0.3125),
            limit(Format::Bc1, true, 0.625)
        );
        assert_eq!(limit(Format::L8, true, 0.75), 200.0);
    }
}
