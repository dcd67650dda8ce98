//! The firmware as a static library for Xtensa, where stock Rust has no start-up code or linker.
//! The C board in `boards/bare` calls it, and carries its orders, pictures and log.
#![no_std]
#![expect(unsafe_code, reason = "it calls the board's C")]

mod pictures;
mod stack;

use core::fmt::{self, Write};

use pictures::Orders;

unsafe extern "C" {
    fn board_print(text: &[u8; 2]);
    fn board_read(orders: &mut Orders, capacity: usize) -> usize;
    fn board_write(bytes: *const u8, count: usize);
    fn board_guard_pages(pages: &[u32; 3], count: usize);
    safe fn board_count_start();
    safe fn board_count_stop() -> u32;
    safe fn board_exit(status: i32) -> !;
}

struct Console;

impl Write for Console {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        // SAFETY: each string ends with a zero.
        text.bytes()
            .for_each(|byte| unsafe { board_print(&[byte, 0]) });
        Ok(())
    }
}

macro_rules! println {
    ($($arguments:tt)*) => {{
        use core::fmt::Write as _;
        let _ = writeln!($crate::Console, $($arguments)*);
    }};
}
use println;

/// These chips divide in hardware, so there are no calls of a helper to count.
fn count_divisions<T>(call: impl FnOnce() -> T) -> (T, u32) {
    (call(), 0)
}

/// Counts instructions as the board does.
#[derive(Clone, Copy)]
struct Counter;

impl Counter {
    fn new() -> Self {
        board_count_start();
        Self
    }

    #[inline(always)]
    fn start(self) -> u32 {
        board_count_stop()
    }

    #[inline(always)]
    fn since(self, start: u32) -> u32 {
        self.start().wrapping_sub(start)
    }
}

fn set_traps(guards: [u32; 3]) {
    // SAFETY: the count is the array's, and the pages hold only the guards.
    unsafe { board_guard_pages(&guards, guards.len()) }
}

#[unsafe(no_mangle)]
extern "C" fn main() -> i32 {
    let mut orders = Orders::default();
    // SAFETY: the capacity is that of the orders, for which any bytes are valid.
    let length = unsafe { board_read(&mut orders, size_of::<Orders>()) };
    assert_eq!(length, size_of::<Orders>());
    // SAFETY: the board reads only the bytes of the slice.
    pictures::run(orders, |bytes| unsafe {
        board_write(bytes.as_ptr(), bytes.len())
    });
    0
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    println!("{info}");
    board_exit(1)
}
