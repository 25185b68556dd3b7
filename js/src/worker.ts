// The worker's script, which answers one request at a time.

import { call, initSync } from "../generated/slideblur_js.js";
import type { Reply, Work } from "./messages.js";

const port = globalThis.process?.getBuiltinModule?.("node:worker_threads").parentPort ?? self;

(port as EventTarget).addEventListener("message", (event) => {
  port.postMessage(answer((event as MessageEvent<Work>).data));
});

function answer({ module, name, json }: Work): Reply {
  try {
    if (module) initSync({ module });
    return { json: call(name, json) };
  } catch (error) {
    return typeof error === "string" ? { badInput: error } : { crash: String(error) };
  }
}
