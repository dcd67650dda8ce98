//! The arithmetic of one pixel, and the plain types that loops exchange.

pub(crate) mod compose;
pub(crate) mod filter;
pub(crate) mod passes;
pub(crate) mod space;
pub(crate) mod types;
