//! Properties of draws.

use crate::{Canvas, Dice, Scene, Verdict, require};
use texlet::{Error, Paint, Pipeline, Rect, Target};
use texlet_reference as model;

/// The first few places where two frames differ, if there are any.
pub fn same_pixels(canvas: &Canvas, a: &[u8], b: &[u8]) -> Verdict {
    let differing = canvas.differences(a, b);
    require!(
        differing.is_empty(),
        "{} pixels differ, first at {:?}",
        differing.len(),
        differing[0]
    );
    Ok(())
}

/// The most pixels, and the most whole scenes, that a sweep may leave unjudged, in percent.
const MOST_EXEMPT_PERCENT: u64 = 2;

/// The checker judged nearly all of a sweep.
pub fn exempts_little(census: &model::Census) -> Verdict {
    println!("{census:?}");
    require!(
        census.pixels > 0
            && 100 * census.exempt_pixels() <= MOST_EXEMPT_PERCENT * census.pixels
            && 100 * census.exempt_scenes <= MOST_EXEMPT_PERCENT * census.scenes,
        "the checker exempted over {MOST_EXEMPT_PERCENT}%: {census:?}"
    );
    Ok(())
}

/// The draw is within the tolerance of the model.
pub fn within_tolerance(scene: &Scene) -> Verdict {
    judged(scene).map(drop)
}

/// The same, with a count of what the checker exempted.
pub fn judged(scene: &Scene) -> Result<model::Census, String> {
    let Scene {
        picture,
        paint,
        figure,
        canvas,
    } = scene;
    let stored = picture.store();
    let draw = figure
        .prepare(&stored.texture(), paint)
        .map_err(|error| format!("{error}\n{scene:?}"))?;
    let after = canvas.after(|target| draw.render(target));
    model::Draw::new(&stored.model, paint.into(), figure.model())
        .with_clip(canvas.clip())
        .check(&canvas.frame(&canvas.before()), &canvas.frame(&after))
        .map_err(|mismatch| format!("{mismatch}\n{scene:?}"))
}

/// Kernels, their portable twins and the general path give the same bytes, all within the bounds
/// that the draw reports. Only a figure that is not finite, or is not of its kind, is refused.
pub fn pipelines_agree(scene: &Scene) -> Verdict {
    let Scene {
        picture,
        paint,
        mut figure,
        canvas,
    } = *scene;
    let stored = picture.store();
    let finite = figure.numbers().iter().all(|number| number.is_finite());
    let prepare = |pipeline| figure.prepare(&stored.texture(), &Paint { pipeline, ..paint });
    let general = match prepare(Pipeline::GENERAL) {
        Ok(draw) if finite => draw,
        Err(Error::NotFinite) if !finite => return Ok(()),
        Err(error) if figure.may_be_refused_as(error) => return Ok(()),
        other => return Err(format!("preparing gave {:?}\n{scene:?}", other.map(drop))),
    };
    let expected = canvas.after(|target| general.render(target));
    for (name, pipeline, takes_any_draw) in [
        ("ALL", Pipeline::ALL, true),
        ("SIMD_256", Pipeline::SIMD_256, true),
        ("SIMD_128", Pipeline::SIMD_128, true),
        ("PORTABLE", Pipeline::PORTABLE, true),
        ("LINEAR", Pipeline::LINEAR, false),
        ("RGB565_NEAREST", Pipeline::RGB565_NEAREST, false),
        ("RGB565_BILINEAR", Pipeline::RGB565_BILINEAR, false),
    ] {
        if takes_any_draw || prepare(pipeline).err() != Some(Error::PipelineTooSmall) {
            let actual = canvas.after(|target| prepare(pipeline)?.render(target));
            same_pixels(&canvas, &expected, &actual)
                .map_err(|why| format!("{name} against GENERAL: {why}\n{scene:?}"))?;
        }
    }
    let bounds = general.bounds();
    let stray = canvas
        .differences(&canvas.before(), &expected)
        .into_iter()
        .find(|&pixel| !holds(bounds, pixel));
    require!(
        stray.is_none(),
        "{stray:?} changed outside {bounds:?}\n{scene:?}"
    );
    Ok(())
}

/// Whether a pixel lies in a rectangle.
pub fn holds(rect: Rect, [x, y]: [i32; 2]) -> bool {
    let within = |at: i32, start: i32, length: u32| {
        (0..i64::from(length)).contains(&(i64::from(at) - i64::from(start)))
    };
    within(x, rect.x, rect.width) && within(y, rect.y, rect.height)
}

/// Strips, and any clip, give the bytes of one whole draw.
pub fn cuts_change_nothing(scene: &Scene, dice: &mut Dice) -> Verdict {
    let stored = scene.picture.store();
    let Ok(draw) = scene.figure.prepare(&stored.texture(), &scene.paint) else {
        return Ok(());
    };
    survives_cuts(&scene.canvas, dice, |target| draw.render(target))
        .map_err(|why| format!("{why}\n{scene:?}"))
}

/// The same, for anything that renders.
pub fn survives_cuts(
    canvas: &Canvas,
    dice: &mut Dice,
    render: impl Fn(&mut Target) -> Result<(), Error>,
) -> Verdict {
    let whole = canvas.after(&render);
    let rows = dice.between(1, 7);
    same_pixels(canvas, &whole, &canvas.after_strips(rows, &render))
        .map_err(|why| format!("strips of {rows}: {why}"))?;

    let [(x, width), (y, height)] = [
        (canvas.area.x, canvas.area.width),
        (canvas.area.y, canvas.area.height),
    ]
    .map(|(start, side)| {
        let near = (
            start - 1 + dice.between(0, side) as i32,
            dice.between(0, side),
        );
        dice.rarely(8, near, |dice| {
            (
                dice.pick(&[i32::MIN, i32::MAX, -40000, near.0]),
                dice.pick(&[u32::MAX, 1 << 31, 80000]),
            )
        })
    });
    let clip = Rect::new(x, y, width, height);
    let clipped = canvas.after(|target| {
        target.set_clip(clip);
        render(target)
    });
    let mut expected = canvas.differences(&canvas.before(), &whole);
    expected.retain(|&pixel| !holds(clip, pixel));
    require!(
        canvas.differences(&whole, &clipped) == expected,
        "clipped to {clip:?}, it is not a crop of the whole"
    );
    let stray = canvas
        .differences(&canvas.before(), &clipped)
        .into_iter()
        .find(|&pixel| !holds(clip, pixel));
    require!(
        stray.is_none(),
        "{stray:?} changed outside the clip {clip:?}"
    );
    Ok(())
}
