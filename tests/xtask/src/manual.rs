//! The README and `docs/`: their links, their C, C++ and CMake examples, and the two ways in that
//! they open with. `tests/manual` has the Rust examples.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::c::{lint, recipes, succeed};
use crate::{assets, dist, in_parallel, lvgl_build, program, root};

const PICTURE: &str = "ffi/examples/picture/picture.png";

/// `cargo xtask test manual`.
pub fn check(sh: &Shell) -> Result<()> {
    let pages = pages(sh)?;
    let doctests = sh.read_file("tests/manual/src/lib.rs")?;
    for page in &pages {
        links(sh, page)?;
        ensure!(
            code_blocks(sh, page, "rust")?.is_empty() || doctests.contains(&format!("/{page}\"")),
            "tests/manual does not run the Rust in {page}"
        );
    }
    bundle_links(sh)?;
    let (texlet, work) = (program::texlet(sh)?, sh.create_temp_dir()?);
    c_examples(sh, &pages, &texlet, &work.path().join("examples"))?;
    picture_in_c(sh, &texlet, &work.path().join("picture"))?;
    picture_on_the_pico(sh, &texlet, &work.path().join("pico.png"))?;
    recipes::check(sh)
}

/// The code blocks of a Markdown file that are marked as `language`.
pub fn code_blocks(sh: &Shell, file: impl AsRef<Path>, language: &str) -> Result<Vec<String>> {
    let text = sh.read_file(file)?;
    let blocks = text.split("```").skip(1).step_by(2);
    let blocks = blocks.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'));
    Ok(blocks.map(str::to_owned).collect())
}

/// Every page. The one that finds the CMake package comes before those that use it.
fn pages(sh: &Shell) -> Result<Vec<String>> {
    let listing = cmd!(sh, "git ls-files --cached --others --exclude-standard *.md").read()?;
    let mut pages = Vec::from_iter(listing.lines().map(str::to_owned));
    pages.sort_by_key(|page| page != "docs/c.md");
    Ok(pages)
}

/// The bundle and the SDKs' packages hold only a part of the repository, so their pages have links
/// of their own.
fn bundle_links(sh: &Shell) -> Result<()> {
    let work = sh.create_temp_dir()?;
    let docs = work.path().join("docs");
    crate::pages::copy_manual(sh, &docs)?;
    let readme = work.path().join("README.md");
    sh.write_file(&readme, crate::pages::package_readme(sh)?)?;
    for file in sh.read_dir(docs)?.into_iter().chain([readme]) {
        if file.extension().is_some_and(|extension| extension == "md") {
            links(sh, &file.to_string_lossy())?;
        }
    }
    Ok(())
}

/// Each link within the repository leads to a file, and to a heading if it names one.
fn links(sh: &Shell, page: &str) -> Result<()> {
    let text = sh.read_file(page)?;
    let prose = text.split("```").step_by(2);
    let links = prose.flat_map(|prose| prose.split("](").skip(1));
    for link in links.filter_map(|rest| rest.split(')').next()) {
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        let path = match file {
            "" => PathBuf::from(page),
            _ if file.contains("://") => continue,
            _ => Path::new(page).with_file_name(file),
        };
        let has_anchor = |text: String| text.lines().filter_map(anchor_of).any(|at| at == anchor);
        ensure!(
            sh.path_exists(&path) && (anchor.is_empty() || has_anchor(sh.read_file(&path)?)),
            "{page} links to {link}, which is not there"
        );
    }
    Ok(())
}

fn anchor_of(line: &str) -> Option<String> {
    let heading = line.strip_prefix('#')?.trim_start_matches(['#', ' ']);
    let mut anchor = heading.to_lowercase().replace(' ', "-");
    anchor.retain(|letter| letter.is_alphanumeric() || "-_".contains(letter));
    Some(anchor)
}

/// The CMake examples make a program between them, and the asset that the C examples include.
fn c_examples(sh: &Shell, pages: &[String], texlet: &Path, build: &Path) -> Result<()> {
    let blocks = |language| -> Result<Vec<String>> {
        let mut all = Vec::new();
        for page in pages {
            let blocks = code_blocks(sh, page, language)?;
            match page == recipes::PAGE && !blocks.is_empty() {
                true => all.push(blocks.concat()),
                false => all.extend(blocks),
            }
        }
        Ok(all)
    };
    let examples = build.join("examples.cmake");
    sh.write_file(&examples, blocks("cmake")?.concat())?;
    dist::bundle(sh, &[dist::Archive::host(sh)?])?;
    let lvgl_build::Lvgl { flags, archive } = lvgl_build::build(sh, None)?;
    let (bundle, lvgl_flags) = (dist::dir(), flags.join(";"));
    succeed(cmd!(
        sh,
        "cmake -S tests/manual -B {build} -DEXAMPLES={examples} -Dtexlet_ROOT={bundle}
         -DTEXLET_COMMAND={texlet} -DLVGL_ARCHIVE={archive} -DLVGL_FLAGS={lvgl_flags}"
    ))?;
    succeed(cmd!(sh, "cmake --build {build}"))?;
    succeed(cmd!(sh, "{build}/firmware"))?;

    let mut jobs = Vec::new();
    for (language, standard) in [("c", "-std=c99"), ("cpp", "-std=c++17")] {
        for source in blocks(language)? {
            jobs.extend(["gcc", "clang"].map(|compiler| (compiler, standard, source.clone())));
        }
    }
    let generated = build.join("texlet-assets/firmware");
    in_parallel(sh, &jobs, |sh, (compiler, standard, source)| {
        let compile = lint::strictly(sh, compiler, standard).args(&flags);
        let compile = compile.arg("-I").arg(&generated).stdin(source);
        succeed(compile).with_context(|| format!("in the example\n{source}"))
    })?;
    lint::tidy_with_assets(sh, &["tests/manual/main.c"], &[&generated])
}

fn picture_in_c(sh: &Shell, texlet: &Path, build: &Path) -> Result<()> {
    succeed(cmd!(
        sh,
        "cmake -S ffi/examples/picture -B {build} -DTEXLET_COMMAND={texlet}"
    ))?;
    succeed(cmd!(sh, "cmake --build {build} --target run"))?;
    shows_picture(sh, texlet, &build.join("panel.bmp"), "160x")?;
    let generated = build.join("texlet-assets/firmware");
    lint::tidy_with_assets(sh, &["ffi/examples/picture/main.c"], &[&generated])
}

fn picture_on_the_pico(sh: &Shell, texlet: &Path, png: &Path) -> Result<()> {
    let runner = program::build(sh, "texlet-pico-runner")?;
    succeed(cmd!(sh, "{runner} --example picture {png} --frame 10"))?;
    shows_picture(sh, texlet, png, "96x")
}

/// The panel shows the picture at that size, turned by 30°. The Pico's copy is a stored file, so
/// today's encoder may round it otherwise.
fn shows_picture(sh: &Shell, texlet: &Path, panel: &Path, size: &str) -> Result<()> {
    const LEAST_PSNR: f64 = 40.0;
    let (picture, dds, wanted) = (
        root().join(PICTURE),
        panel.with_file_name("wanted.dds"),
        panel.with_file_name("wanted.png"),
    );
    succeed(cmd!(
        sh,
        "{texlet} convert {picture} {dds} --format bc3 --resize {size}"
    ))?;
    succeed(cmd!(
        sh,
        "{texlet} warp {dds} {wanted} --size 240x240 --rotate 30 --target rgb565 --background 16,32,48,255"
    ))?;
    let psnr = assets::psnr(sh, panel, &wanted)?;
    ensure!(
        psnr >= LEAST_PSNR,
        "{} is only {psnr} dB from the picture",
        panel.display()
    );
    Ok(())
}
