//! PNG previews.

use std::io::{self, Write};

use texlet::Texture;

use super::source_text::MARK;
use crate::alpha::straight;
use crate::asset::Rgba;

/// Writes `texels`, which are a level of `texture`, with straight alpha. A `marked` file says near
/// its start that texlet wrote it.
pub(super) fn write(
    texture: &Texture,
    texels: &[Rgba],
    width: u32,
    marked: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (space, alpha_mode) = (texture.color_space(), texture.alpha_mode());
    let mut encoder = png::Encoder::new(out, width, texels.len() as u32 / width);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    if marked {
        encoder.add_text_chunk("Comment".into(), MARK.into())?;
    }
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer_with_size(1 << 16)?;
    let mut row = Vec::new();
    for stored in texels.chunks(width as usize) {
        row.clear();
        row.extend(
            stored
                .iter()
                .map(|&texel| straight(texel, space, alpha_mode)),
        );
        stream.write_all(row.as_flattened())?;
    }
    stream.finish()?;
    Ok(writer.finish()?)
}
