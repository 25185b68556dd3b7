// The browser as the game's host: it gives the game events, does its tasks and shows its frames.

import type { Game } from "#wasm";
import type { ButtonBar } from "./buttons.ts";
import { appendHistory, readHistory } from "./database.ts";
import type { FrameDetails, GameEvent, Input, Task } from "./protocol.ts";
import { cssColor, type Screen } from "./screen.ts";
import { download, send } from "./sharing.ts";
import { Workers } from "./workers.ts";

/** While a quick job runs, the frame waits this long for its result, so that nothing flickers. */
const QUICK_WAIT_MS = 150;

export interface Parts {
  game: Game;
  screen: Screen;
  buttons: ButtonBar;
  filePicker: HTMLInputElement;
  /** It is told with each frame whether something is open over the board. */
  notePage: (hasPage: boolean) => void;
  workerScript: string;
  module: WebAssembly.Module;
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message || error.name : String(error);
}

export class Host {
  private readonly workers: Workers;
  /** When each quick job that is running was started, by its id. Input waits for them. */
  private readonly quickJobs = new Map<number, number>();
  private readonly waitingInput: Input[] = [];
  private isFrameDue = false;
  private timer: number | undefined;

  constructor(private readonly parts: Parts) {
    this.workers = new Workers(parts.workerScript, parts.module, (event) => this.update(event));
  }

  input(input: Input): void {
    if (this.quickJobs.size > 0) this.waitingInput.push(input);
    else this.update(input);
  }

  update(event: GameEvent): void {
    const { game } = this.parts;
    if (event.kind === "jobEnded") this.quickJobs.delete(event.id);
    const tasks: Task[] = JSON.parse(
      game.update(JSON.stringify(event), performance.now(), Date.now()),
    );
    for (const task of tasks) this.run(task);

    clearTimeout(this.timer);
    const wait = game.nextTick();
    if (wait !== undefined)
      this.timer = window.setTimeout(() => this.update({ kind: "tick" }), Math.ceil(wait));
    this.requestFrame();
    const next = this.quickJobs.size === 0 ? this.waitingInput.shift() : undefined;
    if (next) this.update(next);
  }

  private run(task: Task): void {
    switch (task.kind) {
      case "job":
        if (task.isQuick) this.quickJobs.set(task.id, performance.now());
        this.workers.run(task);
        break;
      case "cancel":
        this.quickJobs.delete(task.id);
        this.workers.cancel(task.id);
        break;
      case "prepare":
        this.workers.prepare(task.tables);
        break;
      case "readHistory":
        readHistory(task.known).then(
          (lines) => this.update({ kind: "historyRead", lines, error: null }),
          (error) => this.update({ kind: "historyRead", lines: null, error: causeOf(error) }),
        );
        break;
      case "appendHistory":
        appendHistory(task.lines).then(
          () => this.update({ kind: "historyWritten", error: null }),
          (error) => this.update({ kind: "historyWritten", error: causeOf(error) }),
        );
        break;
      case "send":
        void send(task.text).then((isCopied) => isCopied && this.update({ kind: "copied" }));
        break;
      case "askText": {
        const text = prompt(task.text);
        if (text) this.waitingInput.push({ kind: "paste", text });
        break;
      }
      case "pickFile":
        this.parts.filePicker.click();
        break;
      case "download":
        download(task.name, task.text);
        break;
    }
  }

  requestFrame(): void {
    if (this.isFrameDue) return;
    this.isFrameDue = true;
    requestAnimationFrame(() => {
      this.isFrameDue = false;
      const isWaiting = performance.now() - Math.min(...this.quickJobs.values()) < QUICK_WAIT_MS;
      if (isWaiting && this.quickJobs.size > 0) this.requestFrame();
      else this.draw();
    });
  }

  draw(): void {
    const { game, screen, buttons } = this.parts;
    const details: FrameDetails = JSON.parse(game.draw(screen.columns, screen.rows));
    screen.paint(details.symbols, game.styles());
    buttons.show(details.buttons);
    this.parts.notePage(details.hasPage);
    for (const [name, color] of Object.entries(details.colors)) {
      document.documentElement.style.setProperty(`--${name}`, cssColor(color));
    }
    document.body.classList.add("running");
  }
}
