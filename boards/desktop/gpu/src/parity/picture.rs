//! The sweep's pictures.

use texlet::{Format, Texture};

/// An opaque picture.
///
/// ```no_run
/// use texlet_gpu::{Gpu, parity::Floor};
///
/// let picture = Floor::compare(&Gpu::new()?, 0.0)?.picture;
/// let corner = picture.texture().fetch(0, 0, 0)?;
/// # Ok::<(), texlet_gpu::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Picture {
    width: u32,
    pub(super) pixels: Vec<[u8; 3]>,
}

impl Picture {
    pub(super) fn from_fn(
        width: u32,
        height: u32,
        mut pixel: impl FnMut(u32, u32) -> [u8; 3],
    ) -> Self {
        let pixels = (0..width * height).map(|index| pixel(index % width, index / width));
        Self {
            width,
            pixels: pixels.collect(),
        }
    }

    fn height(&self) -> u32 {
        self.pixels.len() as u32 / self.width
    }

    /// Panels of one size, with white between them.
    pub(super) fn side_by_side(panels: &[Self]) -> Self {
        const GAP: u32 = 4;
        let (width, pitch) = (panels[0].width, panels[0].width + GAP);
        Self::from_fn(
            pitch * panels.len() as u32 - GAP,
            panels[0].height(),
            |x, y| match x % pitch {
                column if column < width => {
                    panels[(x / pitch) as usize].pixels[(y * width + column) as usize]
                }
                _ => [255; 3],
            },
        )
    }

    /// The picture as an RGB8 texture.
    pub fn texture(&self) -> Texture<'_> {
        Texture::new(
            Format::RGB8,
            self.width,
            self.height(),
            self.pixels.as_flattened(),
        )
        .expect("a picture holds all of its pixels")
    }
}
