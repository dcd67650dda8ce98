//! A Rust `static`, made by the core's public `const` constructors.

use std::io::Write;

use texlet::Rect;

use super::source_text::{MARK, write_hex};
use crate::asset::{Asset, Region, Shape};
use crate::error::Result;

/// A constant for each image of an atlas.
pub(super) fn write_regions(regions: &[Region], atlas: &str, out: &mut dyn Write) -> Result<()> {
    for Region { name, rect } in regions {
        let Rect {
            x,
            y,
            width,
            height,
        } = rect;
        let name = format!("{atlas}_{name}_region").to_uppercase();
        writeln!(
            out,
            "
/// Where an image lies, for a sprite's region.
#[allow(dead_code)]
pub const {name}: ::texlet::Rect = ::texlet::Rect::new({x}, {y}, {width}, {height});"
        )?;
    }
    Ok(())
}

pub(super) fn write(asset: &Asset, name: &str, out: &mut dyn Write) -> Result<()> {
    let Shape {
        format,
        width,
        height,
        levels,
        color_space,
        alpha_mode,
    } = asset.shape;
    let format = format.name().to_uppercase().replace('-', "_");
    let kind = if asset.is_cube() { "Cube" } else { "Texture" };
    write!(
        out,
        "// {MARK} Do not edit.

/// {description}: {bytes} bytes.
#[rustfmt::skip]
pub static {name}: ::texlet::{kind}<'static> = {{
    #[repr(C, align(4))]
    struct Aligned([u8; {length}]);

    const fn view(payload: &'static Aligned) -> ::texlet::Texture<'static> {{
        match ::texlet::Texture::from_levels(::texlet::Format::{format}, {width}, {height}, {levels}, &payload.0) {{
            Ok(texture) => texture
                .with_color_space(::texlet::ColorSpace::{color_space:?})
                .with_alpha_mode(::texlet::AlphaMode::{alpha_mode:?}),
            Err(_) => panic!(\"the payload does not match its size\"),
        }}
    }}
",
        description = asset.description(),
        bytes = asset.flash_bytes(),
        name = name.to_uppercase(),
        length = asset.faces[0].len(),
    )?;
    // A byte string compiles many times faster than a list of numbers.
    let mut views = Vec::new();
    for (face, payload) in asset.faces.iter().enumerate() {
        writeln!(out, "\n    static PAYLOAD_{face}: Aligned = Aligned(*b\"\\")?;
        write_hex(out, payload, ["\\x", ""], "\\\n")?;
        writeln!(out, "    \");")?;
        views.push(format!("view(&PAYLOAD_{face})"));
    }
    let views = views.join(", ");
    if !asset.is_cube() {
        return Ok(writeln!(out, "\n    {views}\n}};")?);
    }
    Ok(writeln!(
        out,
        "
    let faces = [{views}];
    match ::texlet::Cube::new(&faces, ::texlet::CubeLayout::SeenFromOutside) {{
        Ok(cube) => cube,
        Err(_) => panic!(\"the faces do not match\"),
    }}
}};"
    )?)
}
