//! The scenes, on the host.

use std::collections::HashSet;

use texlet::{Error, Rect};
use texlet_scenes::{Cpu, Memory, SCREEN_BYTES, SIZE, Scene, Settings, Stage, render};

/// The frame drawn whole, over bytes that all start as `junk`.
fn whole(settings: &Settings, number: u32, junk: u8) -> Vec<u8> {
    let mut pixels = [junk; SCREEN_BYTES];
    render(settings, number, &mut Cpu, &mut pixels).unwrap();
    pixels.to_vec()
}

/// Updates `screen` as firmware does, and returns the count of pixels redrawn.
fn update(
    stage: &mut Stage,
    screen: &mut [u8],
    settings: &Settings,
    number: u32,
    max_pixels: u32,
) -> u32 {
    let frame = stage.frame(settings, number, &mut Cpu).unwrap();
    let prepared = frame.prepare().unwrap();
    let mut buffer = vec![0x5a; 2 * max_pixels as usize];
    let send = |area: Rect| {
        let rows = prepared
            .render(area, &mut buffer)
            .unwrap()
            .chunks(2 * area.width as usize);
        for (y, row) in area.rows().zip(rows) {
            screen[2 * (y * SIZE as i32 + area.x) as usize..][..row.len()].copy_from_slice(row);
        }
        area.width * area.height
    };
    frame.strips(max_pixels).map(send).sum()
}

#[test]
fn redrawing_changes_in_strips_equals_drawing_whole() {
    let (mut memory, mut screen) = (Memory::new(), vec![0; SCREEN_BYTES]);
    let mut stage = Stage::new(&mut memory);
    let frames = [0, 1, 30, 60, 59, 431, 1400, 2770, 100_000, u32::MAX];
    for scene in Scene::ALL {
        for (number, rows) in frames.into_iter().zip([1, 7, 40].into_iter().cycle()) {
            let settings = Settings::new(scene);
            update(&mut stage, &mut screen, &settings, number, rows * SIZE);
            assert!(
                screen == whole(&settings, number, 0xc3),
                "{scene:?} {number}"
            );
        }
    }
}

#[test]
fn the_watch_redraws_little_and_misses_nothing() {
    let (mut memory, mut screen) = (Memory::new(), vec![0; SCREEN_BYTES]);
    let mut stage = Stage::new(&mut memory);
    let settings = Settings::new(Scene::Watch);
    for number in (0..3600).step_by(97) {
        update(&mut stage, &mut screen, &settings, number, SIZE);
        let redrawn = update(&mut stage, &mut screen, &settings, number + 1, SIZE);
        assert!(redrawn < SIZE * SIZE / 6, "{number}: {redrawn}");
        assert!(screen == whole(&settings, number + 1, 0), "{number}");
    }
    assert_eq!(update(&mut stage, &mut screen, &settings, 3590, SIZE), 0);
}

#[test]
fn every_frame_of_a_long_run_can_be_prepared() {
    let mut memory = Memory::new();
    let mut stage = Stage::new(&mut memory);
    for scene in Scene::ALL {
        for number in (0..15_000).step_by(101) {
            let frame = stage.frame(&Settings::new(scene), number, &mut Cpu);
            assert_eq!(
                frame.and_then(|frame| frame.prepare().map(drop)),
                Ok(()),
                "{scene:?} {number}"
            );
        }
    }
}

#[test]
fn each_control_changes_the_picture_and_comes_round() {
    type Control = (Scene, fn(&mut Settings), usize);
    let controls: [Control; 5] = [
        (Scene::Crate, Settings::cycle_mix, 6),
        (Scene::Crate, Settings::cycle_filtering, 4),
        (Scene::Television, Settings::cycle_filtering, 4),
        (Scene::Floor, Settings::cycle_anisotropy, 5),
        (Scene::Wrap, Settings::cycle_wrap, 4),
    ];
    for (scene, control, steps) in controls {
        let (mut memory, mut screen) = (Memory::new(), vec![0; SCREEN_BYTES]);
        let mut stage = Stage::new(&mut memory);
        let (mut settings, mut pictures) = (Settings::new(scene), HashSet::new());
        for _ in 0..steps {
            update(&mut stage, &mut screen, &settings, 19, SIZE * 16);
            update(&mut stage, &mut screen, &settings, 20, SIZE * 16);
            assert!(screen == whole(&settings, 20, 0), "{settings:?}");
            // Without the caption, which names the setting.
            pictures.insert(screen[..2 * 240 * 100].to_vec());
            control(&mut settings);
        }
        assert_eq!((pictures.len(), settings), (steps, Settings::new(scene)));
    }
}

#[test]
fn bad_settings_are_errors() {
    let settings = Settings {
        anisotropy: 17,
        ..Settings::new(Scene::Floor)
    };
    assert_eq!(
        render(&settings, 0, &mut Cpu, &mut [0; SCREEN_BYTES]),
        Err(Error::Anisotropy)
    );
    assert!(
        "box"
            .parse::<Scene>()
            .unwrap_err()
            .to_string()
            .contains("crate floor watch")
    );
    assert_eq!(
        Scene::ALL.map(|scene| scene.name().parse()),
        Scene::ALL.map(Ok)
    );
}
