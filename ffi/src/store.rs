//! Textures and cubes by id, in the caller's arrays.

use core::mem::MaybeUninit;

use texlet::{Cube, CubeId, Error, Texture, TextureId};

use crate::args::{self, put, required};
use crate::cube::texlet_cube;
use crate::opaque::{Opaque, get, get_mut, init};
use crate::status::{Outcome, run, texlet_status};
use crate::texture::texlet_texture;

/// Names a texture in a store. A zeroed id means no texture, and gives the blank one.
#[repr(C)]
pub struct texlet_texture_id {
    /// Counts from 1.
    pub number: u32,
}

/// Names a cube in a store. A zeroed id means no cube.
#[repr(C)]
pub struct texlet_cube_id {
    /// Counts from 1.
    pub number: u32,
}

/// Stands for a scene's environment, whichever cube that is. See `texlet_cube_id_resolve`.
#[unsafe(no_mangle)]
pub static texlet_cube_id_environment: texlet_cube_id = texlet_cube_id {
    number: CubeId::ENVIRONMENT.0,
};

/// Textures by id, in an array of yours.
#[repr(C)]
pub struct texlet_texture_store {
    opaque: [MaybeUninit<usize>; 4],
}
opaque!(texlet_texture_store, Store<Texture<'static>>);

/// Cubes by id, in an array of yours.
#[repr(C)]
pub struct texlet_cube_store {
    opaque: [MaybeUninit<usize>; 4],
}
opaque!(texlet_cube_store, Store<Cube<'static>>);

/// The first `count` slots are filled.
pub(crate) struct Store<T: 'static> {
    slots: &'static mut [MaybeUninit<T>],
    count: usize,
}

impl<T: Copy> Store<T> {
    /// Packs its values into an array of the C structs that could each hold one.
    unsafe fn new<C: Opaque<Value = T>>(slots: *mut C, capacity: usize) -> Outcome<Self> {
        // SAFETY: the crate's contract; a `C` is at least as large and as aligned as a `T`.
        let slots = unsafe { args::elements_mut(slots.cast(), capacity, |_| Ok(())) }?;
        Ok(Self { slots, count: 0 })
    }

    fn items(&self) -> &[T] {
        // SAFETY: `count` rises only as `push` fills a slot.
        unsafe {
            self.slots
                .get(..self.count)
                .unwrap_or_default()
                .assume_init_ref()
        }
    }

    fn push(&mut self, item: &T) {
        if let Some(slot) = self.slots.get_mut(self.count) {
            slot.write(*item);
            self.count += 1;
        }
    }

    /// Overwrites the item that `find` picks, if that is one of the store's own.
    fn replace(&mut self, item: &T, find: impl Fn(&[T]) -> Result<&T, Error>) -> Option<()> {
        let index = self.items().element_offset(find(self.items()).ok()?)?;
        self.slots.get_mut(index)?.write(*item);
        Some(())
    }
}

/// Makes an empty store in `capacity` slots, whose contents are from then on the store's own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_texture_store_init(
    store: Option<&mut MaybeUninit<texlet_texture_store>>,
    slots: *mut texlet_texture,
    capacity: usize,
) -> texlet_status {
    // SAFETY: the crate's contract.
    run(|| init(store, unsafe { Store::new(slots, capacity) }?))
}

/// Adds a copy of a texture.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_texture_store_add(
    store: Option<&mut texlet_texture_store>,
    texture: Option<&texlet_texture>,
    id_out: Option<&mut MaybeUninit<texlet_texture_id>>,
) -> texlet_status {
    run(|| {
        let (store, texture, id_out) = (get_mut(store)?, get(texture)?, required(id_out)?);
        let TextureId(number) = TextureId::after(store.count, store.slots.len())?;
        store.push(texture);
        put(Some(id_out), texlet_texture_id { number })
    })
}

/// Puts a texture in the place of one that the store holds.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_texture_store_replace(
    store: Option<&mut texlet_texture_store>,
    id: texlet_texture_id,
    texture: Option<&texlet_texture>,
) -> texlet_status {
    run(|| {
        let done = get_mut(store)?.replace(get(texture)?, |all| TextureId(id.number).lookup(all));
        Ok(done.ok_or(Error::NoSuchTexture)?)
    })
}

/// Copies out the texture with an id.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_texture_store_get(
    store: Option<&texlet_texture_store>,
    id: texlet_texture_id,
    texture_out: Option<&mut MaybeUninit<texlet_texture>>,
) -> texlet_status {
    run(|| {
        init(
            texture_out,
            *TextureId(id.number).lookup(get(store)?.items())?,
        )
    })
}

/// As `texlet_texture_store_init`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn texlet_cube_store_init(
    store: Option<&mut MaybeUninit<texlet_cube_store>>,
    slots: *mut texlet_cube,
    capacity: usize,
) -> texlet_status {
    // SAFETY: the crate's contract.
    run(|| init(store, unsafe { Store::new(slots, capacity) }?))
}

/// Adds a copy of a cube.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_cube_store_add(
    store: Option<&mut texlet_cube_store>,
    cube: Option<&texlet_cube>,
    id_out: Option<&mut MaybeUninit<texlet_cube_id>>,
) -> texlet_status {
    run(|| {
        let (store, cube, id_out) = (get_mut(store)?, get(cube)?, required(id_out)?);
        let CubeId(number) = CubeId::after(store.count, store.slots.len())?;
        store.push(cube);
        put(Some(id_out), texlet_cube_id { number })
    })
}

/// Puts a cube in the place of one that the store holds.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_cube_store_replace(
    store: Option<&mut texlet_cube_store>,
    id: texlet_cube_id,
    cube: Option<&texlet_cube>,
) -> texlet_status {
    run(|| {
        let done = get_mut(store)?.replace(get(cube)?, |all| CubeId(id.number).lookup(all));
        Ok(done.ok_or(Error::NoSuchCube)?)
    })
}

/// Copies out the cube with an id. A zeroed id and the environment's are refused.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_cube_store_get(
    store: Option<&texlet_cube_store>,
    id: texlet_cube_id,
    cube_out: Option<&mut MaybeUninit<texlet_cube>>,
) -> texlet_status {
    run(|| init(cube_out, *CubeId(id.number).lookup(get(store)?.items())?))
}

/// `environment` if `id` is `texlet_cube_id_environment`, and otherwise `id`.
#[unsafe(no_mangle)]
pub extern "C" fn texlet_cube_id_resolve(
    id: texlet_cube_id,
    environment: texlet_cube_id,
) -> texlet_cube_id {
    let CubeId(number) = CubeId(id.number).resolve(CubeId(environment.number));
    texlet_cube_id { number }
}
