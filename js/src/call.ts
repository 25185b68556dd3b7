// JavaScript's values to the library's JSON, and back.

import { run } from "./queue.js";

type Cells = ArrayLike<number | null>;

/** Text in any form that the command line reads, rows of numbers, a flat list or a pack's level. */
export type Board =
  | string
  | Cells
  | readonly Cells[]
  | { readonly tiles: Cells | readonly Cells[] }
  | { readonly densities: readonly Cells[]; readonly drops: number };

/** `"4x3"`, width first, or one number for a square. */
export type Size = string | number;

/** A whole number from 0 to 2⁶⁴ − 1. It gives the same board as on the command line. */
export type Seed = number | bigint | string;

export interface Cancellable {
  /** Aborting it rejects the call with the signal's reason, and stops the work. */
  signal?: AbortSignal;
}

export async function call<Result>(
  name: string,
  { signal, ...values }: Cancellable & Record<string, unknown>,
): Promise<Result> {
  return JSON.parse(await run({ name, json: JSON.stringify(values, plain) }, signal));
}

export function randomSeed(): Seed {
  return crypto.getRandomValues(new BigUint64Array(1))[0];
}

/** A value that JSON can hold. As `null`, NaN would pass for the gap, or for no option at all. */
function plain(_key: string, value: unknown): unknown {
  if (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value))) {
    return String(value);
  }
  return ArrayBuffer.isView(value) ? Array.from(value as Uint8Array) : value;
}
