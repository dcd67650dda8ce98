//! The arithmetic of one pixel, and the plain types that loops exchange.

pub(crate) mod compose;
#[cfg(all(arm_dsp, not(arm_helium)))]
mod dsp;
pub(crate) mod effects;
pub(crate) mod filter;
#[cfg(arm_helium)]
mod helium;
pub(crate) mod passes;
pub(crate) mod space;
#[cfg(thumb1)]
mod thumb1;
pub(crate) mod types;
