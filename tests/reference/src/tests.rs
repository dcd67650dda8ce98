//! The model against worked figures, and the checker against pictures that are wrong.

use crate::*;

fn linear(format: Format, width: usize, height: usize, payload: &[u8]) -> Texture {
    Texture {
        color_space: ColorSpace::Linear,
        ..Texture::from_payload(format, width, height, 1, payload)
    }
}

#[test]
fn footprints_match_the_table() {
    let r = std::f64::consts::FRAC_1_SQRT_2;
    for (ddx, ddy, anisotropy, taps, level) in [
        ([1.0, 0.0], [0.0, 4.0], 1, 1, 2.0),
        ([1.0, 0.0], [0.0, 4.0], 16, 4, 0.0),
        ([1.0, 0.0], [0.0, 8.0], 2, 2, 2.0),
        ([16.0 * r, r], [-16.0 * r, r], 16, 16, 0.0),
        ([16.0, 0.0], [0.0, 16.0], 16, 1, 4.0),
        ([16.001, 0.0], [0.0, 16.0], 16, 2, 4.0),
        ([64.0, 0.0], [0.0, 1.0], 16, 16, 2.0),
        ([4.8, 6.4], [-1.6, 1.2], 16, 4, 1.0),
    ] {
        let footprint = Ellipse::new(ddx, ddy, [1.0; 2], 0.0).footprint(anisotropy);
        assert_eq!(footprint.taps, taps, "{ddx:?} {ddy:?}");
        assert!((footprint.level - level).abs() < 1e-9, "{ddx:?} {ddy:?}");
    }
    let [u, v] = Ellipse::new([1.6, -1.2], [4.8, 6.4], [1.0; 2], 0.0)
        .footprint(16)
        .step;
    assert!((u.abs() - 1.2).abs() < 1e-9 && (v / u - 4.0 / 3.0).abs() < 1e-9);
}

#[test]
fn odd_levels_weigh_by_area() {
    let chain = linear(Format::L8, 5, 1, &[0, 0, 255, 255, 255]).with_chain(Format::L8);
    assert_eq!(chain.levels[1].texels, [[51, 51, 51, 255], [255; 4]]);
}

#[test]
fn a_quarter_turn_takes_the_right_edge_to_the_top() {
    let m = uv_matrix([0.0; 2], [1.0; 2], 90f64.to_radians(), [0.5; 2]);
    assert!(
        (m[0] + m[1] / 2.0 + m[2] - 0.5).abs() < 1e-12 && (m[3] + m[4] / 2.0 + m[5]).abs() < 1e-12
    );
}

#[test]
fn a_cube_is_continuous_across_edges_and_corners() {
    let face = |f: usize| {
        Texture::new(vec![Image::from_fn(4, 4, |x, y| {
            [40 * f as u8, 60 * x as u8, 60 * y as u8, 255]
        })])
    };
    for layout in [CubeLayout::SeenFromInside, CubeLayout::SeenFromOutside] {
        let cube = Cube {
            faces: std::array::from_fn(face),
            layout,
            seamless: true,
        };
        for (a, b) in [
            ([1.0, 0.3, 0.99999], [0.99999, 0.3, 1.0]),
            ([-1.0, 0.99999, -0.99999], [-0.99999, 1.0, -0.99999]),
        ] {
            let [a, b] =
                [a, b].map(|direction| cube.sample_level(&Sampler::BILINEAR, direction, 0.0));
            assert!((0..4).all(|c| (a[c] - b[c]).abs() < 1e-3), "{a:?} {b:?}");
        }
    }
}

#[test]
fn a_quad_puts_its_corners_where_it_is_told() {
    let corners = [[1.0, 2.0], [30.0, 5.0], [22.0, 19.0], [4.0, 28.0]];
    let projection = Shape::Quad(corners).projection([1.0; 2]).unwrap();
    let [u, v] = projection.at(corners[3])[0];
    assert!(u.abs() < 1e-12 && (v - 1.0).abs() < 1e-12);
}

#[test]
fn the_checker_refuses_a_small_shift_and_a_stray_pixel() {
    let stripes: Vec<u8> = (0..64).map(|i| [0, 255][i % 2]).collect();
    let texture = |texels_on: f64| {
        let mut texture = linear(Format::L8, 8, 8, &stripes);
        texture.uv_matrix[2] = texels_on / 8.0;
        texture
    };
    let before = Frame::new(Format::L8, 16, 16, &[99; 256]);
    let sprite = |x: f64| {
        Shape::Sprite(Sprite {
            position: [x, 4.0],
            pivot: [0.0; 2],
            angle: 0.3,
            scale: [1.0; 2],
            flip: [false; 2],
            region: None,
        })
    };
    let picture = |x: f64, texels_on: f64| -> Vec<u8> {
        Draw::new(&texture(texels_on), Paint::DEFAULT, sprite(x))
            .exact(&before)
            .iter()
            .map(|pixel| pixel[0].round() as u8)
            .collect()
    };
    let passes = |bytes: &[u8]| {
        Draw::new(&texture(0.0), Paint::DEFAULT, sprite(5.0))
            .check(&before, &Frame::new(Format::L8, 16, 16, bytes))
            .is_ok()
    };
    assert!(passes(&picture(5.0, 0.0)) && passes(&picture(5.0, 0.007)));
    assert!(!passes(&picture(5.0, 0.02)));
    // The coordinate may move so far, but an edge may not.
    assert!(!passes(&picture(5.007, 0.0)));
    let mut stray = picture(5.0, 0.0);
    stray[0] += 2;
    assert!(!passes(&stray));
}
