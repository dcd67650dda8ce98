//! Which files of a crate import from which, and the circles among them.

use std::collections::{BTreeMap, BTreeSet};

use super::source::{GLOB, Path, Source};

/// Each file, and those that it imports from.
pub type Graph = BTreeMap<String, BTreeSet<String>>;

/// No chain of re-exports is this long. It ends a search that meets itself, as `use name;` does
/// after a macro.
const MOST_HOPS: usize = 8;

/// Each module that is a file, with the file's name.
struct Modules<'a>(BTreeMap<Path, (&'a str, Source)>);

/// The module whose file holds what a path names, and whether it names the module itself.
type Found = (Path, bool);

/// The graph of `files`, which are names within `src/` and their texts. A name that is re-exported
/// leads to the file that defines it.
pub fn between_files(files: &[(&str, String)]) -> Graph {
    let parsed = files
        .iter()
        .map(|(file, text)| (module_of(file), (*file, Source::parse(text))));
    let modules = Modules(parsed.collect());
    let with_code = modules.0.iter().filter(|(_, (_, source))| source.has_code);
    let edges = with_code.map(|(module, (file, _))| {
        let used = modules
            .used_by(module)
            .into_iter()
            .map(|used| modules.0[&used].0);
        (
            (*file).to_owned(),
            used.filter(|used| used != file)
                .map(str::to_owned)
                .collect(),
        )
    });
    edges.collect()
}

/// Each group whose members all lead to one another, with the imports that tie it.
pub fn circles(graph: &Graph) -> BTreeSet<Graph> {
    let reached_from = |start| {
        let (mut reached, mut waiting) = (BTreeSet::new(), vec![start]);
        while let Some(node) = waiting.pop() {
            let used = graph.get(node).into_iter().flatten();
            waiting.extend(used.filter(|&next| reached.insert(next)));
        }
        (start, reached)
    };
    let reached = BTreeMap::from_iter(graph.keys().map(reached_from));
    let circle_through = |node: &String| {
        let leads_back = |other: &&String| reached.get(other).is_some_and(|all| all.contains(node));
        let members = reached[node].iter().copied().filter(leads_back);
        let ties = |member: &String| graph[member].iter().filter(leads_back).cloned().collect();
        Graph::from_iter(members.map(|member| (member.clone(), ties(member))))
    };
    graph
        .keys()
        .map(circle_through)
        .filter(|circle| !circle.is_empty())
        .collect()
}

fn module_of(file: &str) -> Path {
    let mut parts = Vec::from_iter(file.trim_end_matches(".rs").split('/'));
    if matches!(parts[..], [.., "mod"] | ["lib" | "main"]) {
        parts.pop();
    }
    parts.into_iter().map(str::to_owned).collect()
}

impl Modules<'_> {
    fn used_by(&self, module: &Path) -> Vec<Path> {
        let source = &self.0[module].1;
        let paths = source
            .imports
            .iter()
            .map(|(_, path)| path)
            .chain(&source.paths);
        let mut used = Vec::from_iter(paths.flat_map(|path| self.resolve(module, path, 0)));
        // A glob also brings all that its module imports.
        for globbed in self.globs(module, 0) {
            let imports = self.0[&globbed].1.imports.iter();
            used.extend(imports.flat_map(|(_, path)| self.resolve(&globbed, path, 0)));
        }
        used.into_iter().map(|(module, _)| module).collect()
    }

    /// Where `path` leads from `module`. A name may have an import for each configuration.
    fn resolve(&self, module: &Path, path: &[String], hops: usize) -> Vec<Found> {
        let mut found = vec![(module.clone(), true)];
        for (index, name) in path.iter().enumerate() {
            let step = |(module, is_module): Found| match is_module {
                true => self.look_up(&module, name, index + 1 < path.len(), hops),
                false => vec![(module, false)],
            };
            found = found.into_iter().flat_map(step).collect();
            found.retain(|(module, _)| self.0.contains_key(module));
        }
        found
    }

    fn look_up(&self, module: &Path, name: &str, has_more: bool, hops: usize) -> Vec<Found> {
        let child = [module.clone(), vec![name.to_owned()]].concat();
        let is_child = self.0.contains_key(&child);
        let imported = Vec::from_iter(self.imports(module, name, hops));
        match name {
            "crate" => vec![(Path::new(), true)],
            "self" => vec![(module.clone(), true)],
            "super" => vec![(module[..module.len().saturating_sub(1)].to_vec(), true)],
            // A function may share its name with a module.
            _ if is_child && (has_more || imported.is_empty()) => vec![(child, true)],
            _ if !imported.is_empty() => {
                let targets = imported
                    .into_iter()
                    .map(|path| self.resolve(module, path, hops + 1));
                targets.flatten().collect()
            }
            _ => {
                let is_own = self.0[module].1.items.contains(name);
                let globs = self.globs(module, hops).into_iter().filter(|_| !is_own);
                let mut found = Vec::from_iter(
                    globs.flat_map(|other| self.look_up(&other, name, has_more, hops + 1)),
                );
                found.retain(|(other, is_module)| {
                    *is_module || self.0[other].1.items.contains(name)
                });
                if found.is_empty() {
                    vec![(module.clone(), false)]
                } else {
                    found
                }
            }
        }
    }

    /// The modules that `module` imports everything from.
    fn globs(&self, module: &Path, hops: usize) -> Vec<Path> {
        let local = |path: &&Path| {
            path.first()
                .is_some_and(|first| self.starts_here(module, first))
        };
        let paths = self.imports(module, GLOB, hops).filter(local);
        let found = paths.flat_map(|path| self.resolve(module, path, hops + 1));
        found
            .filter_map(|(module, is_module)| is_module.then_some(module))
            .collect()
    }

    fn starts_here(&self, module: &Path, name: &str) -> bool {
        ["crate", "self", "super"].contains(&name)
            || self
                .0
                .contains_key(&[module.clone(), vec![name.to_owned()]].concat())
    }

    fn imports(&self, module: &Path, name: &str, hops: usize) -> impl Iterator<Item = &Path> {
        let imports = self.0[module].1.imports.iter();
        imports
            .filter(move |import| import.0 == name && hops < MOST_HOPS)
            .map(|import| &import.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The files on circles, when `shape/b.rs` is as given.
    fn circular(b: &str) -> Vec<String> {
        let files = [
            ("lib.rs", "mod shape;\npub use shape::{A as Renamed, B};"),
            (
                "shape/mod.rs",
                "mod a;\nmod b;\npub use a::A;\npub use self::b::*;",
            ),
            ("shape/a.rs", "use super::B;\npub struct A(B);"),
            ("shape/b.rs", &format!("pub struct B;\n{b}")),
        ];
        circular_among(&files)
    }

    fn circular_among(files: &[(&str, &str)]) -> Vec<String> {
        let files = Vec::from_iter(files.iter().map(|&(name, text)| (name, text.to_owned())));
        circles(&between_files(&files))
            .into_iter()
            .flat_map(Graph::into_keys)
            .collect()
    }

    #[test]
    fn a_circle_is_found_however_its_path_is_written() {
        for b in [
            "use super::a::A;",
            "use super::A;",
            "use super::*;",
            "use crate::Renamed;",
            "use crate::{\n    shape::{self, a::{A as _}},\n};",
            "use crate::shape;\nfn f() { shape::A::new(); }",
            "fn f() { let _ = ('\"', \"//\", self::super::a::A::new()); }",
            "mod inner { use super::super::A; }",
        ] {
            assert_eq!(circular(b), ["shape/a.rs", "shape/b.rs"], "{b}");
        }
    }

    #[test]
    fn what_imports_nothing_makes_no_circle() {
        for b in [
            "/// See [`crate::Renamed`].",
            "const NAME: &str = \"super::A\";",
            "use crate::shape;",
            "pub(in crate::shape) fn f() {}",
            "mod inner { use super::*; }",
            "#[cfg(test)]\nmod tests {\n    use crate::Renamed;\n}",
        ] {
            assert!(circular(b).is_empty(), "{b}");
        }
    }

    #[test]
    fn a_parent_with_code_is_on_a_circle_with_the_child_that_it_calls() {
        let circular = |parent| {
            let child = ("a/b.rs", "use super::A;\npub fn b(_: A) {}");
            circular_among(&[("lib.rs", "mod a;"), ("a/mod.rs", parent), child])
        };
        assert_eq!(
            circular("mod b;\nstruct A;\nfn f() { b::b(A) }"),
            ["a/b.rs", "a/mod.rs"]
        );
        assert!(circular("mod b;\nstruct A;").is_empty());
    }
}
