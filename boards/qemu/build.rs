//! Picks the memory map, and tells the Arm architectures apart.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=memory");
    println!("cargo::rustc-check-cfg=cfg(armv6m, armv8m)");
    let target = env::var("TARGET").expect("cargo sets it");
    let memory = concat!(env!("CARGO_MANIFEST_DIR"), "/memory");
    if target.starts_with("thumb") {
        // cortex-m-rt's script includes memory.x itself.
        println!("cargo::rustc-link-arg-bins=-L{memory}/arm");
    } else {
        println!("cargo::rustc-link-arg-bins=-T{memory}/riscv/memory.x");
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
