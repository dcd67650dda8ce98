//! The command when it is interrupted, or short of memory.
#![cfg(target_os = "linux")]

use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;
use texlet::{Format, Texture};

const TEXLET: &str = env!("CARGO_BIN_EXE_texlet");

/// A folder that holds `in.png`, which is square and black.
fn folder_with_image(side: u32) -> TempDir {
    let (folder, texels) = (tempfile::tempdir().unwrap(), vec![0; side.pow(2) as usize]);
    let texture = Texture::new(Format::L8, side, side, &texels).unwrap();
    texlet_assets::write_png(&folder.path().join("in.png"), &texture, 0).unwrap();
    folder
}

fn count_files(folder: &Path) -> usize {
    folder.read_dir().unwrap().count()
}

#[test]
fn lack_of_memory_is_named() {
    for (side, line) in [
        (4096, "info in.png"),
        (2, "convert in.png out.dds --resize 16384x"),
    ] {
        let folder = folder_with_image(side);
        let output = Command::new("sh")
            .args([
                "-c",
                &format!("ulimit -v 60000; exec \"$0\" {line}"),
                TEXLET,
            ])
            .env("RAYON_NUM_THREADS", "1")
            .current_dir(&folder)
            .output()
            .unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(
            error.starts_with("error: memory ran out") && error.lines().count() == 1,
            "{error}"
        );
        assert_eq!(
            (output.status.code(), count_files(folder.path())),
            (Some(1), 1)
        );
    }
}

#[test]
fn an_interrupt_leaves_no_temporary_file() {
    let folder = folder_with_image(3000);
    let mut child = Command::new(TEXLET)
        .args(["convert", "in.png", "out.c", "--no-mips"])
        .current_dir(&folder)
        .spawn()
        .unwrap();
    // The second draft is the large one.
    while count_files(folder.path()) < 3 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    // A shell ignores SIGINT on behalf of its background jobs, which this test may be one of.
    #[expect(unsafe_code, reason = "the standard library can send only SIGKILL")]
    // SAFETY: it takes plain numbers, and the child has not been waited for, so the id is its own.
    unsafe {
        libc::kill(child.id() as i32, libc::SIGTERM)
    };
    assert_eq!(child.wait().unwrap().signal(), Some(libc::SIGTERM));
    assert_eq!(count_files(folder.path()), 1);
}
