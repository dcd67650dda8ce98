//! The shape of the source: modules depend one way, and each public type has an example.

use std::collections::{BTreeMap, BTreeSet};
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
const OTHERS: [&str; 2] = ["ffi", "boards/desktop/cli"];

type Graph = BTreeMap<String, BTreeSet<String>>;

/// Reads the source as text, which rustfmt has made regular enough.
pub fn check(sh: &Shell) -> Result<()> {
    let mut complaints = Vec::new();
    for folder in LIBRARIES.into_iter().chain(OTHERS) {
        let _dir = sh.push_dir(Path::new(folder).join("src"));
        let (mut graph, mut bare) = (Graph::new(), Vec::new());
        let pattern = "*.rs";
        for file in cmd!(sh, "git ls-files -- {pattern}").read()?.lines() {
            let text = sh.read_file(file)?;
            let module = file.split(['/', '.']).next().unwrap_or_default();
            let others = used_modules(&text).filter(|used| used != module);
            graph.entry(module.into()).or_default().extend(others);
            bare.extend(types_without_example(&text));
        }
        let circular = in_circles(graph);
        if !circular.is_empty() {
            complaints.push(format!(
                "{folder}: modules in or above a circle: {circular:?}"
            ));
        }
        if LIBRARIES.contains(&folder) {
            let root = sh.read_file("lib.rs")?;
            let exports = root.split("\npub use ").skip(1).flat_map(words);
            let exports = BTreeSet::from_iter(exports);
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

/// What follows `crate::`, outside comments and tests.
fn used_modules(text: &str) -> impl Iterator<Item = String> {
    let code = text.lines().take_while(|line| *line != "mod tests {");
    code.filter_map(|line| line.split("//").next())
        .flat_map(|line| line.split("crate::").skip(1))
        .filter_map(|path| words(path).next().map(str::to_owned))
}

/// The modules that are left once each that uses no other has been taken away, again and again.
fn in_circles(mut graph: Graph) -> Vec<String> {
    loop {
        let before = Vec::from_iter(graph.keys().cloned());
        graph.retain(|_, used| used.iter().any(|module| before.contains(module)));
        if graph.len() == before.len() {
            return before;
        }
    }
}

fn types_without_example(text: &str) -> Vec<String> {
    let (mut has_example, mut bare) = (false, Vec::new());
    for line in text.lines().map(str::trim) {
        if line.starts_with("///") || line.starts_with("#[") {
            has_example |= line.contains("```");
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
    fn a_circle_is_found_but_not_through_a_comment() {
        let circles = |second: &str| {
            let module = |(name, text): (&str, _)| (name.into(), used_modules(text).collect());
            in_circles(Graph::from(
                [("a", "use crate::b::B;"), ("b", second)].map(module),
            ))
        };
        assert_eq!(circles("let a = crate::a::make();"), ["a", "b"]);
        assert!(circles("/// See [`crate::a`].").is_empty());
    }

    #[test]
    fn an_example_counts_for_its_own_type_only() {
        let text = "/// ```\n#[derive(Clone)]\npub struct Shown;\n/// Words.\npub enum Bare<T> {}";
        assert_eq!(types_without_example(text), ["Bare"]);
    }
}
