//! Finding the one or two levels that a read takes, in one walk down a chain.
#![allow(unsafe_code)]

use core::hint::cold_path;
use core::mem::MaybeUninit;

use crate::format::Storage;
use crate::level::Level;
use crate::level_rule::LevelChoice;
use crate::rolled::{each, keep_rolled};
use crate::sampler::Lod;
use crate::texture::Texture;

/// Room for the last level that a read takes, and then for the one above it.
pub(super) type LevelRoom<'a> = [MaybeUninit<Level<'a>>; 2];

impl<'a> Texture<'a> {
    /// The level that was chosen, and the next if its weight is not 0.
    ///
    /// # Safety
    /// The choice was made for this texture's count of levels.
    #[inline(always)]
    pub(super) unsafe fn chosen_levels<'r>(
        &'r self,
        choice: &LevelChoice,
        room: &'r mut LevelRoom<'a>,
    ) -> (&'r Level<'a>, Option<&'r Level<'a>>) {
        let more = usize::from(choice.next_share != Lod::ZERO);
        let last = choice.level as usize + more;
        // SAFETY: the caller's promise, and walking writes each of the two levels but level 0.
        unsafe {
            if last != 0 {
                self.walk_down(last, room);
            }
            let first = match choice.level {
                0 => self.base(),
                _ => room[more].assume_init_ref(),
            };
            (first, (more != 0).then(|| room[0].assume_init_ref()))
        }
    }

    /// Goes down the chain by one level or more. The caller promises that they exist.
    #[inline(never)]
    unsafe fn walk_down(&self, mut steps: usize, room: &mut LevelRoom<'a>) {
        let (format, [_, _, mut rest]) = (self.format(), self.buffers());
        let (unit, mut last) = (
            format.unit(),
            [self.width() as i32 - 1, self.height() as i32 - 1],
        );
        while steps > 0 {
            keep_rolled();
            steps -= 1;
            last = each!(axis in [0, 1] => ((last[axis] - 1) >> 1).max(0));
            let [columns, rows] =
                each!(axis in [0, 1] => (last[axis] >> unit.size_log2()[axis]) as usize + 1);
            let (stride, pixels) = (columns * usize::from(unit.bytes), rest);
            // SAFETY: the later levels are packed, each with its alpha plane.
            rest = unsafe { rest.get_unchecked(stride * rows..) };
            let level = room.get_mut(steps).map(|room| {
                room.write(Level {
                    storage: Storage {
                        pixels,
                        stride,
                        extra: self.base().extra(),
                        extra_stride: 0,
                    },
                    format,
                    width: last[0] as u32 + 1,
                    height: last[1] as u32 + 1,
                })
            });
            if format.alpha_row_bytes(1) != 0 {
                cold_path();
                if let Some(level) = level {
                    (level.storage.extra, level.storage.extra_stride) = (rest, columns);
                }
                // SAFETY: as above.
                rest = unsafe { rest.get_unchecked(columns * rows..) };
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Filter, Format, full_chain_levels};

    #[test]
    fn it_reaches_the_levels_that_a_texture_has() {
        let place = |level: &Level<'_>| {
            let Storage {
                pixels,
                stride,
                extra,
                extra_stride,
            } = level.storage;
            let extra = extra.first().map(core::ptr::from_ref);
            (
                level.width,
                level.height,
                pixels.as_ptr(),
                stride,
                extra,
                extra_stride,
            )
        };
        for &format in Format::ALL {
            for [width, height] in [[32, 32], [37, 5], [1, 23]] {
                let levels = full_chain_levels(width, height);
                let payload = &[0; 8192][..format.payload_bytes(width, height, levels).unwrap()];
                let texture = Texture::from_levels(format, width, height, levels, payload).unwrap();
                for first in 0..levels - 1 {
                    let (filter, next_share) = (Filter::Linear, Lod::DELTA);
                    let choice = LevelChoice {
                        filter,
                        level: first,
                        next_share,
                    };
                    let room = &mut [MaybeUninit::uninit(); 2];
                    // SAFETY: both are under the count of levels.
                    let (finer, coarser) = unsafe { texture.chosen_levels(&choice, room) };
                    assert_eq!(place(finer), place(&texture.level_or_last(first)));
                    assert_eq!(
                        coarser.map(place),
                        Some(place(&texture.level_or_last(first + 1)))
                    );
                }
            }
        }
    }
}
