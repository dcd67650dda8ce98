// Counts the misses of the RP2040's flash cache: 16 kB in two ways of 8-byte lines.

const SETS = 1024;

export class FlashCache {
  misses = 0;
  /** Each set's lines, the more recently used first. */
  #lines = new Int32Array(2 * SETS).fill(-1);

  /**
   * Watches every read of `chip` from flash, of code and data alike.
   * @param {import("rp2040js").RP2040} chip
   * @param {(address: number) => boolean} isFlash
   */
  constructor(chip, isFlash) {
    for (const name of /** @type {const} */ (["readUint8", "readUint16", "readUint32"])) {
      const read = chip[name].bind(chip);
      chip[name] = (address) => {
        if (isFlash(address >>> 0)) this.#touch(address >>> 3);
        return read(address);
      };
    }
  }

  /** @param {number} line */
  #touch(line) {
    const lines = this.#lines;
    const set = 2 * (line % SETS);
    if (lines[set] === line) return;
    if (lines[set + 1] !== line) this.misses++;
    lines[set + 1] = lines[set];
    lines[set] = line;
  }
}
