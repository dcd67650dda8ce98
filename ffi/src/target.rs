//! Draw targets and depth buffers.

use core::ffi::c_void;
use core::mem::MaybeUninit;

use texlet::{DepthBuffer, Target, TargetFormat};

use crate::args::{self, array, flag, put, required};
use crate::geometry::texlet_rect;
use crate::opaque::{get, get_mut, init};
use crate::status::{Outcome, run, texlet_status};

/// How a target stores pixels. Pass the address of a constant, as in `&texlet_target_rgb565`:
/// firmware links only those that it names.
pub struct texlet_target_format(TargetFormat);

#[inline(always)]
pub(crate) fn target_format(format: Option<&texlet_target_format>) -> Outcome<TargetFormat> {
    Ok(required(format)?.0)
}

/// Sixteen bits, red highest, low byte first.
#[unsafe(no_mangle)]
pub static texlet_target_rgb565: texlet_target_format = texlet_target_format(TargetFormat::RGB565);
/// RGB565 with the high byte first, as SPI panels take it.
#[unsafe(no_mangle)]
pub static texlet_target_rgb565_be: texlet_target_format =
    texlet_target_format(TargetFormat::RGB565_BE);
/// The bytes red, green, blue.
#[unsafe(no_mangle)]
pub static texlet_target_rgb8: texlet_target_format = texlet_target_format(TargetFormat::RGB8);
/// The bytes blue, green, red.
#[unsafe(no_mangle)]
pub static texlet_target_bgr8: texlet_target_format = texlet_target_format(TargetFormat::BGR8);
/// The bytes red, green, blue and straight alpha.
#[unsafe(no_mangle)]
pub static texlet_target_rgba8: texlet_target_format = texlet_target_format(TargetFormat::RGBA8);
/// The bytes blue, green, red and straight alpha.
#[unsafe(no_mangle)]
pub static texlet_target_bgra8: texlet_target_format = texlet_target_format(TargetFormat::BGRA8);
/// The bytes blue, green, red and one that is written as 255.
#[unsafe(no_mangle)]
pub static texlet_target_bgrx8: texlet_target_format = texlet_target_format(TargetFormat::BGRX8);
/// One byte of Rec. 709 luma.
#[unsafe(no_mangle)]
pub static texlet_target_l8: texlet_target_format = texlet_target_format(TargetFormat::L8);

/// The size in bytes of a target with no padding.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_target_format_buffer_bytes(
    format: Option<&texlet_target_format>,
    width: u32,
    height: u32,
    bytes_out: Option<&mut MaybeUninit<usize>>,
) -> texlet_status {
    run(|| {
        put(
            bytes_out,
            target_format(format)?.buffer_bytes(width, height)?,
        )
    })
}

/// A buffer of pixels to draw into, at any alignment: a whole frame or one strip of it. It starts
/// at (0, 0) on the screen, unclipped.
#[repr(C)]
pub struct texlet_target {
    opaque: [MaybeUninit<usize>; 20],
}
opaque!(texlet_target, Target<'static>);

/// Makes a target of `size` bytes, whose rows have no padding.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_target_init(
    target: Option<&mut MaybeUninit<texlet_target>>,
    format: Option<&texlet_target_format>,
    width: u32,
    height: u32,
    pixels: *mut c_void,
    size: usize,
) -> texlet_status {
    let pixel_bytes = format.map_or(0, |format| format.0.pixel_bytes());
    let stride = pixel_bytes.wrapping_mul(width as usize);
    // SAFETY: the crate's contract.
    unsafe { texlet_target_init_stride(target, format, width, height, stride, pixels, size) }
}

/// As `texlet_target_init`, with `stride` bytes from one row to the next. The last row needs no
/// padding, and padding is never touched.
#[unsafe(no_mangle)]
#[inline(never)]
pub unsafe extern "C" fn texlet_target_init_stride(
    target: Option<&mut MaybeUninit<texlet_target>>,
    format: Option<&texlet_target_format>,
    width: u32,
    height: u32,
    stride: usize,
    pixels: *mut c_void,
    size: usize,
) -> texlet_status {
    run(|| {
        // SAFETY: the crate's contract.
        let pixels = unsafe { args::elements_mut(pixels.cast(), size, |_| Ok(())) }?;
        let format = target_format(format)?;
        init(
            target,
            Target::with_stride(format, width, height, stride, pixels)?,
        )
    })
}

/// Sets the screen position, in pixels, of the buffer's first pixel: call it for each strip.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_target_set_origin(
    target: Option<&mut texlet_target>,
    x: i32,
    y: i32,
) -> texlet_status {
    run(|| Ok(get_mut(target)?.set_origin(x, y)?))
}

/// Keeps draws and clears within a rectangle of the screen.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_target_set_clip(
    target: Option<&mut texlet_target>,
    clip: texlet_rect,
) -> texlet_status {
    run(|| get_mut(target).map(|target| target.set_clip(clip.into())))
}

/// Adds a second clip: a rectangle whose corners are round and smooth. The radius is limited to
/// half the shorter side, so `UINT32_MAX` makes a square a circle. Pixels outside cost nothing.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_target_set_rounded_clip(
    target: Option<&mut texlet_target>,
    rect: texlet_rect,
    radius: u32,
) -> texlet_status {
    run(|| get_mut(target).map(|target| target.set_rounded_clip(rect.into(), radius)))
}

/// Undoes `texlet_target_set_rounded_clip`.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_target_remove_rounded_clip(
    target: Option<&mut texlet_target>,
) -> texlet_status {
    run(|| get_mut(target).map(Target::remove_rounded_clip))
}

/// The part of the screen that the buffer holds.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_target_get_area(
    target: Option<&texlet_target>,
    area_out: Option<&mut MaybeUninit<texlet_rect>>,
) -> texlet_status {
    run(|| put(area_out, get(target)?.area().into()))
}

/// Fills what lies within the clip with one colour.
/// cbindgen:ptrs-as-arrays=[[rgba;4]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_target_clear(
    target: Option<&mut texlet_target>,
    rgba: *const u8,
) -> texlet_status {
    run(|| {
        // SAFETY: the crate's contract.
        let rgba = unsafe { array(rgba) }?;
        get_mut(target).map(|target| target.clear(rgba))
    })
}

/// Fills what lies within both the clip and a rectangle of the screen with one colour.
/// cbindgen:ptrs-as-arrays=[[rgba;4]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_target_fill(
    target: Option<&mut texlet_target>,
    rect: texlet_rect,
    rgba: *const u8,
) -> texlet_status {
    run(|| {
        // SAFETY: the crate's contract.
        let rgba = unsafe { array(rgba) }?;
        get_mut(target).map(|target| target.fill(rect.into(), rgba))
    })
}

/// Window-space depth for each pixel of a target: 0 at the near plane, 65535 at the far plane and
/// where nothing has been drawn.
#[repr(C)]
pub struct texlet_depth_buffer {
    opaque: [MaybeUninit<usize>; 12],
}
opaque!(texlet_depth_buffer, DepthBuffer<'static>);

/// Makes a depth buffer of `count` values, at least one a pixel, and leaves them as they are. The
/// planes are distances in the units of a vertex's `w`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_depth_buffer_init(
    depth: Option<&mut MaybeUninit<texlet_depth_buffer>>,
    width: u32,
    height: u32,
    near_plane: f32,
    far_plane: f32,
    values: *mut u16,
    count: usize,
) -> texlet_status {
    run(|| {
        // SAFETY: the crate's contract.
        let values = unsafe { args::elements_mut(values, count, |_| Ok(())) }?;
        init(
            depth,
            DepthBuffer::new(width, height, values, near_plane, far_plane)?,
        )
    })
}

/// Sets every value to 65535.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_depth_buffer_clear(
    depth: Option<&mut texlet_depth_buffer>,
) -> texlet_status {
    run(|| get_mut(depth).map(DepthBuffer::clear))
}

/// Says whether draws write their depth (1, the default) or only test it (0).
#[unsafe(no_mangle)]
pub extern "C" fn texlet_depth_buffer_set_write(
    depth: Option<&mut texlet_depth_buffer>,
    write: u32,
) -> texlet_status {
    run(|| {
        let write = flag(write)?;
        get_mut(depth).map(|depth| depth.set_write(write))
    })
}
