//! The samplers for Cortex-M cores with Helium. Each gives the bits of its Rust twin.
//!
//! Vector loads fault unless their lanes are aligned, so each loop leaves to its
//! [DSP sibling](super::dsp) what is not, and what is too short to repay vectors. The loops are
//! tail-predicated: lanes past a run's last pixel touch no memory.

pub(crate) mod coarse;
pub(crate) mod filter;
pub(crate) mod frame;
pub(super) mod indices;
pub(crate) mod loops;

pub(super) use loops::tuned;
