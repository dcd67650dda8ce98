//! Draws each picture in guarded memory, measures the calls, and hands the picture to the host.

use core::fmt::Debug;
use core::mem::take;

use texlet::Error;
use texlet_emulated_firmware::{Cases, Memory, OUTPUT_BYTES, SOURCE_BYTES, Sink};

use crate::{Counter, count_divisions, println, set_traps, stack};

/// The host's words: the seed, the first case, the end of the cases, whether to draw the scenes,
/// and whether to touch a guard on purpose.
pub type Orders = [[u8; 4]; 5];

pub const GUARD_BYTES: usize = 4096;

/// Memory that faults when touched, so that even an assembly kernel cannot stray unseen.
#[repr(C, align(4096))]
struct Guard([u8; GUARD_BYTES]);

#[repr(C)]
struct Arena(Guard, [u8; SOURCE_BYTES], Guard, [u8; OUTPUT_BYTES], Guard);

struct Host<W> {
    write: W,
    pictures: u32,
    counter: Counter,
    /// What the calls for the next picture have taken.
    instructions: u32,
    /// The most stack that a call took, and the picture that it was for.
    deepest: (usize, u32),
    /// The most calls of a division helper for a hundred pixels, and the picture.
    most_divisions: (u32, u32),
}

impl<W: FnMut(&[u8])> Sink for Host<W> {
    fn picture(&mut self, _: &impl Debug, bytes: Result<&[u8], Error>) {
        let bytes = bytes
            .inspect_err(|error| println!("refused: {}", error))
            .unwrap_or_default();
        let words = [take(&mut self.instructions), bytes.len() as u32].map(u32::to_le_bytes);
        for part in [words.as_flattened(), bytes] {
            (self.write)(part);
        }
        self.pictures += 1;
    }

    fn call<T>(&mut self, call: impl FnOnce() -> T) -> T {
        let counter = self.counter;
        let (result, count) = self.call_aside(
            #[inline(always)]
            || {
                let start = counter.start();
                (call(), counter.since(start))
            },
        );
        self.instructions += count;
        result
    }

    fn call_aside<T>(&mut self, call: impl FnOnce() -> T) -> T {
        let (result, bytes) = stack::depth_of(call);
        self.deepest = self.deepest.max((bytes, self.pictures));
        result
    }

    fn paint_runs<T>(&mut self, pixels: u32, call: impl FnOnce() -> T) -> T {
        let (result, calls) = count_divisions(|| self.call(call));
        self.most_divisions = self
            .most_divisions
            .max((100 * calls / pixels, self.pictures));
        result
    }
}

/// Draws what the orders ask for. The entry point calls this once.
pub fn run(orders: Orders, write: impl FnMut(&[u8])) {
    const GUARD: Guard = Guard([0; GUARD_BYTES]);
    static mut ARENA: Arena = Arena(GUARD, [0; SOURCE_BYTES], GUARD, [0; OUTPUT_BYTES], GUARD);
    let arena = &raw mut ARENA;
    // SAFETY: the entry point calls this function once, and nothing else names the arena.
    let Arena(before, source, between, output, after) = unsafe { &mut *arena };
    let guards = [before, between, after].map(|guard| guard.0.as_ptr());
    set_traps(guards.map(|guard| guard as u32));

    let [seed, first, end, scenes, test_guard] = orders.map(u32::from_le_bytes);
    if test_guard != 0 {
        // SAFETY: the guard is part of the arena. The fault that follows ends the program.
        unsafe { guards[1].read_volatile() };
    }

    let mut host = Host {
        write,
        pictures: 0,
        counter: Counter::new(),
        instructions: 0,
        deepest: (0, 0),
        most_divisions: (0, 0),
    };
    texlet_emulated_firmware::run(
        &Cases {
            seed,
            numbers: first..end,
            scenes: scenes != 0,
        },
        &mut Memory { source, output },
        &mut host,
    );
    let ((stack, deepest), (divisions, dividing)) = (host.deepest, host.most_divisions);
    println!("{} bytes of stack in picture {}", stack, deepest);
    println!("{} divisions in picture {}", divisions, dividing);
    println!("drew {} pictures", host.pictures);
}
