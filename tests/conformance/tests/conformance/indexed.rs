//! Indexed meshes, and the small triangles that most are made of.

use crate::sweep;
use texlet::{
    Cull, DepthBuffer, Draw, Error, Filter, Format, Mesh, MipFilter, Paint, Sampler, Target,
    TargetFormat, Texture, Vertex,
};
use texlet_conformance::{Canvas, Dice, Picture, require};

/// On a grid of 1/16 pixel, so that snapping changes no winding.
fn vertex(dice: &mut Dice, canvas: &Canvas, is_flat: bool) -> Vertex {
    Vertex {
        position: canvas.point(dice, 1.0).map(|at| (at * 16.0).round() / 16.0),
        w: if is_flat {
            2.0
        } else {
            dice.pick(&[2.0, 2.0, 2.0, 3.0, -1.0])
        },
        uv: [0.5 + dice.signed(0.6), 0.5 + dice.signed(0.6)],
    }
}

fn is_clockwise(corners: &[Vertex; 3]) -> bool {
    let [a, b, c] = corners.map(|corner| corner.position.map(f64::from));
    let area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
    area * f64::from(corners[0].w * corners[1].w * corners[2].w) > 0.0
}

#[test]
fn a_mesh_gives_the_bytes_and_depths_of_its_triangles() {
    sweep(600, |dice| {
        let (picture, format) = (Picture::roll(dice), dice.pick(TargetFormat::ALL));
        let (stored, canvas, paint) = (
            picture.store(),
            Canvas::roll(dice, format),
            dice.paint(format),
        );
        let (texture, is_flat, has_depth) = (stored.texture(), dice.one_in(2), dice.one_in(2));
        let vertices = Vec::from_iter((0..6).map(|_| vertex(dice, &canvas, is_flat)));
        let indices = Vec::from_iter((0..18).map(|_| dice.between(0, 5) as u16));
        let cull = dice.pick(&[Cull::None, Cull::Clockwise, Cull::CounterClockwise]);
        let mesh = Mesh::new(&vertices, &indices).unwrap().with_cull(cull);
        let triangles = indices
            .as_chunks::<3>()
            .0
            .iter()
            .map(|corners| corners.map(|index| vertices[usize::from(index)]));
        let kept = Vec::from_iter(triangles.filter(|corners| {
            cull == Cull::None || is_clockwise(corners) != (cull == Cull::Clockwise)
        }));

        let rows = dice.between(1, 9);
        let [whole, singly] = [true, false].map(|is_whole| {
            let mut depths = Vec::new();
            let bytes = canvas.after_strips(rows, |strip| {
                let area = strip.area();
                let mut values = vec![DepthBuffer::FAR; (area.width * area.height) as usize];
                let depth = &mut DepthBuffer::new(area.width, area.height, &mut values, 1.0, 9.0)?;
                match (is_whole, has_depth) {
                    (true, true) => mesh.render_with_depth(&texture, &paint, strip, depth),
                    (true, false) => mesh.render(&texture, &paint, strip),
                    (false, _) => kept.iter().try_for_each(|corners| {
                        let draw = Draw::triangle(&texture, &paint, corners)?;
                        if has_depth {
                            draw.render_with_depth(strip, depth)
                        } else {
                            draw.render(strip)
                        }
                    }),
                }?;
                depths.extend(values);
                Ok(())
            });
            (bytes, depths)
        });
        require!(
            whole == singly,
            "{mesh:?} of {picture:?} with {paint:?} on {canvas:?}"
        );
        Ok(())
    });
}

/// A span goes through a painter, where a whole small triangle does not.
fn equals_its_spans(dice: &mut Dice, picture: &Picture, paint: &Paint) -> Result<(), String> {
    let (stored, canvas) = (picture.store(), Canvas::roll(dice, paint.target));
    let corners = [(); 3].map(|()| vertex(dice, &canvas, true));
    let draw = Draw::triangle(&stored.texture(), paint, &corners).unwrap();
    let whole = canvas.after(|target| draw.render(target));
    let spans = canvas.after(|target| {
        let area = target.area();
        area.rows()
            .try_for_each(|y| draw.render_span(target, y, area.columns()))
    });
    let unlike = canvas.differences(&whole, &spans);
    let drawn = canvas.differences(&whole, &canvas.before());
    require!(
        !drawn.iter().any(|pixel| unlike.contains(pixel)),
        "{corners:?} of {picture:?} with {paint:?} on {canvas:?}"
    );
    Ok(())
}

#[test]
fn a_small_triangle_gives_the_bytes_of_its_spans() {
    sweep(1500, |dice| {
        let (picture, format) = (Picture::roll(dice), dice.pick(TargetFormat::ALL));
        let paint = dice.rarely(2, Paint::new(format), |dice| dice.paint(format));
        equals_its_spans(dice, &picture, &paint)
    });
}

#[test]
fn so_does_one_that_a_fused_loop_clamps() {
    sweep(1500, |dice| {
        let picture = Picture {
            levels: 1,
            transform: None,
            ..Picture::roll_in(dice, Format::RGB565)
        };
        let filter = dice.pick(&[Filter::Nearest, Filter::Linear]);
        let sampler = Sampler::CLAMPED.with_filters(filter, filter, MipFilter::None);
        let paint = Paint::new(TargetFormat::RGB565).with_sampler(sampler);
        equals_its_spans(dice, &picture, &paint)
    });
}

#[test]
fn bad_meshes_are_refused() {
    let mut vertices = [[0.0, 0.0], [9.0, 0.0], [0.0, 9.0]].map(|position| Vertex {
        position,
        w: 1.0,
        uv: [0.0; 2],
    });
    assert_eq!(Mesh::new(&vertices, &[0, 1]).err(), Some(Error::IndexCount));
    assert_eq!(
        Mesh::new(&vertices, &[0, 1, 3]).err(),
        Some(Error::NoSuchVertex)
    );

    let (mesh, mut bytes, mut values) = (
        Mesh::new(&vertices, &[0, 1, 2]).unwrap(),
        [0; 4],
        [DepthBuffer::FAR],
    );
    let target = &mut Target::new(TargetFormat::L8, 2, 2, &mut bytes).unwrap();
    let depth = &mut DepthBuffer::new(1, 1, &mut values, 0.5, 2.0).unwrap();
    let [right, wrong] = [TargetFormat::L8, TargetFormat::RGB565].map(Paint::new);
    assert_eq!(
        mesh.render(&Texture::BLANK, &wrong, target),
        Err(Error::TargetMismatch)
    );
    assert_eq!(
        mesh.render_with_depth(&Texture::BLANK, &right, target, depth),
        Err(Error::DepthMismatch)
    );
    assert_eq!(bytes, [0; 4]);

    vertices[2].w = f32::NAN;
    assert_eq!(Mesh::new(&vertices, &[]).err(), Some(Error::NotFinite));
}
