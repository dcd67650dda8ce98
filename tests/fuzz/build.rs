//! Compiles the C program that the `calls` target runs.

fn main() {
    println!("cargo::rerun-if-changed=c");
    println!("cargo::rerun-if-changed=../../include/texlet.h");
    let sources = ["case", "collections", "draws", "textures", "world"];
    cc::Build::new()
        .files(sources.map(|name| format!("c/{name}.c")))
        .std("c11")
        .define("TEXLET_PLAIN_NAMES", None)
        .include("../../include")
        .compile("calls");
}
