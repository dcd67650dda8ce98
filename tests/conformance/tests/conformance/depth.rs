//! Testing and writing depth.

use crate::field::with_chain;
use crate::{draw, each_paint, sweep};
use texlet::{
    Blend, ColorSpace, DepthBuffer, Draw, Format, Paint, Sampler, TargetFormat, Texture, Vertex,
    Wrap,
};
use texlet_conformance::{Background, Canvas, Figure, Scene, require};
use texlet_reference::{Image, window_depth};

/// The alpha of each pixel of a draw, which is what `Replace` leaves in a target that has one.
fn alphas(texture: &Texture, paint: &Paint, figure: Figure, canvas: &Canvas) -> Image {
    let paint = Paint {
        target: TargetFormat::RGBA8,
        blend: Blend::Replace,
        ..*paint
    };
    let canvas = Canvas {
        format: paint.target,
        background: Background::Flat([0; 4]),
        ..*canvas
    };
    draw(texture, &paint, figure, &canvas)
}

fn drops_alpha(paint: &Paint) -> bool {
    paint.blend == Blend::Replace && !paint.target.texture_format().has_alpha()
}

#[test]
fn depth_is_tested_and_written_as_the_model_has_it() {
    sweep(600, |dice| {
        let scene = Scene::any(dice, Figure::triangle);
        let Scene {
            picture,
            paint,
            figure: Figure::Triangle(vertices),
            canvas,
        } = scene
        else {
            unreachable!()
        };
        let distances = vertices.map(|vertex| vertex.w.abs());
        let [least, most] =
            [f32::min, f32::max].map(|pick| distances.into_iter().reduce(pick).unwrap());
        // The near plane cuts a triangle that comes close to the camera.
        let near = least.max(most / 256.0) / dice.pick(&[1.1, 2.0, 10.0]);
        let far = most * dice.pick(&[1.1, 2.0, 100.0]);
        let (stored, area, writes) = (picture.store(), canvas.area, !dice.one_in(4));
        let texture = stored.texture();
        let alphas = alphas(&texture, &paint, scene.figure, &canvas);
        let draw = Draw::triangle(&texture, &paint, &vertices).unwrap();
        let wall = dice.between(0, 65535) as u16;
        let old: Vec<u16> = (0..area.width * area.height)
            .map(|i| [u16::MAX, u16::MAX, wall, wall, 0][i as usize / 3 % 5])
            .collect();
        let mut depths = old.clone();
        let tested = canvas.after(|target| {
            let mut buffer = DepthBuffer::new(area.width, area.height, &mut depths, near, far)?;
            buffer.set_write(writes);
            draw.render_with_depth(target, &mut buffer)
        });
        let [before, tested, untested] = [
            canvas.before(),
            tested,
            canvas.after(|target| draw.render(target)),
        ]
        .map(|bytes| canvas.frame(&bytes));
        let shape = scene.figure.model();
        for (i, (point, kept)) in before.pixels().enumerate() {
            let depth_at = |[x, y]: [f64; 2]| {
                shape
                    .distance([point[0] + x, point[1] + y])
                    .map_or(f64::NAN, |w| {
                        65535.0 * window_depth(w, near.into(), far.into())
                    })
            };
            let (exact, [new, drawn]) = (
                depth_at([0.0; 2]),
                [&tested, &untested].map(|frame| frame.image.texels[i]),
            );
            // Two steps, and what a move of 1/128 pixel makes.
            let slack = 2.0
                + (depth_at([1.0 / 128.0, 0.0]) - exact).abs()
                + (depth_at([0.0, 1.0 / 128.0]) - exact).abs();
            let hidden = new == kept && depths[i] == old[i];
            let shown = new == drawn
                && if writes && (alphas.texels[i][3] != 0 || drops_alpha(&paint)) {
                    (f64::from(depths[i]) - exact).abs() <= slack
                } else {
                    depths[i] == old[i]
                };
            let may_hide = !shape.holds(point, -1.0 / 128.0)
                || exact + slack >= f64::from(old[i])
                || exact - slack < 0.0
                || exact.is_nan();
            let may_show = shape.holds(point, 1.0 / 128.0)
                && exact - slack <= f64::from(old[i])
                && exact + slack >= 0.0;
            require!(
                hidden && may_hide || shown && may_show,
                "at {point:?} depth went from {} to {}, for {exact}; planes {near} {far}\n{scene:?}",
                old[i],
                depths[i]
            );
        }
        Ok(())
    });
}

/// The depths that a triangle over all of 16×4 pixels leaves, when they show the texture once.
fn depths_left_by(texture: &Texture, paint: &Paint, far_corner_w: f32) -> [u16; 64] {
    let vertex = |[x, y]: [f32; 2], w| Vertex {
        position: [x, y],
        w,
        uv: [x / 16.0, y / 4.0],
    };
    let vertices = [
        vertex([0.0, 0.0], 2.0),
        vertex([40.0, 0.0], 2.0),
        vertex([0.0, 10.0], far_corner_w),
    ];
    let draw = Draw::triangle(texture, paint, &vertices).unwrap();
    let mut depths = [DepthBuffer::FAR; 64];
    Canvas::flat(paint.target, [16, 4], [0, 0, 0, 255]).after(|target| {
        draw.render_with_depth(target, &mut DepthBuffer::new(16, 4, &mut depths, 1.0, 9.0)?)
    });
    depths
}

#[test]
fn clear_texels_hide_nothing() {
    let cut_out = Image::from_fn(16, 4, |x, _| [90, 200, 40, if x < 8 { 0 } else { 255 }]);
    let samplers = [Sampler::NEAREST, Sampler::DEFAULT]
        .map(|sampler| sampler.with_wrap(Wrap::Clamp, Wrap::Clamp));
    for format in [Format::RGBA8, Format::BGRA8, Format::RGB565A8, Format::A8] {
        with_chain(format, ColorSpace::Srgb, &cut_out, |texture| {
            for (paint, blend) in each_paint(&samplers)
                .flat_map(|paint| [(paint, Blend::Over), (paint, Blend::Replace)])
            {
                let paint = Paint { blend, ..paint };
                for w in [2.0, 2.2] {
                    for row in depths_left_by(texture, &paint, w).chunks(16) {
                        let written = [row[0], row[6], row[10], row[15]]
                            .map(|depth| depth != DepthBuffer::FAR);
                        let clear = drops_alpha(&paint);
                        assert_eq!(written, [clear, clear, true, true], "{format:?} {paint:?}");
                    }
                }
            }
        });
    }
}

#[test]
fn a_pixel_writes_depth_unless_its_alpha_rounds_to_zero() {
    for (alpha, opacity, writes) in [
        (255, 0, false),
        (255, 1, true),
        (1, 255, true),
        (1, 140, true),
        (1, 115, false),
        (10, 10, false),
    ] {
        let texel = [alpha];
        let texture = Texture::new(Format::A8, 1, 1, &texel).unwrap();
        for paint in each_paint(&[Sampler::NEAREST, Sampler::DEFAULT]) {
            let depths = depths_left_by(&texture, &Paint { opacity, ..paint }, 2.0);
            assert!(
                depths
                    .iter()
                    .all(|&depth| (depth != DepthBuffer::FAR) == writes),
                "alpha {alpha} at opacity {opacity} into {:?}",
                paint.target
            );
        }
    }
}

/// At an opacity of 1, alphas near a half round either way.
#[test]
fn the_faintest_pixels_write_depth_only_if_they_show() {
    let ramp = Texture::new(Format::A8, 2, 1, &[126, 129]).unwrap();
    let paint = Paint::new(TargetFormat::RGBA8)
        .with_sampler(Sampler::CLAMPED)
        .with_opacity(1);
    let vertices = [[0.0, 0.0], [2.0, 0.0], [0.0, 2.0]].map(|uv: [f32; 2]| Vertex {
        position: uv.map(|part| 64.0 * part),
        w: 1.0,
        uv,
    });
    let canvas = Canvas::flat(paint.target, [64, 1], [0; 4]);
    let alphas = alphas(&ramp, &paint, Figure::Triangle(vertices), &canvas);
    let mut depths = [u16::MAX; 64];
    canvas.after(|target| {
        let mut buffer = DepthBuffer::new(64, 1, &mut depths, 0.5, 2.0)?;
        Draw::triangle(&ramp, &paint, &vertices)?.render_with_depth(target, &mut buffer)
    });
    let shown = Vec::from_iter(alphas.texels.iter().map(|texel| texel[3] != 0));
    assert!(shown.contains(&true) && shown.contains(&false));
    assert_eq!(shown, depths.map(|depth| depth != u16::MAX));
}
