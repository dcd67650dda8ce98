//! Each page that has a Rust example. `cargo xtask test manual` fails if one is missing.

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;
#[cfg(doctest)]
#[doc = include_str!("../../../docs/assets.md")]
struct Assets;
#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
struct Rust;
#[cfg(doctest)]
#[doc = include_str!("../../../docs/textures.md")]
struct Textures;
