//! Atlases.

use std::fs;

use image::imageops::crop_imm;
use texlet::Rect;
use texlet_assets::{Packing, atlas};

use crate::*;

const SIZES: [[u32; 2]; 7] = [
    [24, 24],
    [1, 1],
    [37, 5],
    [16, 16],
    [3, 50],
    [24, 24],
    [9, 13],
];

/// Colours that every format holds exactly.
fn color(index: usize) -> [u8; 4] {
    [1, 2, 4, 0].map(|bit| {
        if bit == 0 || (index + 1) & bit != 0 {
            255
        } else {
            0
        }
    })
}

fn files(folder: &Folder, paint: impl Fn(usize, u32, u32) -> RgbaImage) -> Vec<PathBuf> {
    let file = |(index, [width, height]): (usize, [u32; 2])| {
        folder.image(&format!("{index}.png"), &paint(index, width, height))
    };
    SIZES.into_iter().enumerate().map(file).collect()
}

#[test]
fn each_region_holds_its_image() {
    let folder = Folder::new();
    let inputs = files(&folder, |_, width, height| gradient(width, height));
    let path = folder.path("out.dds");
    let regions = atlas(&inputs, &path, &Packing::default(), &Options::default())
        .unwrap()
        .regions;
    let whole = top(&open(path));
    for (
        (
            _,
            Rect {
                x,
                y,
                width,
                height,
            },
        ),
        input,
    ) in regions.into_iter().zip(inputs)
    {
        assert!(
            crop_imm(&whole, x as u32, y as u32, width, height).to_image() == top(&open(input))
        );
    }
}

#[test]
fn no_texel_or_block_of_any_level_mixes_two_images() {
    let folder = Folder::new();
    let inputs = files(&folder, |index, width, height| {
        picture(width, height, |_, _| color(index))
    });
    for format in [Format::RGB565, Format::BC1, Format::BC3] {
        for (levels, gutters) in [(1, true), (2, true), (3, false), (4, true)] {
            let (path, packing) = (
                folder.path("out.dds"),
                Packing {
                    levels: Some(levels),
                    gutters,
                },
            );
            let regions = atlas(&inputs, &path, &packing, &stored_as(format))
                .unwrap()
                .regions;
            let asset = open(path);
            assert_eq!(asset.texture().levels(), levels);
            for index in 0..levels {
                let (texels, step) = (level(&asset.texture(), index), 1 << index);
                let mut owners = std::collections::HashMap::new();
                for (image, (_, rect)) in regions.iter().enumerate() {
                    let span = |start: i32, length: u32| {
                        assert!((start as u32).is_multiple_of(step));
                        let reach = u32::from(gutters);
                        start as u32 / step - reach..(start as u32 + length).div_ceil(step) + reach
                    };
                    for y in span(rect.y, rect.height) {
                        for x in span(rect.x, rect.width) {
                            assert_eq!(texels[(x, y)].0, color(image), "{format:?} {packing:?}");
                            let owner = *owners.entry((x / 4, y / 4)).or_insert(image);
                            assert!(owner == image || !format.is_compressed());
                        }
                    }
                }
            }
        }
    }
}

#[test]
fn equal_images_leave_no_room_unused() {
    let folder = Folder::new();
    let inputs =
        Vec::from_iter((0..12).map(|at| folder.image(&format!("{at}.png"), &gradient(24, 16))));
    let packing = Packing {
        levels: Some(1),
        gutters: false,
    };
    let atlas = atlas(
        &inputs,
        folder.path("out.dds"),
        &packing,
        &Options::default(),
    )
    .unwrap();
    assert_eq!(atlas.report.flash_bytes, 12 * 24 * 16 * 4);
}

#[test]
fn regions_get_distinct_identifiers() {
    let folder = Folder::new();
    let write = |names: &[&str], output| {
        let inputs = Vec::from_iter(names.iter().map(|name| folder.image(name, &gradient(2, 2))));
        atlas(
            &inputs,
            folder.path(output),
            &Packing::default(),
            &Options::default(),
        )
    };
    write(&["7.png", "Wi-Fi #error.png"], "icons.c").unwrap();
    let header = fs::read_to_string(folder.path("icons.h")).unwrap();
    assert!(header.contains(" icons_7_region = {") && header.contains(" icons_wi_fi_error_region"));
    assert_refused(
        write(&["a b.png", "a-b.png"], "out.rs"),
        "both be named `a_b`",
    );
    assert!(!folder.path("out.rs").exists());
}

#[test]
fn a_forgotten_output_destroys_no_image() {
    let folder = Folder::new();
    let inputs = files(&folder, |_, width, height| gradient(width, height));
    let write = |output| {
        atlas(
            &inputs[1..],
            output,
            &Packing::default(),
            &Options::default(),
        )
    };
    assert_refused(write(inputs[0].clone()), "did not write it");
    for _ in 0..2 {
        write(folder.path("sheet.png")).unwrap();
    }
}

#[test]
fn images_that_cannot_fit_are_refused() {
    let folder = Folder::new();
    let input = [folder.image("wide.png", &gradient(16384, 1))];
    let refused = atlas(
        &input,
        folder.path("out.dds"),
        &Packing::default(),
        &Options::default(),
    );
    assert_refused(refused, "do not fit");
}
