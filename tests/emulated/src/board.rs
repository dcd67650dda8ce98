//! Runs `boards/qemu` as a user does, and holds the files that it saves to the host's pictures.

use anyhow::{Result, ensure};
use texlet::Texture;
use texlet_qemu::{FRAME_BYTES, IMAGE_BYTES, SCENE_FRAME, draw_turned_image};
use texlet_scenes::{Cpu, FORMAT, SIZE, Scene, Settings};
use xshell::{Shell, cmd};

pub fn check(sh: &Shell) -> Result<()> {
    let _dir = sh.push_dir("boards/qemu");
    cmd!(sh, "cargo --quiet qemu")
        .quiet()
        .ignore_stdout()
        .run()?;

    let mut screen = [0; FRAME_BYTES];
    draw_turned_image(&mut [0; IMAGE_BYTES], &mut screen)?;
    check_file(sh, "turned", &screen)?;
    for scene in Scene::ALL {
        texlet_scenes::render(&Settings::new(scene), SCENE_FRAME, &mut Cpu, &mut screen)?;
        check_file(sh, scene.name(), &screen)?;
    }
    println!("boards/qemu saves the host's pictures");
    Ok(())
}

/// Also removes the file, so that the next run cannot pass on this one's.
fn check_file(sh: &Shell, name: &str, screen: &[u8]) -> Result<()> {
    let path = format!("{name}.ppm");
    let saved = sh.read_binary_file(&path)?;
    sh.remove_path(&path)?;

    let mut rgba = vec![[0; 4]; (SIZE * SIZE) as usize];
    Texture::new(FORMAT.texture_format(), SIZE, SIZE, screen)?
        .decode(0, rgba.as_flattened_mut())?;
    let mut expected = format!("P6 {SIZE} {SIZE} 255\n").into_bytes();
    expected.extend(rgba.iter().flat_map(|pixel| &pixel[..3]));
    ensure!(saved == expected, "{path} is not the host's picture");
    Ok(())
}
