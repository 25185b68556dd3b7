// Starts the game, and connects it to what the browser reports.

import init, { Game } from "#wasm";
import { listenToBack } from "./back.ts";
import { ButtonBar } from "./buttons.ts";
import { keepFile, readHistory } from "./database.ts";
import { causeOf, Host } from "./host.ts";
import { listenToFingers, listenToKeys, listenToMouse } from "./input.ts";
import type { GameEvent, Input, Look } from "./protocol.ts";
import { Screen } from "./screen.ts";
import { keepUpToDate } from "./updates.ts";

/** The build sets this. */
declare const BUILD: string;

function byId<T extends HTMLElement>(id: string, type: new () => T): T {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no #${id}`);
  return element;
}

const stage = byId("stage", HTMLElement);
const text = byId("screen", HTMLElement);
const bar = byId("buttons", HTMLElement);
const filePicker = byId("file", HTMLInputElement);
const lightScheme = matchMedia("(prefers-color-scheme: light)");

/** Other sites can share the origin, and with it `localStorage`. */
const KEY_PREFIX = "slideblur/";

/** Even naming `localStorage` throws where it is blocked, so each use names it afresh. */
const storage = {
  names: () =>
    Object.keys(localStorage)
      .filter((key) => key.startsWith(KEY_PREFIX))
      .map((key) => key.slice(KEY_PREFIX.length)),
  read: (name: string) => localStorage.getItem(KEY_PREFIX + name) ?? undefined,
  write: (name: string, value: string) => localStorage.setItem(KEY_PREFIX + name, value),
  remove: (name: string) => localStorage.removeItem(KEY_PREFIX + name),
};

async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch(`slideblur-${BUILD}.wasm`);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  // Streaming would need the server to know the file's type.
  const module = await WebAssembly.compile(await response.arrayBuffer());
  await init({ module_or_path: module });
  return module;
}

function firstHistory(): Promise<GameEvent> {
  return readHistory(-1).then(
    (lines) => ({ kind: "historyRead", lines, error: null }),
    (error) => ({ kind: "historyRead", lines: null, error: causeOf(error) }),
  );
}

async function start(): Promise<void> {
  const [module, history] = await Promise.all([compile(), firstHistory()]);
  const look: Look = {
    isLight: lightScheme.matches,
    isTouch: matchMedia("(pointer: coarse)").matches,
  };
  const setup = {
    look,
    site: location.origin + location.pathname,
    zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    seed: [...crypto.getRandomValues(new Uint32Array(2))],
  };
  const game = new Game(storage, JSON.stringify(setup));
  const screen = new Screen(stage, byId("picture", HTMLCanvasElement), text);
  const send = (input: Input) => host.input(input);
  const buttons = new ButtonBar(bar, (name) => send({ kind: "command", name }));
  const host = new Host({
    game,
    screen,
    buttons,
    filePicker,
    notePage: listenToBack(() => send({ kind: "command", name: "back" })),
    module,
    workerScript: `worker-${BUILD}.js`,
  });

  const fit = () => {
    bar.hidden = !look.isTouch;
    screen.fit();
  };
  const change = (changes: Partial<Look>) => {
    if (JSON.stringify({ ...look, ...changes }) === JSON.stringify(look)) return;
    Object.assign(look, changes);
    fit();
    host.update({ kind: "look", look });
  };
  const openLink = () => {
    if (location.hash.length <= 1) return;
    send({ kind: "link", text: location.hash });
    // A reload then goes on with the game, and does not open the link again.
    window.history.replaceState(null, "", location.pathname + location.search);
  };

  fit();
  // The records come first, as they decide whether a link's board is a retry.
  host.update(history);
  openLink();
  listenToKeys(send, () => change({ isTouch: false }));
  listenToMouse(stage, screen, send);
  listenToFingers(stage, screen, send, () => change({ isTouch: true }));
  listenToWindow(host);
  addEventListener("hashchange", openLink);
  lightScheme.addEventListener("change", () => change({ isLight: lightScheme.matches }));
  addEventListener("resize", () => {
    fit();
    host.draw();
  });
  filePicker.addEventListener("change", async () => {
    const file = filePicker.files?.[0];
    if (!file) return;
    await keepFile(file);
    filePicker.value = "";
    send({ kind: "file", name: file.name });
  });
  keepUpToDate(() => game.isSaved()).catch(() => {});
}

/** A hidden tab is a terminal without focus. The game saves its clock when it loses that. */
function listenToWindow(host: Host): void {
  const setFocus = (hasFocus: boolean) => host.update({ kind: "focus", hasFocus });
  addEventListener("focus", () => setFocus(true));
  addEventListener("blur", () => setFocus(false));
  addEventListener("pagehide", () => setFocus(false));
  document.addEventListener("visibilitychange", () => setFocus(!document.hidden));

  if (document.hidden) setFocus(false);
}

start().catch((error) => {
  text.textContent = `The game could not start: ${causeOf(error)}`;
});

// A panic leaves the game in no state to go on. Every move before it has been saved.
addEventListener("error", ({ error }) => {
  if (!(error instanceof WebAssembly.RuntimeError)) return;
  document.body.classList.replace("running", "stopped");
  text.textContent =
    "The game has stopped because of a fault. Reload the page to go on from your last move.";
});
