//! The wgpu path, on whatever adapter the machine has: in CI, lavapipe. With none it fails.

use anyhow::Result;
use xshell::{Shell, cmd};

/// With these and the whole workspace, cargo reuses the wgpu that it built for the unit tests.
pub const FEATURES: &str = "--features=texlet-cli/gpu,texlet-window/gpu";

/// The parity sweep passes and catches its planted faults, and each backend draws every scene.
pub fn check(sh: &Shell) -> Result<()> {
    let test = cmd!(
        sh,
        "cargo test --quiet --locked --workspace {FEATURES} --test gpu -- --nocapture"
    );
    Ok(test.run()?)
}
