//! The shape of the source: files depend one way, and each public type has an example.

mod imports;
mod source;

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

/// The crates that users depend on.
const LIBRARIES: [&str; 4] = [
    "core",
    "boards/desktop/assets",
    "boards/desktop/gpu",
    "boards/scenes",
];
const OTHERS: [&str; 4] = [
    "ffi",
    "boards/desktop/cli",
    "boards/desktop/window",
    "boards/pico",
];

/// Reads the source as text, which rustfmt has made regular enough.
pub fn check(sh: &Shell) -> Result<()> {
    let mut complaints = Vec::new();
    for folder in LIBRARIES.into_iter().chain(OTHERS) {
        let _dir = sh.push_dir(Path::new(folder).join("src"));
        let pattern = "*.rs";
        let listing = cmd!(
            sh,
            "git ls-files --cached --others --exclude-standard -- {pattern}"
        )
        .read()?;
        let mut files = Vec::new();
        for file in listing.lines().filter(|file| sh.path_exists(file)) {
            files.push((file, sh.read_file(file)?));
        }
        // A package with a library and a program is two crates, each with a root of its own.
        let circles = ["main.rs", "lib.rs"].into_iter().flat_map(|other_root| {
            let mut files = files.clone();
            files.retain(|(file, _)| *file != other_root);
            imports::circles(&imports::between_files(&files))
        });
        for circle in BTreeSet::from_iter(circles) {
            complaints.push(format!(
                "{folder}: these import from one another in a circle"
            ));
            let ties = circle
                .into_iter()
                .map(|(user, used)| (user, Vec::from_iter(used).join(", ")));
            complaints.extend(ties.map(|(user, used)| format!("  {user} uses {used}")));
        }
        if LIBRARIES.contains(&folder) {
            let root = sh.read_file("lib.rs")?;
            let exports = root.split("\npub use ").skip(1).flat_map(words);
            let exports = BTreeSet::from_iter(exports);
            let mut bare = Vec::from_iter(
                files
                    .iter()
                    .flat_map(|(_, text)| types_without_example(text)),
            );
            bare.retain(|name| exports.contains(name.as_str()));
            complaints.extend(
                bare.iter()
                    .map(|name| format!("{folder}: {name} has no example")),
            );
        }
    }
    ensure!(complaints.is_empty(), "{}", complaints.join("\n"));
    Ok(())
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
}

fn types_without_example(text: &str) -> Vec<String> {
    let (mut has_example, mut bare) = (false, Vec::new());
    for line in text.lines().map(str::trim) {
        if line.starts_with("//") || line.starts_with("#[") {
            has_example |= line.starts_with("///") && line.contains("```");
            continue;
        }
        if let ["pub", "struct" | "enum" | "trait" | "type", name, ..] =
            Vec::from_iter(words(line))[..]
            && !has_example
            && !name.is_empty()
        {
            bare.push(name.to_owned());
        }
        has_example = false;
    }
    bare
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_example_counts_for_its_own_type_only() {
        let text = "/// ```\n#[derive(Clone)]\n// Why.\npub struct Shown;\n/// Words.\npub enum Bare<T> {}";
        assert_eq!(types_without_example(text), ["Bare"]);
    }
}
