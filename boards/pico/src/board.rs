//! The clocks, and the wiring of Waveshare's Pico-LCD-1.3. Another panel needs changes only here,
//! and in `pins.rs` if it is on other SPI pins.

use embedded_hal::delay::DelayNs;
use embedded_hal::spi::MODE_3;
use hal::Clock;
use hal::dma::DMAExt;
use hal::fugit::RateExtU32;
use hal::gpio::PinState;
use mipidsi::models::ST7789;
use mipidsi::options::{ColorInversion, Orientation, Rotation};
use texlet_scenes::SIZE;

use crate::chip::{Timer, hal, timer};
use crate::panel::{Link, Panel};
use crate::pins::Input;

const CRYSTAL_HZ: u32 = 12_000_000;
/// The most that an ST7789 takes. The divider picks the fastest rate that is not above it.
const SPI_HZ: u32 = 62_500_000;

pub struct Board {
    pub timer: Timer,
    pub panel: Panel,
    /// A, B, X and Y, which pull their pins low.
    pub keys: [Input; 4],
}

impl Board {
    /// Starts the clocks and wakes the panel. A second call panics.
    pub fn take() -> Self {
        let mut pac = hal::pac::Peripherals::take().expect("the board is taken once");
        let mut watchdog = hal::Watchdog::new(pac.WATCHDOG);
        let clocks = hal::clocks::init_clocks_and_plls(
            CRYSTAL_HZ,
            pac.XOSC,
            pac.CLOCKS,
            pac.PLL_SYS,
            pac.PLL_USB,
            &mut pac.RESETS,
            &mut watchdog,
        )
        .expect("the crystal starts");
        let mut timer = timer!(pac, clocks);
        let bank = hal::Sio::new(pac.SIO).gpio_bank0;
        let pins = hal::gpio::Pins::new(pac.IO_BANK0, pac.PADS_BANK0, bank, &mut pac.RESETS);
        macro_rules! output {
            ($pin:ident, $state:ident) => {
                pins.$pin
                    .into_push_pull_output_in_state(PinState::$state)
                    .into_dyn_pin()
            };
        }
        let backlight = output!(gpio13, Low);

        // Only with the clock idling high does the controller send bytes with no gap between.
        let spi = hal::Spi::<_, _, _, 8>::new(
            pac.SPI1,
            (pins.gpio11.into_function(), pins.gpio10.into_function()),
        )
        .init(
            &mut pac.RESETS,
            clocks.peripheral_clock.freq(),
            SPI_HZ.Hz(),
            MODE_3,
        );
        let channel = pac.DMA.split(&mut pac.RESETS).ch0;
        let link = Link::new(spi, channel, output!(gpio8, Low), output!(gpio9, High));
        // mipidsi's own pulse is the least that the panel takes, less up to a tick of the timer.
        let reset = output!(gpio12, Low);
        timer.delay_ms(1);
        let display = mipidsi::Builder::new(ST7789, link)
            .reset_pin(reset)
            .display_size(SIZE as u16, SIZE as u16)
            .orientation(Orientation::new().rotate(Rotation::Deg90))
            .invert_colors(ColorInversion::Inverted)
            .init(&mut timer)
            .expect("the size suits the controller");

        defmt::println!(
            "{=str} at {=u32} MHz",
            crate::chip::NAME,
            clocks.system_clock.freq().to_MHz()
        );
        Self {
            timer,
            panel: Panel::new(display, backlight, output!(gpio22, Low)),
            keys: [
                pins.gpio15.into_pull_up_input().into_dyn_pin(),
                pins.gpio17.into_pull_up_input().into_dyn_pin(),
                pins.gpio19.into_pull_up_input().into_dyn_pin(),
                pins.gpio21.into_pull_up_input().into_dyn_pin(),
            ],
        }
    }
}
