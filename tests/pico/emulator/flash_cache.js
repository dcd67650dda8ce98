// Counts the misses of a two-way cache in front of flash.

/**
 * @typedef {object} Geometry
 * @property {number} bytes
 * @property {number} lineBytes
 */

/** @type {Geometry} */
const RP2040 = { bytes: 16 << 10, lineBytes: 8 };

export class FlashCache {
  misses = 0;
  /** Each set's lines, the more recently used first. */
  #lines;

  /**
   * Watches every read of `chip` from flash, of code and data alike.
   * @param {import("rp2040js").RP2040} chip
   * @param {(address: number) => boolean} isFlash
   * @param {Geometry} geometry
   */
  constructor(chip, isFlash, { bytes, lineBytes } = RP2040) {
    this.#lines = new Int32Array(bytes / lineBytes);
    this.empty();
    const lineLog = Math.log2(lineBytes);
    for (const name of /** @type {const} */ (["readUint8", "readUint16", "readUint32"])) {
      const read = chip[name].bind(chip);
      chip[name] = (address) => {
        if (isFlash(address >>> 0)) this.#touch(address >>> lineLog);
        return read(address);
      };
    }
  }

  empty() {
    this.#lines.fill(-1);
  }

  /** @param {number} line */
  #touch(line) {
    const lines = this.#lines;
    const set = (2 * line) % lines.length;
    if (lines[set] === line) return;
    if (lines[set + 1] !== line) this.misses++;
    lines[set + 1] = lines[set];
    lines[set] = line;
  }
}
