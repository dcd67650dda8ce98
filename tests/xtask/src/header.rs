//! `include/texlet.h`, which cbindgen writes from `ffi/`.

use std::collections::BTreeSet;

use anyhow::{Context, Error, Result, ensure};
use xshell::Shell;

use crate::{VERSION, root};

const HEADER: &str = "include/texlet.h";
/// The types end here, and the constants and functions begin.
const EXTERN_C: &str = "#ifdef __cplusplus\nextern \"C\" {";

fn generate(sh: &Shell) -> Result<String> {
    let ffi = root().join("ffi");
    let mut config = cbindgen::Config::from_file(ffi.join("cbindgen.toml")).map_err(Error::msg)?;
    let example = sh.read_file(ffi.join("examples/first.c"))?;
    let comment = |line| format!("//     {line}").trim_end().to_owned() + "\n";
    let example = String::from_iter(example.lines().map(comment));
    let prologue = sh.read_file(ffi.join("prologue.h.in"))?;
    let prologue = prologue
        .replace("@EXAMPLE@\n", &example)
        .replace("@VERSION@", VERSION);
    config.header = Some(prologue.trim_end().to_owned());

    let mut text = Vec::new();
    let builder = cbindgen::Builder::new().with_config(config);
    builder
        .with_src(ffi.join("src/lib.rs"))
        .generate()?
        .write(&mut text);
    let text = String::from_utf8(text)?;

    let define = |name| format!("#define {name} TEXLET_LINK_NAME({name})\n");
    let link_names = sh
        .read_file(ffi.join("link_names.h.in"))?
        .replace("@SUFFIX@", &suffix_for(&text))
        .replace("@NAMES@\n", &String::from_iter(names(&text).map(define)));
    Ok(text.replacen(EXTERN_C, &(link_names + EXTERN_C), 1))
}

/// Follows the release and every size, field, value and signature, but no comment or spacing.
fn suffix_for(header: &str) -> String {
    let code = header.lines().filter_map(|line| line.split("//").next());
    let bytes = code.flat_map(str::split_whitespace).flat_map(str::bytes);
    // FNV-1a, since the standard library's hash may change with the compiler.
    let hash = bytes.fold(0x811c_9dc5_u32, |hash, byte| {
        (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
    });
    format!("_v{}_{hash:08x}", VERSION.replace(['.', '-'], "_"))
}

/// The functions and constants that a header declares.
fn names(header: &str) -> impl Iterator<Item = &str> {
    let declarations = header.split(EXTERN_C).last().unwrap_or_default();
    declarations.lines().filter_map(|line| {
        let head = line.split(['(', ';']).next()?;
        let name = head.rsplit([' ', '*']).next()?;
        (line.starts_with(char::is_alphabetic) && name.starts_with("texlet_")).then_some(name)
    })
}

/// What the committed header puts at the end of each name.
pub fn suffix(sh: &Shell) -> Result<String> {
    let header = sh.read_file(HEADER)?;
    let suffix = header.lines().find_map(|line| line.split_once(" name##"));
    Ok(suffix.context("the header has no link names")?.1.to_owned())
}

/// The committed header's functions and constants, as the linker knows them.
pub fn link_names(sh: &Shell) -> Result<BTreeSet<String>> {
    let (header, suffix) = (sh.read_file(HEADER)?, suffix(sh)?);
    Ok(names(&header)
        .map(|name| [name, &suffix].concat())
        .collect())
}

/// `cargo xtask header`.
pub fn write(sh: &Shell, _: &[String]) -> Result<()> {
    Ok(sh.write_file(HEADER, generate(sh)?)?)
}

/// The committed header is the one that the sources make.
pub fn check(sh: &Shell) -> Result<()> {
    ensure!(
        sh.read_file(HEADER)? == generate(sh)?,
        "{HEADER} is stale; run `cargo xtask header`"
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::suffix_for;

    #[test]
    fn the_suffix_follows_a_size_but_not_a_comment() {
        let suffix = suffix_for("struct draw { size_t opaque[20]; };");
        assert_ne!(suffix, suffix_for("struct draw { size_t opaque[21]; };"));
        assert_eq!(
            suffix,
            suffix_for("// A draw.\nstruct draw {\n    size_t opaque[20];\n};")
        );
    }
}
