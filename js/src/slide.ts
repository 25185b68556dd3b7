// The sliding-tile puzzle, at any size. The gap is 0.

import { type Board, type Cancellable, call, randomSeed, type Seed, type Size } from "./call.js";

/** With `"multi"`, a run of tiles slid one way is one move. */
export type Metric = "single" | "multi";

/** One tile's move. */
export interface Step {
  /** The cell that the tile leaves, from 0 in reading order. */
  index: number;
  direction: "left" | "right" | "up" | "down";
}

export interface ScrambleOptions extends Cancellable {
  /** 4×4 by default. */
  size?: Size;
  seed?: Seed;
  /** The exact length of the shortest solution. */
  moves?: number;
}

export interface ReadOptions extends Cancellable {
  /** The shape of a flat list that is not square. */
  size?: Size;
}

export interface SolveOptions extends ReadOptions {
  /** 1 by default, and no limit with `optimal`. */
  seconds?: number;
  /** Gives a solution that is proven shortest, or none. */
  optimal?: boolean;
  metric?: Metric;
  /** `"gap-last"` (the default), `"gap-first"`, `"snail"` or a board. */
  goal?: Board;
}

interface Search {
  board: string;
  metric: Metric;
  nodes: number;
  seconds: number;
}

export interface Solved extends Search {
  status: "solved";
  /** The way that each tile moves, as in `R2DLU3`. */
  moves: string;
  length: number;
  /** Whether it is proven shortest. */
  optimal: boolean;
  /** No solution is shorter than this. */
  lower_bound: number;
  steps: Step[];
}

export interface Unsolved extends Search {
  status: "impossible" | "gave_up";
  reason: string;
  lower_bound?: number;
  moves?: undefined;
  length?: undefined;
  optimal?: undefined;
  steps?: undefined;
}

export interface Hint {
  status: "solved" | "impossible";
  /** What to aim for and how, or why there is nothing to do. */
  text: string;
  moves: string;
  /** The moves that reach the aim. There are none on a finished or impossible board. */
  steps: Step[];
  /** The tile to watch. */
  tile: number | null;
  /** The cell to bring it to. */
  target: number | null;
}

/** The rows of a random solvable board. */
export function scramble(options: ScrambleOptions = {}): Promise<number[][]> {
  return call("slide.scramble", { ...options, seed: options.seed ?? randomSeed() });
}

/** The shortest solution that is found in the time. */
export function solve(board: Board, options: SolveOptions = {}): Promise<Solved | Unsolved> {
  return call("slide.solve", { ...options, board });
}

/** The next aim of the row-by-row method, from any position. */
export function hint(board: Board, options: ReadOptions = {}): Promise<Hint> {
  return call("slide.hint", { ...options, board });
}
