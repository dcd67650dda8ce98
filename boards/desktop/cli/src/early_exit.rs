//! The two ways that the command ends early: an interrupt, and memory running out.
#![expect(
    unsafe_code,
    reason = "signal handlers and allocators have no safe interface"
)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::ffi::c_int;
use std::io::{self, Write};
use std::sync::Once;
use std::sync::atomic::{AtomicI32, Ordering::SeqCst};

const SIGNALS: &[c_int] = &[
    libc::SIGINT,
    libc::SIGTERM,
    #[cfg(unix)]
    libc::SIGHUP,
];

/// The signal that came while a file was being written, or 0.
static PENDING: AtomicI32 = AtomicI32::new(0);

/// Makes an interrupt wait until any temporary file has been removed.
pub fn catch_interrupts() {
    for &signal in SIGNALS {
        // SAFETY: the handler uses only atomics, `signal` and `raise`, which a handler may.
        unsafe {
            // A signal that `nohup` or a shell has turned off stays off.
            if libc::signal(signal, libc::SIG_IGN) != libc::SIG_IGN {
                libc::signal(
                    signal,
                    on_interrupt as extern "C" fn(c_int) as libc::sighandler_t,
                );
            }
        }
    }
}

/// Ends the process if an interrupt has been waiting.
pub fn obey_pending_interrupt() {
    match PENDING.load(SeqCst) {
        0 => {}
        signal => die_of(signal),
    }
}

extern "C" fn on_interrupt(signal: c_int) {
    PENDING.store(signal, SeqCst);
    if !texlet_assets::stop_writing() {
        die_of(signal);
    }
}

/// A shell stops its loop only if the signal itself ends the command.
fn die_of(signal: c_int) {
    // SAFETY: both calls take plain numbers, and the default action runs none of this program.
    unsafe {
        libc::signal(signal, libc::SIG_DFL);
        libc::raise(signal);
    }
}

/// The system's allocator, but a refusal ends the command with a plain message. Otherwise Rust
/// would abort, or a decoder would blame the file.
struct OrExit;

#[global_allocator]
static ALLOCATOR: OrExit = OrExit;

fn or_exit(block: *mut u8, size: usize) -> *mut u8 {
    static FIRST: Once = Once::new();
    if block.is_null() {
        // Other threads that run out wait here. Standard error has no buffer to allocate.
        FIRST.call_once(|| {
            let megabytes = size.div_ceil(1_000_000);
            _ = writeln!(
                io::stderr(),
                "error: memory ran out: the system refused another {megabytes} MB"
            );
            std::process::exit(1);
        });
    }
    block
}

// SAFETY: every block comes from `System` and goes back to it unchanged, and nothing unwinds.
unsafe impl GlobalAlloc for OrExit {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are those that `System` asks for.
        or_exit(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are those that `System` asks for.
        or_exit(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: `System` made the block, and the caller vouches for the layout and size.
        or_exit(unsafe { System.realloc(block, layout, size) }, size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: `System` made the block, and the caller vouches for the layout.
        unsafe { System.dealloc(block, layout) }
    }
}
