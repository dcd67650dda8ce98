//! What the image decoders return.

use image::DynamicImage;
use image::metadata::Orientation;

/// An image as its file stores it.
pub(super) struct Picture {
    pub pixels: DynamicImage,
    pub orientation: Orientation,
    pub icc: Option<Vec<u8>>,
}
