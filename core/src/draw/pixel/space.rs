//! The two colour spaces, as types, so that each loop is compiled once for each.

use crate::color::{SrgbTables, WIDENED};

/// How a stored colour becomes the value that is filtered and blended.
pub(crate) trait Space: Copy {
    /// `None` for `Linear`.
    fn tables(self) -> Option<&'static SrgbTables>;

    /// The space of a loop that was chosen for these tables.
    ///
    /// # Safety
    /// There must be tables if the space is [`Srgb`].
    #[allow(unsafe_code)]
    unsafe fn with(tables: Option<&'static SrgbTables>) -> Self;

    /// A byte itself in `Linear`, and otherwise its light out of 255².
    #[inline(always)]
    fn light(self, byte: u32) -> u32 {
        match self.tables() {
            Some(tables) => tables.byte_light[byte as usize % 256].into(),
            None => byte,
        }
    }

    /// The same for the red, green or blue of an RGB565 value.
    #[inline(always)]
    fn field_light(self, value: u16, channel: usize) -> u32 {
        let fields = self.tables().map_or(&WIDENED, |tables| &tables.field_light);
        let value = usize::from(value);
        fields[[value >> 11, 32 + (value >> 5 & 63), value & 31][channel]].into()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Linear;

/// The tables come by reference so that only a pipeline that names them links them.
pub(crate) type Srgb = &'static SrgbTables;

/// Either space, for a loop that is too rare or too short to be worth two copies.
pub(crate) type Either = Option<Srgb>;

#[allow(unsafe_code)]
impl Space for Linear {
    #[inline(always)]
    fn tables(self) -> Either {
        None
    }

    #[inline(always)]
    unsafe fn with(_: Either) -> Self {
        Self
    }
}

#[allow(unsafe_code)]
impl Space for Srgb {
    #[inline(always)]
    fn tables(self) -> Either {
        Some(self)
    }

    #[inline(always)]
    unsafe fn with(tables: Either) -> Self {
        // SAFETY: the caller's promise.
        unsafe { tables.unwrap_unchecked() }
    }
}

#[allow(unsafe_code)]
impl Space for Either {
    #[inline(always)]
    fn tables(self) -> Either {
        self
    }

    #[inline(always)]
    unsafe fn with(tables: Either) -> Self {
        tables
    }
}
