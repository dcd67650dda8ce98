//! Compiles LVGL, from the sources in the `lightvgl-sys` crate, once for each core or the host.

use std::ffi::OsStr;
use std::path::PathBuf;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::cores::Core;
use crate::{firmware, out_dir, root};

/// The parts of `src/` that `lv_conf.h` leaves on. The other 330 files would compile to nothing.
const PARTS: &str = "lv_init.c core display draw draw/convert draw/sw draw/sw/blend font/fmt_txt
    font/lv_font.c font/lv_font_montserrat_14.c indev layouts layouts/grid libs/bin_decoder misc
    misc/cache misc/cache/class misc/cache/instance osal/lv_os.c osal/lv_os_none.c stdlib
    stdlib/builtin stdlib/clib themes tick widgets/arc widgets/canvas widgets/image widgets/label
    widgets/line ../demos/render ../demos/render/assets";

/// On the host LVGL draws with two threads, and on the cores with none, so that both are tested.
/// Only the host has a log, which would change the cores' counts.
const HOST_PARTS: &str = "osal/lv_linux.c osal/lv_pthread.c";
const HOST_FLAGS: &str = "-pthread -DLV_USE_OS=LV_OS_PTHREAD -DLV_DRAW_SW_DRAW_UNIT_CNT=2
    -DLV_DRAW_THREAD_STACK_SIZE=32768 -DLV_USE_LOG=1";

/// A built LVGL.
pub struct Lvgl {
    /// Compiler flags that find `lvgl.h`, `lvgl_private.h` and `tests/xtask/lvgl/lv_conf.h`.
    pub flags: Vec<String>,
    /// The archive to link.
    pub archive: PathBuf,
}

/// LVGL's root folder, which is there once LVGL has been built.
pub fn sources() -> Result<PathBuf> {
    Ok(out_dir("lvgl")?.join("crates/lightvgl-sys/vendor/lvgl"))
}

/// Builds LVGL for `core`, or for the host with `None`, unless the last build is still right.
pub fn build(sh: &Shell, core: Option<&Core>) -> Result<Lvgl> {
    let config = root().join("tests/xtask/lvgl");
    let vendor = out_dir("lvgl")?.join("crates");
    let sources = sources()?;
    if !sources.exists() {
        let _dir = sh.push_dir(&config);
        cmd!(
            sh,
            "cargo vendor --quiet --locked --respect-source-config {vendor}"
        )
        .ignore_stdout()
        .run()?;
    }
    let (more_parts, more_flags) = core.map_or((HOST_PARTS, HOST_FLAGS), |_| ("", ""));
    let mut flags = vec![
        "-DLV_CONF_INCLUDE_SIMPLE".to_owned(),
        format!("-I{}", config.display()),
        format!("-isystem{}", sources.display()),
    ];
    flags.extend(more_flags.split_whitespace().map(str::to_owned));

    let dir = out_dir("lvgl")?.join(core.map_or("host", |core| core.name));
    let (archive, stamp) = (dir.join("liblvgl.a"), dir.join("recipe"));
    let recipe = format!(
        "{core:?}\n{PARTS}\n{}{more_parts}{more_flags}",
        sh.read_file(config.join("lv_conf.h"))?
    );
    if sh.read_file(&stamp).is_ok_and(|built| built == recipe) {
        return Ok(Lvgl { flags, archive });
    }

    eprintln!("compiling LVGL into {}", dir.display());
    let mut files = Vec::new();
    for part in [PARTS, more_parts]
        .into_iter()
        .flat_map(str::split_whitespace)
    {
        let path = sources.join("src").join(part);
        files.extend(if path.is_dir() {
            sh.read_dir(path)?
        } else {
            vec![path]
        });
    }
    files.retain(|file| file.extension() == Some(OsStr::new("c")));
    sh.remove_path(&dir)?;
    let _dir = sh.push_dir(sh.create_dir(&dir)?);
    crate::in_parallel(sh, &files, |sh, file| {
        // On the host LVGL is only tested, never timed, so it takes the quickest build.
        let compiler = core.map_or_else(
            || cmd!(sh, "cc -O0").quiet(),
            |core| firmware::gcc(sh, core),
        );
        Ok(compiler.args(&flags).arg("-c").arg(file).run()?)
    })?;
    let (ar, objects) = (
        core.map_or("ar".to_owned(), |core| core.tool("ar")),
        sh.read_dir(".")?,
    );
    cmd!(sh, "{ar} crs {archive} {objects...}").quiet().run()?;
    sh.write_file(stamp, recipe)?;
    Ok(Lvgl { flags, archive })
}
