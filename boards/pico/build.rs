//! Picks the chip from the target, and links for it.

use std::env;

fn main() {
    let chip = match env::var("TARGET").as_deref() {
        Ok("thumbv6m-none-eabi") => "rp2040",
        Ok("thumbv8m.main-none-eabihf") => "rp2350",
        _ => panic!("build for thumbv6m-none-eabi (Pico) or thumbv8m.main-none-eabihf (Pico 2)"),
    };
    println!("cargo::rustc-check-cfg=cfg(rp2040, rp2350)");
    println!("cargo::rustc-cfg={chip}");
    println!(
        "cargo::rustc-link-search={}/memory/{chip}",
        env!("CARGO_MANIFEST_DIR")
    );
    for argument in ["--nmagic", "-Tlink.x", "-Tdefmt.x"] {
        println!("cargo::rustc-link-arg={argument}");
    }
    println!("cargo::rerun-if-changed=memory");
}
