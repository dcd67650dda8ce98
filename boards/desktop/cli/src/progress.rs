//! The progress bar.

use std::sync::Once;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// Work shorter than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(200);

/// Counts work on standard error, if that is a terminal, until it is dropped.
pub struct Bar {
    bar: ProgressBar,
    shown: Once,
}

impl Bar {
    pub fn new(verb: &'static str) -> Self {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%")
            .expect("the template is valid");
        let bar = ProgressBar::hidden().with_style(style).with_message(verb);
        Self {
            bar: bar.with_finish(ProgressFinish::AndClear),
            shown: Once::new(),
        }
    }

    /// Adds `done` to a job of `total`.
    pub fn advance(&self, done: u64, total: u64) {
        self.bar.set_length(total);
        self.bar.inc(done);
        if self.bar.elapsed() > PATIENCE {
            self.shown
                .call_once(|| self.bar.set_draw_target(ProgressDrawTarget::stderr()));
        }
    }
}
