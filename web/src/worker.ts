// A Worker that runs the game's jobs, one at a time.

import { initSync, Solver } from "#wasm";
import type { FromWorker, ToWorker } from "./protocol.ts";

/** Reading a ticket takes a millisecond or two, so it is done only this often. */
const TICKET_CHECK_MS = 40;

let solver: Solver | undefined;

function send(message: FromWorker): void {
  self.postMessage(message);
}

function canRead(address: string): boolean {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", address, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

/** Makes the function that tells whether the page has revoked a ticket, as `lane.ts` explains. */
function watchTicket(ticket: string): () => boolean {
  let [isRevoked, lastCheck] = [false, performance.now()];
  return () => {
    if (!isRevoked && performance.now() - lastCheck > TICKET_CHECK_MS) {
      isRevoked = canReadBlobs && !canRead(ticket);
      lastCheck = performance.now();
    }
    return isRevoked;
  };
}

/** A server's Content Security Policy may forbid it. Then only ending this Worker stops a job. */
const canReadBlobs = canRead(URL.createObjectURL(new Blob()));

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if (data.kind === "start") {
    initSync({ module: data.module });
    solver = new Solver();
    return;
  }
  const { work, ticket } = data;
  // The solvers call this by its name.
  Object.assign(self, { isWorkCancelled: watchTicket(ticket) });
  if (work.kind === "buildTables") {
    solver?.buildTables(work.tables);
  } else {
    const respond = (response: string) => send({ kind: "response", response });
    solver?.run(work.request, work.file, respond);
  }
  send({ kind: "ended" });
};
