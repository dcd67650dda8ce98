//! Each page that has a Rust example. `cargo xtask test manual` fails if one is missing.
#![no_std]

mod firmware;

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;
#[cfg(doctest)]
#[doc = include_str!("../../../docs/assets.md")]
struct Assets;
#[cfg(doctest)]
#[doc = include_str!("../../../docs/recipes.md")]
struct Recipes;
#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
struct Rust;
#[cfg(doctest)]
#[doc = include_str!("../../../docs/speed.md")]
struct Speed;
#[cfg(doctest)]
#[doc = include_str!("../../../docs/textures.md")]
struct Textures;
