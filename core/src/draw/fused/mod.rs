//! Fused loops, which sample and blend at once. Each gives the bits of the sampler and the blender
//! that it stands for.
#![allow(unsafe_code)]

#[cfg(arm_dsp)]
#[cfg_attr(
    arm_helium,
    allow(unused, reason = "two vector passes beat some of these loops")
)]
mod dsp;
#[cfg(arm_helium)]
mod helium;
pub(crate) mod nearest;
mod portable;
pub(crate) mod table;
#[cfg(thumb1)]
mod thumb1;
