// Blur: given the ink on a cloth and the number of drops, say where they fell.

import { type Board, type Cancellable, call, randomSeed, type Seed, type Size } from "./call.js";

export type Difficulty = "easy" | "medium" | "hard" | "expert";

/** A column and a row, from 0. */
export interface Cell {
  x: number;
  y: number;
}

export interface Drop extends Cell {
  size: 1 | 2 | 3;
}

/** A level of a pack. */
export interface Level {
  id: string;
  kind: "blur";
  width: number;
  height: number;
  drops: number;
  /** `null` is a cell with no number. */
  densities: (number | null)[][];
  level: Difficulty;
  solution: Drop[];
}

export interface GenerateOptions extends Cancellable {
  level?: Difficulty;
  size?: Size;
  drops?: number;
  faded?: boolean;
  tough?: boolean;
  sparse?: boolean;
  seed?: Seed;
}

export interface SolveOptions extends Cancellable {
  /** 10 by default. */
  seconds?: number;
  /** The number of drops, for a board that is only rows. */
  drops?: number;
  size?: Size;
  /** Adds `steps` and `level`. */
  explain?: boolean;
  /** Adds `solutions` and `complete`. */
  countSolutions?: boolean;
}

/** One deduction. */
export interface Step {
  technique: string;
  text: string;
  /** The cells that it reasons from. */
  cells: Cell[];
  places: Drop[];
  rules_out: Drop[];
}

export interface Answer {
  status: "solved" | "impossible" | "gave_up";
  drops?: Drop[];
  /** Why there are no drops. */
  reason?: string;
  steps?: Step[];
  level?: Difficulty | null;
  solutions?: number;
  /** Whether `solutions` is exact. */
  complete?: boolean;
  seconds: number;
}

/** A board that has one solution and needs no guess. */
export function generate(options: GenerateOptions = {}): Promise<Level> {
  return call("blur.generate", { ...options, seed: options.seed ?? randomSeed() });
}

export function solve(board: Board, options: SolveOptions = {}): Promise<Answer> {
  return call("blur.solve", { ...options, board });
}
