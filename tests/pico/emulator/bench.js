// Runs the benchmark's M0+ harness on rp2040js's core, from memory with no wait states.
// Its one argument is a `Job` as JSON. It reads and writes what the harness does, with cycles and
// the misses of a cold cache as each case's two figures.

import { readFileSync } from "node:fs";
import { RP2040 } from "rp2040js";
import { FlashCache } from "./flash_cache.js";

/**
 * @typedef {object} Job
 * @property {string} image The file that holds the harness's memory.
 * @property {Record<string, number>} symbols The harness's addresses.
 * @property {(import("./flash_cache.js").Geometry & {holdsCode: boolean}) | null} flash The cache
 *   that the source is read through, if there is one.
 */

/** As in boards/bare. */
const MEMORY = 0x2100_0000;
const MEMORY_BYTES = 4 << 20;
const FLASH = 0x1000_0000;
const SEMIHOSTING = { open: 1, write: 5, read: 6, exit: 0x20 };

/** @type {Job} */
const { image, symbols, flash } = JSON.parse(process.argv[2]);
const memory = Buffer.alloc(MEMORY_BYTES);
readFileSync(image).copy(memory);

const source = flash ? FLASH : symbols.source;
memory.writeUInt32LE(source, symbols.source_address - MEMORY);
const isMoved = (/** @type {number} */ address) =>
  flash !== null && (address - source) >>> 0 < MEMORY_BYTES;

const chip = new RP2040();
const { core } = chip;
for (const [bytes, read, write] of /** @type {const} */ ([
  [1, "readUint8", "writeUint8"],
  [2, "readUint16", "writeUint16"],
  [4, "readUint32", "writeUint32"],
])) {
  // Beyond its memory the harness touches only SysTick, whose count is not used here.
  const holds = (/** @type {number} */ address) => (address - MEMORY) >>> 0 < MEMORY_BYTES;
  chip[read] = (seen) => {
    const address = isMoved(seen) ? seen - source + symbols.source : seen;
    return holds(address) ? memory.readUIntLE((address - MEMORY) >>> 0, bytes) : 1;
  };
  chip[write] = (address, value) => {
    if (holds(address))
      memory.writeUIntLE((value >>> 0) % 256 ** bytes, (address - MEMORY) >>> 0, bytes);
  };
}

const isCode = (/** @type {number} */ address) =>
  address >= MEMORY && address < symbols.board_init_end;
const cache =
  flash &&
  new FlashCache(
    chip,
    (address) => isMoved(address) || (flash.holdsCode && isCode(address)),
    flash,
  );

let input = readFileSync(0);
/** @type {Buffer[]} */
const written = [];
let running = true;
chip.onBreak = () => {
  const [operation, block] = core.registers;
  const [, address, length] = [0, 4, 8].map((offset) => chip.readUint32(block + offset));
  const bytes = memory.subarray(address - MEMORY, address - MEMORY + length);
  core.registers[0] = operation === SEMIHOSTING.open ? 1 : 0;
  if (operation === SEMIHOSTING.read) input = input.subarray(input.copy(bytes));
  if (operation === SEMIHOSTING.write) written.push(Buffer.from(bytes));
  if (operation === SEMIHOSTING.exit) running = false;
};

core.PC = symbols.board_reset;
core.SP = MEMORY + MEMORY_BYTES;
const { board_count_start: countStart, board_count_stop: countStop } = symbols;
const totals = () => [core.cycles, cache?.misses ?? 0];
/** Each case's figures, and where they go in the output. */
const counts = [];
let [returnAddress, before] = [0, totals()];
while (running) {
  if (core.PC === countStart) {
    returnAddress = core.LR & ~1;
  } else if (core.PC === returnAddress) {
    cache?.empty();
    before = totals();
  } else if (core.PC === countStop) {
    const figures = totals().map((total, index) => total - before[index]);
    counts.push({ figures, at: written.reduce((sum, part) => sum + part.length, 0) });
  }
  core.executeInstruction();
}
const output = Buffer.concat(written);
for (const { figures, at } of counts) {
  for (const index of [0, 1]) output.writeUInt32LE(figures[index], at + 4 * index);
}
process.stdout.write(output);
