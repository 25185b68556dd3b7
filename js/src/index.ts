export * as blur from "./blur.js";
export type { Board, Cancellable, Seed, Size } from "./call.js";
export * as slide from "./slide.js";
