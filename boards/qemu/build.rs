//! Picks the memory map. Firmware that depends on this crate finds it too.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=memory");
    let architecture = env::var("CARGO_CFG_TARGET_ARCH").expect("cargo sets it");
    let folder = match architecture.as_str() {
        "arm" => "arm",
        "riscv32" => "riscv",
        _ => return,
    };
    let root = env!("CARGO_MANIFEST_DIR");
    println!("cargo::rustc-link-search={root}/memory/{folder}");
    // cortex-m-rt's script includes memory.x itself.
    if folder == "riscv" {
        println!("cargo::rustc-link-arg-bins=-Tmemory.x");
    }
    println!("cargo::rustc-link-arg-bins=-Tlink.x");
}
