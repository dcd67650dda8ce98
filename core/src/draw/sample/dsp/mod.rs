//! The samplers for Cortex-M cores with the DSP extension. Each gives the bits of its Rust twin.

pub(crate) mod filter;
pub(crate) mod frame;
pub(crate) mod loops;

pub(super) use loops::tuned;
