//! Properties of views made from bytes and numbers that nobody has checked.

use super::reading::texels_match;
use crate::{Canvas, Content, Dice, Figure, Guarded, Placement, Verdict};
use texlet::{ColorSpace, Cube, Dds, Format, Paint, Planes, Sampler, TargetFormat, Texture};
use texlet_reference as model;

/// A texture that the core accepted holds all its texels, and draws without leaving them.
fn is_whole(texture: &Texture) -> Verdict {
    let (paint, canvas) = (
        Paint::new(TargetFormat::RGB565),
        Canvas::flat(TargetFormat::RGB565, [9, 9], [0; 4]),
    );
    let draw = Figure::Affine([0.125, 0.0, -0.06, 0.0, 0.125, -0.06]).prepare(
        texture,
        &Paint {
            sampler: Sampler::BILINEAR,
            ..paint
        },
    );
    canvas.after(|target| draw?.render(target));
    texels_match(texture, &model::Texture::from(texture), Placement::AtEnd)
}

/// A file is refused, or every texel that it claims is there.
pub fn dds_is_refused_or_whole(file: &[u8]) -> Verdict {
    let file = Guarded::new(file, Placement::AtEnd);
    let Ok(dds) = Dds::parse(&file) else {
        return Ok(());
    };
    let dds = dds.with_color_space(ColorSpace::Linear);
    dds.texture().iter().try_for_each(is_whole)?;
    dds.cube()
        .iter()
        .flat_map(Cube::faces)
        .try_for_each(is_whole)
}

/// A number that is usually `usual`, but may be just off it or at the end of a range.
fn off(dice: &mut Dice, usual: usize) -> usize {
    dice.rarely(5, usual, |dice| {
        let power = 1usize << dice.between(0, usize::BITS - 1);
        dice.pick(&[
            usual.wrapping_sub(1),
            usual + 1,
            usual + 7,
            0,
            power - 1,
            power,
            power + 1,
            usize::MAX,
        ])
    })
}

/// A DDS file with fields that may be wrong, and perhaps cut short.
pub fn damaged_dds(dice: &mut Dice) -> Vec<u8> {
    let code = |name: &[u8; 4]| u32::from_le_bytes(*name);
    let (side, levels) = (dice.between(1, 12), dice.between(0, 4));
    let mut words = [0; 37];
    words[..8].copy_from_slice(&[
        code(b"DDS "),
        124,
        dice.pick(&[0x2_1007, 0x100f]),
        side,
        dice.rarely(3, side, |dice| dice.between(1, 12)),
        dice.between(0, 60),
        0,
        levels,
    ]);
    words[19..27].copy_from_slice(&match dice.between(0, 4) {
        0 => [32, 0x41, 0, 32, 0xff_0000, 0xff00, 0xff, 0xff00_0000],
        1 => [32, 0x40, 0, 16, 0xf800, 0x7e0, 0x1f, 0],
        _ => [
            32,
            4,
            code(dice.pick(&[b"DXT1", b"DXT3", b"DXT5", b"DX10", b"DX10"])),
            0,
            0,
            0,
            0,
            0,
        ],
    });
    let cube = u32::from(dice.one_in(3));
    words[28] = 0xfe00 * cube;
    words[32..].copy_from_slice(&[
        dice.pick(&[28, 29, 49, 61, 65, 70, 71, 74, 77, 85, 87, 88]),
        3,
        4 * cube,
        1,
        dice.between(0, 4),
    ]);
    for _ in 0..dice.between(0, 3) {
        let word = &mut words[dice.between(1, 36) as usize];
        *word = off(dice, *word as usize) as u32;
    }
    let mut file = words.map(u32::to_le_bytes).concat();
    file.extend(Content::Noise.bytes(dice.byte(), 5000));
    file.truncate(dice.rarely(2, 5148, |dice| dice.between(0, 700) as usize));
    file
}

/// Sizes, strides and lengths are refused, or every texel that they claim is there.
pub fn descriptor_is_refused_or_whole(dice: &mut Dice) -> Verdict {
    let (format, [width, height], levels) = (
        dice.pick(Format::ALL),
        [(); 2].map(|()| dice.between(1, 20)),
        dice.between(1, 3),
    );
    let length = |levels| format.payload_bytes(width, height, levels).unwrap_or(0);
    let extra = format.palette_bytes().max((width * height) as usize);
    let [payload, pixels, extra, mips] = [
        length(levels),
        length(1),
        extra,
        length(levels).saturating_sub(length(1)),
    ]
    .map(|usual| {
        Guarded::new(
            &Content::Noise.bytes(dice.byte(), off(dice, usual).min(20_000)),
            Placement::AtEnd,
        )
    });
    let [stride, extra_stride] =
        [format.row_bytes(width), width as usize].map(|usual| off(dice, usual));
    let [width, height, levels] =
        [width, height, levels].map(|usual| off(dice, usual as usize) as u32);
    let planes = Planes {
        format,
        width,
        height,
        pixels: &pixels,
        stride,
        extra: &extra,
        extra_stride,
    };
    let textures = [
        Texture::from_levels(format, width, height, levels, &payload),
        Texture::from_planes(&planes),
        Texture::from_planes(&planes).and_then(|first| first.with_mips(&mips, levels)),
    ];
    textures.iter().flatten().try_for_each(is_whole)
}
