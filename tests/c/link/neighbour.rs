//! Another Rust library in the same firmware. It also breaks each promise that texlet's archives
//! keep, so that the checks can prove that they would notice.
#![no_std]

unsafe extern "C" {
    safe fn abort() -> !;
    safe fn malloc(size: usize) -> *mut u8;
}

static mut CALLS: u32 = 0;

#[unsafe(no_mangle)]
pub extern "C" fn neighbour_prime(index: usize) -> u32 {
    // SAFETY: the firmware has one thread.
    unsafe { CALLS += 1 };
    // SAFETY: as above.
    [2, 3, 5, 7][index] * unsafe { CALLS }
}

#[unsafe(no_mangle)]
pub extern "C" fn neighbour_allocate() -> *mut u8 {
    malloc(4)
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    abort()
}
