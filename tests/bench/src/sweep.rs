//! What the seeded sweeps share.

use oorandom::Rand32;
use texlet_reference::{AlphaMode, Blend, ColorSpace, Shape, Sprite};

use crate::case::{Case, Work};
use crate::figure::Figure;

pub fn pick<T: Copy>(random: &mut Rand32, choices: &[T]) -> T {
    choices[random.rand_range(0..choices.len() as u32) as usize]
}

/// A draw in words, which leave out what is as usual.
pub fn describe(case: &Case) -> String {
    let placed = |kind: &str, sprite: &Sprite| {
        let (degrees, scale) = (sprite.angle.to_degrees(), sprite.scale[0]);
        format!("{kind} at {degrees:.1}°, scale {scale:.2}")
    };
    let [width, height] = case.size;
    let shape = match &case.work {
        Work::Draw(Shape::Sprite(sprite)) | Work::Screen(Figure::Sprite(sprite)) => {
            placed("sprite", sprite)
        }
        Work::Screen(Figure::Indexed(sprite)) => placed("indexed mesh", sprite),
        Work::Screen(Figure::Mesh(sprite)) => placed("mesh", sprite),
        Work::Screen(Figure::Quad(_)) => "quad".to_owned(),
        Work::Draw(Shape::Affine([cos, sin, ..])) => {
            let (degrees, wrap) = (sin.atan2(*cos).to_degrees(), case.sampler.wrap[0]);
            let scale = 1.0 / (cos.hypot(*sin) * width as f64);
            format!("{wrap:?} fill at {degrees:.1}°, scale {scale:.2}")
        }
        _ => unreachable!("no sweep makes other work"),
    };
    let mut words = format!(
        "{:?} {width}x{height} to {:?}, {shape}",
        case.format, case.target
    );
    for (applies, more) in [
        (case.color_space == ColorSpace::Srgb, "Srgb".to_owned()),
        (
            case.alpha_mode != AlphaMode::Coverage,
            format!("{:?}", case.alpha_mode),
        ),
        (case.has_chain, "two levels".to_owned()),
        (case.opacity != 255, format!("opacity {}", case.opacity)),
        (case.tint != [255; 3], "tint".to_owned()),
        (case.dither, "dither".to_owned()),
        (case.recolor[3] != 0, "recolour".to_owned()),
        (case.blend != Blend::Over, format!("{:?}", case.blend)),
        (case.alpha_cutoff != 0, "cut-off".to_owned()),
    ] {
        if applies {
            words += &format!(", {more}");
        }
    }
    words
}
