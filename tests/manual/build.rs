//! Gives the manual's example of a build script what cargo would give it.

fn main() -> Result<(), std::env::VarError> {
    println!("cargo::rustc-env=OUT_DIR={}", std::env::var("OUT_DIR")?);
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}
