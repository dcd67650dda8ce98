//! The manual's pages: their recorded tables, and copies for places that hold only a part of the
//! repository.

use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

/// The paragraph that follows the marker `<!-- recorded: NAME -->`.
pub fn recorded<'a>(page: &'a str, name: &str) -> Result<&'a str> {
    Ok(&page[recorded_range(page, name)?])
}

/// `page` with `text` in place of that paragraph.
pub fn with_recorded(page: &str, name: &str, text: &str) -> Result<String> {
    let mut page = page.to_owned();
    page.replace_range(recorded_range(&page, name)?, text.trim_end());
    Ok(page)
}

fn recorded_range(page: &str, name: &str) -> Result<Range<usize>> {
    let marker = format!("<!-- recorded: {name} -->\n\n");
    let found = page.find(&marker);
    let start = found.with_context(|| format!("the manual lacks {marker}"))? + marker.len();
    let rest = page[start..].trim_end();
    Ok(start..start + rest.find("\n\n").unwrap_or(rest.len()))
}

/// Copies all of `docs/` into `dir`.
pub fn copy_manual(sh: &Shell, dir: &Path) -> Result<()> {
    let _docs = sh.push_dir("docs");
    let listing = cmd!(sh, "find . -type f").read()?;
    let files = Vec::from_iter(listing.lines().map(|file| file.trim_start_matches("./")));
    for file in &files {
        let mut bytes = sh.read_binary_file(file)?;
        if file.ends_with(".md") {
            bytes = with_links_only_to(&files, str::from_utf8(&bytes)?).into();
        }
        sh.write_file(dir.join(file), bytes)?;
    }
    Ok(())
}

/// The one page that an SDK's package holds.
pub fn package_readme(sh: &Shell) -> Result<String> {
    Ok(with_links_only_to(&[], &sh.read_file("docs/sdks.md")?))
}

/// A page of `docs/` in which a link to any other file of the repository has become its path.
fn with_links_only_to(files: &[&str], page: &str) -> String {
    let mend = |(at, part): (usize, &str)| match at % 2 {
        0 => mend_prose(files, part),
        _ => part.to_owned(),
    };
    Vec::from_iter(page.split("```").enumerate().map(mend)).join("```")
}

fn mend_prose(files: &[&str], mut rest: &str) -> String {
    let mut mended = String::new();
    while let Some((before, after)) = rest.split_once("](")
        && let Some((before, label)) = before.rsplit_once('[')
        && let Some((link, after)) = after.split_once(')')
    {
        let file = link.split('#').next().unwrap_or_default();
        if file.is_empty() || file.contains("://") || files.contains(&file) {
            mended += &format!("{before}[{label}]({link})");
        } else {
            let path = file
                .strip_prefix("../")
                .map_or(format!("docs/{file}"), str::to_owned);
            let before = before.trim_end_matches('!');
            mended += &format!("{before}{label} (`{path}` in texlet's source)");
        }
        rest = after;
    }
    mended + rest
}
