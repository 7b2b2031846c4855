import { setImmediate } from "node:timers/promises";

const SLICE_MS = 10;
let sliceStart = performance.now();

/** Long loops `await` this at each step. It yields to other work every few milliseconds, and is nearly free otherwise. */
export function breathe(): Promise<void> | undefined {
  if (performance.now() - sliceStart < SLICE_MS) return undefined;
  return setImmediate().then(() => void (sliceStart = performance.now()));
}
