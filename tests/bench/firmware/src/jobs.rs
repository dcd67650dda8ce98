//! Each task through texlet's public Rust interface, from raw bytes to finished output.

use texlet::{
    AlphaMode, Angle, Blend, ColorSpace, Cube, CubeLayout, Draw, Error, Filter, Format, MipFilter,
    Paint, Pipeline, Sampler, Skybox, Sprite, Target, TargetFormat, Texture, View, Wrap,
};

use crate::entry::job_mark_stack;
use crate::{Buffers, Job, Task};

const COLOR_SPACES: [ColorSpace; 2] = [ColorSpace::Srgb, ColorSpace::Linear];
const ALPHA_MODES: [AlphaMode; 4] = [
    AlphaMode::Coverage,
    AlphaMode::Premultiplied,
    AlphaMode::Separate,
    AlphaMode::Ignored,
];
const WRAPS: [Wrap; 4] = [Wrap::Repeat, Wrap::Mirror, Wrap::Clamp, Wrap::Border];
const BLENDS: [Blend; 2] = [Blend::Over, Blend::Replace];
const FILTERS: [Filter; 2] = [Filter::Nearest, Filter::Linear];
const MIP_FILTERS: [MipFilter; 3] = [MipFilter::None, MipFilter::Nearest, MipFilter::Linear];

/// Each task has a frame of its own, which holds all that the caller owns.
pub fn run(job: &Job, buffers: Buffers) -> Result<(), Error> {
    match job.task {
        Task::Sprite | Task::Affine | Task::Perspective => draw(job, buffers),
        Task::Skybox => skybox(job, buffers),
        Task::Decode | Task::BuildMips => convert(job, buffers),
        Task::Read | Task::ReadLevel | Task::ReadGrad => read(job, buffers),
        Task::ReadCube => read_cube(job, buffers),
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

#[inline(never)]
fn draw(job: &Job, buffers: Buffers) -> Result<(), Error> {
    job_mark_stack();
    let (texture, paint) = (texture(job, buffers.source)?, paint(job)?);
    let draw = match job.task {
        Task::Sprite => Draw::sprite(&texture, &paint, &sprite(shape(job, 0))),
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

fn texture<'a>(job: &Job, payload: &'a [u8]) -> Result<Texture<'a>, Error> {
    let format = Format::ALL[job.format as usize];
    Ok(
        Texture::from_levels(format, job.width, job.height, job.levels, payload)?
            .with_color_space(COLOR_SPACES[job.color_space as usize])
            .with_alpha_mode(ALPHA_MODES[job.alpha_mode as usize]),
    )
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

fn sampler(job: &Job) -> Result<Sampler, Error> {
    let (wrap, filter) = (WRAPS[job.wrap as usize], FILTERS[job.filter as usize]);
    Sampler::DEFAULT
        .with_wrap(wrap, wrap)
        .with_filters(filter, filter, MIP_FILTERS[job.mip_filter as usize])
        .with_anisotropy(job.anisotropy)
}

fn paint(job: &Job) -> Result<Paint, Error> {
    let layout = Format::ALL[job.target_format as usize];
    let target = TargetFormat::ALL
        .iter()
        .copied()
        .find(|target| target.texture_format() == layout);
    let mut paint = Paint::new(target.expect("the host names only formats that can be drawn to"));
    paint.sampler = sampler(job)?;
    paint.blend = BLENDS[job.blend as usize];
    Ok(paint)
}

fn sprite([x, y, pivot_x, pivot_y, degrees, scale]: [f32; 6]) -> Sprite {
    Sprite {
        position: [x, y],
        pivot: [pivot_x, pivot_y],
        angle: Angle::from_degrees(degrees),
        scale: [scale; 2],
        ..Sprite::DEFAULT
    }
}

fn shape<const N: usize>(job: &Job, start: usize) -> [f32; N] {
    core::array::from_fn(|index| job.shape[start + index])
}
