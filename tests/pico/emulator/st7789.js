// A strict model of a 240×240 ST7789 panel held on its side: it throws at whatever would leave a
// real one blank, garbled or out of its data sheet's timing.

export const SIZE = 240;

const MILLISECOND = 1e6;
const LEAST_RESET_PULSE = 10e3;

const SLPOUT = 0x11;
const NORON = 0x13;
const INVOFF = 0x20;
const INVON = 0x21;
const DISPON = 0x29;
const CASET = 0x2a;
const RASET = 0x2b;
const RAMWR = 0x2c;
const MADCTL = 0x36;
const COLMOD = 0x3a;

/** Each known command's count of parameters. */
const PARAMETERS = new Map([
  [SLPOUT, 0],
  [NORON, 0],
  [INVOFF, 0],
  [INVON, 0],
  [DISPON, 0],
  [CASET, 4],
  [RASET, 4],
  [RAMWR, 0],
  [MADCTL, 1],
  [COLMOD, 1],
]);

/** MADCTL for RGB order and a quarter turn, under which the glass starts at address (0, 0). */
const ON_ITS_SIDE = 0x60;
const SIXTEEN_BITS = 0x05;

const AFTER_RESET = {
  awake: false,
  on: false,
  inverted: false,
  addressMode: 0,
  pixelFormat: 0x66,
  columns: [0, 239],
  rows: [0, 319],
};

/**
 * @param {boolean} condition
 * @param {string} complaint
 */
function insist(condition, complaint) {
  if (!condition) throw new Error(`panel: ${complaint}`);
}

export class St7789 {
  /** RGB565, big-endian. It powers up holding noise. */
  #memory = Uint8Array.from({ length: 2 * SIZE * SIZE }, (_, i) => (i * 2654435761) >>> 13);
  #resetStart = Number.NaN;
  #resetEnd = Number.NaN;
  #readyAt = 0;
  #state = { ...AFTER_RESET };
  #command = NORON;
  /** @type {number[]} */
  #parameters = [];
  /** Bytes of pixels since RAMWR. */
  #written = 0;

  /**
   * @param {boolean} high
   * @param {number} nanos
   */
  setResetPin(high, nanos) {
    if (!high) {
      this.#resetStart = nanos;
      this.#resetEnd = Number.NaN;
      this.#state = { ...AFTER_RESET };
    } else if (!Number.isNaN(this.#resetStart)) {
      insist(nanos - this.#resetStart >= LEAST_RESET_PULSE, "the reset pulse is under 10 µs");
      this.#resetEnd = nanos;
      this.#readyAt = nanos + 5 * MILLISECOND;
    }
  }

  /**
   * @param {number} command
   * @param {number} nanos
   */
  command(command, nanos) {
    const name = `command 0x${command.toString(16)}`;
    insist(!Number.isNaN(this.#resetEnd), `${name} came before a reset`);
    insist(nanos >= this.#readyAt, `${name} came within 5 ms of a reset or of waking`);
    insist(PARAMETERS.has(command), `${name} is unknown`);
    insist(this.#parameters.length === PARAMETERS.get(this.#command), `${name} cut the last short`);
    insist(
      this.#command !== RAMWR || this.#written === this.#windowBytes(),
      `${name} came before the window was full`,
    );
    this.#command = command;
    this.#parameters = [];
    if (command === SLPOUT) {
      insist(nanos - this.#resetEnd >= 120 * MILLISECOND, "woken within 120 ms of a reset");
      this.#state.awake = true;
      this.#readyAt = nanos + 5 * MILLISECOND;
    } else if (command === INVON || command === INVOFF) {
      this.#state.inverted = command === INVON;
    } else if (command === DISPON) {
      this.#state.on = true;
    } else if (command === RAMWR) {
      insist((this.#state.pixelFormat & 7) === SIXTEEN_BITS, "the pixel format is not RGB565");
      insist(
        this.#state.addressMode === ON_ITS_SIDE,
        "the picture is turned, mirrored or in BGR order",
      );
      for (const [first, last] of [this.#state.columns, this.#state.rows]) {
        insist(first <= last && last < SIZE, `the window ${first}..${last} is not on the glass`);
      }
      this.#written = 0;
    }
  }

  /** @param {number} byte */
  data(byte) {
    if (this.#command === RAMWR) {
      insist(this.#written < this.#windowBytes(), "more pixels than the window holds");
      const rowBytes = 2 * (this.#state.columns[1] - this.#state.columns[0] + 1);
      const row = this.#state.rows[0] + Math.floor(this.#written / rowBytes);
      this.#memory[2 * (row * SIZE + this.#state.columns[0]) + (this.#written++ % rowBytes)] = byte;
      return;
    }
    const count = this.#parameters.push(byte);
    insist(count <= (PARAMETERS.get(this.#command) ?? 0), "a command has too many parameters");
    const [a, b, c, d] = this.#parameters;
    const range = [(a << 8) | b, (c << 8) | d];
    if (this.#command === MADCTL) this.#state.addressMode = byte;
    if (this.#command === COLMOD) this.#state.pixelFormat = byte;
    if (this.#command === CASET) this.#state.columns = range;
    if (this.#command === RASET) this.#state.rows = range;
  }

  /** What the glass shows. */
  picture() {
    insist(this.#state.awake, "it is asleep");
    insist(this.#state.on, "the display is off");
    insist(this.#state.inverted, "this IPS glass shows a negative unless inversion is on");
    return this.#memory.slice();
  }

  #windowBytes() {
    const { columns, rows } = this.#state;
    return 2 * (columns[1] - columns[0] + 1) * (rows[1] - rows[0] + 1);
  }
}
