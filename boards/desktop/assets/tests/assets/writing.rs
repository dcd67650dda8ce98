//! Output files.

use std::fs;

use texlet::{AlphaMode, ColorSpace};
use texlet_assets::{Mips, convert, load};

use crate::*;

#[test]
fn the_core_views_a_written_dds_as_the_same_texture() {
    use AlphaMode::*;
    let folder = Folder::new();
    let input = [folder.image("in.png", &gradient(9, 5))];
    for &format in Format::ALL {
        if ["rgb565-be", "rgb565a8", "i4", "i8"].contains(&format.name()) {
            assert_refused(
                convert(&input, folder.path("out.dds"), &stored_as(format)),
                "DDS cannot hold",
            );
            continue;
        }
        for space in [ColorSpace::Srgb, ColorSpace::Linear] {
            for alpha_mode in [Coverage, Premultiplied, Separate, Ignored] {
                let options = Options {
                    color_space: Some(space),
                    alpha_mode: Some(alpha_mode),
                    ..stored_as(format)
                };
                let file = fs::read(folder.convert(input[0].clone(), "out.dds", &options)).unwrap();
                let (got, want) = (
                    Texture::from_dds(&file).unwrap(),
                    load(&input, &options).unwrap(),
                );
                assert_eq!(
                    (got.color_space(), got.alpha_mode(), got.levels()),
                    (space, alpha_mode, 4)
                );
                assert_eq!(
                    got.format(),
                    if format == Format::BC1 {
                        Format::BC1A
                    } else {
                        format
                    }
                );
                assert!(
                    (0..4).all(|index| level(&got, index) == level(&want.texture(), index)),
                    "{format:?}"
                );
                let again =
                    folder.convert(folder.path("out.dds"), "again.dds", &Options::default());
                assert!(
                    fs::read(again).unwrap() == file,
                    "{format:?} did not pass through"
                );
            }
        }
    }
}

#[test]
fn blocks_pass_through_while_a_chain_is_added() {
    let folder = Folder::new();
    let options = Options {
        mips: Mips::None,
        ..stored_as(Format::BC3)
    };
    let mut file =
        fs::read(folder.convert(folder.image("in.png", &gradient(8, 8)), "in.dds", &options))
            .unwrap();
    // No encoder would write these.
    file[128..]
        .iter_mut()
        .zip(0_u8..)
        .for_each(|(byte, at)| *byte = at.wrapping_mul(101));
    let output =
        fs::read(folder.convert(folder.file("in.dds", &file), "out.dds", &Options::default()))
            .unwrap();
    assert_eq!(output[128..192], file[128..]);
    assert_eq!(Texture::from_dds(&output).unwrap().levels(), 4);
}

#[test]
fn no_file_name_reaches_generated_source() {
    let folder = Folder::new();
    let input = folder.image("EVIL-IN.png", &gradient(4, 4));
    let options = Options {
        name: Some("9 */ \"\\\n#error ?"),
        ..Options::default()
    };
    for output in ["EVIL'.c", "EVIL'.rs"] {
        folder.convert(input.clone(), output, &options);
    }
    for file in ["EVIL'.c", "EVIL'.h", "EVIL'.rs"] {
        let text = fs::read_to_string(folder.path(file))
            .unwrap()
            .to_lowercase();
        assert!(
            text.contains("asset_9_error") && !text.contains("evil") && !text.contains("#error"),
            "{file}"
        );
    }
}

#[test]
fn a_failure_leaves_every_file_as_it_was() {
    let folder = Folder::new();
    let input = [folder.image("in.png", &gradient(4, 4))];
    let (old, header) = (
        folder.file("old.png", "old"),
        folder.file("main.h", "int mine;"),
    );
    let before = fs::read(&input[0]).unwrap();
    let options = Options::default();
    assert_refused(
        convert(
            &input,
            &old,
            &Options {
                level: 3,
                ..options
            },
        ),
        "no level 3",
    );
    assert_refused(
        convert(
            &input,
            &old,
            &Options {
                face: texlet::CubeFace::NegativeX,
                ..options
            },
        ),
        "no such face",
    );
    assert_refused(
        convert(&input, folder.path("main.c"), &options),
        "main.h is in the way",
    );
    assert_refused(convert(&input, &input[0], &options), "overwrite an input");
    assert_refused(
        convert(&input, folder.path("out.jpg"), &options),
        "must end in",
    );
    assert_refused(
        convert(&input, folder.path("none/out.dds"), &options),
        "folder does not exist",
    );
    assert_eq!(
        [old, header].map(|file| fs::read_to_string(file).unwrap()),
        ["old", "int mine;"]
    );
    assert_eq!(fs::read(&input[0]).unwrap(), before);
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 3);
    // Its own header is not in the way.
    for _ in 0..2 {
        convert(&input, folder.path("ours.c"), &options).unwrap();
    }
}

#[test]
fn source_that_texlet_did_not_write_is_never_replaced() {
    let folder = Folder::new();
    let input = [folder.image("in.png", &gradient(4, 4))];
    let mine = "/* Mine. The bytes were once Generated by texlet convert. */";
    for name in ["dial.c", "main.rs", "LOUD.C"] {
        let path = folder.file(name, mine);
        assert_refused(
            convert(&input, &path, &Options::default()),
            "did not write it",
        );
        assert_eq!(fs::read_to_string(&path).unwrap(), mine);
        assert!(!path.with_extension("h").exists());
        fs::remove_file(&path).unwrap();
        for _ in 0..2 {
            convert(&input, &path, &Options::default()).unwrap();
        }
    }
}

#[test]
fn output_does_not_depend_on_the_count_of_threads() {
    let image = gradient(70, 50);
    for format in [Format::BC3, Format::I8] {
        let [one, many] = [1, 5].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap();
            pool.install(|| encoded(&image, &stored_as(format)))
        });
        assert!(one == many, "{format:?}");
    }
}
