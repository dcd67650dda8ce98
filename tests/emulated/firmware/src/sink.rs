//! Where pictures go, and what measures the calls that draw them.

use core::fmt::Debug;

use texlet::Error;

use crate::load::Load;

/// Where finished pictures go.
pub trait Sink {
    /// Takes one picture, or the error that stopped it, and a description of how it was drawn.
    fn picture(&mut self, description: &impl Debug, bytes: Result<&[u8], Error>);

    /// Says how much work the next picture is, so that the host can hold it to its worst case.
    fn expect(&mut self, _load: Load) {}

    /// Makes a call into texlet. Firmware notes how much stack and how many instructions it takes.
    fn call<T>(&mut self, call: impl FnOnce() -> T) -> T {
        call()
    }

    /// Makes a call whose instructions are no part of the picture's draw.
    fn call_aside<T>(&mut self, call: impl FnOnce() -> T) -> T {
        call()
    }

    /// Makes a call that paints up to `pixels` in long runs. Setting up a run may divide, but a
    /// pixel loop may not, so firmware also counts its divisions.
    fn paint_runs<T>(&mut self, _pixels: u32, call: impl FnOnce() -> T) -> T {
        self.call(call)
    }
}
