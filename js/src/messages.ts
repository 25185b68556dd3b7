// What passes between the caller's thread and the worker.

export interface Request {
  name: string;
  json: string;
}

/** The module comes with a worker's first request. Sending it takes longer than most calls. */
export interface Work extends Request {
  module?: WebAssembly.Module;
}

/** After a `crash`, the module's memory cannot be trusted. */
export type Reply = { json: string } | { badInput: string } | { crash: string };
