//! Draws by a table of coordinates.

use core::mem::MaybeUninit;

use texlet::{Remap, RemapTable};

use crate::args::{Extent, borrow, elements, put, put_array, required};
use crate::geometry::texlet_rect;
use crate::opaque::{get, get_mut, init_large};
use crate::paint::{self, texlet_paint};
use crate::status::{run, texlet_status};
use crate::target::texlet_target;
use crate::texture::texlet_texture;

/// Where each pixel of a rectangle reads.
#[repr(C)]
pub struct texlet_remap_table {
    /// The pixels that are drawn, on the screen.
    pub area: texlet_rect,
    /// Pixels from one point to the next, across and down: 1, or another power of two up to 64.
    /// Pixels between points read between their coordinates.
    pub spacing: u32,
    /// A u and then a v for each point, out of `TEXLET_UV_ONE`, row by row. The first point is for
    /// the area's first pixel.
    pub points: *const i32,
    /// How many points there are: the columns times the rows that `texlet_remap_grid_size` gives.
    pub point_count: usize,
}

/// A prepared draw in which a table says where each pixel reads: for lens correction, ripples and
/// polar dials. It reads one mip level: the nearest to the sampler's bias.
#[repr(C)]
pub struct texlet_remap {
    opaque: [MaybeUninit<u64>; 24],
    opaque_pointers: [MaybeUninit<usize>; 36],
}
opaque!(texlet_remap, Remap<'static>);

/// The columns and the rows of points for an area of this size: just enough to reach its last pixel.
/// cbindgen:ptrs-as-arrays=[[size_out;2]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_remap_grid_size(
    width: u32,
    height: u32,
    spacing: u32,
    size_out: *mut u32,
) -> texlet_status {
    // SAFETY: the crate's contract.
    run(|| unsafe { put_array(size_out, RemapTable::grid_size(width, height, spacing)?) })
}

/// Prepares a remap. Coordinates go through the texture's transform, and the sampler's origin and
/// wrap modes. It refers to the table's points, which may be given other values between renders.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_remap_init(
    remap: Option<&mut MaybeUninit<texlet_remap>>,
    texture: Option<&texlet_texture>,
    paint: Option<&texlet_paint>,
    table: Option<&texlet_remap_table>,
) -> texlet_status {
    run(|| {
        let table = required(table)?;
        // SAFETY: the crate's contract.
        let (paint, points) = unsafe {
            let points = elements(table.points.cast(), table.point_count)?;
            (paint::paint(paint), points)
        };
        let table = RemapTable {
            area: table.area.into(),
            spacing: table.spacing,
            points,
        };
        init_large(remap, &Remap::new(get(texture)?, borrow(&paint)?, &table))
    })
}

/// The part of the table's area that lies on the screen.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_remap_get_bounds(
    remap: Option<&texlet_remap>,
    bounds_out: Option<&mut MaybeUninit<texlet_rect>>,
) -> texlet_status {
    run(|| put(bounds_out, get(remap)?.bounds().into()))
}

/// Draws whatever part of the table's area lies within the target and its clip.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_remap_render(
    remap: Option<&texlet_remap>,
    target: Option<&mut texlet_target>,
) -> texlet_status {
    run(|| {
        let (remap, target) = (get(remap)?, get_mut(target)?);
        let pixels = Extent::of(target.bytes());
        pixels.apart_from_texture(remap.texture())?;
        pixels.apart_from(Extent::of(remap.points()))?;
        Ok(remap.render(target)?)
    })
}
