//! Files that appear whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use tempfile::NamedTempFile;

use crate::error::{Error, Result};

/// How many temporary files exist, or are about to.
static UNFINISHED: AtomicUsize = AtomicUsize::new(0);
static STOPPED: AtomicBool = AtomicBool::new(false);

/// For a program that has been interrupted: makes every write of a file fail from now on, which
/// removes its temporary file. A signal handler may call it.
///
/// Returns whether any is being written. If so, wait for that conversion to return before exiting.
pub fn stop_writing() -> bool {
    STOPPED.store(true, SeqCst);
    UNFINISHED.load(SeqCst) > 0
}

fn check_not_stopped() -> io::Result<()> {
    if STOPPED.load(SeqCst) {
        return Err(io::Error::other("interrupted"));
    }
    Ok(())
}

/// Counts in [`UNFINISHED`] while it lives.
struct Counted;

impl Counted {
    fn new() -> Self {
        UNFINISHED.fetch_add(1, SeqCst);
        Self
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        UNFINISHED.fetch_sub(1, SeqCst);
    }
}

/// A finished file beside its destination. It is deleted unless it is published.
pub(super) struct Draft {
    file: NamedTempFile,
    destination: PathBuf,
    /// Dropped after the file.
    _counted: Counted,
}

impl Draft {
    pub fn new(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<Self> {
        // A symbolic link is written through, not replaced.
        let destination = path.canonicalize().unwrap_or_else(|_| path.into());
        let write = || -> Result<Self> {
            // Counting comes first, so that `stop_writing` either sees this file or prevents it.
            let counted = Counted::new();
            check_not_stopped()?;
            // `File::create_new` gives the usual permissions; a plain temporary file is private.
            let file = tempfile::Builder::new()
                .make_in(folder_of(&destination), |path| File::create_new(path))?;
            let mut out = BufWriter::with_capacity(1 << 16, Stoppable(file.as_file()));
            fill(&mut out)?;
            out.into_inner().map_err(io::IntoInnerError::into_error)?;
            Ok(Self {
                file,
                destination,
                _counted: counted,
            })
        };
        write().map_err(|error| error.in_file(path))
    }

    pub fn publish(self) -> Result<()> {
        let published = self.file.persist(&self.destination);
        published
            .map(drop)
            .map_err(|failure| Error::from(failure.error).in_file(&self.destination))
    }
}

struct Stoppable<'a>(&'a File);

impl Write for Stoppable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        check_not_stopped()?;
        // A whole level in one call would keep an interrupt waiting.
        self.0.write(&bytes[..bytes.len().min(1 << 22)])
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}
