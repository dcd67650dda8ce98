//! Draws each generated Rust asset as `draw.c` draws the C ones. `cargo xtask test assets`
//! generates them and links this into the emulated board. On the host it is empty.
#![no_std]
#![cfg(target_os = "none")]
#![expect(unsafe_code, reason = "the board is C")]

use texlet::{Angle, Draw, Error, Paint, Sprite, Target, TargetFormat, Texture};

include!(env!("TEXLET_ALL_ASSETS"));

const SIDE: usize = 24;

unsafe extern "C" {
    fn board_write(bytes: *const u8, count: usize);
    safe fn board_exit(status: i32) -> !;
}

fn draw(texture: &Texture) -> Result<(), Error> {
    let mut pixels = [0; SIDE * SIDE * 4];
    let mut target = Target::new(TargetFormat::RGBA8, SIDE as u32, SIDE as u32, &mut pixels)?;
    let sprite = Sprite {
        position: [SIDE as f32 / 2.0; 2],
        pivot: [texture.width(), texture.height()].map(|side| side as f32 / 2.0),
        angle: Angle::from_degrees(30.0),
        scale: [0.6; 2],
        ..Sprite::DEFAULT
    };
    Draw::sprite(texture, &Paint::new(TargetFormat::RGBA8), &sprite)?.render(&mut target)?;
    // SAFETY: the pointer and the count are one array's.
    unsafe { board_write(pixels.as_ptr(), pixels.len()) };
    Ok(())
}

#[unsafe(no_mangle)]
extern "C" fn main() -> i32 {
    ALL.iter()
        .copied()
        .chain(SKY.faces())
        .try_for_each(draw)
        .is_err()
        .into()
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    board_exit(101)
}
