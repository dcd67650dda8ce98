//! The scenes.

pub mod cards;
pub mod common;
pub mod floor;
pub mod mirror;
pub mod television;
pub mod watch;
pub mod wooden_crate;
pub mod wrap;

mod ball;
