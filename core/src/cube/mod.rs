//! Cube textures.

mod face;
mod read;
mod read_bytes;
pub(crate) mod seams;

use crate::error::Error;
use crate::rolled::keep_rolled;
use crate::texture::Texture;
pub use face::{CubeFace, CubeLayout};

/// What a filter reads past the edge of a cube's face.
///
/// ```
/// use texlet::{Cube, CubeEdges, CubeLayout, Format, Sampler, Texture};
///
/// let mut faces = [Texture::new(Format::L8, 1, 1, &[0])?; 6];
/// faces[0] = Texture::BLANK;
/// let cube = Cube::new(&faces, CubeLayout::SeenFromInside)?;
/// let on_edge = |edges| cube.with_edges(edges).sample(&Sampler::DEFAULT, [1.0, 1.0, 0.0])[0];
/// assert_eq!([CubeEdges::Seamless, CubeEdges::Held].map(on_edge), [0.5, 1.0]);
/// # Ok::<(), texlet::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum CubeEdges {
    /// The neighbouring face, as on a GPU.
    #[default]
    Seamless,
    /// The face's own edge.
    Held,
}

/// Six square textures around a point, read by direction.
///
/// Reads use a sampler's filters, bias and level range. Its wrap modes and origin play no part,
/// nor do the faces' UV transforms.
///
/// ```
/// use texlet::{Cube, CubeLayout, Format, Sampler, Texture};
///
/// let (day, night) = (Texture::BLANK, Texture::new(Format::L8, 1, 1, &[0])?);
/// let sky = Cube::new(&[night, night, day, night, night, night], CubeLayout::SeenFromInside)?;
/// assert_eq!(sky.sample(&Sampler::DEFAULT, [0.0, 1.0, 0.0]), [1.0; 4]);
/// assert_eq!(sky.sample(&Sampler::DEFAULT, [1.0, 1.0, 0.0]), [0.5, 0.5, 0.5, 1.0]);
/// # Ok::<(), texlet::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Cube<'a> {
    faces: [Texture<'a>; 6],
    levels: u8,
    layout: CubeLayout,
    edges: CubeEdges,
}

impl<'a> Cube<'a> {
    /// A seamless cube from faces in the order +X −X +Y −Y +Z −Z. It has the levels that all have.
    ///
    /// # Errors
    /// [`Error::FaceNotSquare`], [`Error::FaceSizes`], [`Error::FaceFormats`] or
    /// [`Error::FaceEncodings`].
    #[inline(always)] // So that the faces are copied once, straight to where the cube goes.
    pub const fn new(faces: &[Texture<'a>; 6], layout: CubeLayout) -> Result<Self, Error> {
        let levels = attempt!(common_levels(faces));
        Ok(Self::from_checked(*faces, levels, layout))
    }

    /// Each face must pass [`check_face`] and have `levels` levels or more.
    #[inline(always)]
    pub(crate) const fn from_checked(
        faces: [Texture<'a>; 6],
        levels: u32,
        layout: CubeLayout,
    ) -> Self {
        Self {
            faces,
            levels: levels as u8,
            layout,
            edges: CubeEdges::Seamless,
        }
    }

    /// Says what a filter reads past a face's edge.
    #[must_use]
    pub const fn with_edges(mut self, edges: CubeEdges) -> Self {
        self.edges = edges;
        self
    }

    /// Says which way round the faces are stored. It changes no texel.
    #[must_use]
    pub const fn with_layout(mut self, layout: CubeLayout) -> Self {
        self.layout = layout;
        self
    }

    /// Its faces as they are stored, in the order of [`CubeFace::ALL`].
    pub const fn faces(&self) -> &[Texture<'a>; 6] {
        &self.faces
    }

    /// One face, as it is stored.
    pub const fn face(&self, face: CubeFace) -> &Texture<'a> {
        // When optimising for speed, the compiler can forget that the index is under six, and check it.
        let index = face as usize;
        &self.faces[if index < 6 { index } else { 0 }]
    }

    /// The side of a face at level 0.
    pub const fn size(&self) -> u32 {
        self.faces[0].width()
    }

    /// How many levels every face has.
    pub const fn levels(&self) -> u32 {
        self.levels as u32
    }

    /// Which way round the faces are stored.
    pub const fn layout(&self) -> CubeLayout {
        self.layout
    }

    /// What a filter reads past a face's edge.
    pub const fn edges(&self) -> CubeEdges {
        self.edges
    }
}

/// Checks six faces, and counts the levels that all have.
#[inline(never)]
const fn common_levels(faces: &[Texture<'_>; 6]) -> Result<u32, Error> {
    let (mut levels, mut rest) = (u32::MAX, faces.as_slice());
    while let [face, others @ ..] = rest {
        keep_rolled();
        attempt!(check_face(face, &faces[0]));
        if face.levels() < levels {
            levels = face.levels();
        }
        rest = others;
    }
    Ok(levels)
}

/// Checks that a face can be in one cube with the first.
const fn check_face(face: &Texture<'_>, first: &Texture<'_>) -> Result<(), Error> {
    if face.width() != face.height() {
        Err(Error::FaceNotSquare)
    } else if face.width() != first.width() {
        Err(Error::FaceSizes)
    } else if face.format().id() as u8 != first.format().id() as u8 {
        Err(Error::FaceFormats)
    } else if face.color_space() as u8 != first.color_space() as u8
        || face.alpha_mode() as u8 != first.alpha_mode() as u8
    {
        Err(Error::FaceEncodings)
    } else {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{AlphaMode, ColorSpace, Format, Sampler};

    pub(super) static NOISE: [u8; 600] = {
        let (mut bytes, mut at) = ([0; 600], 0);
        while at < bytes.len() {
            bytes[at] = (at * at * 31 / 7) as u8;
            at += 1;
        }
        bytes
    };

    /// Faces of 4×4, 2×2 and 1×1 texels that all differ.
    pub(super) fn noisy_faces(format: Format) -> [Texture<'static>; 6] {
        core::array::from_fn(|face| {
            Texture::from_levels(format, 4, 4, 3, &NOISE[face * 90..]).unwrap()
        })
    }

    #[test]
    fn reads_are_continuous_over_every_edge_and_corner() {
        let faces = noisy_faces(Format::RGB8);
        let steps = [-1.0, -0.8, -0.3, 0.0, 0.6, 1.0];
        for layout in [CubeLayout::SeenFromInside, CubeLayout::SeenFromOutside] {
            let cube = Cube::new(&faces, layout).unwrap();
            for (code, level) in (0..216).flat_map(|code| [0.0, 1.0, 2.0].map(|l| (code, l))) {
                let direction = [1, 6, 36].map(|digit| steps[code / digit % 6]);
                let here = cube.sample_level(&Sampler::DEFAULT, direction, level);
                for axis in 0..3 {
                    let mut nudged = direction;
                    nudged[axis] *= 1.0001;
                    let there = cube.sample_level(&Sampler::DEFAULT, nudged, level);
                    assert!(
                        (0..4).all(|c| (here[c] - there[c]).abs() < 1e-3),
                        "{nudged:?}"
                    );
                }
            }
        }
    }

    #[test]
    fn held_edges_read_one_face_and_the_outside_layout_mirrors_it() {
        let faces = noisy_faces(Format::RGB8);
        for (layout, u) in [
            (CubeLayout::SeenFromInside, 0.9),
            (CubeLayout::SeenFromOutside, 0.1),
        ] {
            let cube = Cube::new(&faces, layout).unwrap();
            let corner = faces[0].sample(&Sampler::NEAREST, [u, 0.0]);
            assert_eq!(cube.sample(&Sampler::NEAREST, [1.0; 3]), corner);
            let held = cube
                .with_edges(CubeEdges::Held)
                .sample(&Sampler::DEFAULT, [1.0; 3]);
            assert!((0..4).all(|c| (held[c] - corner[c]).abs() < 1e-6));
        }
    }

    #[test]
    fn unlike_faces_are_refused() {
        let mut faces = noisy_faces(Format::RGB8);
        let other = |format, width, height| Texture::new(format, width, height, &NOISE).unwrap();
        let last = faces[5];
        for (face, want) in [
            (other(Format::RGB8, 4, 2), Err(Error::FaceNotSquare)),
            (other(Format::RGB8, 2, 2), Err(Error::FaceSizes)),
            (other(Format::BGR8, 4, 4), Err(Error::FaceFormats)),
            (
                last.with_color_space(ColorSpace::Linear),
                Err(Error::FaceEncodings),
            ),
            (
                last.with_alpha_mode(AlphaMode::Ignored),
                Err(Error::FaceEncodings),
            ),
            (other(Format::RGB8, 4, 4), Ok(1)),
        ] {
            faces[5] = face;
            let cube = Cube::new(&faces, CubeLayout::default());
            assert_eq!(cube.map(|cube| cube.levels()), want);
        }
    }
}
