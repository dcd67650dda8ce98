//! Generated cases, and the properties that the core must have on each.
//!
//! A case is made from a string of bytes by [`Dice`], so proptest and the fuzzers run the same
//! [`properties`] and differ only in where the bytes come from.

mod canvas;
mod dice;
mod figure;
mod guarded;
mod picture;
pub mod properties;
mod samplers;
mod scene;

pub use canvas::{Background, Canvas};
pub use dice::Dice;
pub use figure::{Figure, Roll};
pub use guarded::{Guarded, Placement};
pub use picture::{Content, Picture, Stored};
pub use scene::Scene;

/// `Err` says what went wrong, and on which case.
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
