//! Types at the real window and compares screenshots of it with the scenes.

use std::fmt::Debug;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use texlet::Texture;
use texlet_scenes::{Cpu, FORMAT, Renderer, SCREEN_BYTES, SIZE, Scene, Settings, render};

const FRAME: u32 = 77;

/// Ends the program even if the test fails.
struct Program(Child);

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.0.kill();
    }
}

fn run(line: &str) -> Vec<u8> {
    let mut words = line.split(' ');
    let output = Command::new(words.next().unwrap())
        .args(words)
        .output()
        .unwrap();
    assert!(output.status.success(), "{line}: {output:?}");
    output.stdout
}

fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    for _ in 0..200 {
        if holds() {
            return;
        }
        sleep(Duration::from_millis(50));
    }
    panic!("the window never {what}");
}

fn picture(settings: &Settings) -> Vec<u8> {
    picture_by(&mut Cpu, settings)
}

fn picture_by(renderer: &mut impl Renderer<Error: Debug>, settings: &Settings) -> Vec<u8> {
    let (mut pixels, mut rgba) = ([0; SCREEN_BYTES], vec![0; 2 * SCREEN_BYTES]);
    render(settings, FRAME, renderer, &mut pixels).unwrap();
    let texture = Texture::new(FORMAT.texture_format(), SIZE, SIZE, &pixels).unwrap();
    texture.decode(0, &mut rgba).unwrap();
    rgba
}

#[test]
#[ignore = "needs an X display, xdotool and ImageMagick: run `cargo xtask test window`"]
fn every_key_changes_what_the_window_shows() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_texlet-window"));
    command
        .args(["mirror", "--frame", &FRAME.to_string()])
        .stdout(Stdio::null());
    let mut program = Program(command.spawn().unwrap());
    let id = run("timeout 60 xdotool search --sync --onlyvisible --name ^texlet$");
    let id = String::from_utf8(id).unwrap().trim().to_owned();
    run(&format!("xdotool windowfocus --sync {id}"));
    let screenshot = || {
        run(&format!(
            "import -silent -window {id} -filter point -resize 50% -depth 8 rgba:-"
        ))
    };

    let mut settings = Settings::new(Scene::Mirror);
    eventually("showed its first scene", || {
        screenshot() == picture(&settings)
    });
    type Effect = fn(&mut Settings);
    let keys: [(&str, Effect); 10] = [
        ("1", |settings| settings.scene = Scene::Crate),
        ("m", Settings::cycle_mix),
        ("f", Settings::cycle_filtering),
        ("Tab", |settings| settings.scene = Scene::Floor),
        ("a", Settings::cycle_anisotropy),
        ("3", |settings| settings.scene = Scene::Watch),
        ("4", |settings| settings.scene = Scene::Television),
        ("5", |settings| settings.scene = Scene::Mirror),
        ("6", |settings| settings.scene = Scene::Wrap),
        ("w", Settings::cycle_wrap),
    ];
    for (key, effect) in keys {
        run(&format!("xdotool key {key}"));
        effect(&mut settings);
        let expected = picture(&settings);
        eventually(&format!("obeyed {key}"), || screenshot() == expected);
    }

    #[cfg(feature = "gpu")]
    {
        use texlet_gpu::{Gpu, SceneRenderer, Way};
        let gpu = Gpu::new().unwrap();
        for way in Way::ALL {
            run("xdotool key b");
            let expected = picture_by(&mut SceneRenderer::new(&gpu, way), &settings);
            assert!(expected != picture(&settings));
            eventually("drew through wgpu", || screenshot() == expected);
        }
        run("xdotool key b");
        eventually("went back to the CPU", || {
            screenshot() == picture(&settings)
        });
    }

    run("xdotool key space");
    eventually("moved", || screenshot() != picture(&settings));
    run("xdotool key Escape");
    eventually("closed", || program.0.try_wait().unwrap().is_some());
    assert!(program.0.wait().unwrap().success());
}
