//! Carrying part of a target to the GPU, through some shapes, and back.

use bytemuck::{Pod, Zeroable};
use texlet::{Blend, FormatId, Paint, Planes, Rect, Target, Texture};

use super::geometry::{Geometry, ShapeKind, moved};
use crate::binding::Binding;
use crate::error::Error;
use crate::gpu::Gpu;
use crate::job::Pass;
use crate::shader::{Program, TILE};

/// Depths for [`Painter::render_with_depth`](crate::Painter::render_with_depth), as in a
/// [`DepthBuffer`](texlet::DepthBuffer).
///
/// ```
/// use texlet::{DepthBuffer, Paint, Target, TargetFormat, Texture, Vertex};
/// use texlet_gpu::{Depth, Gpu, Painter, Way};
///
/// let corners = [[0.0, 0.0], [4.0, 0.0], [0.0, 4.0]];
/// let near = corners.map(|position| Vertex { position, w: 1.5, uv: [0.0; 2] });
/// let mut painter = Painter::new(&Gpu::new()?, Way::Exact);
/// painter.triangle(&Texture::BLANK, &Paint::new(TargetFormat::L8), &near)?;
///
/// let (mut pixel, mut values) = ([0], [DepthBuffer::FAR]);
/// let depth = Depth { values: &mut values, near: 1.0, far: 2.0 };
/// painter.render_with_depth(&mut Target::new(TargetFormat::L8, 1, 1, &mut pixel)?, depth)?;
/// assert_eq!((pixel, values), ([255], [43690]));
/// # Ok::<(), texlet_gpu::Error>(())
/// ```
#[derive(Debug)]
pub struct Depth<'a> {
    /// One for each pixel of the target, with no padding.
    pub values: &'a mut [u16],
    /// The distance that gives 0.
    pub near: f32,
    /// The distance that gives 65535.
    pub far: f32,
}

/// One draw of a list.
#[derive(Debug)]
pub(super) struct Shape {
    pub binding: Binding,
    pub paint: Paint,
    pub geometry: Geometry,
    pub bounds: Rect,
    pub clip: Rect,
}

/// `Shape` of draw.wgsl, which says what each field is.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Packed {
    projection: [[f32; 4]; 3],
    edges: [[i32; 4]; 4],
    smooth_edges: [[f32; 4]; 4],
    area: [i32; 4],
    depth: [f32; 3],
    flags: u32,
    tint: [f32; 4],
    recolor: [f32; 4],
    origin: [i32; 2],
    anchor: [i32; 2],
    alpha_cutoff: f32,
    padding: [i32; 3],
}

/// `Stored` of draw.wgsl.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Stored {
    rgba: [u8; 4],
    depth: u16,
    /// [`IS_DRAWN`], and above it how much the rounded clip lets through, out of [`UNCLIPPED`].
    state: u16,
}

const IS_DRAWN: u16 = 1;
const UNCLIPPED: f32 = 32767.0;

impl Packed {
    /// `area` is the part of the shape that lies in `tile`.
    fn new(shape: &Shape, tile: Rect, area: Rect, depth: Option<&Depth<'_>>) -> Self {
        let Shape {
            geometry, paint, ..
        } = shape;
        // Measured from nearby and scaled to about 1, the planes lose least as `f32`. The anchor
        // does not move with the strip or the clip, so neither changes a pixel.
        let cell = cell_of(tile.x, tile.y);
        let anchor = shape.bounds.intersection(cell);
        let [u, v, w] = geometry
            .projection
            .map(|plane| moved(plane, anchor.x, anchor.y));
        let scale = w
            .into_iter()
            .map(f64::abs)
            .fold(f64::MIN_POSITIVE, f64::max);
        let depth = depth.filter(|_| geometry.kind == ShapeKind::Triangle);
        let depth_plane = |depth: &Depth<'_>| {
            let [near, far] = [depth.near, depth.far].map(f64::from);
            let scale = f64::from(u16::MAX) * near * far / (far - near);
            [-w[0], -w[1], near.recip() - w[2]].map(|part| (part * scale) as f32)
        };
        let flags = [
            geometry.kind == ShapeKind::Sky,
            geometry.kind == ShapeKind::Area,
            depth.is_some(),
            paint.blend == Blend::Replace && paint.alpha_cutoff == 0,
            paint.dither,
            paint.target.texture_format().has_alpha(),
            matches!(paint.target.id(), FormatId::Rgb565 | FormatId::Rgb565Be),
            paint.target.id() == FormatId::L8,
            paint.blend == Blend::Add,
            paint.blend == Blend::Multiply,
        ];
        let (x, y) = (area.x - tile.x, area.y - tile.y);
        let [red, green, blue] = paint.tint;
        Self {
            projection: [0, 1, 2]
                .map(|part| [u[part], v[part], w[part], 0.0].map(|it| (it / scale) as f32)),
            edges: [0, 1, 2, 3].map(|index| {
                geometry
                    .edges
                    .get(index)
                    .map_or([0; 4], |edge| edge.in_cell(cell))
            }),
            smooth_edges: [0, 1, 2, 3].map(|index| {
                let far_within = [0.0, 0.0, 1.0];
                let plane = geometry.smooth_edges.get(index).unwrap_or(&far_within);
                let [per_x, per_y, constant] = moved(*plane, anchor.x, anchor.y);
                [per_x, per_y, constant, 0.0].map(|part| part as f32)
            }),
            area: [x, y, x + area.width as i32, y + area.height as i32],
            depth: depth.map_or([0.0; 3], depth_plane),
            flags: flags
                .iter()
                .rfold(0, |bits, &flag| bits << 1 | u32::from(flag)),
            tint: [red, green, blue, paint.opacity].map(|byte| f32::from(byte) / 255.0),
            recolor: paint.recolor.map(|byte| f32::from(byte) / 255.0),
            origin: [tile.x, tile.y],
            anchor: [anchor.x, anchor.y],
            alpha_cutoff: paint.alpha_cutoff.into(),
            padding: [0; 3],
        }
    }
}

/// Draws whatever lies in `tile`, which is one of the target's [`tiles`].
pub(super) fn render(
    gpu: &Gpu,
    shapes: &[Shape],
    tile: Rect,
    target: &mut Target<'_>,
    mut depth: Option<&mut Depth<'_>>,
) -> Result<(), Error> {
    let (mut packed, mut passes, mut tables) = (Vec::new(), Vec::new(), Vec::new());
    for shape in shapes {
        let area = shape.bounds.intersection(shape.clip).intersection(tile);
        if !area.is_empty() {
            packed.push(Packed::new(shape, tile, area, depth.as_deref()));
            tables.push((shape.geometry.table.as_ref(), area));
            passes.push(Pass {
                binding: &shape.binding,
                area: Rect::new(area.x - tile.x, area.y - tile.y, area.width, area.height),
            });
        }
    }
    if passes.is_empty() {
        return Ok(());
    }

    let (whole, stride) = (target.area(), target.stride());
    let (format, pixel_bytes) = (
        target.format().texture_format(),
        target.format().pixel_bytes(),
    );
    let (left, top) = ((tile.x - whole.x) as usize, (tile.y - whole.y) as usize);
    let byte_at = |x: usize, y: usize| (top + y) * stride + (left + x) * pixel_bytes;
    let depth_at = |x: usize, y: usize| (top + y) * whole.width as usize + left + x;
    let width = tile.width as usize;

    let mut rgba = vec![[0; 4]; width * tile.height as usize];
    let before = Texture::from_planes(&Planes {
        format,
        width: tile.width,
        height: tile.height,
        pixels: &target.bytes()[byte_at(0, 0)..],
        stride,
        extra: &[],
        extra_stride: 0,
    })?;
    before.decode(0, rgba.as_flattened_mut())?;
    let places = || (0..tile.height as usize).flat_map(|y| (0..width).map(move |x| (x, y)));
    let mut stored = vec![Stored::default(); (TILE * tile.height) as usize];
    for ((x, y), rgba) in places().zip(rgba) {
        let coverage = target.clip_coverage(tile.x + x as i32, tile.y + y as i32);
        stored[y * TILE as usize + x] = Stored {
            rgba,
            depth: depth
                .as_ref()
                .map_or(0, |depth| depth.values[depth_at(x, y)]),
            state: ((coverage * UNCLIPPED).round() as u16) << 1,
        };
    }

    let mut words = Vec::from_iter(stored.into_iter().map(bytemuck::cast));
    super::table::append(&mut words, &tables);
    gpu.run(Program::Draw, &passes, &packed, &mut words)?;
    let stored: &[Stored] = bytemuck::cast_slice(&words);

    for (x, y) in places() {
        let pixel = stored[y * TILE as usize + x];
        if pixel.state & IS_DRAWN != 0 {
            format.encode(
                &pixel.rgba,
                &mut target.bytes_mut()[byte_at(x, y)..][..pixel_bytes],
            )?;
            if let Some(depth) = &mut depth {
                depth.values[depth_at(x, y)] = pixel.depth;
            }
        }
    }
    Ok(())
}

/// The screen is a grid of cells, [`TILE`] pixels a side.
fn cell_of(x: i32, y: i32) -> Rect {
    let [x, y] = [x, y].map(|at| at - at.rem_euclid(TILE as i32));
    Rect::new(x, y, TILE, TILE)
}

/// Cuts an area along the cells. That bounds a job's memory, and its time, which some systems limit.
pub(super) fn tiles(area: Rect) -> impl Iterator<Item = Rect> {
    let first = cell_of(area.x, area.y);
    let row = move |y| {
        let starts = (first.x..area.columns().end).step_by(TILE as usize);
        starts.map(move |x| cell_of(x, y).intersection(area))
    };
    (first.y..area.rows().end)
        .step_by(TILE as usize)
        .flat_map(row)
}
