//! The everyday draws, counted once the texture and the strips are ready.

use texlet::{Draw, Error, Mesh, Sampler, Target, Vertex};

use crate::entry::job_restart_count;
use crate::settings::{paint_with, shape, sprite, target_format, texture};
use crate::{Buffers, Job, Task};

/// As in `c/job.h`.
const MOST_STRIPS: usize = 10;
const MOST_TRIANGLES: usize = 1280;
const MESH_CELLS: usize = 16;

#[inline(never)]
pub fn draw(job: &Job, buffers: Buffers) -> Result<(), Error> {
    let (texture, format) = (texture(job, buffers.source)?, target_format(job));
    let mut strips = strips(job, buffers.output);
    job_restart_count();

    let paint = paint_with(job, format, Sampler::CLAMPED);
    let draw = match job.task {
        Task::ScreenQuad => {
            let corners = [shape(job, 0), shape(job, 2), shape(job, 4), shape(job, 6)];
            Draw::quad(&texture, &paint, corners)
        }
        _ => Draw::sprite(&texture, &paint, &sprite(shape(job, 0))),
    }?;
    let (bounds, rows) = (draw.bounds(), job.strip_rows as i32);
    let mut top = 0;
    for strip in &mut strips {
        if top + rows > bounds.y && top < bounds.y + bounds.height as i32 {
            draw.render(strip)?;
        }
        top += rows;
    }
    Ok(())
}

#[inline(never)]
pub fn mesh(job: &Job, buffers: Buffers) -> Result<(), Error> {
    let (texture, format) = (texture(job, buffers.source)?, target_format(job));
    let mut strips = strips(job, buffers.output);
    let listed = buffers.points.as_chunks::<3>().0;
    let mut triangles = [([Vertex::default(); 3], 0); MOST_TRIANGLES];
    for (triangle, points) in triangles.iter_mut().zip(listed) {
        let corners = points.map(|[x, y, w, u, v, _]| Vertex {
            position: [x, y],
            w,
            uv: [u, v],
        });
        *triangle = (corners, points[0][5] as usize);
    }
    job_restart_count();

    let paint = paint_with(job, format, Sampler::CLAMPED);
    for (corners, strip) in &triangles[..listed.len()] {
        Draw::triangle(&texture, &paint, corners)?.render(&mut strips[*strip])?;
    }
    Ok(())
}

#[inline(never)]
pub fn indexed(job: &Job, buffers: Buffers) -> Result<(), Error> {
    const SIDE: usize = MESH_CELLS + 1;
    let (texture, format) = (texture(job, buffers.source)?, target_format(job));
    let mut strips = strips(job, buffers.output);
    let mut vertices = [Vertex::default(); SIDE * SIDE];
    for (vertex, &[x, y, w, u, v, _]) in vertices.iter_mut().zip(buffers.points) {
        *vertex = Vertex {
            position: [x, y],
            w,
            uv: [u, v],
        };
    }
    let mut indices = [[0; 6]; MESH_CELLS * MESH_CELLS];
    for (cell, indices) in indices.iter_mut().enumerate() {
        *indices =
            [0, 1, SIDE, SIDE + 1, 1, SIDE].map(|step| (cell + cell / MESH_CELLS + step) as u16);
    }
    job_restart_count();

    let paint = paint_with(job, format, Sampler::CLAMPED);
    let mesh = Mesh::new(&vertices, indices.as_flattened())?;
    strips
        .iter_mut()
        .try_for_each(|strip| mesh.render(&texture, &paint, strip))
}

fn strips<'a>(job: &Job, frame: &'a mut [u8]) -> [Target<'a>; MOST_STRIPS] {
    let mut parts = frame.chunks_mut(frame.len() / MOST_STRIPS);
    core::array::from_fn(|index| {
        let bytes = parts.next().unwrap_or_default();
        Target::new(target_format(job), job.target_width, job.strip_rows, bytes)
            .and_then(|strip| strip.at(0, index as i32 * job.strip_rows as i32))
            .expect("the host sends a frame of whole strips")
    })
}
