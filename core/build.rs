//! Names the instruction set, for which stable Rust has no `cfg`.

use std::env;

fn main() {
    let target = env::var("TARGET").unwrap_or_default();
    let is = |families: &[&str]| families.iter().any(|family| target.starts_with(family));
    let asked_for_dsp = env::var_os("CARGO_FEATURE_DSP").is_some();
    let asked_for_helium = env::var_os("CARGO_FEATURE_HELIUM").is_some();

    println!("cargo::rerun-if-changed=build.rs");
    for (name, enabled) in [
        ("thumb1", is(&["thumbv6m", "thumbv8m.base"])),
        (
            "arm_dsp",
            is(&["thumbv7em"]) || (asked_for_dsp && is(&["thumbv8m.main"])),
        ),
        ("arm_helium", asked_for_helium && is(&["thumbv8m.main"])),
        ("arm_v8m", is(&["thumbv8m"])),
    ] {
        println!("cargo::rustc-check-cfg=cfg({name})");
        if enabled {
            println!("cargo::rustc-cfg={name}");
        }
    }
}
