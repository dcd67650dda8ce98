// Reads a job as JSON, has the firmware draw its frames, and prints what happened as JSON.

import { readFileSync } from "node:fs";
import { Board, CLOCK_HZ, FLASH, PINS } from "./board.js";
import { FlashCache } from "./flash_cache.js";

/**
 * @typedef {object} Job
 * @property {string} uf2 The image's path.
 * @property {number | null} rtt The address of the RTT control block, if the firmware has one.
 * @property {number | null} held_frame The address of the firmware's `HELD_FRAME`, if it has one.
 * @property {number} stack_end The lowest address that the stack may reach.
 * @property {boolean} profile Whether to count the last frame's cycles by address, and cache misses.
 * @property {{key: number | null, number: number}[]} frames Each with a key to press before it.
 */

/** No frame, nor start-up, takes this many cycles unless it hangs. */
const PATIENCE = 4 * CLOCK_HZ;
const DEBOUNCE_NANOS = 25e6;

/** @type {Job} */
const job = JSON.parse(readFileSync(0, "utf8"));
const board = new Board(readFileSync(job.uf2));
const { chip, clock } = board;
const cache = job.profile
  ? new FlashCache(chip, (address) => address >>> 24 === FLASH >>> 24)
  : { misses: 0 };
const cyclesAt = new Uint32Array(job.profile ? 1 << 20 : 0);

const report = {
  /** @type {{cycles: number, wire_cycles: number, wait_cycles: number, misses: number}[]} */
  frames: [],
  /** @type {number[][]} */
  pictures: [],
  /** @type {number[]} */
  log: [],
  /** @type {number[][]} */
  profile: [],
  lowest_stack: 2 ** 32,
  /** @type {string | null} */
  error: null,
};

/** Empties the firmware's RTT buffer, as a probe would. */
function readLog() {
  const { rtt } = job;
  if (rtt === null) return;
  const field = (/** @type {number} */ offset) => chip.readUint32(rtt + offset);
  const [buffer, size, write] = [field(28), field(32), field(36)];
  for (let read = field(40); read !== write; read = (read + 1) % size) {
    report.log.push(chip.readUint8(buffer + read));
  }
  chip.writeUint32(rtt + 40, write);
}

/** A frame's last strip is still on the wire when the next frame starts, so pictures lag. */
function takePictures() {
  while (report.pictures.length < report.frames.length) {
    if (!board.isHigh(PINS.backlight)) throw new Error("panel: the backlight is off");
    report.pictures.push(Array.from(board.panel.picture()));
  }
}

/**
 * Runs until `pin` next goes high or low.
 * @param {number} pin
 * @param {boolean} level
 */
function runUntil(pin, level) {
  const { core } = chip;
  const deadline = core.cycles + PATIENCE;
  let reached = false;
  board.onEdge(pin, (high) => {
    reached ||= high === level;
  });
  while (!reached) {
    const address = core.PC;
    const cycles = core.executeInstruction();
    clock.tick(cycles * (1e9 / CLOCK_HZ));
    if (job.profile && address >>> 24 === FLASH >>> 24) cyclesAt[(address - FLASH) >>> 1] += cycles;
    if (core.SP < report.lowest_stack) report.lowest_stack = core.SP;
    if (core.cycles > deadline) throw new Error(`the firmware hung at 0x${address.toString(16)}`);
  }
  if (report.lowest_stack < job.stack_end) throw new Error("the stack overflowed");
}

function run() {
  board.onCommand = takePictures;
  const totals = () => [chip.core.cycles, board.wireCycles, board.waitCycles, cache.misses];
  // By now the firmware has initialised its statics.
  runUntil(PINS.reset, false);
  let wasPressed = false;
  for (const { key, number } of job.frames) {
    if (job.held_frame !== null) chip.writeUint32(job.held_frame, number);
    if (key !== null || wasPressed) clock.tick(DEBOUNCE_NANOS);
    if (key !== null) chip.gpio[PINS.keys[key]].setInputValue(false);
    wasPressed = key !== null;
    runUntil(PINS.busy, true);
    for (const pin of PINS.keys) chip.gpio[pin].setInputValue(true);
    cyclesAt.fill(0);
    const before = totals();
    runUntil(PINS.busy, false);
    const [cycles, wire_cycles, wait_cycles, misses] = totals().map((total, i) =>
      Math.round(total - before[i]),
    );
    report.frames.push({ cycles, wire_cycles, wait_cycles, misses });
    readLog();
  }
  clock.tick(DEBOUNCE_NANOS);
  takePictures();
  cyclesAt.forEach((cycles, index) => {
    if (cycles) report.profile.push([FLASH + 2 * index, cycles]);
  });
}

try {
  run();
} catch (error) {
  report.error = error instanceof Error ? error.message : String(error);
  readLog();
}
console.log(JSON.stringify(report));
