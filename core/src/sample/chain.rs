//! Walking down a texture's levels, which finds a second level sooner than looking it up does.

use core::mem::MaybeUninit;

use crate::format::level_size;
use crate::level::Level;
use crate::rolled::keep_rolled;
use crate::texture::{Texture, packed_level_inline, split};

pub(super) struct Chain<'t, 'a> {
    texture: &'t Texture<'a>,
    /// The level last reached, and the bytes of all those down to it but the first.
    index: u32,
    passed: usize,
    /// Level 0 is never copied here.
    level: MaybeUninit<Level<'a>>,
}

impl<'t, 'a> Chain<'t, 'a> {
    /// It starts on level 0.
    #[inline(always)]
    pub fn new(texture: &'t Texture<'a>) -> Self {
        Self {
            texture,
            index: 0,
            passed: 0,
            level: MaybeUninit::uninit(),
        }
    }

    /// Goes down so many levels, which the texture has. Only the first call may take no steps.
    #[inline(always)]
    pub fn descend(&mut self, steps: u32) -> &Level<'a> {
        let base = self.texture.base();
        if steps == 0 {
            return base;
        }
        let (format, last) = (base.format, self.index + steps);
        let (size, start) = loop {
            keep_rolled();
            self.index += 1;
            let [width, height] = [
                level_size(base.width, self.index),
                level_size(base.height, self.index),
            ];
            let ([stride, alpha_stride], start) = (format.packed_strides(width), self.passed);
            self.passed += (stride + alpha_stride) * format.rows(height);
            if self.index == last {
                break ([width, height], start);
            }
        };
        let [_, palette, mips] = self.texture.buffers();
        self.level
            .write(packed_level_inline(format, size, palette, split(mips, start).1).0)
    }
}
