//! The command, run as a script runs it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;
use texlet::{Format, Texture};

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const WHITE: [u8; 4] = [255; 4];

/// A working folder that holds `in.png`: red and green over blue and white.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.image("in.png", 2, &[RED, GREEN, BLUE, WHITE]);
        folder
    }

    fn image(&self, name: &str, width: u32, texels: &[[u8; 4]]) {
        let texture = Texture::new(
            Format::RGBA8,
            width,
            texels.len() as u32 / width,
            texels.as_flattened(),
        );
        texlet_assets::write_png(&self.0.path().join(name), &texture.unwrap(), 0).unwrap();
    }

    fn spawn(&self, line: &str) -> Child {
        let mut command = Command::new(env!("CARGO_BIN_EXE_texlet"));
        command.args(line.split(' ')).current_dir(&self.0);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    }

    /// Standard output if the command succeeds, and else standard error.
    fn run(&self, line: &str, input: &str) -> Result<String, String> {
        let mut child = self.spawn(line);
        child
            .stdin
            .take()
            .unwrap()
            .write_all(input.as_bytes())
            .unwrap();
        let output = child.wait_with_output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        if output.status.success() {
            Ok(out + &err)
        } else {
            Err(err)
        }
    }

    /// The pixels of the `out.png` that a command line writes.
    fn picture(&self, line: &str) -> Vec<[u8; 4]> {
        self.run(line, "").unwrap();
        let source = texlet_assets::Source::open(self.0.path().join("out.png"), None).unwrap();
        source
            .asset
            .texture()
            .level(0)
            .unwrap()
            .bytes()
            .as_chunks()
            .0
            .to_vec()
    }

    fn warp(&self, options: &str) -> Vec<[u8; 4]> {
        self.picture(&format!("warp in.png out.png {options}"))
    }
}

#[test]
fn sample_reads_each_kind_of_line() {
    let folder = Folder::new();
    let lines = "\u{feff}0.25 0.25\r\n\r\n-0.25,\t0.25\n0.25 0.25 1\r0.25 0.25 1 0 0 1";
    let grey = "0.502886 0.502886 0.502886 1.000000\n";
    let want = format!(
        "1.000000 0.000000 0.000000 1.000000\n0.000000 1.000000 0.000000 1.000000\n{grey}{grey}"
    );
    assert_eq!(folder.run("sample in.png", lines).unwrap(), want);
    for (options, line, want) in [
        ("--filter bilinear", "0.25 0.25 1", [1.0, 0.0, 0.0, 1.0]),
        (
            "--filter nearest --origin bottom-left",
            "0.4 0.4",
            [0.0, 0.0, 1.0, 1.0],
        ),
        (
            "--wrap clamp,border --border 0,255,255,51",
            "-3 2",
            [0.0, 1.0, 1.0, 0.2],
        ),
        ("--wrap clamp,border", "-3 0.25", [1.0, 0.0, 0.0, 1.0]),
        ("--anisotropy 2", "0.5 0.25 1 0 0 0.1", [0.5, 0.5, 0.0, 1.0]),
    ] {
        let answer = folder
            .run(&format!("sample in.png {options}"), line)
            .unwrap();
        assert!(
            answer
                .split_whitespace()
                .map(|word| word.parse::<f64>().unwrap())
                .eq(want),
            "{options}: {answer}"
        );
    }
    let error = folder.run("sample in.png", "0 0\n\n1 2 3 4\n").unwrap_err();
    assert!(
        error.starts_with("error: line 3: expected 2, 3 or 6"),
        "{error}"
    );
}

#[test]
fn sample_reads_a_texture_file_with_just_its_own_levels() {
    let folder = Folder::new();
    folder.run("convert in.png one.dds --no-mips", "").unwrap();
    assert_eq!(
        folder.run("sample one.dds", "0.25 0.25 1").unwrap(),
        "1.000000 0.000000 0.000000 1.000000\n"
    );
}

#[test]
fn sample_answers_before_its_input_ends() {
    let folder = Folder::new();
    let mut child = folder.spawn("sample in.png");
    child
        .stdin
        .as_mut()
        .unwrap()
        .write_all(b"0.75 0.75\n")
        .unwrap();
    let answer = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .next()
        .unwrap()
        .unwrap();
    assert_eq!(answer, "1.000000 1.000000 1.000000 1.000000");
    assert!(child.wait().unwrap().success());
}

#[test]
fn six_images_are_what_a_camera_inside_the_cube_sees() {
    let folder = Folder::new();
    // Looking along +X with y up, +z is on the right.
    for (layout, top_right) in [
        ("inside", "0.000000 1.000000"),
        ("outside", "1.000000 0.000000"),
    ] {
        folder
            .run(
                &format!("convert {}cube.dds --layout {layout}", "in.png ".repeat(6)),
                "",
            )
            .unwrap();
        assert!(
            folder
                .run("sample cube.dds", "1 0.5 0.5")
                .unwrap()
                .starts_with(top_right),
            "{layout}"
        );
    }
    assert_eq!(
        folder.picture("convert cube.dds out.png --face nz --level 1"),
        [[188, 188, 188, 255]]
    );
    assert!(
        folder
            .run("sample cube.dds", "0 0")
            .unwrap_err()
            .contains("for a cube")
    );
}

#[test]
fn warp_draws_a_sprite_centre_on_centre_turned_clockwise() {
    let folder = Folder::new();
    assert_eq!(
        folder.warp("--size 2x2 --rotate 90"),
        [BLUE, RED, WHITE, GREEN]
    );
    assert_eq!(
        folder.warp("--size 2x2 --rotate -90 --target rgb565-be"),
        [GREEN, WHITE, RED, BLUE]
    );
    let back = [1, 2, 3, 4];
    assert_eq!(
        folder.warp("--size 4x2 --background 1,2,3,4"),
        [back, RED, GREEN, back, back, BLUE, WHITE, back]
    );
    assert_eq!(
        folder.warp("--size 4x4 --scale 2 --filter nearest")[..4],
        [RED, RED, GREEN, GREEN]
    );
}

#[test]
fn warp_fills_by_a_matrix() {
    let folder = Folder::new();
    assert_eq!(
        folder.warp("--size 4x1 --matrix -0.5,0,0,0,0.5,0,0,0,1"),
        [GREEN, RED, GREEN, RED]
    );
    assert_eq!(
        folder.warp("--size 2x2 --matrix 1,0,0,0,1,0,0,0,2 --filter nearest"),
        [RED, GREEN, BLUE, WHITE]
    );
    folder.image("in.png", 1, &[[255, 255, 255, 128]]);
    let fill = "--size 1x1 --matrix 1,0,0,0,1,0,0,0,1 --background 96,96,96,255";
    assert_eq!(folder.warp(fill), [[255, 255, 255, 128]]);
    assert!(folder.warp(&format!("{fill} --blend over"))[0][0].abs_diff(197) <= 1);
    assert!(
        folder.warp(&format!("{fill} --blend over --color-space linear"))[0][0].abs_diff(176) <= 1
    );
    assert_eq!(
        folder.warp(&format!("{fill} --format rgb565 --alpha ignored")),
        [WHITE]
    );
}

#[test]
fn warp_puts_the_corners_where_it_is_told_with_either_kind_of_edge() {
    let folder = Folder::new();
    assert_eq!(
        folder.warp("--size 2x2 --corners 2,0,2,2,0,2,0,0"),
        [BLUE, RED, WHITE, GREEN]
    );
    folder.image("in.png", 1, &[WHITE]);
    let alphas = |options: &str| {
        Vec::from_iter(
            folder
                .warp(&format!("--size 3x1 {options}"))
                .iter()
                .map(|pixel| pixel[3]),
        )
    };
    let quad = "--corners -1,-1,1.8,-1,1.8,2,-1,2";
    assert_eq!(alphas(quad), [255, 255, 0]);
    assert_eq!(alphas(&format!("{quad} --edges smooth")), [255, 204, 0]);
    assert_eq!(alphas("--scale 1.4"), [51, 255, 51]);
    assert_eq!(alphas("--scale 1.4 --edges hard"), [0, 255, 0]);
}

#[test]
fn warp_applies_the_paint() {
    let folder = Folder::new();
    folder.image("in.png", 1, &[[100, 200, 0, 255]]);
    for (options, expected) in [
        ("--blend add", [151, 255, 255]),
        ("--blend multiply", [20, 80, 0]),
        ("--opacity 51", [61, 122, 204]),
        ("--tint 51,255,255", [20, 200, 0]),
        ("--recolor 0,0,255,51", [80, 160, 51]),
    ] {
        let line = format!("--size 1x1 --color-space linear --background 51,102,255,255 {options}");
        assert_eq!(folder.warp(&line)[0][..3], expected, "{options}");
    }
}

#[test]
fn warp_averages_all_the_texels_under_a_pixel() {
    let folder = Folder::new();
    let mut texels = [[0, 0, 0, 255]; 25];
    texels[..5].fill(WHITE);
    folder.image("in.png", 5, &texels);
    for turn in ["0", "-90", "540"] {
        let line =
            format!("--size 1x1 --scale 0.2 --color-space linear --filter area --rotate {turn}");
        assert_eq!(folder.warp(&line), [[51, 51, 51, 255]], "{turn}");
    }
}

#[test]
fn warp_names_what_is_wrong_with_a_shape_or_a_paint() {
    let folder = Folder::new();
    for (options, cause) in [
        ("--corners 0,0,4,0,4,4", "8 finite numbers"),
        ("--corners 0,0,4,0,4,4,0,inf", "8 finite numbers"),
        ("--corners 0,0,40,0,0,40,40,40", "sides cross"),
        ("--corners 0,0,4,0,4,4,0,4 --scale 2", "cannot be used"),
        ("--corners 0,0,4,0,4,4,0,4 --filter area", "with --corners"),
        ("--matrix 1,0,0,0,1,0,0,0,1 --filter area", "with --matrix"),
        ("--matrix 1,0,0,0,1,0,0,0,1 --edges hard", "cannot be used"),
        ("--rotate 30 --filter area", "with --rotate 30"),
        ("--edges hard --filter area", "with --edges hard"),
        ("--opacity -1", "0 to 255"),
        ("--opacity 0.5", "whole number"),
        ("--tint 1,2", "3 numbers"),
        ("--recolor 1,2,3", "4 numbers"),
    ] {
        let line = format!("warp in.png out.png --size 4x4 {options}");
        let error = folder.run(&line, "").unwrap_err();
        assert!(error.contains(cause), "{options}: {error}");
    }
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 1);
}

#[test]
fn strips_change_no_pixel() {
    let folder = Folder::new();
    let options = "--size 300x250 --rotate 17 --scale 90 --target rgb565";
    let whole = folder.warp(&format!("{options} --dither --strip 250"));
    for strips in ["", " --strip 1", " --strip 7"] {
        assert!(
            folder.warp(&format!("{options} --dither{strips}")) == whole,
            "{strips}"
        );
    }
    assert!(folder.warp(options) != whole);
}

#[test]
fn convert_and_info_agree() {
    let folder = Folder::new();
    let line = folder
        .run(
            "convert in.png out.dds --format DXT5 --resize x8 --color-space linear",
            "",
        )
        .unwrap();
    assert!(
        line.starts_with("8x8 bc3, 4 levels: 112 bytes of flash, saving 67.1% on rgba8, PSNR "),
        "{line}"
    );
    assert_eq!(line.lines().count(), 1);
    let info: serde_json::Value = folder
        .run("info out.dds --json", "")
        .unwrap()
        .parse()
        .unwrap();
    let want = serde_json::json!({
        "container": "dds", "width": 8, "height": 8, "format": "bc3", "decoded_from": null, "levels": 4,
        "faces": 1, "color_space": "linear", "alpha": "coverage", "opaque": true, "bytes": 112,
    });
    assert_eq!(info, want);
    assert!(
        folder
            .run("info in.png", "")
            .unwrap()
            .contains("container    png\n")
    );
}

#[test]
fn an_error_is_one_line_that_names_its_cause() {
    let folder = Folder::new();
    for (line, cause) in [
        ("info no\nfile.png", "no file.png"),
        ("convert in.png", "required"),
        ("convert in.png out.dds --format bc9", "bc9"),
        ("convert in.png out.dds --level 1", "only a PNG"),
        ("convert in.png out.dds --compress rle", "only an LVGL"),
        ("convert in.png out.bin --stride-align 3", "power of two"),
        ("convert in.png out.dds --background 1,2", "3 numbers"),
        ("atlas in.png out.dds --levels 0", "from 1 to 15"),
        ("atlas in.png in.png out.dds", "both be named"),
        ("sample in.png --anisotropy 17", "anisotropy"),
        ("sample in.png --wrap clamp,round", "--wrap"),
        ("sample in.png --border 0,0,0,256", "0 to 255"),
        ("warp in.png out.png", "--size"),
        ("warp in.png out.png --size 16385x1", "16384"),
        (
            "warp in.png out.png --size 4x4 --matrix 1,0,0,0,1,0,0,0,nan",
            "finite",
        ),
        (
            "warp in.png out.png --size 4x4 --matrix 1,0,0,0,1,0,0,0,1 --scale 2",
            "cannot be used",
        ),
        ("warp in.png out.png --size 4x4 --target bc1", "--target"),
        ("warp in.png out.png --size 4x4 --strip 0", "--strip"),
        ("warp in.png out.jpg --size 4x4", ".png"),
        ("warp in.png in.png --size 4x4", "overwrite"),
    ] {
        let error = folder.run(line, "").unwrap_err();
        assert!(
            error.contains(cause) && error.lines().count() == 1,
            "{line}: {error}"
        );
    }
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 1);
}

#[test]
fn demo_needs_no_input_and_moves() {
    let folder = Folder::new();
    let [first, later] =
        [0, 45].map(|frame| folder.picture(&format!("demo wrap out.png --frame {frame}")));
    assert!(first.len() == 240 * 240 && first != later);
}

#[test]
fn compare_shows_each_format_beside_its_figures() {
    let folder = Folder::new();
    let lines = folder.run("compare in.png out.png --no-mips", "").unwrap();
    assert!(
        lines.contains("2x2 rgb565, 1 level: 8 bytes of flash, saving 50.0%"),
        "{lines}"
    );
    // Magnified 128 times, the red texel shows in the first tile but is grey in the second.
    let sheet = folder.picture("compare in.png out.png --format rgba8,l8");
    let count = |color| sheet.iter().filter(|&&pixel| pixel == color).count();
    assert_eq!([count(RED), count([54, 54, 54, 255])], [128 * 128; 2]);
    assert!(count(WHITE) > 2 * 128 * 128 + 200, "the labels are missing");
}

#[test]
fn compare_recommends_the_smallest_format_that_is_good_enough() {
    let folder = Folder::new();
    let advice = |options: &str| {
        let lines = folder
            .run(&format!("compare in.png out.png --no-mips{options}"), "")
            .unwrap();
        lines.lines().last().unwrap().to_owned()
    };
    // Flat art of 35 colours, many to a block.
    let art = (0..64 * 64_u32).map(|at| [at % 5 * 60, at % 7 * 40, 90, 255].map(|part| part as u8));
    folder.image("in.png", 64, &Vec::from_iter(art));
    assert_eq!(
        advice(""),
        "recommended: i8, the smallest that reaches 40 dB"
    );
    assert!(advice(" --quality 5 --format rgba8,bc1,i8").starts_with("recommended: bc1,"));
    assert!(advice(" --format l8,bc1").contains("none reaches 40 dB"));
    // These two measure as lossless, but only because they leave something out.
    folder.image("in.png", 2, &[RED, [0; 4]]);
    assert!(advice(" --format a8,rgb8,rgba8").starts_with("recommended: rgba8,"));
}

#[test]
fn atlas_prints_each_region_and_a_background_flattens() {
    let folder = Folder::new();
    folder.image("hole.png", 2, &[[0; 4], RED]);
    let line = "atlas in.png hole.png out.png --no-mips --no-gutters --background 0,0,255";
    assert_eq!(folder.picture(line), [RED, GREEN, BLUE, WHITE, BLUE, RED]);
    assert!(
        folder
            .run(line, "")
            .unwrap()
            .starts_with("in 0 0 2 2\nhole 0 2 2 1\n2x3 rgba8")
    );
}
