// Where jobs run.
//
// Quick jobs queue for one Worker that lasts, and jobs that need the tables for another. The largest
// tables would hold those up, so a third Worker builds them and then takes the second's place. Any
// other job gets a Worker to itself.

import { readFile } from "./database.ts";
import { Lane } from "./lane.ts";
import type { GameEvent, Job, ToWorker } from "./protocol.ts";

/** A board is on screen this long before its largest tables are built, so that its par comes first. */
const BUILD_DELAY_MS = 1000;
/** WebAssembly never gives memory back, so a Worker is ended if no job takes it within this time. */
const SPARE_LIFE_MS = 3000;

export class Workers {
  private readonly quick: Lane;
  private tables: Lane | undefined;
  /** It builds the largest tables, and then becomes `tables`. */
  private builder: Lane | undefined;
  private buildTimer: number | undefined;
  /** The tables of the board on screen. */
  private wanted: string | null = null;
  /** The Workers that have a job to themselves, by its id. */
  private readonly own = new Map<number, Lane>();
  /** The last of those whose job ended or was cancelled. */
  private spare: Lane | undefined;
  private spareTimer: number | undefined;

  constructor(
    private readonly script: string,
    private readonly module: WebAssembly.Module,
    private readonly report: (event: GameEvent) => void,
  ) {
    this.quick = this.newLane();
  }

  run(job: Job): void {
    const { id, request } = job;
    const lane = this.laneFor(job);
    const start = (file?: Uint8Array) => lane.add(id, { kind: "job", request, file });
    if (job.file === null) start();
    else void readFile(job.file).then(start);
  }

  cancel(id: number): void {
    for (const lane of [this.quick, this.tables, this.own.get(id)]) lane?.cancel(id);
    this.release(id);
  }

  /** Gets ready for the board on screen, and gives back the memory of the last board's tables. */
  prepare(tables: string | null): void {
    if (tables === this.wanted) return;
    this.wanted = tables;
    clearTimeout(this.buildTimer);
    this.builder?.end();
    this.builder = undefined;
    if (this.tables?.queue.every(({ id }) => id === null)) {
      this.tables.end();
      this.tables = undefined;
    }
    if (tables === null) return;
    this.buildTimer = window.setTimeout(() => {
      this.builder = this.newLane();
      this.builder.add(null, { kind: "buildTables", tables });
    }, BUILD_DELAY_MS);
  }

  private laneFor({ id, isQuick, usesTables }: Job): Lane {
    if (isQuick) return this.quick;
    if (usesTables) {
      this.tables ??= this.newLane();
      return this.tables;
    }
    const lane = this.spare ?? this.newLane();
    this.spare = undefined;
    this.own.set(id, lane);
    return lane;
  }

  /** An idle tables Worker gives way to a builder that has finished, or to none if none is wanted. */
  private replaceTables(): void {
    const isOutdated = this.wanted === null || this.builder?.queue.length === 0;
    if (!isOutdated || this.tables?.queue.length) return;
    this.tables?.end();
    [this.tables, this.builder] = [this.builder, undefined];
  }

  private release(id: number): void {
    const lane = this.own.get(id);
    if (!lane) return;
    this.own.delete(id);
    this.endSpare();
    this.spare = lane;
    this.spareTimer = window.setTimeout(() => this.endSpare(), SPARE_LIFE_MS);
  }

  private endSpare(): void {
    clearTimeout(this.spareTimer);
    this.spare?.end();
    this.spare = undefined;
  }

  private newLane(): Lane {
    const start = () => {
      const worker = new Worker(this.script, { type: "module" });
      worker.postMessage({ kind: "start", module: this.module } satisfies ToWorker);
      return worker;
    };
    const report = (event: GameEvent) => {
      if (event.kind === "jobEnded") this.release(event.id);
      this.report(event);
    };
    return new Lane(start, report, () => this.replaceTables());
  }
}
