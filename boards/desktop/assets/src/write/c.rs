//! Constant C. The `.c` file is only bytes, and includes nothing of the user's naming. The header
//! views them through texlet's public constructors.

use std::io::Write;

use texlet::{AlphaMode, Rect};

use super::source_text::{MARK, write_hex};
use crate::asset::{Asset, Region, Shape};
use crate::error::Result;
use crate::lvgl::color_format;

const ALIGNMENT: usize = 4;

/// From one face's payload to the next.
fn face_stride(asset: &Asset) -> usize {
    asset.faces[0].len().next_multiple_of(ALIGNMENT)
}

fn data_bytes(asset: &Asset) -> usize {
    (asset.faces.len() - 1) * face_stride(asset) + asset.faces[0].len()
}

/// What every name starts with. Its second word keeps them clear of keywords and other libraries.
fn prefix(asset: &Asset, name: &str) -> String {
    format!(
        "{name}_{}",
        if asset.is_cube() { "cube" } else { "texture" }
    )
}

pub(super) fn write_source(asset: &Asset, name: &str, out: &mut dyn Write) -> Result<()> {
    write!(
        out,
        r#"/* {MARK} Do not edit. */
#include <stdint.h>

/* Define this to place the bytes, in external flash say. */
#ifndef TEXLET_ASSET_ATTRIBUTE
#define TEXLET_ASSET_ATTRIBUTE
#endif

#ifdef __cplusplus
extern "C" const uint8_t {data};
#else
extern const uint8_t {data};
#endif

#if defined(__GNUC__) || defined(__clang__)
__attribute__((aligned({ALIGNMENT})))
#elif defined(__cplusplus)
alignas({ALIGNMENT})
#else
_Alignas({ALIGNMENT})
#endif
TEXLET_ASSET_ATTRIBUTE const uint8_t {data} = {{
"#,
        data = format_args!("{}_data[{}]", prefix(asset, name), data_bytes(asset)),
    )?;
    for (face, payload) in asset.faces.iter().enumerate() {
        let padding = if face == 0 {
            0
        } else {
            face_stride(asset) - payload.len()
        };
        for bytes in [&[0; ALIGNMENT][..padding], payload] {
            write_hex(out, bytes, ["0x", ","], "\n")?;
        }
    }
    Ok(writeln!(out, "}};")?)
}

pub(super) fn write_header(
    asset: &Asset,
    regions: &[Region],
    name: &str,
    out: &mut dyn Write,
) -> Result<()> {
    let Shape {
        format,
        width,
        height,
        levels,
        color_space,
        alpha_mode,
    } = asset.shape;
    let prefix = prefix(asset, name);
    let upper = prefix.to_uppercase();
    let view = |texture: &str, data: &str| {
        let format = format.name().replace('-', "_");
        let [space, alpha] =
            [format!("{color_space:?}"), format!("{alpha_mode:?}")].map(|name| name.to_uppercase());
        format!(
            "status = texlet_texture_init_levels({texture}, &texlet_format_{format}, {width}, {height}, {levels}, {data}, {});
    if (status == TEXLET_OK) status = texlet_texture_set_color_space({texture}, TEXLET_COLOR_{space});
    if (status == TEXLET_OK) status = texlet_texture_set_alpha_mode({texture}, TEXLET_ALPHA_{alpha});",
            asset.faces[0].len()
        )
    };
    let init = if asset.is_cube() {
        let view = view(
            "&faces[face]",
            &format!("{prefix}_data + face * {}", face_stride(asset)),
        );
        format!(
            "static inline texlet_status {prefix}_init(texlet_cube *cube) {{
    texlet_texture faces[6];
    texlet_status status = TEXLET_OK;
    for (uint32_t face = 0; face < 6 && status == TEXLET_OK; face++) {{
        {}
    }}
    if (status == TEXLET_OK) status = texlet_cube_init(cube, faces, TEXLET_CUBE_SEEN_FROM_OUTSIDE);",
            view.replace('\n', "\n    ")
        )
    } else {
        let view = view("texture", &format!("{prefix}_data"));
        format!(
            "static inline texlet_status {prefix}_init(texlet_texture *texture) {{\n    texlet_status {view}"
        )
    };
    Ok(write!(
        out,
        r#"/* {MARK} Do not edit. */
#ifndef {upper}_H
#define {upper}_H

#include "texlet.h"

#define {upper}_WIDTH {width}
#define {upper}_HEIGHT {height}
#define {upper}_LEVELS {levels}

#ifdef __cplusplus
extern "C" {{
#endif

/* {description}. */
extern const uint8_t {prefix}_data[{bytes}];

#ifdef __cplusplus
}}
#endif

/* Views the bytes where they lie. */
{init}
    return status;
}}
{regions}{lvgl}
#endif
"#,
        description = asset.description(),
        bytes = data_bytes(asset),
        regions = region_constants(regions, name),
        lvgl = lvgl_initializer(asset, name, &prefix)?,
    )?)
}

fn region_constants(regions: &[Region], atlas: &str) -> String {
    if regions.is_empty() {
        return String::new();
    }
    let constants = regions.iter().map(|Region { name, rect }| {
        let Rect {
            x,
            y,
            width,
            height,
        } = rect;
        format!(
            "static const texlet_rect {atlas}_{name}_region = {{{x}, {y}, {width}, {height}}};\n"
        )
    });
    format!(
        "\n/* Where each image lies, for a sprite's region. */\n{}",
        String::from_iter(constants)
    )
}

/// A macro that describes level 0 to LVGL, if LVGL has the format.
fn lvgl_initializer(asset: &Asset, name: &str, prefix: &str) -> Result<String> {
    let Shape {
        format,
        width,
        height,
        alpha_mode,
        ..
    } = asset.shape;
    // LVGL premultiplies encoded bytes, where texlet premultiplies light.
    let is_drawable = !asset.is_cube() && alpha_mode != AlphaMode::Premultiplied;
    let Some((color_format, _)) = color_format(format, alpha_mode).filter(|_| is_drawable) else {
        return Ok(String::new());
    };
    let (stride, bytes) = (format.row_bytes(width), asset.shape.level_range(0)?.end);
    // LVGL's stride has sixteen bits.
    if u16::try_from(stride).is_err() {
        return Ok(String::new());
    }
    Ok(format!(
        r"
/* For LVGL 9: static const lv_image_dsc_t image = {upper}_LV_IMAGE; */
#define {upper}_LV_IMAGE \
    {{ {{ LV_IMAGE_HEADER_MAGIC, LV_COLOR_FORMAT_{color_format}, 0, {width}, {height}, {stride}, 0 }}, \
      {bytes}, {prefix}_data, NULL, NULL }}
",
        upper = name.to_uppercase(),
    ))
}
