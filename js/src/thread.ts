// A worker, in a browser or in Node.
//
// Its script and the WebAssembly are part of this file once it is built, so that no bundler or
// server has to find them.

import packedWasm from "../generated/slideblur_js_bg.wasm.gz";
import script from "../generated/worker.txt";
import type { Reply, Work } from "./messages.js";

export interface Thread {
  send(work: Work): void;
  stop(): void;
}

export async function compileModule(): Promise<WebAssembly.Module> {
  const packed = Uint8Array.from(atob(packedWasm), (letter) => letter.charCodeAt(0));
  const bytes = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(bytes).arrayBuffer());
}

export function startThread(onReply: (reply: Reply) => void): Thread {
  const node = globalThis.process?.getBuiltinModule?.("node:worker_threads");
  if (node) {
    const worker = new node.Worker(script, { eval: true, execArgv: [] });
    worker.on("error", (error) => onReply({ crash: String(error) }));
    worker.on("message", (reply) => {
      // An idle worker must not keep the process alive.
      worker.unref();
      onReply(reply);
    });
    return {
      send(work) {
        worker.ref();
        worker.postMessage(work);
      },
      stop: () => void worker.terminate(),
    };
  }
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const worker = new Worker(address);
  worker.onmessage = (event) => onReply(event.data);
  worker.onerror = (event) =>
    onReply({ crash: event.message ?? "the page may not start a worker" });
  return {
    send: (work) => worker.postMessage(work),
    stop() {
      worker.terminate();
      URL.revokeObjectURL(address);
    },
  };
}
