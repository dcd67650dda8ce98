// An RP2040 that boots from a UF2 file, wired as a Pico on Waveshare's Pico-LCD-1.3.

import { GPIOPinState, Simulator } from "rp2040js";
import { St7789 } from "./st7789.js";

export const FLASH = 0x1000_0000;
export const CLOCK_HZ = 125e6;
export const PINS = {
  dataCommand: 8,
  chipSelect: 9,
  clock: 10,
  data: 11,
  reset: 12,
  backlight: 13,
  keys: [15, 17, 19, 21],
  busy: 22,
};

const RP2040_FAMILY = 0xe48b_ff56;
const SPI_FUNCTION = 1;
const MOST_SPI_HZ = 62.5e6;
/** Where the boot ROM copies the first 256 bytes of flash to run them. */
const BOOT_LOADER = 0x2004_1f00;
const DMA_CONTROL = 0x0c;
const DMA_BUSY = 1 << 24;

export class Board {
  panel = new St7789();
  /** Running totals, in CPU cycles: time on the wire, and time that the CPU has waited for DMA. */
  wireCycles = 0;
  waitCycles = 0;
  /** Runs before the panel takes each command. */
  onCommand = () => {};

  /** @param {Buffer} uf2 */
  constructor(uf2) {
    const { rp2040, clock } = new Simulator();
    this.chip = rp2040;
    this.clock = clock;
    /** @type {(component: string, message: string) => void} */
    const fail = (component, message) => {
      throw new Error(`${component}: ${message} at 0x${rp2040.core.PC.toString(16)}`);
    };
    // rp2040js warns of each register that it leaves out. Only its warnings of bad addresses matter.
    rp2040.logger = {
      debug() {},
      info() {},
      warn: (component, message) => component === "RP2040" && fail(component, message),
      error: fail,
    };
    rp2040.onBreak = () => fail("RP2040", "the firmware panicked");
    for (const key of PINS.keys) rp2040.gpio[key].setInputValue(true);
    this.#boot(uf2);
    this.#wirePanel();
    this.#timeWaits();
  }

  /** @param {number} pin */
  isHigh(pin) {
    return this.chip.gpio[pin].value === GPIOPinState.High;
  }

  /**
   * @param {number} pin
   * @param {(high: boolean) => void} listener
   */
  onEdge(pin, listener) {
    this.chip.gpio[pin].addListener((state) => {
      if (state === GPIOPinState.High) listener(true);
      else if (state === GPIOPinState.Low) listener(false);
    });
  }

  /**
   * Does the boot ROM's work, as rp2040js has none.
   * @param {Buffer} uf2
   */
  #boot(uf2) {
    const { chip } = this;
    for (let block = 0; block < uf2.length; block += 512) {
      const [address, length, family] = [12, 16, 28].map((at) => uf2.readUInt32LE(block + at));
      if (family !== RP2040_FAMILY) throw new Error("the UF2 file is not for an RP2040");
      chip.flash.set(uf2.subarray(block + 32, block + 32 + length), address - FLASH);
    }
    let crc = -1;
    for (const byte of chip.flash.subarray(0, 252)) {
      crc ^= byte << 24;
      for (let bit = 0; bit < 8; bit++) crc = (crc << 1) ^ (crc < 0 ? 0x04c1_1db7 : 0);
    }
    if (crc !== chip.flashView.getInt32(252, true))
      throw new Error("the boot loader's CRC is wrong");
    for (let at = 0; at < 256; at++) chip.writeUint8(BOOT_LOADER + at, chip.flash[at]);
    chip.core.PC = BOOT_LOADER;
    chip.core.SP = BOOT_LOADER;
    chip.core.LR = 0;
  }

  /** A byte takes its real time, and the panel reads the control pins at its last bit. */
  #wirePanel() {
    const { chip, clock, panel } = this;
    const spi = chip.spi[1];
    let byte = 0;
    const lastBit = clock.createAlarm(() => {
      if (this.isHigh(PINS.chipSelect)) throw new Error("panel: a byte came while not selected");
      if (this.isHigh(PINS.dataCommand)) {
        panel.data(byte);
      } else {
        this.#checkBus();
        this.onCommand();
        panel.command(byte, clock.nanos);
      }
      spi.completeTransmit(0);
    });
    spi.onTransmit = (value) => {
      byte = value;
      const seconds = 8 / spi.clockFrequency;
      this.wireCycles += seconds * CLOCK_HZ;
      lastBit.schedule(seconds * 1e9);
    };
    this.onEdge(PINS.reset, (high) => panel.setResetPin(high, clock.nanos));
  }

  #checkBus() {
    const {
      spi: [, spi],
      gpio,
      clkSys,
    } = this.chip;
    if (clkSys !== CLOCK_HZ) throw new Error(`the CPU runs at ${clkSys} Hz`);
    if (spi.clockFrequency > MOST_SPI_HZ) throw new Error("panel: the clock is over 62.5 MHz");
    // rp2040js numbers the mode with both polarity and phase set as 2. It has no gap between bytes.
    if (spi.spiMode !== 2 || spi.dataBits !== 8)
      throw new Error("the bus is not in mode 3, 8 bits");
    if ([PINS.clock, PINS.data].some((pin) => gpio[pin].functionSelect !== SPI_FUNCTION)) {
      throw new Error("panel: its clock and data pins are not SPI's");
    }
  }

  /** A wait runs from the first time that the CPU finds DMA busy until it finds it done. */
  #timeWaits() {
    const { core, dma } = this.chip;
    const read = dma.readUint32.bind(dma);
    let lastBusy = 0;
    dma.readUint32 = (offset) => {
      const value = read(offset);
      if (offset === DMA_CONTROL) {
        if (lastBusy) this.waitCycles += core.cycles - lastBusy;
        lastBusy = value & DMA_BUSY ? core.cycles : 0;
      }
      return value;
    };
  }
}
