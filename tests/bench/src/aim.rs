//! What a row may cost on each core.

use xtask::cores::{self, Core};

use crate::table;

/// No row that release 0.1 had may take more than this times what it took then.
pub const ABOVE_RELEASE: f64 = 1.05;

/// Xtensa's limits, over the M0+'s.
pub const XTENSA_FACTOR: f64 = 1.2;

/// A figure to meet, and one to head for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub limit: f64,
    pub goal: Option<f64>,
}

impl Bounds {
    pub const fn new([limit, goal]: [f64; 2]) -> Self {
        let goal = Some(goal);
        Self { limit, goal }
    }

    pub const fn limit(limit: f64) -> Self {
        Self { limit, goal: None }
    }

    pub fn times(self, factor: f64) -> Self {
        Self {
            limit: factor * self.limit,
            goal: self.goal.map(|goal| factor * goal),
        }
    }
}

/// What a workload may cost.
#[derive(Clone, Copy)]
pub enum Aim {
    /// No more than [`release_limit`].
    None,
    /// The M33 takes the M4F's, as does the M55 if it has none of its own. RV32 takes the M0+'s.
    Fixed { m4f: Bounds, m0: Bounds },
    /// Multiples of what another workload takes.
    Times(Bounds, &'static str),
    /// At most half of what its peer takes. It runs only on the cores that peers do.
    HalfOfPeer,
}

/// The M0+'s value for the cores with no DSP extension, and the M4F's for the rest.
pub fn by_class<T>(core: &Core, m4f: T, m0: T) -> T {
    match *core {
        cores::M0 | cores::RV32 | cores::XTENSA => m0,
        _ => m4f,
    }
}

/// The limit that release 0.1's figure sets, if it had the row and the core.
pub fn release_limit([workload, core, interface]: [&str; 3]) -> Option<f64> {
    if core == cores::XTENSA.name {
        return None;
    }
    let mut lines = table::lines(include_str!("../release-0.1.txt"));
    let line = lines.find(|line| line.word("name") == workload)?;
    Some(ABOVE_RELEASE * line.figure(&format!("{core}-{interface}"))?)
}
