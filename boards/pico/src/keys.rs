//! The four keys, and what they change.

use embedded_hal::digital::InputPin;
use texlet_pico::Input;
use texlet_scenes::Settings;

/// A key's contacts have stopped bouncing after this long.
const SETTLE_MICROS: u64 = 20_000;

const ACTIONS: [fn(&mut Settings); 4] = [
    |settings| settings.scene = settings.scene.next(),
    Settings::cycle_filtering,
    Settings::cycle_mix,
    Settings::cycle_wrap,
];

pub struct Keys {
    pins: [Input; 4],
    down: [bool; 4],
    next_look: u64,
}

impl Keys {
    pub fn new(pins: [Input; 4]) -> Self {
        Self {
            pins,
            down: [false; 4],
            next_look: 0,
        }
    }

    /// Acts on new presses. Call it between strips, as a press can be shorter than a frame.
    pub fn poll(&mut self, micros: u64, settings: &mut Settings) {
        if micros < self.next_look {
            return;
        }
        for ((pin, was_down), action) in self.pins.iter_mut().zip(&mut self.down).zip(ACTIONS) {
            let Ok(down) = pin.is_low();
            if down != *was_down {
                (*was_down, self.next_look) = (down, micros + SETTLE_MICROS);
                if down {
                    action(settings);
                }
            }
        }
    }
}
