//! Loops for pixels that each show one texel, and so filter nothing: copies, flips and quarter
//! turns. They give the bits of a sampler and a blender.
//!
//! Any format reaches any target through its [`decode`]r and the target's [`store`]. The other
//! files hold fused loops.
#![allow(unsafe_code)]

pub(crate) mod blocks;
pub(crate) mod copy;
pub(crate) mod decode;
#[cfg(arm_dsp)]
mod dsp;
#[cfg(any(arm_dsp, thumb1))]
mod fours;
pub(crate) mod indexed;
pub(crate) mod masked;
pub(crate) mod store;
#[cfg(any(arm_dsp, thumb1))]
mod thumb;
pub(crate) mod types;
