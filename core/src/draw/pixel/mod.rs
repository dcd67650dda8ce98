//! The arithmetic of one pixel, and the plain types that loops exchange.

pub(crate) mod compose;
#[cfg(arm_dsp)]
mod dsp;
pub(crate) mod filter;
pub(crate) mod passes;
pub(crate) mod space;
#[cfg(thumb1)]
mod thumb1;
pub(crate) mod types;
