//! Loops for pixels that each show one texel, and so filter nothing: copies, flips and quarter
//! turns. They give the bits of a sampler and a blender.
//!
//! Any format reaches any target through its [`decode`]r and the target's [`store`]. The other
//! files hold fused loops.
#![allow(unsafe_code)]

pub(crate) mod blocks;
#[cfg(arm_dsp)]
mod blocks_dsp;
pub(crate) mod copy;
#[cfg(any(arm_dsp, thumb1))]
mod copy_thumb;
pub(crate) mod decode;
pub(crate) mod faded;
pub(crate) mod indexed;
pub(crate) mod masked;
#[cfg(arm_dsp)]
mod masked_dsp;
#[cfg(any(arm_dsp, thumb1))]
mod masked_thumb;
#[cfg(thumb1)]
mod masked_thumb1;
pub(crate) mod store;
pub(crate) mod types;
