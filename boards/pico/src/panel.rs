//! Sends one strip to the panel by DMA while the next is drawn.

use core::convert::Infallible;
use core::{iter, mem};

use embedded_dma::ReadBuffer;
use embedded_hal::digital::OutputPin;
use embedded_hal::spi::SpiBus;
use hal::dma::single_buffer::{Config, Transfer};
use hal::dma::{CH0, Channel};
use mipidsi::interface::{Interface, InterfaceKind};
use mipidsi::models::ST7789;
use static_cell::ConstStaticCell;
use texlet::{Error, Rect, Target, TargetFormat};
use texlet_scenes::SIZE;

use crate::chip::hal;
use crate::pins::{Output, Spi};

const STRIP_ROWS: u32 = 32;
/// The most pixels in a strip.
pub const STRIP_PIXELS: u32 = SIZE * STRIP_ROWS;

/// Pixels that start on a word are written fastest.
#[repr(align(4))]
struct Buffer([u8; 2 * STRIP_PIXELS as usize]);

static BUFFERS: [ConstStaticCell<Buffer>; 2] = [const { ConstStaticCell::new(Buffer([0; _])) }; 2];

/// A buffer, and how many of its bytes to send.
struct Strip {
    buffer: &'static mut Buffer,
    length: usize,
}

// SAFETY: the bytes are static, and nothing else can reach them while a transfer owns the strip.
unsafe impl ReadBuffer for Strip {
    type Word = u8;

    unsafe fn read_buffer(&self) -> (*const u8, usize) {
        let bytes = &self.buffer.0[..self.length];
        (bytes.as_ptr(), bytes.len())
    }
}

enum Bus {
    Idle(Channel<CH0>, Strip, Spi),
    Sending(Transfer<Channel<CH0>, Strip, Spi>),
}

/// The wires to the panel. mipidsi's own interface has no DMA.
pub struct Link {
    /// Empty only while its state changes.
    bus: Option<Bus>,
    data_command: Output,
    chip_select: Output,
}

impl Link {
    pub fn new(spi: Spi, channel: Channel<CH0>, data_command: Output, chip_select: Output) -> Self {
        let strip = Strip {
            buffer: BUFFERS[0].take(),
            length: 0,
        };
        Self {
            bus: Some(Bus::Idle(channel, strip, spi)),
            data_command,
            chip_select,
        }
    }

    /// Waits until the last bit is out. DMA finishes sooner, with bytes still in the FIFO.
    fn finish(&mut self) -> (Channel<CH0>, Strip, Spi) {
        let (channel, strip, spi) = match self.bus.take().expect("the bus is always put back") {
            Bus::Idle(channel, strip, spi) => (channel, strip, spi),
            Bus::Sending(transfer) => transfer.wait(),
        };
        while spi.is_busy() {}
        (channel, strip, spi)
    }

    /// Sends `bytes` once all before them have gone, and returns when they have gone too.
    fn write(&mut self, bytes: &[u8]) {
        let (channel, strip, mut spi) = self.finish();
        let Ok(()) = spi.write(bytes);
        let Ok(()) = spi.flush();
        self.bus = Some(Bus::Idle(channel, strip, spi));
    }

    /// Starts to send `strip`, and leaves the spare one in its place.
    fn exchange(&mut self, strip: &mut Strip) {
        let (channel, spare, spi) = self.finish();
        self.bus = Some(Bus::Sending(
            Config::new(channel, mem::replace(strip, spare), spi).start(),
        ));
    }
}

impl Interface for Link {
    type Word = u8;
    type Error = Infallible;

    const KIND: InterfaceKind = InterfaceKind::Serial4Line;

    fn send_command(&mut self, command: u8, args: &[u8]) -> Result<(), Infallible> {
        self.write(&[]);
        // A pulse of chip select resets the panel's count of bits.
        self.chip_select.set_high()?;
        self.data_command.set_low()?;
        cortex_m::asm::delay(8);
        self.chip_select.set_low()?;
        self.write(&[command]);
        self.data_command.set_high()?;
        self.write(args);
        Ok(())
    }

    fn send_pixels<const N: usize>(
        &mut self,
        pixels: impl IntoIterator<Item = [u8; N]>,
    ) -> Result<(), Infallible> {
        pixels.into_iter().for_each(|pixel| self.write(&pixel));
        Ok(())
    }

    fn send_repeated_pixel<const N: usize>(
        &mut self,
        pixel: [u8; N],
        count: u32,
    ) -> Result<(), Infallible> {
        self.send_pixels(iter::repeat_n(pixel, count as usize))
    }
}

pub struct Panel {
    display: mipidsi::Display<Link, ST7789, Output>,
    /// The one that DMA is not reading.
    strip: Strip,
    backlight: Output,
    /// High while a frame is being drawn, for an oscilloscope or an emulator.
    busy: Output,
}

impl Panel {
    /// The panel takes each pixel's high byte first.
    pub const FORMAT: TargetFormat = TargetFormat::RGB565_BE;

    pub(crate) fn new(
        display: mipidsi::Display<Link, ST7789, Output>,
        backlight: Output,
        busy: Output,
    ) -> Self {
        Self {
            display,
            strip: Strip {
                buffer: BUFFERS[1].take(),
                length: 0,
            },
            backlight,
            busy,
        }
    }

    /// Shows a whole frame. `draw` is called for each strip, and must paint all of it.
    pub fn show(
        &mut self,
        mut draw: impl FnMut(&mut Target) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.start_frame();
        for top in (0..SIZE).step_by(STRIP_ROWS as usize) {
            let area = Rect::new(0, top as i32, SIZE, STRIP_ROWS.min(SIZE - top));
            let mut strip = Target::new(Self::FORMAT, area.width, area.height, self.buffer())?;
            strip.set_origin(area.x, area.y)?;
            draw(&mut strip)?;
            self.send(area);
        }
        self.end_frame();
        Ok(())
    }

    /// Starts a frame whose strips the caller chooses.
    pub fn start_frame(&mut self) {
        let Ok(()) = self.busy.set_high();
    }

    /// Ends a frame. The first turns the light on, since until then the panel holds noise.
    pub fn end_frame(&mut self) {
        let Ok(()) = self.backlight.set_high();
        let Ok(()) = self.busy.set_low();
    }

    /// Where to draw the next strip.
    pub fn buffer(&mut self) -> &mut [u8] {
        &mut self.strip.buffer.0
    }

    /// Waits for the last strip, then starts to send the buffer to `area`.
    pub fn send(&mut self, area: Rect) {
        let [left, top, right, bottom] =
            [area.x, area.y, area.columns().end - 1, area.rows().end - 1].map(|edge| edge as u16);
        // With no pixels this only opens the window.
        let Ok(()) = self.display.set_pixels(left, top, right, bottom, []);
        self.strip.length = 2 * (area.width * area.height) as usize;
        // SAFETY: only pixels follow, so the state that mipidsi keeps of the panel stays true.
        unsafe { self.display.dcs() }.exchange(&mut self.strip);
    }
}
