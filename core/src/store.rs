//! Textures and cubes by id, in stores of fixed capacity.
//!
//! The rules are hidden methods of the ids and work on slices, so that the C stores share them.

use heapless::Vec;

use crate::cube::Cube;
use crate::error::Error;
use crate::texture::Texture;

/// Names a texture in a [`TextureStore`]: the first added is 1.
///
/// ```
/// use texlet::{Texture, TextureId, TextureStore};
///
/// assert_eq!(TextureStore::<4>::new().add(Texture::BLANK), Ok(TextureId(1)));
/// assert_eq!(TextureId::default(), TextureId::NONE);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct TextureId(pub u32);

/// Names a cube in a [`CubeStore`]: the first added is 1.
///
/// ```
/// use texlet::CubeId;
///
/// let (sky, room) = (CubeId(1), CubeId(2));
/// assert_eq!([CubeId::ENVIRONMENT.resolve(sky), room.resolve(sky)], [sky, room]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct CubeId(pub u32);

/// The number of the next item in a store that holds `count` of `capacity`.
const fn next_number(count: usize, capacity: usize) -> Result<u32, Error> {
    if count < capacity && count < CubeId::ENVIRONMENT.0 as usize - 1 {
        Ok(count as u32 + 1)
    } else {
        Err(Error::StoreFull)
    }
}

/// The index of the item with a number; past any slice for 0.
const fn index_of(number: u32) -> usize {
    (number as usize).wrapping_sub(1)
}

impl TextureId {
    /// No texture. It reads white.
    pub const NONE: Self = Self(0);

    /// The id of a texture put after `count` others, in room for `capacity`.
    ///
    /// # Errors
    /// [`Error::StoreFull`].
    #[doc(hidden)]
    pub const fn after(count: usize, capacity: usize) -> Result<Self, Error> {
        Ok(Self(attempt!(next_number(count, capacity))))
    }

    /// Its texture among those added so far, or for [`NONE`](Self::NONE) the blank one.
    ///
    /// # Errors
    /// [`Error::NoSuchTexture`].
    #[doc(hidden)]
    pub fn lookup<'s, 'a>(self, textures: &'s [Texture<'a>]) -> Result<&'s Texture<'a>, Error> {
        match self {
            Self::NONE => Ok(&Texture::BLANK),
            Self(number) => textures.get(index_of(number)).ok_or(Error::NoSuchTexture),
        }
    }
}

impl CubeId {
    /// No cube.
    pub const NONE: Self = Self(0);
    /// Stands for whichever cube is the scene's environment, until it is [resolved](Self::resolve).
    pub const ENVIRONMENT: Self = Self(u32::MAX);

    /// The id of a cube put after `count` others, in room for `capacity`.
    ///
    /// # Errors
    /// [`Error::StoreFull`].
    #[doc(hidden)]
    pub const fn after(count: usize, capacity: usize) -> Result<Self, Error> {
        Ok(Self(attempt!(next_number(count, capacity))))
    }

    /// `environment` if this is the marker for it, and otherwise this id.
    #[must_use]
    pub const fn resolve(self, environment: Self) -> Self {
        match self {
            Self::ENVIRONMENT => environment,
            _ => self,
        }
    }

    /// Its cube among those added so far.
    ///
    /// # Errors
    /// [`Error::NoCube`], [`Error::UnresolvedEnvironment`] or [`Error::NoSuchCube`].
    #[doc(hidden)]
    pub fn lookup<'s, 'a>(self, cubes: &'s [Cube<'a>]) -> Result<&'s Cube<'a>, Error> {
        match self {
            Self::NONE => Err(Error::NoCube),
            Self::ENVIRONMENT => Err(Error::UnresolvedEnvironment),
            Self(number) => cubes.get(index_of(number)).ok_or(Error::NoSuchCube),
        }
    }
}

macro_rules! store {
    ($(#[$doc:meta])* $store:ident, $item:ident, $id:ident, $unknown:ident, $refusals:literal) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default)]
        pub struct $store<'a, const CAPACITY: usize>(Vec<$item<'a>, CAPACITY>);

        impl<'a, const CAPACITY: usize> $store<'a, CAPACITY> {
            /// An empty store.
            pub const fn new() -> Self {
                Self(Vec::new())
            }

            /// Adds one, and gives its id.
            ///
            /// # Errors
            /// [`Error::StoreFull`].
            pub fn add(&mut self, item: $item<'a>) -> Result<$id, Error> {
                let id = $id::after(self.0.len(), CAPACITY)?;
                self.0.push(item).map_or(Err(Error::StoreFull), |()| Ok(id))
            }

            /// What an id names.
            ///
            /// # Errors
            #[doc = $refusals]
            pub fn get(&self, id: $id) -> Result<&$item<'a>, Error> {
                id.lookup(&self.0)
            }

            /// Makes an id that the store holds name something else.
            ///
            /// # Errors
            #[doc = concat!("[`Error::", stringify!($unknown), "`].")]
            pub fn replace(&mut self, id: $id, item: $item<'a>) -> Result<(), Error> {
                *self.0.get_mut(index_of(id.0)).ok_or(Error::$unknown)? = item;
                Ok(())
            }

            /// What it holds, in the order of the ids.
            pub fn as_slice(&self) -> &[$item<'a>] {
                &self.0
            }
        }

        #[cfg(feature = "defmt")]
        impl<const CAPACITY: usize> defmt::Format for $store<'_, CAPACITY> {
            fn format(&self, f: defmt::Formatter<'_>) {
                defmt::Format::format(self.as_slice(), f);
            }
        }
    };
}

store! {
    /// Up to `CAPACITY` textures, by id.
    ///
    /// ```
    /// use texlet::{Error, Format, Texture, TextureId, TextureStore};
    ///
    /// let mut store = TextureStore::<1>::new();
    /// let grey = store.add(Texture::new(Format::L8, 1, 1, &[128])?)?;
    /// assert_eq!(store.get(grey)?.fetch(0, 0, 0)?, [128, 128, 128, 255]);
    /// assert!(store.get(TextureId::NONE)?.is_blank());
    /// assert_eq!(store.add(Texture::BLANK), Err(Error::StoreFull));
    /// # Ok::<(), Error>(())
    /// ```
    TextureStore, Texture, TextureId, NoSuchTexture, "[`Error::NoSuchTexture`]."
}

store! {
    /// Up to `CAPACITY` cubes, by id.
    ///
    /// ```
    /// use texlet::{Cube, CubeId, CubeLayout, CubeStore, Error, Texture};
    ///
    /// let mut store = CubeStore::<2>::new();
    /// let sky = store.add(Cube::new(&[Texture::BLANK; 6], CubeLayout::SeenFromInside)?)?;
    /// let reflected = CubeId::ENVIRONMENT;
    /// assert_eq!(store.get(reflected).err(), Some(Error::UnresolvedEnvironment));
    /// assert_eq!(store.get(reflected.resolve(sky))?.size(), 1);
    /// # Ok::<(), Error>(())
    /// ```
    CubeStore, Cube, CubeId, NoSuchCube,
    "[`Error::NoCube`], [`Error::UnresolvedEnvironment`] or [`Error::NoSuchCube`]."
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_that_name_nothing_are_refused() {
        let (mut textures, cubes) = (TextureStore::<2>::new(), CubeStore::<2>::new());
        let first = textures.add(Texture::BLANK).unwrap();
        assert_eq!(textures.get(TextureId(2)).err(), Some(Error::NoSuchTexture));
        assert_eq!(
            textures.replace(TextureId::NONE, Texture::BLANK),
            Err(Error::NoSuchTexture)
        );
        let black = Texture::new(crate::Format::L8, 1, 1, &[0]).unwrap();
        textures.replace(first, black).unwrap();
        assert!(!textures.get(first).unwrap().is_blank());
        assert_eq!(cubes.get(CubeId::NONE).err(), Some(Error::NoCube));
        assert_eq!(cubes.get(CubeId(1)).err(), Some(Error::NoSuchCube));
        assert_eq!(CubeId(1).resolve(CubeId(2)), CubeId(1));
    }
}
