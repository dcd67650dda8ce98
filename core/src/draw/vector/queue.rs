//! Joining the stretches of a line. Where the footprint changes along a row they are a vector or
//! two long, and mostly differ only in the share of their second level.

use core::ops::Range;

use crate::draw::pixel::types::Run;
use crate::draw::raster::minify::weight;
use crate::draw::raster::perspective::Stretches;
use crate::draw::raster::taps::Taps;
use crate::draw::raster::walk::Walk;

/// Each pixel's weight on both levels, which is walked as if it were a place.
pub(super) struct Weights {
    run: Run,
    later: heapless::Deque<Run, 16>,
}

impl Weights {
    pub fn is_empty(&self) -> bool {
        self.run.count == 0 && self.later.is_empty()
    }
}

impl Walk for Weights {
    #[inline(always)]
    fn run(&mut self) -> &mut Run {
        &mut self.run
    }

    #[inline(always)]
    fn turn(&mut self) {
        self.run = self.later.pop_front().unwrap_or(Run {
            count: u32::MAX,
            ..self.run
        });
    }
}

pub(crate) struct Queue {
    /// A stretch that has been measured, and could not join those before it.
    waiting: Option<(Taps, Range<i32>)>,
    /// Empty unless the first stretch's shares do not serve them all. Painting uses them up.
    pub(super) weights: Weights,
}

impl Queue {
    #[inline(always)]
    pub(super) fn new() -> Self {
        let run = Run {
            at: [0; 2],
            step: [0; 2],
            count: 0,
        };
        Self {
            waiting: None,
            weights: Weights {
                run,
                later: heapless::Deque::new(),
            },
        }
    }

    /// As [`Stretches::next_stretch`], with as many of the next joined to it as can be.
    pub fn next_stretch(&mut self, stretches: &mut Stretches<'_>) -> Range<i32> {
        let mut measure = || {
            let columns = stretches.next_stretch();
            (stretches.taps, columns)
        };
        let (first, mut joined) = self.waiting.take().unwrap_or_else(&mut measure);
        let kind = |taps: &Taps| (taps.filter, taps.level, taps.count, taps.is_single());
        let weights = |taps: &Taps, columns: &Range<i32>| Run {
            at: [256 - taps.next_share, taps.next_share].map(|share| weight(taps, share, 0) as i32),
            step: [0; 2],
            count: columns.len() as u32,
        };
        while first.count == 1 && !self.weights.later.is_full() {
            let (taps, columns) = measure();
            if columns.is_empty() || kind(&taps) != kind(&first) {
                self.waiting = Some((taps, columns)).filter(|(_, columns)| !columns.is_empty());
                break;
            }
            if taps.next_share != first.next_share && self.weights.is_empty() {
                self.weights.run = weights(&first, &joined);
            }
            if !self.weights.is_empty() {
                _ = self.weights.later.push_back(weights(&taps, &columns));
            }
            joined.end = columns.end;
        }
        stretches.taps = first;
        joined
    }
}
