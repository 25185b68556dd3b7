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
/** How long a finger stays on the glass for a tap. */
const TAP_MS = 60;
/** Nobody finishes a first board sooner. The largest tables are built in this time. */
const FIRST_BOARD_MS = 5000;
const MB = 1e6;

const server = new Server();
const [site, browser] = await Promise.all([server.start(), launch()]);
const session = await browser.newBrowserCDPSession();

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
async function latency(page: Page, words: string, act: () => Promise<unknown>): Promise<number> {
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

/** The result of `work`, and the most memory that the tab had meanwhile. */
async function watchMemory<Result>(work: Promise<Result>): Promise<[Result, string]> {
  let most = 0;
  const timer = setInterval(async () => {
    most = Math.max(most, await tabMemory());
  }, 250);
  const result = await work;
  clearInterval(timer);
  return [result, `${most.toFixed(0)} MB`];
}

/** Runs in the page. Each board is dealt together with its `h`, so nothing about it is known. */
async function timeHints([boards, firstBoardMs]: readonly [number, number]): Promise<number[]> {
  const press = (key: string) => dispatchEvent(new KeyboardEvent("keydown", { key }));
  const sleep = (time: number) => new Promise((resolve) => setTimeout(resolve, time));
  await sleep(firstBoardMs);
  const times = [];
  for (let seed = 0; seed < boards; seed++) {
    press("Escape");
    await sleep(100);
    const [start, shown] = [performance.now(), globalThis.timeOfFrame("proven shortest")];
    const getData = () => `slideblur slide --size 4x4 --seed ${seed}`;
    dispatchEvent(Object.assign(new Event("paste"), { clipboardData: { getData } }));
    press("h");
    times.push((await shown) - start);
  }
  return times;
}

async function laterHints(): Promise<void> {
  const { page } = await visit();
  const [times, memory] = await watchMemory(
    page.evaluate(timeHints, [HINTS, FIRST_BOARD_MS] as const),
  );
  report(`Later proven hints, ${HINTS} boards`, times);
  console.log(`Most memory over those hints: ${memory}`);
  await page.context().close();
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
  const touch = await page.context().newCDPSession(page);
  for (let count = 0; count < PRESSES; count++) {
    const button = page.getByRole("button", { name: count % 2 ? "Redo" : "Undo" });
    if ((await button.count()) === 0) await page.getByRole("button", { name: "More…" }).tap();
    const box = await button.boundingBox();
    if (!box) throw new Error("the button is hidden");
    await page.waitForTimeout(100);
    const touchPoints = [{ x: box.x + 9, y: box.y + 9 }];
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
    await page.waitForTimeout(TAP_MS);
    const lift = () =>
      touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    taps.push(await latency(page, "Moves", lift));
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
