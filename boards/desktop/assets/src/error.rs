//! The one error type.

use std::fmt::Display;
use std::path::{Path, PathBuf};

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Why a file was not read, converted or written.
///
/// ```
/// use texlet_assets::{Error, Source};
///
/// let error = Source::open("missing.png", None).unwrap_err();
/// assert!(error.to_string().starts_with("missing.png: "));
/// assert!(matches!(error.cause(), Error::Io(_)));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Another error, and the file that it concerns.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What went wrong with it.
        cause: Box<Error>,
    },
    /// The system refused a read or a write.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The content is of no kind that texlet knows.
    #[error("not a PNG, JPEG, BMP, GIF, TIFF, TGA, WebP, DDS, KTX, KTX2 or LVGL 9 file")]
    UnknownKind,
    /// The file breaks the rules of its kind.
    #[error("the file is damaged: {0}")]
    Damaged(String),
    /// The header claims more than the file holds.
    #[error("the file is truncated: its header claims {0}×{1} texels, more than it holds")]
    Truncated(u32, u32),
    /// A side is zero or over [`texlet::MAX_SIZE`].
    #[error("the size is {0}×{1}, but each side must be from 1 to {max}", max = texlet::MAX_SIZE)]
    Size(u32, u32),
    /// The file uses the named feature, which texlet lacks.
    #[error("{0} is not supported")]
    Unsupported(String),
    /// The file's colour space is unknown, so the caller must name one.
    #[error(
        "cannot interpret {0}; pass `--color-space srgb` to take the bytes as sRGB, \
         or `--color-space linear` if they are data"
    )]
    ColorSpace(String),
    /// The file needs the named Cargo feature, which is off.
    #[error("this needs the `{0}` feature of texlet-assets")]
    FeatureOff(&'static str),
    /// The system refused memory for the picture.
    #[error("memory ran out")]
    OutOfMemory,
    /// The options cannot be met.
    #[error("{0}")]
    Request(String),
    /// The core refused the texture.
    #[error(transparent)]
    Texture(#[from] texlet::Error),
}

impl Error {
    /// The error without the name of its file.
    pub fn cause(&self) -> &Self {
        match self {
            Self::File { cause, .. } => cause,
            other => other,
        }
    }

    pub(crate) fn in_file(self, path: &Path) -> Self {
        Self::File {
            path: path.into(),
            cause: self.into(),
        }
    }

    pub(crate) fn cut_short() -> Self {
        Self::Damaged("it is truncated".into())
    }

    pub(crate) fn damaged(cause: impl Display) -> Self {
        Self::Damaged(cause.to_string())
    }
}

/// The core's check, with a message that gives the size.
pub(crate) fn check_size(width: u32, height: u32) -> Result<()> {
    match texlet::Format::L8.payload_bytes(width, height, 1) {
        Ok(_) => Ok(()),
        Err(_) => Err(Error::Size(width, height)),
    }
}
