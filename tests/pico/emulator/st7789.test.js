import assert from "node:assert/strict";
import test from "node:test";
import { St7789 } from "./st7789.js";

// Milliseconds after the reset, the command, and its data.
const GOOD = {
  wake: [120, 0x11],
  turn: [130, 0x36, 0x60],
  invert: [130, 0x21],
  format: [130, 0x3a, 0x55],
  on: [130, 0x29],
  columns: [130, 0x2a, 0, 3, 0, 3],
  rows: [130, 0x2b, 0, 1, 0, 2],
  pixels: [130, 0x2c, 1, 2, 3, 4],
  next: [130, 0x13],
};

function show(changes, pulse = 10e3, panel = new St7789()) {
  panel.setResetPin(false, -pulse);
  panel.setResetPin(true, 0);
  for (const [millis, command, ...data] of Object.values({ ...GOOD, ...changes }).filter(Boolean)) {
    panel.command(command, millis * 1e6);
    for (const byte of data) panel.data(byte);
  }
  return panel.picture();
}

test("pixels land in their window", () => {
  const picture = show({});
  assert.deepEqual(
    [486, 487, 966, 967].map((at) => picture[at]),
    [1, 2, 3, 4],
  );
});

test("each mistake is named", () => {
  assert.throws(() => show({}, 1e3), /reset pulse/);
  assert.throws(() => new St7789().command(0x11, 1e9), /before a reset/);
  for (const [changes, complaint] of [
    [{ wake: null }, /asleep/],
    [{ wake: [50, 0x11] }, /120 ms/],
    [{ turn: [121, 0x36, 0x60] }, /5 ms/],
    [{ turn: [130, 0x36, 0x68] }, /BGR/],
    [{ invert: null }, /negative/],
    [{ format: null }, /RGB565/],
    [{ format: [130, 0x3a, 0x55, 0] }, /too many/],
    [{ on: null }, /off/],
    [{ on: [130, 0x99] }, /unknown/],
    [{ columns: [130, 0x2a, 0, 3] }, /short/],
    [{ rows: null }, /glass/],
    [{ pixels: [130, 0x2c, 1, 2] }, /full/],
    [{ pixels: [130, 0x2c, 1, 2, 3, 4, 5] }, /more pixels/],
  ]) {
    assert.throws(() => show(changes), complaint);
  }
});

test("a reset undoes the set-up", () => {
  const panel = new St7789();
  show({}, 10e3, panel);
  panel.setResetPin(false, 1e9);
  panel.setResetPin(true, 2e9);
  assert.throws(() => panel.picture(), /asleep/);
});
