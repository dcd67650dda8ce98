//! Cubes, and the skybox.

use core::mem::MaybeUninit;

use texlet::{Cube, CubeEdges, CubeFace, CubeLayout, Skybox, Texture, View};

use crate::args::{self, Extent, array, borrow, choose, put, put_array, required};
use crate::builders;
use crate::opaque::{get, get_mut, init, init_large, update};
use crate::paint::{self, texlet_paint};
use crate::sampler::texlet_sampler;
use crate::status::{Outcome, run, texlet_status};
use crate::target::texlet_target;
use crate::texture::texlet_texture;

/// One face of a cube. Arrays of six are in this order.
#[repr(u32)]
pub enum texlet_cube_face {
    /// Towards +x, with +y up.
    TEXLET_FACE_POSITIVE_X = 0,
    /// Towards -x, with +y up.
    TEXLET_FACE_NEGATIVE_X = 1,
    /// Towards +y, with -z up.
    TEXLET_FACE_POSITIVE_Y = 2,
    /// Towards -y, with +z up.
    TEXLET_FACE_NEGATIVE_Y = 3,
    /// Towards +z, with +y up.
    TEXLET_FACE_POSITIVE_Z = 4,
    /// Towards -z, with +y up.
    TEXLET_FACE_NEGATIVE_Z = 5,
}

/// Which way round a cube's faces are stored.
#[repr(u32)]
pub enum texlet_cube_layout {
    /// As a camera at the centre sees them: the usual layout of six images.
    TEXLET_CUBE_SEEN_FROM_INSIDE = 0,
    /// Each mirrored left to right, as in DDS files and on GPUs.
    TEXLET_CUBE_SEEN_FROM_OUTSIDE = 1,
}
const LAYOUTS: [CubeLayout; 2] = [CubeLayout::SeenFromInside, CubeLayout::SeenFromOutside];

/// What a filter reads past the edge of a cube's face.
#[repr(u32)]
pub enum texlet_cube_edges {
    /// The neighbouring face. The default.
    TEXLET_EDGES_SEAMLESS = 0,
    /// The face's own edge.
    TEXLET_EDGES_HELD = 1,
}
const EDGES: [CubeEdges; 2] = [CubeEdges::Seamless, CubeEdges::Held];

/// Six square textures around a point, read by direction. Reads use a sampler's filters, bias and
/// level range, but neither its wrap modes and origin nor the faces' transforms.
#[repr(C)]
pub struct texlet_cube {
    opaque: [MaybeUninit<usize>; 112],
}
opaque!(texlet_cube, Cube<'static>);

/// A pinhole camera at the centre of a cube.
#[repr(C)]
pub struct texlet_view {
    /// The rows of the matrix from the view's directions to the world's. The view looks along its
    /// own -z, with x to the right and y up.
    pub rotation: [[f32; 3]; 3],
    /// In pixels: half the screen's height over the tangent of half its field of view.
    pub focal_length: f32,
    /// In screen pixels, the place that lies straight ahead.
    pub center: [f32; 2],
}

/// A prepared fill of the target with what a view sees of a cube.
#[repr(C)]
pub struct texlet_skybox {
    opaque: [MaybeUninit<u64>; 28],
    opaque_pointers: [MaybeUninit<usize>; 36],
}
opaque!(texlet_skybox, Skybox<'static>);

/// Fills `cube` with the textures that `face` makes of an array of six.
#[inline(always)]
unsafe fn init_from_six<T>(
    cube: Option<&mut MaybeUninit<texlet_cube>>,
    six: *const T,
    layout: u32,
    face: impl Fn(Option<&T>) -> Outcome<Texture<'static>>,
) -> texlet_status {
    run(|| {
        let mut faces = [const { MaybeUninit::uninit() }; 6];
        // SAFETY: the crate's contract.
        for (slot, item) in faces.iter_mut().zip(unsafe { args::elements(six, 6) }?) {
            slot.write(face(Some(item))?);
        }
        // SAFETY: the loop has filled all six.
        let faces = unsafe { &*faces.as_ptr().cast::<[Texture<'static>; 6]>() };
        init_from_faces(cube, faces, choose(layout, LAYOUTS)?)
    })
}

#[inline(never)]
fn init_from_faces(
    cube: Option<&mut MaybeUninit<texlet_cube>>,
    faces: &[Texture<'static>; 6],
    layout: CubeLayout,
) -> Outcome {
    init_large(cube, &Cube::new(faces, layout))
}

fn apart_from_cube(out: Extent, cube: &Cube<'_>) -> Outcome {
    cube.faces()
        .iter()
        .try_for_each(|face| out.apart_from_texture(face))
}

/// Makes a cube of six square `faces` of one size, format, colour space and alpha mode, in a
/// `texlet_cube_layout`. It has the levels that all of them have.
/// cbindgen:ptrs-as-arrays=[[faces;6]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_cube_init(
    cube: Option<&mut MaybeUninit<texlet_cube>>,
    faces: *const texlet_texture,
    layout: u32,
) -> texlet_status {
    // SAFETY: the crate's contract.
    unsafe { init_from_six(cube, faces, layout, |face| get(face).copied()) }
}

/// Views six targets as a cube, each drawn by a camera at the centre with a field of 90 degrees
/// and the axes of `texlet_cube_face_axes`. See `texlet_texture_init_target`.
/// cbindgen:ptrs-as-arrays=[[targets;6]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_cube_init_targets(
    cube: Option<&mut MaybeUninit<texlet_cube>>,
    targets: *const texlet_target,
    color_space: u32,
) -> texlet_status {
    let layout = texlet_cube_layout::TEXLET_CUBE_SEEN_FROM_INSIDE as u32;
    // SAFETY: the crate's contract.
    unsafe {
        init_from_six(cube, targets, layout, |target| {
            Ok(borrow(&builders::view(target, color_space))?.texture)
        })
    }
}

/// Sets the `texlet_cube_layout`. It changes no texel.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_cube_set_layout(
    cube: Option<&mut texlet_cube>,
    layout: u32,
) -> texlet_status {
    update(cube, |cube| {
        *cube = cube.with_layout(choose(layout, LAYOUTS)?);
        Ok(())
    })
}

/// Sets the `texlet_cube_edges`.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_cube_set_edges(
    cube: Option<&mut texlet_cube>,
    edges: u32,
) -> texlet_status {
    update(cube, |cube| {
        *cube = cube.with_edges(choose(edges, EDGES)?);
        Ok(())
    })
}

/// One `texlet_cube_face`, as it is stored.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_cube_get_face(
    cube: Option<&texlet_cube>,
    face: u32,
    texture_out: Option<&mut MaybeUninit<texlet_texture>>,
) -> texlet_status {
    run(|| init(texture_out, *get(cube)?.face(choose(face, CubeFace::ALL)?)))
}

/// The `texlet_cube_face` that a direction of any length meets, and the place on it from the left
/// and the top, 0 to 1, seen from inside.
/// cbindgen:ptrs-as-arrays=[[direction;3],[place_out;2]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_cube_face_locate(
    direction: *const f32,
    face_out: Option<&mut MaybeUninit<u32>>,
    place_out: *mut f32,
) -> texlet_status {
    // SAFETY: the crate's contract.
    run(|| unsafe {
        let (face_out, (face, place)) = (required(face_out)?, CubeFace::locate(array(direction)?));
        put_array(place_out, place)?;
        put(Some(face_out), face as u32)
    })
}

/// The direction of a `texlet_cube_face`'s centre, and that from its centre to its top. Its right,
/// seen from inside, is the cross product of the two.
/// cbindgen:ptrs-as-arrays=[[forward_out;3],[up_out;3]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_cube_face_axes(
    face: u32,
    forward_out: *mut f32,
    up_out: *mut f32,
) -> texlet_status {
    // SAFETY: the crate's contract.
    run(|| unsafe {
        let face = choose(face, CubeFace::ALL)?;
        required(core::ptr::NonNull::new(up_out))?;
        put_array(forward_out, face.forward())?;
        put_array(up_out, face.up())
    })
}

/// Reads towards a direction of any length, at level 0 plus the sampler's bias. The result is as
/// `texlet_texture_sample`'s.
/// cbindgen:ptrs-as-arrays=[[direction;3],[rgba_out;4]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_cube_sample(
    cube: Option<&texlet_cube>,
    sampler: Option<&texlet_sampler>,
    direction: *const f32,
    rgba_out: *mut f32,
) -> texlet_status {
    // SAFETY: the crate's contract.
    run(|| unsafe {
        put_array(
            rgba_out,
            get(cube)?.sample(get(sampler)?, array(direction)?),
        )
    })
}

/// As `texlet_cube_sample`, at `level` plus the sampler's bias.
/// cbindgen:ptrs-as-arrays=[[direction;3],[rgba_out;4]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_cube_sample_level(
    cube: Option<&texlet_cube>,
    sampler: Option<&texlet_sampler>,
    direction: *const f32,
    level: f32,
    rgba_out: *mut f32,
) -> texlet_status {
    // SAFETY: the crate's contract.
    run(|| unsafe {
        put_array(
            rgba_out,
            get(cube)?.sample_level(get(sampler)?, array(direction)?, level),
        )
    })
}

/// Directions, and room for as many colours.
type Batch<'a, Part, Channel> = (&'a [[Part; 3]], &'a mut [[Channel; 4]]);

#[inline(always)]
unsafe fn batch<'a, Part, Channel>(
    cube: &Cube<'_>,
    directions: *const Part,
    count: usize,
    rgba_out: *mut Channel,
) -> Outcome<Batch<'a, Part, Channel>> {
    // SAFETY: the crate's contract.
    unsafe {
        let directions = args::elements(directions.cast(), count)?;
        let out = args::elements_mut(rgba_out.cast(), count, |out| {
            apart_from_cube(out, cube)?;
            out.apart_from(Extent::of(directions))
        })?;
        Ok((directions, out))
    }
}

/// `texlet_cube_sample_level` for `count` directions of 3 floats. `rgba_out` takes 4 floats each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_cube_sample_batch(
    cube: Option<&texlet_cube>,
    sampler: Option<&texlet_sampler>,
    directions: *const f32,
    count: usize,
    level: f32,
    rgba_out: *mut f32,
) -> texlet_status {
    run(|| {
        let cube = get(cube)?;
        // SAFETY: the crate's contract.
        let (directions, out) = unsafe { batch(cube, directions, count, rgba_out) }?;
        Ok(cube.sample_batch(get(sampler)?, directions, level, out)?)
    })
}

/// A batch read with no floats, for reflections: `count` directions of 3 integers, of any length.
/// `rgba_out` takes 4 bytes each, in the faces' own colour space and alpha mode. It reads one level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_cube_read_bytes(
    cube: Option<&texlet_cube>,
    sampler: Option<&texlet_sampler>,
    directions: *const i32,
    count: usize,
    level: u32,
    rgba_out: *mut u8,
) -> texlet_status {
    run(|| {
        let cube = get(cube)?;
        // SAFETY: the crate's contract.
        let (directions, out) = unsafe { batch(cube, directions, count, rgba_out) }?;
        Ok(cube.read_bytes(get(sampler)?, directions, level, out)?)
    })
}

/// Prepares a skybox. It refers to the struct at `cube`, which must stay where and as it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_skybox_init(
    skybox: Option<&mut MaybeUninit<texlet_skybox>>,
    cube: Option<&'static texlet_cube>,
    paint: Option<&texlet_paint>,
    view: Option<&texlet_view>,
) -> texlet_status {
    run(|| {
        let &texlet_view {
            rotation,
            focal_length,
            center,
        } = required(view)?;
        let view = View {
            rotation,
            focal_length,
            center,
        };
        // SAFETY: the crate's contract.
        let paint = unsafe { paint::paint(paint) };
        init_large(skybox, &Skybox::new(get(cube)?, borrow(&paint)?, &view))
    })
}

/// Fills the target, within its clip.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_skybox_render(
    skybox: Option<&texlet_skybox>,
    target: Option<&mut texlet_target>,
) -> texlet_status {
    run(|| {
        let (skybox, target) = (get(skybox)?, get_mut(target)?);
        apart_from_cube(Extent::of(target.bytes()), skybox.cube())?;
        Ok(skybox.render(target)?)
    })
}
