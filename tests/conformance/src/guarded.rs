//! Buffers that fault when overrun.

#![expect(unsafe_code, reason = "maps and protects pages")]

use crate::Placement;
use region::{Allocation, Protection};
use std::ops::{Deref, DerefMut, Range};

/// Bytes between two inaccessible pages, lying against one of them.
pub struct Guarded {
    pages: Allocation,
    used: Range<usize>,
}

impl Guarded {
    /// A copy of `bytes`.
    pub fn new(bytes: &[u8], placement: Placement) -> Self {
        let page = region::page::size();
        let room = (bytes.len() + 4).next_multiple_of(page);
        let mut pages =
            region::alloc(room + 2 * page, Protection::NONE).expect("memory for a test");
        // SAFETY: the range lies within the allocation, which nothing else refers to.
        unsafe {
            region::protect(
                pages.as_mut_ptr::<u8>().add(page),
                room,
                Protection::READ_WRITE,
            )
        }
        .expect("leave to use the pages");
        let start = match placement {
            Placement::AtEnd => page + room - bytes.len(),
            Placement::FromStart(offset) => page + offset,
        };
        let mut guarded = Self {
            pages,
            used: start..start + bytes.len(),
        };
        guarded.copy_from_slice(bytes);
        guarded
    }
}

impl Deref for Guarded {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        // SAFETY: `used` lies in the accessible pages, which start zeroed and live as long as `self`.
        unsafe {
            std::slice::from_raw_parts(
                self.pages.as_ptr::<u8>().add(self.used.start),
                self.used.len(),
            )
        }
    }
}

impl DerefMut for Guarded {
    fn deref_mut(&mut self) -> &mut [u8] {
        // SAFETY: as in `deref`, and `&mut self` makes the borrow unique.
        unsafe {
            std::slice::from_raw_parts_mut(
                self.pages.as_mut_ptr::<u8>().add(self.used.start),
                self.used.len(),
            )
        }
    }
}
