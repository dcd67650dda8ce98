//! The command on a GPU. These fail on a machine with no adapter.

use std::path::Path;
use std::process::Command;

use texlet_assets::Source;
use texlet_scenes::Scene;

/// The least PSNR against the CPU's picture, in dB.
const FILTERED: f64 = 40.0;
/// The same where a pixel can change wholly with the least change of place, as a nearest read does.
const ALIASED: f64 = 28.0;

/// Whether the command succeeded, its standard output and its standard error.
fn run(folder: &Path, line: &str, variables: &[(&str, &str)]) -> (bool, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_texlet"));
    let command = command.args(line.split(' ')).current_dir(folder);
    let output = command.envs(variables.iter().copied()).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.success(), out, err)
}

/// The bytes of the `out.png` that a command line writes, and its standard error.
fn picture(folder: &Path, line: &str) -> (Vec<u8>, String) {
    let (succeeded, _, err) = run(folder, line, &[]);
    assert!(succeeded, "{line}: {err}");
    let source = Source::open(folder.join("out.png"), None).unwrap();
    (
        source.asset.texture().level(0).unwrap().bytes().to_vec(),
        err,
    )
}

#[test]
fn the_sweep_passes_and_catches_each_planted_fault() {
    let folder = tempfile::tempdir().unwrap();
    let (succeeded, out, err) = run(folder.path(), "parity", &[]);
    println!("{out}");
    assert!(succeeded, "{err}");
    assert_eq!(
        out.contains("tolerance: Lavapipe"),
        out.contains("llvmpipe")
    );
    // Thirteen features and three faults in both ways, and two floors.
    assert_eq!(
        [out.matches("  ok").count(), out.matches("  caught").count()],
        [28, 6]
    );
    assert_eq!(folder.path().join("parity").read_dir().unwrap().count(), 28);
}

#[test]
fn with_no_adapter_nothing_passes_and_nothing_is_written() {
    let folder = tempfile::tempdir().unwrap();
    for line in ["parity", "demo wrap out.png --backend wgpu"] {
        // No backend of this name is built in.
        let (succeeded, _, err) = run(folder.path(), line, &[("WGPU_BACKEND", "gl")]);
        assert!(
            !succeeded && err.starts_with("error: no GPU adapter") && err.lines().count() == 1,
            "{err}"
        );
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

/// Each backend's picture is at least so many dB from the CPU's. Returns their standard errors.
fn compare_backends(folder: &Path, line: &str, least: f64) -> [String; 2] {
    let (expected, _) = picture(folder, line);
    ["wgpu", "wgpu-hardware"].map(|backend| {
        let (drawn, err) = picture(folder, &format!("{line} --backend {backend}"));
        assert_eq!(drawn.len(), expected.len());
        let squares: f64 = drawn
            .iter()
            .zip(&expected)
            .map(|(a, b)| f64::from(a.abs_diff(*b)).powi(2))
            .sum();
        // The mean is over the three colours.
        let decibels = 10.0 * (255.0 * 255.0 * (drawn.len() / 4 * 3) as f64 / squares).log10();
        println!("{line} --backend {backend}: {decibels:.1} dB");
        assert!(decibels >= least && err.contains("adapter: "), "{err}");
        err
    })
}

#[test]
fn every_scene_looks_like_the_cpu_s() {
    let folder = tempfile::tempdir().unwrap();
    for scene in Scene::ALL {
        let least = if scene == Scene::Floor {
            ALIASED
        } else {
            FILTERED
        };
        compare_backends(
            folder.path(),
            &format!("demo {} out.png --frame 100", scene.name()),
            least,
        );
    }
}

#[test]
fn warp_draws_even_what_a_gpu_refuses_and_says_how() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    assert!(run(folder, "demo watch in.png", &[]).0);
    assert!(
        run(
            folder,
            "warp in.png odd.png --size 250x250 --background 0,90,0,255",
            &[]
        )
        .0
    );
    let floor = "warp in.png out.png --size 96x64 --matrix 0.5,0,-24,0,0,90,0,1,40";
    let small = "warp in.png out.png --size 96x64 --background 90,140,60,255 --scale 0.23";
    let card = "warp in.png out.png --size 96x64 --background 90,140,60,255 --corners 9,-5,80,12,85,50,12,70";
    for (line, has_gap) in [
        (
            "warp in.png out.png --size 600x90 --rotate 30 --scale 0.7 --target rgb565 --strip 40",
            false,
        ),
        (
            "warp odd.png out.png --size 99x99 --rotate 30 --format bc1",
            false,
        ),
        (floor, false),
        (&format!("{card} --tint 255,200,90 --opacity 200"), false),
        (
            &format!("{card} --edges smooth --blend add --recolor 0,90,255,100"),
            false,
        ),
        (
            &format!("{small} --rotate 20 --edges hard --blend multiply"),
            false,
        ),
        (&format!("{small} --rotate 90 --filter area"), true),
        (&format!("{floor} --filter nearest --anisotropy 8"), true),
        (&format!("{floor} --wrap border --border 200,0,0,255"), true),
    ] {
        let least = if line.contains("nearest") {
            ALIASED
        } else {
            FILTERED
        };
        let notes = compare_backends(folder, line, least).map(|err| err.contains("note: "));
        assert_eq!(notes, [false, has_gap]);
    }
}
