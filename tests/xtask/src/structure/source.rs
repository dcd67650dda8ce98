//! What one Rust file declares and names. It is read as text, which rustfmt has made regular enough.

use std::collections::BTreeSet;

pub type Path = Vec<String>;

/// The name that a glob import binds.
pub const GLOB: &str = "*";
const ITEMS: [&str; 8] = [
    "const",
    "enum",
    "fn",
    "macro_rules",
    "static",
    "struct",
    "trait",
    "type",
];

/// One file, without its comments, strings and tests.
#[derive(Default)]
pub struct Source {
    /// Each name that a `use` binds, and its path.
    pub imports: Vec<(String, Path)>,
    /// The paths of two parts or more in the rest of the code.
    pub paths: Vec<Path>,
    pub items: BTreeSet<String>,
    /// Whether it has more than `mod` and `use` declarations.
    pub has_code: bool,
}

impl Source {
    pub fn parse(text: &str) -> Self {
        let tokens = tokens(text.split("\nmod tests {").next().unwrap_or_default());
        let (mut source, mut rest) = (Self::default(), &tokens[..]);
        // For each open brace, whether it is a module's.
        let mut braces = Vec::new();
        loop {
            let depth = braces.iter().filter(|is_module| **is_module).count();
            rest = match rest {
                [] => return source,
                ["pub", "(", "in", after @ ..] => take_path(after, &mut Path::new()),
                ["use", after @ ..] => source.take_use_tree(after, Path::new(), depth),
                ["mod", _, "{", after @ ..] => {
                    braces.push(true);
                    after
                }
                [first, "::", ..] if is_word(first) => {
                    let mut path = Path::new();
                    let after = take_path(rest, &mut path);
                    source.paths.push(from_the_file(path, depth));
                    after
                }
                [token, after @ ..] => {
                    match *token {
                        "{" => braces.push(false),
                        "}" => drop(braces.pop()),
                        item if ITEMS.contains(&item) => {
                            let name = after.iter().find(|token| is_word(token));
                            source.items.extend(name.map(|&name| name.to_owned()));
                            source.has_code = true;
                        }
                        _ => {
                            source.has_code |=
                                ["impl", "!"].contains(token) && after.first() != Some(&"[")
                        }
                    }
                    after
                }
            };
        }
    }

    /// Gives what follows the tree.
    fn take_use_tree<'a, 'b>(
        &mut self,
        tokens: Tokens<'a, 'b>,
        mut path: Path,
        depth: usize,
    ) -> Tokens<'a, 'b> {
        let (name, rest) = match take_path(tokens, &mut path) {
            ["{", inside @ ..] => {
                let mut rest = inside;
                loop {
                    rest = match rest {
                        [] => return rest,
                        ["}", after @ ..] => return after,
                        [first, ..] if is_word(first) || ["{", GLOB].contains(first) => {
                            self.take_use_tree(rest, path.clone(), depth)
                        }
                        [_, after @ ..] => after,
                    };
                }
            }
            [GLOB, rest @ ..] => (Some(GLOB), rest),
            ["as", name, rest @ ..] => (Some(*name), rest),
            rest => (None, rest),
        };
        path.pop_if(|last| last == "self");
        let name = name.map(str::to_owned).or(path.last().cloned());
        self.imports
            .push((name.unwrap_or_default(), from_the_file(path, depth)));
        rest
    }
}

type Tokens<'a, 'b> = &'a [&'b str];

/// Adds to `path`, and gives what follows it.
fn take_path<'a, 'b>(mut tokens: Tokens<'a, 'b>, path: &mut Path) -> Tokens<'a, 'b> {
    while let [part, rest @ ..] = tokens
        && is_word(part)
    {
        path.push((*part).to_owned());
        match rest {
            ["::", after @ ..] => tokens = after,
            _ => return rest,
        }
    }
    tokens
}

/// A path in a module that is written `depth` deep within a file, as the file itself would have it.
fn from_the_file(mut path: Path, depth: usize) -> Path {
    let ups = path
        .iter()
        .take(depth)
        .take_while(|part| *part == "super")
        .count();
    path.drain(..ups);
    path
}

fn is_word(token: &str) -> bool {
    token.starts_with(is_letter)
}

fn is_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Words, `::` and single marks.
fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let through = |start: usize, end: &str| {
            text[start..]
                .find(end)
                .map_or(text.len(), |at| start + at + end.len())
        };
        let (length, is_code) = match text.as_bytes() {
            [b'/', b'/', ..] => (through(2, "\n"), false),
            [b'/', b'*', ..] => (through(2, "*/"), false),
            [b'r', b'"', ..] => (through(2, "\""), false),
            [b'r', b'#', b'"', ..] => (through(3, "\"#"), false),
            [b'\'', b'\\', ..] => (through(3, "'"), false),
            [b'\'', _, b'\'', ..] => (3, false),
            [b'"', inside @ ..] => {
                let mut is_escaped = false;
                let end = inside.iter().position(|&byte| {
                    let is_end = byte == b'"' && !is_escaped;
                    is_escaped = byte == b'\\' && !is_escaped;
                    is_end
                });
                (end.map_or(text.len(), |end| end + 2), false)
            }
            [b':', b':', ..] => (2, true),
            _ if is_letter(first) => (
                text.find(|next| !is_letter(next)).unwrap_or(text.len()),
                true,
            ),
            _ => (first.len_utf8(), !first.is_whitespace()),
        };
        let (token, rest) = text.split_at(length);
        tokens.extend(is_code.then_some(token));
        text = rest;
    }
    tokens
}
