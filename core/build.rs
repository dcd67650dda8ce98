//! Names the instruction set, for which stable Rust has no `cfg`.

use std::env;

fn main() {
    let target = env::var("TARGET").unwrap_or_default();
    let is = |families: &[&str]| families.iter().any(|family| target.starts_with(family));
    let asked_for_dsp = env::var_os("CARGO_FEATURE_DSP").is_some();
    let asked_for_helium = env::var_os("CARGO_FEATURE_HELIUM").is_some();
    let strict_align = env::var_os("CARGO_FEATURE_STRICT_ALIGN").is_some();
    let setting = |name: &str| env::var(format!("CARGO_CFG_TARGET_{name}")).unwrap_or_default();
    // Unoptimised, vector code is slower than scalar code and takes most of a megabyte of stack.
    let has_vectors = env::var("OPT_LEVEL").is_ok_and(|level| level != "0")
        && env::var_os("CARGO_CFG_MIRI").is_none()
        && setting("OS") != "none"
        && setting("ENDIAN") == "little"
        && ["x86_64", "aarch64"].contains(&setting("ARCH").as_str())
        && setting("FEATURE")
            .split(',')
            .any(|name| name == "sse2" || name == "neon");

    let flags = env::var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default();
    if strict_align && is(&["thumbv7", "thumbv8m.main"]) && !flags.contains("+strict-align") {
        println!(
            "cargo::warning=`strict-align` needs RUSTFLAGS=-Ctarget-feature=+strict-align too, \
             or the compiler makes unaligned accesses of its own"
        );
    }

    println!("cargo::rerun-if-changed=build.rs");
    for (name, enabled) in [
        ("thumb1", is(&["thumbv6m", "thumbv8m.base"])),
        (
            "arm_dsp",
            !strict_align && (is(&["thumbv7em"]) || (asked_for_dsp && is(&["thumbv8m.main"]))),
        ),
        (
            "arm_helium",
            !strict_align && asked_for_helium && is(&["thumbv8m.main"]),
        ),
        ("strict_align", strict_align),
        // LLVM's Xtensa back end fails on two functions with constants in one section.
        (
            "shared_sections",
            setting("OS") == "none" && setting("ARCH") != "xtensa",
        ),
        ("arm_v8m", is(&["thumbv8m"])),
        (
            "host_simd",
            has_vectors && env::var_os("CARGO_FEATURE_SIMD").is_some(),
        ),
    ] {
        println!("cargo::rustc-check-cfg=cfg({name})");
        if enabled {
            println!("cargo::rustc-cfg={name}");
        }
    }
}
