//! Draws at the ends of the arithmetic's range, which a sweep of the usual length seldom meets.

use texlet::*;
use texlet_conformance::properties::drawing::within_tolerance;
use texlet_conformance::{Background, Canvas, Content, Figure, Picture, Scene};

fn on_rgb8(picture: Picture, sampler: Sampler, figure: Figure, area: Rect) -> Scene {
    Scene {
        picture,
        paint: Paint::new(TargetFormat::RGB8).with_sampler(sampler),
        figure,
        canvas: Canvas {
            area,
            background: Background::Generated(Content::Dark, 141),
            ..Canvas::flat(TargetFormat::RGB8, [1, 1], [0; 4])
        },
    }
}

/// The last corner is a pixel's centre, which the top-left rule gives to this triangle.
#[test]
fn an_edge_to_a_far_corner_passes_through_its_near_one() {
    let corners = [[12_456_131.0, 899_080.06], [66.0, 15.0], [24.5, 16.5]];
    within_tolerance(&on_rgb8(
        Picture::plain(Format::RGB565, [8, 16]),
        Sampler::BILINEAR,
        Figure::Triangle(corners.map(|position| Vertex {
            position,
            w: 1.0,
            uv: [0.5; 2],
        })),
        Rect::new(0, 16, 65, 1),
    ))
    .unwrap();
}

#[test]
#[ignore = "set-up has 30 bits, which is too few just inside the limit on a coordinate's terms"]
fn a_transformed_fill_far_from_the_origin_is_within_tolerance() {
    let transform = [[0.0; 2], [1.143_894_9, 1.0], [0.0, 1.0 / 32768.0]];
    let picture = Picture {
        transform: Some((transform, -28.762_207)),
        content: Content::Extremes,
        seed: 24,
        ..Picture::plain(Format::RGBA8, [255, 1])
    };
    let matrix = [
        0.001_765_535_8,
        -0.000_930_031_9,
        83.95991,
        0.237_158_13,
        0.450_211_6,
        -14_812.121,
    ];
    within_tolerance(&on_rgb8(
        picture,
        Sampler::BILINEAR.with_wrap(Wrap::Mirror, Wrap::Mirror),
        Figure::Affine(matrix),
        Rect::new(276, 32752, 7, 16),
    ))
    .unwrap();
}
