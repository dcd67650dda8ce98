//! Each task through texlet's public Rust interface, from raw bytes to finished output.

use texlet::{
    ColorSpace, Cube, CubeLayout, Draw, Error, Format, Paint, Pipeline, Rect, Remap, RemapTable,
    Sampler, Skybox, Target, TargetFormat, Texture, View,
};

use crate::entry::job_mark_stack;
use crate::settings::{paint, sampler, shape, sprite, texture};
use crate::{Buffers, Job, Task, picture, screen};

/// Each task has a frame of its own, which holds all that the caller owns.
pub fn run(job: &Job, buffers: Buffers) -> Result<(), Error> {
    match job.task {
        Task::Sprite | Task::AreaSprite | Task::Affine | Task::Perspective => draw(job, buffers),
        Task::Skybox => skybox(job, buffers),
        Task::Decode | Task::BuildMips => convert(job, buffers),
        Task::Read | Task::ReadLevel | Task::ReadGrad => read(job, buffers),
        Task::ReadCube => read_cube(job, buffers),
        Task::ScreenSprite | Task::ScreenQuad => screen::draw(job, buffers),
        Task::ScreenIndexed => screen::indexed(job, buffers),
        Task::ScreenMesh => screen::mesh(job, buffers),
        Task::Picture => picture::draw(job, buffers),
        Task::Remap => remap(job, buffers),
        Task::ReadBytes => read_bytes(job, buffers),
    }
}

/// `rotate-bilinear` in a firmware that names nothing else.
pub fn rotate_only(buffers: Buffers) -> Result<(), Error> {
    job_mark_stack();
    let texture = Texture::new(Format::RGB565, 256, 256, buffers.source)?
        .with_color_space(ColorSpace::Linear);
    let mut paint = Paint::with_pipeline(TargetFormat::RGB565, Pipeline::RGB565_BILINEAR);
    paint.sampler = Sampler::BILINEAR;
    let mut target = Target::new(TargetFormat::RGB565, 240, 240, buffers.output)?;
    Draw::sprite(
        &texture,
        &paint,
        &sprite([120.0, 120.0, 128.0, 128.0, 30.0, 1.5]),
    )?
    .render(&mut target)
}

/// An RGB565A8 sprite with the default paint, in a firmware that names nothing else.
pub fn default_sprite(job: &Job, buffers: Buffers) -> Result<(), Error> {
    job_mark_stack();
    let image = Texture::new(Format::RGB565A8, job.width, job.height, buffers.source)?;
    let mut screen = Target::new(TargetFormat::RGB565, 240, 240, buffers.output)?;
    Draw::sprite(&image, &Paint::new(screen.format()), &sprite(shape(job, 0)))?.render(&mut screen)
}

#[inline(never)]
fn draw(job: &Job, buffers: Buffers) -> Result<(), Error> {
    job_mark_stack();
    let (texture, paint) = (texture(job, buffers.source)?, paint(job)?);
    let draw = match job.task {
        Task::Sprite => Draw::sprite(&texture, &paint, &sprite(shape(job, 0))),
        Task::AreaSprite => Draw::area_sprite(&texture, &paint, &sprite(shape(job, 0))),
        Task::Affine => Draw::affine(&texture, &paint, shape(job, 0)),
        _ => Draw::perspective(&texture, &paint, shape(job, 0)),
    }?;
    each_strip(job, paint.target, buffers.output, |strip| {
        draw.render(strip)
    })
}

#[inline(never)]
fn skybox(job: &Job, buffers: Buffers) -> Result<(), Error> {
    job_mark_stack();
    let (cube, paint) = (cube(job, buffers.source)?, paint(job)?);
    let view = View {
        rotation: [shape(job, 0), shape(job, 3), shape(job, 6)],
        focal_length: job.shape[9],
        center: shape(job, 10),
    };
    let skybox = Skybox::new(&cube, &paint, &view)?;
    each_strip(job, paint.target, buffers.output, |strip| {
        skybox.render(strip)
    })
}

#[inline(never)]
fn remap(job: &Job, buffers: Buffers) -> Result<(), Error> {
    job_mark_stack();
    let (payload, points) = with_points(job, buffers.source);
    let table = RemapTable {
        area: Rect::new(0, 0, job.target_width, job.target_height),
        spacing: job.shape[1] as u32,
        points,
    };
    let (texture, paint) = (texture(job, payload)?, paint(job)?);
    let remap = Remap::new(&texture, &paint, &table)?;
    each_strip(job, paint.target, buffers.output, |strip| {
        remap.render(strip)
    })
}

#[inline(never)]
fn read_bytes(job: &Job, buffers: Buffers) -> Result<(), Error> {
    job_mark_stack();
    let (payload, points) = with_points(job, buffers.source);
    let colors = buffers.output.as_chunks_mut().0;
    texture(job, payload)?.read_bytes(&sampler(job)?, points, 0, colors)
}

/// A payload, and the fixed-point coordinates after it.
fn with_points<'a>(job: &Job, source: &'a [u8]) -> (&'a [u8], &'a [[i32; 2]]) {
    let (payload, points) = source.split_at(job.shape[0] as usize);
    (payload, bytemuck::cast_slice(points))
}

#[inline(never)]
fn convert(job: &Job, buffers: Buffers) -> Result<(), Error> {
    job_mark_stack();
    let texture = texture(job, buffers.source)?;
    match job.task {
        Task::Decode => texture.decode(0, buffers.output),
        _ => texture.build_mips(buffers.output).map(drop),
    }
}

#[inline(never)]
fn read(job: &Job, buffers: Buffers) -> Result<(), Error> {
    job_mark_stack();
    let (texture, sampler) = (texture(job, buffers.source)?, sampler(job)?);
    each_point(buffers, |&[u, v, a, b, c, d]| match job.task {
        Task::Read => texture.sample(&sampler, [u, v]),
        Task::ReadLevel => texture.sample_level(&sampler, [u, v], a),
        _ => texture.sample_grad(&sampler, [u, v], [a, b], [c, d]),
    });
    Ok(())
}

#[inline(never)]
fn read_cube(job: &Job, buffers: Buffers) -> Result<(), Error> {
    job_mark_stack();
    let (cube, sampler) = (cube(job, buffers.source)?, sampler(job)?);
    each_point(buffers, |&[x, y, z, ..]| cube.sample(&sampler, [x, y, z]));
    Ok(())
}

#[inline(always)]
fn each_strip(
    job: &Job,
    format: TargetFormat,
    frame: &mut [u8],
    render: impl Fn(&mut Target) -> Result<(), Error>,
) -> Result<(), Error> {
    let row_bytes = job.target_width as usize * format.pixel_bytes();
    let mut y = 0;
    while y < job.target_height {
        let rows = job.strip_rows.min(job.target_height - y);
        let bytes = &mut frame[y as usize * row_bytes..];
        render(&mut Target::new(format, job.target_width, rows, bytes)?.at(0, y as i32)?)?;
        y += rows;
    }
    Ok(())
}

fn each_point(buffers: Buffers, read: impl Fn(&[f32; 6]) -> [f32; 4]) {
    let colors = buffers.output.as_chunks_mut::<16>().0;
    for (point, color) in buffers.points.iter().zip(colors) {
        color.copy_from_slice(read(point).map(f32::to_le_bytes).as_flattened());
    }
}

#[inline(always)]
fn cube<'a>(job: &Job, payloads: &'a [u8]) -> Result<Cube<'a>, Error> {
    let face_bytes = payloads.len() / 6;
    let face = |index: usize| texture(job, &payloads[index * face_bytes..][..face_bytes]);
    let mut faces = [face(0)?; 6];
    for (index, slot) in faces.iter_mut().enumerate().skip(1) {
        *slot = face(index)?;
    }
    Cube::new(&faces, CubeLayout::SeenFromInside)
}
