//! The general path's loops for Cortex-M cores with the DSP extension. Each gives the bits of the
//! function that it stands in for, which takes half as many instructions again.
#![allow(unsafe_code)]

pub(super) mod address;
pub(super) mod filter;
