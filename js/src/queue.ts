// Calls wait their turn for one worker, which keeps the solver's tables.

import type { Reply, Request } from "./messages.js";
import { compileModule, startThread, type Thread } from "./thread.js";

/**
 * A busy worker hears no message, so only ending it stops a search, and that loses its tables.
 * Most searches end by themselves if they are given this much longer.
 */
const GRACE_MS = 250;

let module: Promise<WebAssembly.Module> | undefined;
let thread: Thread | undefined;
let onReply: (reply: Reply) => void;
let lastTurn: Promise<unknown> = Promise.resolve();

/** The JSON that a request gives. */
export function run(request: Request, signal?: AbortSignal): Promise<string> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = () => reject(signal?.reason);
    signal?.addEventListener("abort", abort);
    lastTurn = lastTurn
      .then(() => runInWorker(request, signal))
      .then(resolve, reject)
      .finally(() => signal?.removeEventListener("abort", abort));
  });
}

async function runInWorker(request: Request, signal?: AbortSignal): Promise<string> {
  module ??= compileModule();
  const work = thread ? request : { ...request, module: await module };
  signal?.throwIfAborted();

  let timer: ReturnType<typeof setTimeout> | undefined;
  const giveUpSoon = () => {
    timer = setTimeout(() => onReply({ crash: "it was aborted" }), GRACE_MS);
  };
  signal?.addEventListener("abort", giveUpSoon);
  const reply = await new Promise<Reply>((resolve) => {
    onReply = resolve;
    currentThread().send(work);
  });
  signal?.removeEventListener("abort", giveUpSoon);
  clearTimeout(timer);

  if ("json" in reply) return reply.json;
  if ("badInput" in reply) throw new Error(reply.badInput);
  thread?.stop();
  thread = undefined;
  throw new Error(`the solver stopped: ${reply.crash}`);
}

function currentThread(): Thread {
  // A worker that has been ended may still deliver its last reply.
  const own: Thread = thread ?? startThread((reply) => thread === own && onReply(reply));
  thread = own;
  return own;
}
