// Measures the site in target/web, in Chromium with a phone's screen:
//
//     scripts/web && scripts/run-typescript web/benchmark.ts
//
// Each time runs from an event to the end of the frame's painting that shows its result.

import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { launch, PHONE, Player, Server, SITE } from "./tests/site.ts";

const VISITS = 10;
const HINTS = 300;
const PRESSES = 300;
const FIRST_BOARD_MS = 5000;
const MB = 1e6;

const server = new Server();
const [site, browser] = await Promise.all([server.start(), launch()]);

function report(name: string, times: number[]): void {
  const sorted = times.toSorted((first, second) => first - second);
  const at = (share: number) => sorted[Math.ceil(share * sorted.length) - 1]?.toFixed(1);
  console.log(`${name}: median ${at(0.5)} ms, 99th percentile ${at(0.99)} ms, most ${at(1)} ms`);
}

/** Runs in the page: when `#screen` first holds the words, or first changes if there are none. */
function watchScreen(words: string): Promise<number> {
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!document.getElementById("screen")?.textContent?.includes(words)) return;
      observer.disconnect();
      // A task runs only once the browser has finished with the frame.
      setTimeout(() => resolve(performance.now()));
    });
    observer.observe(document, { subtree: true, childList: true });
  });
}

declare global {
  var timeOfFrame: (words: string) => Promise<number>;
  var firstFrame: Promise<number>;
  var nextLatency: Promise<number>;
}

async function visit(): Promise<Player> {
  const context = await browser.newContext(PHONE);
  await context.addInitScript(`
    globalThis.timeOfFrame = ${watchScreen};
    globalThis.firstFrame = timeOfFrame("Moves");
    localStorage.setItem("slideblur/settings.toml", 'hint = "shortest"\\nanimation = false\\nclock = false');`);
  const page = await context.newPage();
  await page.goto(site);
  return new Player(page).sees("Moves");
}

/** The time from the browser's own stamp on the input that `act` sends, to the frame with the words. */
async function latency(page: Page, words: string, act: () => Promise<void>): Promise<number> {
  await page.evaluate((words) => {
    globalThis.nextLatency = new Promise((resolve) => {
      const stop = new AbortController();
      for (const name of ["keydown", "pointerup"]) {
        const listener = async (event: Event) => {
          stop.abort();
          resolve((await globalThis.timeOfFrame(words)) - event.timeStamp);
        };
        addEventListener(name, listener, { capture: true, signal: stop.signal });
      }
    });
  }, words);
  await act();
  return page.evaluate(() => globalThis.nextLatency);
}

/** The private memory of the tab's process, Workers included, as Chromium's task manager counts it. */
async function tabMemory(): Promise<number> {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const kilobytes = processInfo
    .filter(({ type }) => type === "renderer")
    .map(({ id }) =>
      Number(/^RssAnon:\s+(\d+)/m.exec(readFileSync(`/proc/${id}/status`, "utf8"))?.[1]),
    );
  return (Math.max(...kilobytes) * 1024) / MB;
}

function download(): void {
  const files = readdirSync(SITE).filter((name) => !name.endsWith(".txt"));
  const sizes = files.map((name) => gzipSync(readFileSync(`${SITE}/${name}`)).length);
  console.log(`Download, gzipped: ${(sizes.reduce((sum, size) => sum + size) / MB).toFixed(2)} MB`);
}

/** Each visit has an empty profile, and asks for its hint at once. */
async function firstVisits(): Promise<void> {
  const [frames, hints]: [number[], number[]] = [[], []];
  for (let count = 0; count < VISITS; count++) {
    const { page } = await visit();
    hints.push(await latency(page, "proven shortest", () => page.keyboard.press("h")));
    frames.push(
      await page.evaluate(async () => {
        const files = performance.getEntriesByType("resource") as PerformanceResourceTiming[];
        const game = files.find(({ name }) => name.endsWith(".wasm"));
        return (await globalThis.firstFrame) - (game?.responseEnd ?? 0);
      }),
    );
    await page.context().close();
  }
  report("First frame, once downloaded", frames);
  report("First proven 4×4 hint", hints);
}

/** Each board is dealt together with its `h`, so that nothing about it is known beforehand. */
async function laterHints(): Promise<void> {
  const player = await visit();
  const times = [];
  let memory = 0;
  // Nobody finishes a first board sooner. The largest tables are built in that time.
  for (let waited = 0; waited < FIRST_BOARD_MS; waited += 100) {
    await player.page.waitForTimeout(100);
    memory = Math.max(memory, await tabMemory());
  }
  for (let seed = 0; seed < HINTS; seed++) {
    await player.press("⎋");
    times.push(
      await player.page.evaluate(async (text) => {
        const [start, shown] = [performance.now(), globalThis.timeOfFrame("proven shortest")];
        dispatchEvent(
          Object.assign(new Event("paste"), { clipboardData: { getData: () => text } }),
        );
        dispatchEvent(new KeyboardEvent("keydown", { key: "h" }));
        return (await shown) - start;
      }, `slideblur slide --size 4x4 --seed ${seed}`),
    );
    memory = Math.max(memory, await tabMemory());
  }
  report(`Later proven hints, ${HINTS} boards`, times);
  console.log(`Most memory over those hints: ${memory.toFixed(0)} MB`);
  await player.page.context().close();
}

/** With the hint open on a 10×10 board, each move starts a search of three seconds. */
async function inputWhileSolving(): Promise<void> {
  const player = await visit();
  const { page } = player;
  await player.paste("slideblur slide --size 10x10 --seed 1");
  await player.sees("10×10");
  await player.press("←←→↑↑↓h");
  await player.sees("to go");
  const [keys, taps]: [number[], number[]] = [[], []];
  for (let count = 0; count < PRESSES; count++) {
    keys.push(await latency(page, "Moves", () => page.keyboard.press(count % 2 ? "y" : "u")));
    await page.waitForTimeout(100);
  }
  report("A key to its frame, while a solver runs", keys);
  await page.touchscreen.tap(1, 300);
  for (let count = 0; count < PRESSES; count++) {
    const name = count % 2 ? "Redo" : "Undo";
    const button = page.getByRole("button", { name });
    if ((await button.count()) === 0) await page.getByRole("button", { name: "More…" }).tap();
    taps.push(await latency(page, "Moves", () => button.tap()));
    await page.waitForTimeout(100);
  }
  report("A tap to its frame, while a solver runs", taps);
  console.log(`Memory after those: ${(await tabMemory()).toFixed(0)} MB`);
}

download();
await firstVisits();
await laterHints();
await inputWhileSolving();
await browser.close();
server.stop();
