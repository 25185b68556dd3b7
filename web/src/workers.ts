// Where jobs run.
//
// A busy Worker hears no message, so the only way to stop one is to end it. Jobs that need the
// tables are short, and queue for one Worker that lasts. Any other job gets a Worker of its own,
// which is ended when the job is over or cancelled.

import { readFile } from "./database.ts";
import type { FromWorker, GameEvent, Job, ToWorker } from "./protocol.ts";

/** The tables' Worker is restarted if a cancelled job is still running after this long. */
const CANCEL_TIMEOUT_MS = 1500;

/** `id` is `null` once the job is cancelled. */
interface Work {
  id: number | null;
  message: ToWorker;
}

/** One Worker, and its queue. The first in the queue is running. */
class Lane {
  queue: Work[] = [];
  /** There is none after a failure, until the next job. */
  private worker: Worker | undefined;
  private deadline: number | undefined;

  constructor(
    private readonly start: () => Worker,
    private readonly report: (event: GameEvent) => void,
  ) {
    this.worker = this.listenTo(start());
  }

  add(work: Work): void {
    if (this.queue.push(work) === 1) this.post(work);
  }

  cancel(id: number): void {
    const running = this.queue[0];
    if (running?.id === id) {
      running.id = null;
      this.deadline = window.setTimeout(() => this.restart(null), CANCEL_TIMEOUT_MS);
    }
    this.queue = this.queue.filter((work) => work.id !== id);
  }

  end(): void {
    clearTimeout(this.deadline);
    if (this.worker) this.worker.onmessage = null;
    this.worker?.terminate();
    this.worker = undefined;
  }

  private post({ message }: Work): void {
    this.worker ??= this.listenTo(this.start());
    this.worker.postMessage(message);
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
    const id = this.queue.shift()?.id ?? null;
    if (this.queue[0]) this.post(this.queue[0]);
    if (id !== null) this.report({ kind: "jobEnded", id, error });
  }
}

export class Workers {
  private tables: Lane | undefined;
  /** It is started ahead, so that a job need not wait for that. */
  private spare: Lane | undefined;
  private readonly own = new Map<number, { lane: Lane; isQuick: boolean }>();

  constructor(
    private readonly script: string,
    private readonly module: WebAssembly.Module,
    private readonly report: (event: GameEvent) => void,
  ) {}

  run(job: Job): void {
    const { id, request, isQuick } = job;
    if (job.usesTables) {
      this.tables ??= this.newLane();
      this.tables.add({ id, message: { kind: "run", request, file: undefined } });
      return;
    }
    const lane = this.spare ?? this.newLane();
    this.spare = isQuick ? undefined : this.newLane();
    this.own.set(id, { lane, isQuick });
    const start = (file?: Uint8Array) => lane.add({ id, message: { kind: "run", request, file } });
    if (job.file === null) start();
    else void readFile(job.file).then(start);
  }

  cancel(id: number): void {
    this.tables?.cancel(id);
    // A quick job is left to end, so that its Worker can be used again.
    if (this.own.get(id)?.isQuick) return;
    this.own.get(id)?.lane.end();
    this.own.delete(id);
  }

  /** For a board that is too large for tables, their memory is given back. */
  prepare(usesTables: boolean): void {
    this.spare ??= this.newLane();
    if (usesTables) {
      this.tables ??= this.newLane();
    } else if (this.tables?.queue.every((work) => work.id === null)) {
      this.tables.end();
      this.tables = undefined;
    }
  }

  private newLane(): Lane {
    const start = () => {
      const worker = new Worker(this.script, { type: "module" });
      worker.postMessage({ kind: "start", module: this.module } satisfies ToWorker);
      return worker;
    };
    return new Lane(start, (event) => {
      if (event.kind === "jobEnded") this.release(event.id);
      this.report(event);
    });
  }

  /** WebAssembly never gives memory back, so only a Worker that has done little is used again. */
  private release(id: number): void {
    const { lane, isQuick } = this.own.get(id) ?? {};
    this.own.delete(id);
    if (isQuick && !this.spare) this.spare = lane;
    else lane?.end();
  }
}
