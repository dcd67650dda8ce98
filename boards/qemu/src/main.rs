//! Draws a turned image and a frame of each demo scene on an emulated Cortex-M or RISC-V, and saves
//! each as a PPM file through semihosting. Run `cargo qemu` in this folder.
#![no_std]
#![no_main]

use core::ffi::CStr;
use core::fmt::Display;

#[cfg(target_arch = "arm")]
use cortex_m_rt::entry;
#[cfg(target_arch = "riscv32")]
use riscv_rt::entry;
use semihosting::fs::File;
use semihosting::io::{self, Write};
use semihosting::process::exit;
use semihosting::{eprintln, println};
use texlet::Texture;
use texlet_qemu::{FRAME_BYTES, IMAGE_BYTES, SCENE_FRAME, draw_turned_image};
use texlet_scenes::{Cpu, FORMAT, SIZE, Scene, Settings};

#[entry]
fn main() -> ! {
    let mut screen = [0; FRAME_BYTES];
    draw_turned_image(&mut [0; IMAGE_BYTES], &mut screen).unwrap_or_else(fail);
    save("turned", &screen).unwrap_or_else(fail);
    for scene in Scene::ALL {
        texlet_scenes::render(&Settings::new(scene), SCENE_FRAME, &mut Cpu, &mut screen)
            .unwrap_or_else(fail);
        save(scene.name(), &screen).unwrap_or_else(fail);
    }
    exit(0)
}

/// Writes `name.ppm` in the folder that QEMU runs in.
fn save(name: &str, screen: &[u8; FRAME_BYTES]) -> io::Result<()> {
    let mut path = [0; 32];
    write!(&mut path[..], "{name}.ppm")?;
    let mut file = File::create(CStr::from_bytes_until_nul(&path).unwrap_or_else(fail))?;
    writeln!(file, "P6 {SIZE} {SIZE} 255")?;
    let mut rgba = [[0; 4]; SIZE as usize];
    for row in screen.chunks(FRAME_BYTES / SIZE as usize) {
        Texture::new(FORMAT.texture_format(), SIZE, 1, row)
            .and_then(|row| row.decode(0, rgba.as_flattened_mut()))
            .unwrap_or_else(fail);
        file.write_all(rgba.map(|[rgb @ .., _]| rgb).as_flattened())?;
    }
    println!("{name}.ppm");
    Ok(())
}

fn fail<T>(error: impl Display) -> T {
    eprintln!("error: {error}");
    exit(1)
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    fail(info)
}
