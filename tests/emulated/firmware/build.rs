//! Names the linker scripts, and tells the Arm architectures apart.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(armv6m, armv8m)");
    let target = env::var("TARGET").expect("cargo sets it");
    // `texlet-qemu` supplies the memory map. cortex-m-rt's script includes it itself.
    if target.starts_with("riscv") {
        println!("cargo::rustc-link-arg-bins=-Tmemory.x");
    }
    println!("cargo::rustc-link-arg-bins=-Tlink.x");
    println!("cargo::rustc-link-arg-bins=-Tdefmt.x");
    if target.starts_with("thumbv6m") {
        println!("cargo::rustc-cfg=armv6m");
        let helpers = [
            "idiv", "idivmod", "uidiv", "uidivmod", "ldivmod", "uldivmod",
        ]
        .map(|name| format!("__aeabi_{name}"));
        println!("cargo::rustc-env=DIVISION_HELPERS={}", helpers.join(", "));
        for helper in helpers {
            println!("cargo::rustc-link-arg-bins=--wrap={helper}");
        }
    } else if target.starts_with("thumbv8m") {
        println!("cargo::rustc-cfg=armv8m");
    }
}
