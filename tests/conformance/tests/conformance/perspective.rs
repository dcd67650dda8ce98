//! Triangles and quads that reach to the camera's plane, and what a quad reads at its edges.

use crate::field::with_chain;
use crate::{draw, each_paint, sweep};
use std::array::from_fn;
use texlet::{
    ColorSpace, DepthBuffer, Draw, Format, Paint, Rect, Sampler, TargetFormat, UvTransform, Vertex,
    Wrap,
};
use texlet_conformance::properties::drawing::judged;
use texlet_conformance::{Background, Canvas, Content, Figure, Picture, Scene, require};
use texlet_reference::Image;

const ORDERS: [[usize; 3]; 6] = [
    [0, 1, 2],
    [0, 2, 1],
    [1, 0, 2],
    [1, 2, 0],
    [2, 0, 1],
    [2, 1, 0],
];

/// A point of a ground 1.5 below the eye, seen with a focal length of 200 from (120, 120).
fn on_the_ground(x: f32, w: f32) -> Vertex {
    Vertex {
        position: [120.0 + 200.0 * x / w, 120.0 + 200.0 * 1.5 / w],
        w,
        uv: [x / 4.0, w / 4.0],
    }
}

/// Checks a figure against the model, on pixels that must show the ground.
fn assert_shows_the_ground(figure: Figure) {
    let scene = Scene {
        picture: Picture::plain(Format::RGB8, [32, 32]),
        paint: Paint {
            sampler: Sampler::BILINEAR,
            ..Paint::new(TargetFormat::RGBA8)
        },
        figure,
        canvas: Canvas {
            area: Rect::new(0, 130, 120, 30),
            ..Canvas::flat(TargetFormat::RGBA8, [1, 1], [0; 4])
        },
    };
    let census = judged(&scene).unwrap_or_else(|why| panic!("{why}"));
    assert!(
        census.pixels - census.exempt_pixels() > 1000,
        "{census:?} {figure:?}"
    );
}

#[test]
fn any_corner_of_a_triangle_may_be_near_the_camera_plane_or_behind_it() {
    for w in [0.002, 1e-6, -0.0001, -3.0] {
        let one_near = [(-10.0, w), (10.0, 20.0), (-10.0, 20.0)];
        let two_near = [(-10.0, w), (10.0, 2.0 * w), (-4.0, 20.0)];
        for (corners, order) in ORDERS
            .into_iter()
            .flat_map(|order| [(one_near, order), (two_near, order)])
        {
            assert_shows_the_ground(Figure::Triangle(
                order.map(|index| on_the_ground(corners[index].0, corners[index].1)),
            ));
        }
    }
}

#[test]
fn any_corner_of_a_quad_may_be_near_the_camera_plane() {
    for w in [0.002, 0.0001] {
        let diamond = [(-1.0, w), (9.0, 10.0), (-1.0, 20.0 - w), (-11.0, 10.0)];
        for (first, step) in (0..4).flat_map(|first| [(first, 1), (first, 3)]) {
            assert_shows_the_ground(Figure::Quad(from_fn(|corner| {
                let (x, w) = diamond[(first + step * corner) % 4];
                on_the_ground(x, w).position
            })));
        }
    }
}

#[test]
fn a_near_corner_far_across_the_screen_costs_no_precision() {
    let vertex = |position, w, uv| Vertex { position, w, uv };
    let canvas = Canvas {
        area: Rect::new(0, 32767, 174, 1),
        ..Canvas::flat(TargetFormat::RGB8, [1, 1], [0; 4])
    };
    let scene = Scene {
        picture: Picture::plain(Format::RGB8, [16383, 2]),
        paint: Paint::new(canvas.format),
        figure: Figure::Triangle([
            vertex([114.5, 32747.5], 0.021750664, [-38.26358, -1.3988111]),
            vertex([33.25, 32786.0], 0.52354145, [-38.26231, 1.7906389]),
            vertex(
                [-11118.456, 41183.242],
                9.0392256e-5,
                [-38.262886, 2.5532022],
            ),
        ]),
        canvas,
    };
    assert!(judged(&scene).unwrap().pixels > 10);
}

#[test]
fn the_order_of_a_triangle_s_corners_changes_no_byte() {
    sweep(400, |dice| {
        let scene = Scene::any(dice, Figure::triangle);
        let (Figure::Triangle(vertices), canvas) = (scene.figure, scene.canvas) else {
            unreachable!()
        };
        let (stored, Rect { width, height, .. }) = (scene.picture.store(), canvas.area);
        let farthest = vertices.iter().map(|vertex| vertex.w).fold(0.0, f32::max);
        let [first, others @ ..] = ORDERS.map(|order| {
            let draw = Draw::triangle(&stored.texture(), &scene.paint, &order.map(|i| vertices[i]))
                .unwrap();
            let mut depths = vec![DepthBuffer::FAR; (width * height) as usize];
            let (near, far) = (farthest / 300.0, farthest * 2.0);
            let tested = canvas.after(|target| {
                draw.render_with_depth(
                    target,
                    &mut DepthBuffer::new(width, height, &mut depths, near, far)?,
                )
            });
            (
                canvas.after(|target| draw.render(target)),
                tested,
                depths,
                draw.bounds(),
            )
        });
        require!(others.iter().all(|other| *other == first), "{scene:?}");
        Ok(())
    });
}

const SQUARE: Figure = Figure::Quad([[0.0, 0.0], [32.0, 0.0], [32.0, 32.0], [0.0, 32.0]]);

/// White, with a black top row and left column.
fn black_corner() -> Image {
    Image::from_fn(4, 4, |x, y| {
        if x == 0 || y == 0 {
            [0, 0, 0, 255]
        } else {
            [255; 4]
        }
    })
}

#[test]
fn a_quad_never_shows_the_opposite_edge() {
    let samplers = [Wrap::Repeat, Wrap::Mirror, Wrap::Border]
        .map(|wrap| Sampler::DEFAULT.with_wrap(wrap, wrap));
    for (format, space) in [
        (Format::RGB565, ColorSpace::Linear),
        (Format::RGBA8, ColorSpace::Srgb),
    ] {
        with_chain(format, space, &black_corner(), |texture| {
            for paint in each_paint(&samplers) {
                let canvas = Canvas::flat(paint.target, [32, 32], [128, 128, 128, 255]);
                let image = draw(texture, &paint, SQUARE, &canvas);
                let edges = [(20, 0), (0, 20), (20, 31), (31, 20)].map(|(x, y)| image.at(x, y)[1]);
                assert_eq!(edges, [0, 0, 255, 255], "{format:?} {paint:?}");
            }
        });
    }
}

#[test]
fn a_quad_with_a_uv_transform_wraps() {
    with_chain(Format::L8, ColorSpace::Linear, &black_corner(), |texture| {
        let twice = UvTransform {
            repeat: [2.0; 2],
            ..UvTransform::IDENTITY
        };
        let canvas = Canvas::flat(TargetFormat::L8, [32, 32], [0; 4]);
        let image = draw(
            &texture.with_transform(&twice).unwrap(),
            &Paint::new(canvas.format),
            SQUARE,
            &canvas,
        );
        assert!(image.at(18, 10)[0] < 40 && image.at(26, 10)[0] == 255);
    });
}

/// Its steps are a small part of a texel, and its w changes by a quarter along half a line.
#[test]
fn the_chords_of_a_magnified_line_keep_near_its_curve() {
    let vertex = |position, w, uv| Vertex { position, w, uv };
    let sampler = Sampler::BILINEAR.with_wrap(Wrap::Clamp, Wrap::Clamp);
    let scene = Scene {
        picture: Picture {
            color_space: ColorSpace::Srgb,
            content: Content::Runs,
            seed: 178,
            ..Picture::plain(Format::BC1, [2, 8])
        },
        paint: Paint::new(TargetFormat::RGB8)
            .with_sampler(sampler.with_anisotropy(2).unwrap())
            .with_opacity(95),
        figure: Figure::Triangle([
            vertex([-32772.0, 250.5], 4.572_145, [2.517_617_7, 0.702_887_4]),
            vertex(
                [-31468.2, -832.3451],
                0.535_254_6,
                [0.613_413_1, 0.566_708_3],
            ),
            vertex([-33056.375, -289.5], 4.572_145, [1.452_067_1, 0.946_783_7]),
        ]),
        canvas: Canvas {
            area: Rect::new(-32768, 0, 74, 1),
            background: Background::Generated(Content::Noise, 49),
            ..Canvas::flat(TargetFormat::RGB8, [1, 1], [0; 4])
        },
    };
    let census = judged(&scene).unwrap_or_else(|why| panic!("{why}"));
    assert_eq!(census.pixels - census.exempt_pixels(), 74);
}
