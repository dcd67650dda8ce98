//! DDS files. The core reads the formats that it has, and the `dds` crate decodes the rest.

use dds::header::{self, Header, ParseOptions, RawHeader};
use dds::{CubeMapFaces, FormatError, HeaderError, PixelInfo};
use texlet::{AlphaMode, ColorSpace, Dds, Texture};

use super::dds_masks;
use super::foreign::Foreign;
use super::source::Source;
use crate::asset::{Asset, Shape};
use crate::error::{Error, Result, check_size};

const MAGIC_BYTES: usize = Header::MAGIC.len();

pub(super) fn read(bytes: Vec<u8>, named: Option<ColorSpace>) -> Result<Source> {
    // What the core refuses is either decoded or refused again with more detail.
    let Ok(dds) = Dds::parse(&bytes) else {
        return decode(bytes, named);
    };
    let unknown = |_| Error::ColorSpace("the colour space in its tag".into());
    let dds = dds.with_color_space(dds.color_space().resolve(named).map_err(unknown)?);
    let faces = if dds.is_cube() {
        dds.cube()?.faces().to_vec()
    } else {
        vec![dds.texture()?]
    };
    let asset = Asset::new(Shape::of(&faces[0]), faces.iter().map(packed).collect())?;
    Ok(Source {
        asset,
        container: "dds",
        decoded_from: None,
    })
}

/// The name of the format, if it leaves the type of its channels open.
fn typeless_name(header: &Header) -> Option<String> {
    let name = format!("{:?}", header.dx10()?.dxgi_format);
    name.contains("TYPELESS").then_some(name)
}

/// A texture's levels without any padding of their rows.
fn packed(texture: &Texture) -> Vec<u8> {
    let levels = (0..).map_while(|index| texture.level(index));
    let rows = levels.flat_map(|level| {
        let (format, height) = (texture.format(), level.height());
        let count = if format.is_compressed() {
            height.div_ceil(4)
        } else {
            height
        };
        let rows = level.bytes().chunks(level.stride()).take(count as usize);
        rows.map(move |row| &row[..format.row_bytes(level.width())])
    });
    rows.collect::<Vec<_>>().concat()
}

fn decode(mut bytes: Vec<u8>, named: Option<ColorSpace>) -> Result<Source> {
    let raw = RawHeader::read(&mut &bytes[MAGIC_BYTES..])
        .map_err(|_| Error::Damaged("its header is truncated".into()))?;
    check_size(raw.width, raw.height)?;
    let header = Header::from_raw(
        &raw,
        &ParseOptions::new_permissive(Some(bytes.len() as u64)),
    )?;
    check_features(&raw, &header)?;
    // Channels of 16 or 32 bits could be floats or integers. The usual choice is only a guess.
    let is_wide = |name: &str| name.contains("R16") || name.contains("R32");
    if named.is_none() && typeless_name(&header).is_some_and(|name| is_wide(&name)) {
        return Err(Error::ColorSpace(
            "a typeless format with wide channels".into(),
        ));
    }
    let start = MAGIC_BYTES + header.byte_len();

    let foreign = foreign(&header)?;
    let shape = Shape {
        format: foreign.decoded_format(),
        levels: header
            .mipmap_count()
            .get()
            .min(texlet::full_chain_levels(raw.width, raw.height)),
        color_space: color_space(&header, foreign),
        alpha_mode: match header.dx10().map(|dx10| dx10.alpha_mode) {
            Some(header::AlphaMode::Premultiplied) => AlphaMode::Premultiplied,
            Some(header::AlphaMode::Opaque) => AlphaMode::Ignored,
            Some(header::AlphaMode::Custom) => AlphaMode::Separate,
            _ => AlphaMode::Coverage,
        },
        ..Shape::image(raw.width, raw.height)
    };
    shape.payload_bytes()?;
    let level_bytes = |level| foreign.level_bytes(shape.level_size(level));
    let face_bytes: usize = (0..shape.levels).map(level_bytes).sum();
    let faces = if header.is_cube_map() { 6 } else { 1 };
    drop_row_padding(&mut bytes, &raw, &header, foreign, shape, faces);
    let end = start + face_bytes * faces;
    if bytes.len() < end {
        return Err(Error::Truncated(raw.width, raw.height));
    }
    bytes.truncate(end);

    let decode = |mut face: &[u8]| {
        let mut payload = vec![0; shape.payload_bytes()?];
        for level in 0..shape.levels {
            foreign.decode(face, shape, level, &mut payload)?;
            face = &face[level_bytes(level)..];
        }
        Ok(payload)
    };
    let faces = bytes[start..]
        .chunks(face_bytes)
        .map(decode)
        .collect::<Result<_>>()?;
    Ok(Source {
        asset: Asset::new(shape, faces)?,
        container: "dds",
        decoded_from: Some(foreign.name()),
    })
}

fn check_features(raw: &RawHeader, header: &Header) -> Result<()> {
    let faces = header.dx9().and_then(header::Dx9Header::cube_map_faces);
    let feature = if header.is_volume() && raw.depth > 1 {
        "a volume (3D) texture".into()
    } else if header.array_size() > 1 {
        format!("a texture array ({} layers)", header.array_size())
    } else if faces.is_some_and(|faces| !faces.is_empty() && faces != CubeMapFaces::ALL) {
        "a cube with missing faces".into()
    } else {
        return Ok(());
    };
    Err(Error::Unsupported(feature))
}

/// An old header or a typeless format states no colour space. That means sRGB, but for the formats
/// that hold only data or linear light.
fn color_space(header: &Header, foreign: Foreign) -> ColorSpace {
    let is_data = |name: String| {
        ["BC4", "BC5", "BC6H", "SNORM", "FLOAT"]
            .iter()
            .any(|part| name.contains(part))
    };
    let is_unstated = header.dx9().is_some() || typeless_name(header).is_some();
    if header.is_srgb() || is_unstated && !is_data(foreign.name()) {
        ColorSpace::Srgb
    } else {
        ColorSpace::Linear
    }
}

/// Old tools pad rows: those of level 0 to the pitch that they state, and any others to four
/// bytes. Many state a pitch wrongly, so it counts only if it gives the file's very length.
fn drop_row_padding(
    bytes: &mut Vec<u8>,
    raw: &RawHeader,
    header: &Header,
    foreign: Foreign,
    shape: Shape,
    faces: usize,
) {
    if let Foreign::Library(format) = foreign
        && !matches!(PixelInfo::from(format), PixelInfo::Fixed { .. })
    {
        return;
    }
    let levels = (0..faces).flat_map(|_| 0..shape.levels).map(|level| {
        let (width, height) = shape.level_size(level);
        let row = foreign.level_bytes((width, 1));
        let pitch = match level {
            0 => row.max(raw.pitch_or_linear_size as usize),
            _ => row.next_multiple_of(4),
        };
        (row, pitch, height as usize)
    });
    let start = MAGIC_BYTES + header.byte_len();
    let padded: u64 = levels
        .clone()
        .map(|(_, pitch, rows)| pitch as u64 * rows as u64)
        .sum();
    if bytes.len() as u64 != start as u64 + padded {
        return;
    }
    let (mut from, mut to) = (start, start);
    for (row, pitch, rows) in levels {
        for _ in 0..rows {
            bytes.copy_within(from..from + row, to);
            (from, to) = (from + pitch, to + row);
        }
    }
    bytes.truncate(to);
}

/// How the texels are stored, in terms that cover every format that can be read.
fn foreign(header: &Header) -> Result<Foreign> {
    if let Some(dx9) = header.dx9()
        && let Some(foreign) = dds_masks::foreign(&dx9.pixel_format)?
    {
        return Ok(foreign);
    }
    let format = match header {
        // Asking by header would undo premultiplied alpha, which a texture keeps.
        Header::Dx10(dx10) => dds::Format::from_dxgi(dx10.dxgi_format)
            .ok_or(FormatError::UnsupportedDxgiFormat(dx10.dxgi_format)),
        // DXT2 and DXT4 were premultiplied on encoded bytes, so for them it must be undone.
        Header::Dx9(_) => dds::Format::from_header(header),
    };
    format.map(Foreign::Library).map_err(|error| {
        Error::Unsupported(match error {
            FormatError::UnsupportedDxgiFormat(format) => format!("the format {format:?}"),
            FormatError::UnsupportedFourCC(code) => format!("the format {code:?}"),
            _ => "a palette, YUV or bump-map DDS format".into(),
        })
    })
}

impl From<HeaderError> for Error {
    fn from(error: HeaderError) -> Self {
        match error {
            HeaderError::InvalidDxgiFormat(code) => {
                Self::Unsupported(format!("DXGI format {code}"))
            }
            other => Self::damaged(other),
        }
    }
}
