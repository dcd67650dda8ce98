//! Compiles the suite with the host's C compiler.

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=suite");
    println!("cargo::rerun-if-changed=../../include/texlet.h");
    let mut build = cc::Build::new();
    for entry in std::fs::read_dir("suite")? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "c") {
            build.file(path);
        }
    }
    build
        .std("c99")
        .opt_level(0)
        .define("TEXLET_PLAIN_NAMES", None)
        .include("../../include")
        .compile("suite");
    Ok(())
}
