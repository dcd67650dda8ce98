//! Triangles and quads: shared edges and degenerate shapes.

use crate::{draw, placed, sweep};
use std::array::from_fn;
use texlet::{
    ColorSpace, Draw, Format, Paint, Rect, Sampler, Sprite, TargetFormat, Texture, Vertex,
};
use texlet_conformance::{Canvas, Dice, Figure, require};

const BLACK: [u8; 4] = [0, 0, 0, 255];

/// Half-transparent white: one blend over black gives 128, and a second 192.
fn veil() -> Texture<'static> {
    Texture::new(Format::A8, 1, 1, &[128])
        .unwrap()
        .with_color_space(ColorSpace::Linear)
}

/// A 5×5 grid of points that overhangs a 24×24 canvas, each moved too little to fold it.
fn lattice(dice: &mut Dice, origin: [i32; 2]) -> [[[f32; 2]; 5]; 5] {
    let grid = dice.pick(&[2.0, 1.0, 16.0, 65536.0]);
    let reach = dice.pick(&[0.0, 1.4, 1.4]);
    from_fn(|row| {
        from_fn(|column| {
            from_fn(|axis| {
                origin[axis] as f32 + 8.0 * [column, row][axis] as f32 - 3.5
                    + (dice.signed(reach) * grid).round() / grid
            })
        })
    })
}

#[test]
fn a_mesh_has_no_gaps_and_no_double_blends() {
    sweep(400, |dice| {
        let origin = [(); 2].map(|()| dice.rarely(3, 0, |dice| dice.around_zero(32000)));
        let canvas = Canvas {
            area: Rect::new(origin[0], origin[1], 24, 24),
            ..Canvas::flat(TargetFormat::L8, [1, 1], BLACK)
        };
        let (points, depth) = (lattice(dice, origin), dice.pick(&[0.0, 1.0, 30.0]));
        let vertex = |position: [f32; 2]| Vertex {
            position,
            w: 1.0 + depth * (position[0] - origin[0] as f32 + 6.0),
            uv: [0.5; 2],
        };
        let mut figures = Vec::new();
        for (row, column) in (0..16).map(|cell| (cell / 4, cell % 4)) {
            let mut corners = [(0, 0), (0, 1), (1, 1), (1, 0)]
                .map(|(down, across)| points[row + down][column + across]);
            corners.rotate_left(dice.between(0, 3) as usize);
            if dice.one_in(2) {
                corners.reverse();
            }
            let [a, b, c, d] = corners.map(vertex);
            figures.extend(if dice.one_in(3) {
                vec![Figure::Quad(corners)]
            } else {
                vec![Figure::Triangle([a, b, c]), Figure::Triangle([a, d, c])]
            });
        }
        let after = canvas.after(|target| {
            figures.iter().try_for_each(|figure| {
                figure
                    .prepare(&veil(), &Paint::new(canvas.format))?
                    .render(target)
            })
        });
        let wrong = after.iter().position(|&grey| grey != 128);
        require!(
            wrong.is_none(),
            "pixel {wrong:?} of {canvas:?} is a gap or an overlap: {figures:?}"
        );
        Ok(())
    });
}

#[test]
fn a_fan_of_slivers_from_far_away_is_watertight() {
    sweep(200, |dice| {
        let canvas = Canvas::flat(TargetFormat::L8, [20, 20], BLACK);
        let (hub, radius, start) = (
            canvas.point(dice, 0.0),
            dice.pick(&[40.0, 1000.0, 30000.0]),
            dice.rarely(2, 0.0, |dice| dice.signed(4.0)),
        );
        let rim = |spoke: u32| {
            let (sin, cos) = (start + (spoke % 64) as f32 * std::f32::consts::TAU / 64.0).sin_cos();
            [hub[0] + radius * cos, hub[1] + radius * sin]
        };
        let sliver = |spoke| {
            [hub, rim(spoke), rim(spoke + 1)].map(|position| Vertex {
                position,
                w: 1.0,
                uv: [0.0; 2],
            })
        };
        let after = canvas.after(|target| {
            (0..64).try_for_each(|spoke| {
                Draw::triangle(&veil(), &Paint::new(canvas.format), &sliver(spoke))?.render(target)
            })
        });
        require!(
            after.iter().all(|&grey| grey == 128),
            "hub {hub:?}, radius {radius}, from {start}: {after:?}"
        );
        Ok(())
    });
}

#[test]
fn degenerate_and_off_screen_shapes_draw_nothing() {
    let triangle = |points: [[f32; 2]; 3], w| {
        Figure::Triangle(points.map(|position| Vertex {
            position,
            w,
            uv: position,
        }))
    };
    let sprite = Sprite {
        scale: [5.0; 2],
        ..placed([2.3; 2])
    };
    let canvas = Canvas::flat(TargetFormat::RGB565, [8, 8], BLACK);
    for figure in [
        Figure::Sprite(
            Sprite {
                scale: [0.0, 5.0],
                ..sprite
            },
            10.0,
        ),
        Figure::Sprite(
            Sprite {
                scale: [5.0, -0.0],
                ..sprite
            },
            0.0,
        ),
        Figure::Sprite(
            Sprite {
                scale: [1e-30; 2],
                ..sprite
            },
            0.0,
        ),
        Figure::Sprite(
            Sprite {
                region: Some(Rect::new(0, 0, 0, 1)),
                ..sprite
            },
            0.0,
        ),
        Figure::Sprite(
            Sprite {
                position: [65538.0, 2.0],
                ..sprite
            },
            0.0,
        ),
        Figure::Sprite(
            Sprite {
                position: [2.0, -4_294_967_296.0],
                ..sprite
            },
            30.0,
        ),
        Figure::Sprite(
            Sprite {
                position: [f32::MAX; 2],
                ..sprite
            },
            30.0,
        ),
        Figure::Quad([[3.5, 3.5]; 4]),
        Figure::Quad([[0.5, 0.5], [2.5, 2.5], [6.5, 6.5], [4.5, 4.5]]),
        Figure::Quad([
            [65536.0, 0.0],
            [65544.0, 0.0],
            [65544.0, 8.0],
            [65536.0, 8.0],
        ]),
        triangle([[0.5, 0.5], [3.5, 3.5], [7.5, 7.5]], 1.0),
        triangle([[0.0, 2.5], [8.0, 2.5], [4.0, 2.5]], 1.0),
        triangle([[0.0, 0.0], [8.0, 0.0], [0.0, 8.0]], -1.0),
        triangle([[0.0, 0.0], [8.0, 0.0], [0.0, 8.0]], 0.0),
        triangle([[1e9, 0.0], [2e9, 0.0], [1e9, 1e9]], 1.0),
        Figure::Perspective([0.0; 9]),
        Figure::Perspective([1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, -1.0]),
    ] {
        let image = draw(&veil(), &Paint::new(canvas.format), figure, &canvas);
        assert!(
            image.texels.iter().all(|&pixel| pixel == BLACK),
            "{figure:?}"
        );
    }
}

#[test]
fn pixels_at_or_behind_the_horizon_are_left_alone() {
    let canvas = Canvas::flat(TargetFormat::L8, [40, 40], BLACK);
    // Each horizon passes through pixel centres.
    for w in [
        [0.0, 1.0, -9.5],
        [0.0, -0.25, 5.125],
        [1.0, 0.0, -20.5],
        [-1.0, 0.0, 33.5],
        [1.0, -1.0, 0.0],
        [-3.0, -1.0, 70.0],
    ] {
        for sampler in [
            Sampler::NEAREST,
            Sampler::DEFAULT.with_anisotropy(4).unwrap(),
        ] {
            let figure = Figure::Perspective([1.0, 0.0, 0.0, 0.0, 0.0, 9.0, w[0], w[1], w[2]]);
            let image = draw(
                &veil(),
                &Paint {
                    sampler,
                    ..Paint::new(canvas.format)
                },
                figure,
                &canvas,
            );
            for (i, pixel) in image.texels.iter().enumerate() {
                let in_front =
                    w[0] * ((i % 40) as f32 + 0.5) + w[1] * ((i / 40) as f32 + 0.5) + w[2] > 0.0;
                assert_eq!(
                    pixel[0],
                    if in_front { 128 } else { 0 },
                    "pixel {i} of {figure:?}"
                );
            }
        }
    }
}
