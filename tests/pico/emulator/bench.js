// Runs the benchmark's M0+ harness on rp2040js's core, from memory with no wait states.
// The arguments are the image, then the addresses of `board_reset`, `board_count_start` and
// `board_count_stop`. It reads and writes what the harness does, with cycles as the count.

import { readFileSync } from "node:fs";
import { RP2040 } from "rp2040js";

/** As in tests/xtask/board. */
const MEMORY = 0x2100_0000;
const MEMORY_BYTES = 4 << 20;
const SEMIHOSTING = { open: 1, write: 5, read: 6, exit: 0x20 };

const [image, ...addresses] = process.argv.slice(2);
const [reset, countStart, countStop] = addresses.map(Number);
const memory = Buffer.alloc(MEMORY_BYTES);
readFileSync(image).copy(memory);

const chip = new RP2040();
const { core } = chip;
for (const [bytes, read, write] of /** @type {const} */ ([
  [1, "readUint8", "writeUint8"],
  [2, "readUint16", "writeUint16"],
  [4, "readUint32", "writeUint32"],
])) {
  // Beyond its memory the harness touches only SysTick, whose count is not used here.
  const holds = (/** @type {number} */ address) => (address - MEMORY) >>> 0 < MEMORY_BYTES;
  chip[read] = (address) =>
    holds(address) ? memory.readUIntLE((address - MEMORY) >>> 0, bytes) : 1;
  chip[write] = (address, value) => {
    if (holds(address))
      memory.writeUIntLE((value >>> 0) % 256 ** bytes, (address - MEMORY) >>> 0, bytes);
  };
}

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

core.PC = reset;
core.SP = MEMORY + MEMORY_BYTES;
let [returnAddress, start, cycles] = [0, 0, 0];
while (running) {
  if (core.PC === countStart) returnAddress = core.LR & ~1;
  else if (core.PC === returnAddress) start = core.cycles;
  else if (core.PC === countStop) cycles = core.cycles - start;
  core.executeInstruction();
}
const output = Buffer.concat(written);
output.writeUInt32LE(cycles);
process.stdout.write(output);
