//! Measures the stack that a call takes, by marking what is free and looking at it afterwards.

const WORDS: usize = 1536;
const UNTOUCHED: u32 = 0x5AC3_A53C;

/// The result of `call`, and the bytes of stack that it touched, up to 6 kB.
#[inline(never)]
pub fn depth_of<T>(call: impl FnOnce() -> T) -> (T, usize) {
    let top: *mut u32;
    // SAFETY: these only read the stack pointer.
    unsafe {
        #[cfg(target_arch = "arm")]
        core::arch::asm!("mov {}, sp", out(reg) top);
        #[cfg(target_arch = "riscv32")]
        core::arch::asm!("mv {}, sp", out(reg) top);
        #[cfg(target_arch = "xtensa")]
        {
            unsafe extern "C" {
                fn board_free_stack() -> *mut u32;
            }
            top = board_free_stack();
        }
    }
    // The loops are plain, since a call to an iterator's method would use the stack under test.
    let mut depth = 0;
    while depth < WORDS {
        depth += 1;
        // SAFETY: the stack has a megabyte free, and no interrupt is enabled that could use it.
        unsafe { top.sub(depth).write_volatile(UNTOUCHED) };
    }
    let result = call();
    // SAFETY: these are the words that were just written.
    while depth > 0 && unsafe { top.sub(depth).read_volatile() } == UNTOUCHED {
        depth -= 1;
    }
    (result, 4 * depth)
}
