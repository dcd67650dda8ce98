//! A chain keeps the mean of its picture.

use crate::field::with_chain;
use crate::quality::clouds;
use std::array::from_fn;
use texlet::{ColorSpace, Format};
use texlet_conformance::Content;
use texlet_reference::{self as model, Image};

/// Each colour's mean light, as an unrounded byte.
fn mean(image: &Image, space: model::ColorSpace) -> [f64; 3] {
    from_fn(|c| {
        let light: f64 = image
            .texels
            .iter()
            .map(|texel| space.decode(texel[c]))
            .sum();
        space.encode(light / image.texels.len() as f64)
    })
}

/// Every level of 8×8 or more has level 0's mean, within `most` levels of 255.
fn assert_keeps_its_mean(image: &Image, formats: &[Format], most: f64) {
    for (&format, space) in formats
        .iter()
        .flat_map(|format| [(format, ColorSpace::Linear), (format, ColorSpace::Srgb)])
    {
        let chain = with_chain(format, space, image, |texture| {
            model::Texture::from(texture)
        });
        let first = mean(&chain.levels[0], chain.color_space);
        for level in chain
            .levels
            .iter()
            .filter(|level| level.size[0].min(level.size[1]) >= 8)
        {
            let own = mean(level, chain.color_space);
            let drift: [f64; 3] = from_fn(|c| own[c] - first[c]);
            assert!(
                drift.iter().all(|drift| drift.abs() <= most),
                "{format:?} {space:?} has drifted by {drift:.2?} at {:?}",
                level.size
            );
        }
    }
}

const NARROW: [Format; 3] = [Format::RGB565, Format::RGB565_BE, Format::RGB565A8];
const WIDE: [Format; 3] = [Format::BGRA8, Format::RGB8, Format::L8];

#[test]
fn a_photograph_s_chain_keeps_its_mean() {
    let grain = Content::Dark.bytes(7, 256 * 256);
    // Bright and dark, grainy and smooth, with even sides and odd ones.
    for (seed, [width, height], dimming, graininess) in [
        (1, [256, 256], 1, 1),
        (4, [256, 256], 3, 1),
        (7, [256, 128], 2, 0),
        (10, [250, 180], 1, 2),
    ] {
        let channels = [0, 1, 2].map(|channel| clouds(256, seed + channel));
        let photograph = Image::from_fn(width, height, |x, y| {
            let grain = graininess * grain[y * 256 + x];
            let [r, g, b] = channels
                .each_ref()
                .map(|channel| (channel(x, y) / dimming).saturating_add(grain));
            [r, g, b, 255]
        });
        assert_keeps_its_mean(&photograph, &NARROW, 1.0);
        assert_keeps_its_mean(&photograph, &WIDE, 0.25);
    }
}

#[test]
fn means_that_fall_between_two_values_lean_neither_way() {
    let stripes = |greys: [u8; 2]| {
        Image::from_fn(32, 32, |x, _| {
            [greys[x % 2], greys[x % 2], greys[x % 2], 255]
        })
    };
    for dark in (0..=247).step_by(8) {
        assert_keeps_its_mean(&stripes([dark, dark + 8]), &NARROW, 1.0);
        assert_keeps_its_mean(&stripes([dark, dark + 1]), &WIDE, 0.1);
    }
}
