//! The second stage: wrapping each tap's places, and finding its texels.

use core::ops::Range;

use fearless_simd::prelude::*;

use super::places::Places;
use super::wrap::{limit, wrapped};
use crate::draw::pixel::types::Place;
use crate::draw::raster::source::Source;
use crate::rolled::each;
use crate::simd::room::{Filling, Room};
use crate::simd::{Words, vectorized};

/// Some of the taps that each pixel of a piece takes on one level.
pub(super) struct Batch<'b, S: Simd> {
    pub places: &'b [Places<S>],
    pub taps: Range<u32>,
    /// From a pixel's place to its tap 0, and from a tap to the next.
    pub first: Place,
    pub step: Place,
}

impl<S: Simd> Batch<'_, S> {
    /// Where a tap reads.
    #[inline(always)]
    pub fn moved(&self, places: &Places<S>, tap: u32) -> Places<S> {
        each!(axis in [0, 1] => places[axis] + (self.first[axis] + self.step[axis] * tap as i32) as u32)
    }
}

/// From places on a source's window to the offsets of their first texels, if texels are words.
#[derive(Clone, Copy)]
pub(super) struct Offsets {
    first: u32,
    stride: u32,
}

impl Offsets {
    #[inline(always)]
    pub fn new(source: &Source<'_>) -> Self {
        let [left, top] = each!(axis in [0, 1] => u32::from(source.axes[axis].window.first));
        let stride = source.level.storage.stride as u32;
        Self {
            first: top.wrapping_mul(stride).wrapping_add(4 * left),
            stride,
        }
    }

    #[inline(always)]
    pub fn of<S: Simd>(self, [u, v]: Places<S>) -> Words<S> {
        (v >> 16) * self.stride + (u >> 16 << 2) + self.first
    }
}

/// One read for each pixel of a vector.
#[derive(Clone, Copy)]
pub(super) struct Address<S: Simd> {
    /// They lie on the source's window.
    pub places: Places<S>,
    pub offsets: Words<S>,
}

/// A batch's reads, tap after tap. Each mask has a bit for each of them.
pub(super) struct Addresses<'a, S: Simd> {
    pub reads: &'a [Address<S>],
    /// Those that had to be moved onto the window.
    pub wrapped: u32,
    /// Those with some texels that do not lie side by side.
    pub on_seam: u32,
}

#[inline(never)]
pub(super) fn address<'a, S: Simd>(
    simd: S,
    source: &Source<'_>,
    batch: &Batch<'_, S>,
    room: &'a mut Room<Address<S>>,
) -> Addresses<'a, S> {
    vectorized!(simd, {
        let (axes, offsets) = (&source.axes, Offsets::new(source));
        let masks = each!(axis in [0, 1] => axes[axis].mask as u32);
        let limits = each!(axis in [0, 1] => limit(&axes[axis]));
        let (mut reads, mut bit, mut moved, mut on_seam) = (Filling::new(room), 1_u32, 0, 0);
        for tap in batch.taps.clone() {
            for places in batch.places {
                let [u, v] = batch.moved(places, tap);
                let mut places = [u & masks[0], v & masks[1]];
                if !(places[0].simd_lt(limits[0]) & places[1].simd_lt(limits[1])).all_true() {
                    places = each!(axis in [0, 1] => wrapped(simd, &axes[axis], places[axis]));
                    let [across, down] = each!(axis in [0, 1] => places[axis].cast_signed().simd_gt(axes[axis].limit));
                    moved |= bit;
                    on_seam |= if (across | down).any_true() { bit } else { 0 };
                }
                let offsets = offsets.of::<S>(places);
                reads.push(Address { places, offsets });
                bit <<= 1;
            }
        }
        Addresses {
            reads: reads.filled(),
            wrapped: moved,
            on_seam,
        }
    })
}
