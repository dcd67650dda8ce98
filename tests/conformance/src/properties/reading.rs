//! Properties of texel fetches, decoding and single reads.

use crate::{Dice, Guarded, Picture, Placement, Verdict, require};
use texlet::Texture;
use texlet_reference::{self as model, Footprint};

/// What f32 arithmetic may lose in a read: a fortieth of a byte's step.
pub const READ_TOLERANCE: f64 = 1e-4;

/// Every texel of every level, fetched alone or decoded whole, is the model's.
pub fn texels_match(texture: &Texture, expected: &model::Texture, placement: Placement) -> Verdict {
    require!(
        texture.levels() as usize == expected.levels.len(),
        "wrong count of levels in {texture:?}"
    );
    for (level, image) in (0..).zip(&expected.levels) {
        let mut decoded = Guarded::new(&vec![0x5a; 4 * image.texels.len()], placement);
        texture
            .decode(level, &mut decoded)
            .map_err(|error| error.to_string())?;
        for (i, (&texel, &whole)) in image
            .texels
            .iter()
            .zip(decoded.as_chunks::<4>().0)
            .enumerate()
        {
            let (x, y) = ((i % image.size[0]) as u32, (i / image.size[0]) as u32);
            let fetched = texture.fetch(x, y, level);
            require!(
                whole == texel && fetched == Ok(texel),
                "({x}, {y}) of level {level} is {texel:?}, but decodes as {whole:?} and fetches as {fetched:?}\n{texture:?}"
            );
        }
    }
    Ok(())
}

/// Each channel of `actual` is within [`READ_TOLERANCE`] of the range of `expected`.
pub fn close_to(actual: [f32; 4], expected: &[[f64; 4]]) -> Verdict {
    for (c, value) in actual.map(f64::from).into_iter().enumerate() {
        let slack = READ_TOLERANCE * value.max(1.0);
        let inside = expected.iter().any(|e| e[c] <= value + slack)
            && expected.iter().any(|e| e[c] >= value - slack);
        require!(
            inside && value.is_finite(),
            "read {actual:?}, not {:.6?}",
            expected[0]
        );
    }
    Ok(())
}

/// The model's reads as the coordinate and level move by as much as f32 rounds them.
fn nearby(
    texture: &model::Texture,
    sampler: &model::Sampler,
    uv: [f32; 2],
    footprint: Footprint,
) -> Vec<[f64; 4]> {
    let [u, v] = uv.map(f64::from);
    let reach = (footprint.step[0].abs() + footprint.step[1].abs()) * f64::from(footprint.taps - 1);
    let rounding = (2.0 + u.abs() + v.abs() + 4.0 * reach) / f64::from(1 << 21);
    let side = |index: usize| [0.0, -1.0, 1.0][index % 3];
    let read = |i| {
        let footprint = Footprint {
            level: footprint.level + side(i / 9) * 1e-4,
            ..footprint
        };
        texture.sample_footprint(
            sampler,
            [u + side(i) * rounding, v + side(i / 3) * rounding],
            footprint,
        )
    };
    (0..27).map(read).collect()
}

/// Reads at a coordinate, at a level and from derivatives match the model.
pub fn reads_match(dice: &mut Dice) -> Verdict {
    let (picture, sampler) = (Picture::roll(dice), dice.sampler());
    let stored = picture.store();
    let (texture, rules) = (stored.texture(), model::Sampler::from(&sampler));
    let check = |call: String, actual, expected: &[[f64; 4]]| {
        close_to(actual, expected).map_err(|why| format!("{call}: {why}\n{picture:?}\n{sampler:?}"))
    };

    // On this grid f32 is exact, so ties at the edges of texels and levels must fall the right way.
    let (uv, level) = (
        [(); 2].map(|()| dice.around_zero(160) as f32 / 64.0),
        dice.eighths(48),
    );
    for (level, actual) in [
        (0.0, texture.sample(&sampler, uv)),
        (level, texture.sample_level(&sampler, uv, level)),
    ] {
        let expected = match picture.transform {
            None => vec![
                stored
                    .model
                    .sample_level(&rules, uv.map(f64::from), level.into()),
            ],
            Some(_) => nearby(
                &stored.model,
                &rules,
                uv,
                Footprint::point(f64::from(level) + rules.bias),
            ),
        };
        check(format!("at {uv:?}, level {level}"), actual, &expected)?;
    }

    let uv = [(); 2].map(|()| dice.signed(2.5));
    let [ddx, ddy] = [(); 2].map(|()| {
        let texels = 4.0 * dice.factor(4.0);
        picture
            .size
            .map(|side| dice.rarely(5, 1.0, |_| 0.0) * dice.signed(texels) / side as f32)
    });
    let ellipse = stored
        .model
        .ellipse(&rules, ddx.map(f64::from), ddy.map(f64::from));
    let footprints = ellipse
        .tap_counts_within(rules.anisotropy, 1.00001)
        .map(|taps| ellipse.footprint_with_taps(rules.anisotropy, taps));
    let expected: Vec<_> = footprints
        .flat_map(|footprint| nearby(&stored.model, &rules, uv, footprint))
        .collect();
    let call = format!("at {uv:?}, derivatives {ddx:?} {ddy:?}");
    check(
        call.clone(),
        texture.sample_grad(&sampler, uv, ddx, ddy),
        &expected,
    )?;
    check(
        call + " as a footprint",
        texture.sample_footprint(&sampler, uv, &texture.footprint(&sampler, ddx, ddy)),
        &expected,
    )
}

/// Any numbers at all read something finite, and a NaN coordinate reads as 0.
pub fn wild_reads_are_safe(dice: &mut Dice) -> Verdict {
    let (picture, sampler) = (Picture::roll(dice), dice.sampler());
    let stored = picture.store();
    let texture = stored.texture();
    let odd = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY];
    let [uv, ddx, ddy, [level, _]] = [(); 4].map(|()| {
        [(); 2].map(|()| {
            if dice.one_in(5) {
                dice.pick(&odd)
            } else {
                dice.wild()
            }
        })
    });
    let reads = |uv| {
        [
            texture.sample_level(&sampler, uv, level),
            texture.sample_grad(&sampler, uv, ddx, ddy),
        ]
    };
    let (actual, zeroed) = (
        reads(uv),
        reads(uv.map(|part| if part.is_nan() { 0.0 } else { part })),
    );
    let sound = actual
        .as_flattened()
        .iter()
        .all(|channel| channel.is_finite() && *channel >= 0.0);
    require!(
        sound && actual == zeroed,
        "read {actual:?} at {uv:?}, level {level}, {ddx:?} {ddy:?}\n{picture:?}\n{sampler:?}"
    );
    Ok(())
}
