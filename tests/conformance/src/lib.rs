//! Generated cases, and the properties that the core must have on each.
//!
//! A case is made from a string of bytes by [`Dice`], so proptest and the fuzzers run the same
//! [`properties`] and differ only in where the bytes come from. Without the `host` feature only the
//! generator is built. It makes the same case on every CPU, so firmware replays what the host drew.
#![cfg_attr(not(feature = "host"), no_std)]

mod buffer;
mod canvas;
mod dice;
#[cfg(feature = "host")]
mod drawn;
mod figure;
#[cfg(feature = "host")]
mod guarded;
mod large;
mod picture;
#[cfg(feature = "host")]
pub mod properties;
mod samplers;
mod scene;
mod sheet;
mod sky;
#[cfg(feature = "host")]
mod stored;
mod upright;

pub use buffer::{Content, Placement};
pub use canvas::{Background, Canvas};
pub use dice::Dice;
pub use figure::{Figure, Roll};
#[cfg(feature = "host")]
pub use guarded::Guarded;
pub use picture::Picture;
pub use scene::Scene;
pub use sheet::Sheet;
pub use sky::{Cubemap, Sky};
#[cfg(feature = "host")]
pub use stored::Stored;

/// `Err` says what went wrong, and on which case.
#[cfg(feature = "host")]
pub type Verdict = Result<(), String>;

/// Fails the property with a message unless the condition holds.
#[macro_export]
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        match $condition {
            true => {}
            false => return Err(format!($($message)+)),
        }
    };
}
