//! The types of the pins, and of the SPI bus that the panel is on.

use hal::gpio::bank0::{Gpio10, Gpio11};
use hal::gpio::{
    DynPinId, FunctionSioInput, FunctionSioOutput, FunctionSpi, Pin, PullDown, PullUp,
};

use crate::chip::hal;

pub type Output = Pin<DynPinId, FunctionSioOutput, PullDown>;
pub type Input = Pin<DynPinId, FunctionSioInput, PullUp>;
type SpiPins = (
    Pin<Gpio11, FunctionSpi, PullDown>,
    Pin<Gpio10, FunctionSpi, PullDown>,
);
pub type Spi = hal::Spi<hal::spi::Enabled, hal::pac::SPI1, SpiPins>;
