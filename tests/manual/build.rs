//! Takes the embedded-graphics recipe out of its page, and gives the manual's example of a build
//! script what cargo would give it.

use std::{env, error::Error, fs};

const PAGE: &str = "../../docs/recipes.md";

fn main() -> Result<(), Box<dyn Error>> {
    let out_dir = env::var("OUT_DIR")?;
    println!("cargo::rustc-env=OUT_DIR={out_dir}");
    println!("cargo::rerun-if-changed={PAGE}");

    let page = fs::read_to_string(PAGE)?;
    let mut blocks = page
        .split("```")
        .filter_map(|part| part.strip_prefix("rust\n"));
    let recipe = blocks.find(|block| block.contains("embedded_graphics"));
    let recipe = recipe.ok_or("the page has no recipe for embedded-graphics")?;
    Ok(fs::write(format!("{out_dir}/recipe.rs"), recipe)?)
}
