// A Worker that runs the game's jobs, one at a time.

import { initSync, Solver } from "#wasm";
import type { FromWorker, ToWorker } from "./protocol.ts";

let solver: Solver | undefined;

function send(message: FromWorker): void {
  self.postMessage(message);
}

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if (data.kind === "start") {
    initSync({ module: data.module });
    solver = new Solver();
    return;
  }
  solver?.run(data.request, data.file, (response: string) => send({ kind: "response", response }));
  send({ kind: "ended" });
};
