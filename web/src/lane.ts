// One Worker, and the work that waits for it.
//
// A busy Worker hears no message, and Chromium lets one run for two seconds after it is ended. But
// a Worker can read a blob's address while it works. So each piece of work gets such an address as
// its ticket, and stops when it finds that the page has revoked it.

import type { FromWorker, GameEvent, ToWorker, Work } from "./protocol.ts";

/** The Worker is restarted if a cancelled job is still running after this long. */
const CANCEL_TIMEOUT_MS = 1500;

/** `id` is `null` if the game expects no answer. */
interface Queued {
  id: number | null;
  work: Work;
}

export class Lane {
  /** The first is running. */
  queue: Queued[] = [];
  /** There is none after a failure, until the next job. */
  private worker: Worker | undefined;
  private ticket = "";
  private deadline: number | undefined;

  constructor(
    private readonly start: () => Worker,
    private readonly report: (event: GameEvent) => void,
    private readonly onIdle: () => void,
  ) {
    this.worker = this.listenTo(start());
  }

  add(id: number | null, work: Work): void {
    if (this.queue.push({ id, work }) === 1) this.post(work);
  }

  cancel(id: number): void {
    const running = this.queue[0];
    if (running?.id === id) {
      running.id = null;
      URL.revokeObjectURL(this.ticket);
      this.deadline = window.setTimeout(() => this.restart(null), CANCEL_TIMEOUT_MS);
    }
    this.queue = this.queue.filter((queued) => queued.id !== id);
  }

  end(): void {
    clearTimeout(this.deadline);
    URL.revokeObjectURL(this.ticket);
    if (this.worker) this.worker.onmessage = null;
    this.worker?.terminate();
    this.worker = undefined;
  }

  private post(work: Work): void {
    this.worker ??= this.listenTo(this.start());
    this.ticket = URL.createObjectURL(new Blob());
    this.worker.postMessage({ kind: "work", work, ticket: this.ticket } satisfies ToWorker);
  }

  private listenTo(worker: Worker): Worker {
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      const id = this.queue[0]?.id ?? null;
      if (data.kind === "ended") this.next(null);
      else if (id !== null) this.report({ kind: "response", id, response: data.response });
    };
    // A panic leaves the Worker's memory in no state to go on with.
    worker.onerror = (error) => this.restart(error.message ?? "it could not be started");
    return worker;
  }

  private restart(error: string | null): void {
    this.end();
    this.next(error);
  }

  private next(error: string | null): void {
    clearTimeout(this.deadline);
    URL.revokeObjectURL(this.ticket);
    const id = this.queue.shift()?.id ?? null;
    if (this.queue[0]) this.post(this.queue[0].work);
    else this.onIdle();
    if (id !== null) this.report({ kind: "jobEnded", id, error });
  }
}
