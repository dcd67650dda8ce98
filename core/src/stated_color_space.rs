//! What a file says about its colour space, which may be nothing that texlet can use.

use crate::color::ColorSpace;
use crate::error::Error;

/// The colour space that a loader found. A texture takes only a [`ColorSpace`], so one that could
/// not be interpreted never becomes a texture until the caller names one.
///
/// ```
/// use texlet::{ColorSpace, Error, StatedColorSpace};
///
/// let stated = StatedColorSpace::Uninterpreted;
/// assert_eq!(stated.resolve(None), Err(Error::UnknownColorSpace));
/// assert_eq!(stated.resolve(Some(ColorSpace::Linear)), Ok(ColorSpace::Linear));
/// ```
///
/// ```compile_fail,E0308
/// # use texlet::{StatedColorSpace, Texture};
/// fn load(texture: Texture, stated: StatedColorSpace) -> Texture {
///     texture.with_color_space(stated)
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum StatedColorSpace {
    /// The file states this one, or its format implies it.
    Known(ColorSpace),
    /// The file does not state one, or states one that the loader does not understand.
    Uninterpreted,
}

impl StatedColorSpace {
    /// The colour space that the caller has `named`, or else the stated one.
    ///
    /// # Errors
    /// [`Error::UnknownColorSpace`] if there is neither.
    pub const fn resolve(self, named: Option<ColorSpace>) -> Result<ColorSpace, Error> {
        match (named, self) {
            (Some(color_space), _) | (None, Self::Known(color_space)) => Ok(color_space),
            (None, Self::Uninterpreted) => Err(Error::UnknownColorSpace),
        }
    }
}
