// The built site in Chromium. `$SLIDEBLUR` is the command line, which it must agree with.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, afterEach, test } from "node:test";
import type { BrowserContext, BrowserContextOptions } from "playwright-core";
import { DESKTOP, launch, PHONE, Player, Server, TURNED_PHONE } from "./site.ts";

/** Two moves from the goal: up, then left. */
const NEAR = "1 2 3/4 0 6/7 5 8";
/** One small drop, in the middle. */
const ONE_DROP = "1/0 0 0 0 0/0 0 1 0 0/0 1 1 1 0/0 0 1 0 0/0 0 0 0 0";

const server = new Server();
const [site, browser] = await Promise.all([server.start(), launch()]);
const faults: string[] = [];

afterEach(async () => {
  for (const context of browser.contexts()) await context.close();
  Object.assign(server, { isDown: false, rewrite: new Server().rewrite });
  assert.deepEqual(faults.splice(0), []);
});
after(async () => {
  await browser.close();
  server.stop();
});

function commandLine(home: string, ...words: string[]): string {
  const env = { ...process.env, SLIDEBLUR_HOME: home };
  return execFileSync(process.env.SLIDEBLUR ?? "target/debug/slideblur", words, {
    encoding: "utf8",
    env,
  });
}

async function newTab(context: BrowserContext, link = site): Promise<Player> {
  const page = await context.newPage();
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => {
    if (!/^(blob:|data:)/.test(request.url()) && !request.url().startsWith(site))
      faults.push(request.url());
  });
  await page.goto(link);
  return new Player(page).sees("Slide Blur");
}

/** `prepare` runs in the page before the game does. */
async function visit(
  device: BrowserContextOptions,
  link = site,
  prepare?: () => void,
): Promise<Player> {
  const context = await browser.newContext({
    ...device,
    permissions: ["clipboard-read", "clipboard-write"],
  });
  if (prepare) await context.addInitScript(prepare);
  return newTab(context, link);
}

async function win(player: Player): Promise<void> {
  await player.paste(NEAR);
  await player.press("↑←");
  await player.sees("Solved");
}

async function pickFile(player: Player, row: string, name: string, text: string): Promise<void> {
  await player.button("Menu");
  await player.choose("Open or export");
  const [chooser] = await Promise.all([
    player.page.waitForEvent("filechooser"),
    player.choose(row),
  ]);
  await chooser.setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
}

async function exportedHistory(player: Player): Promise<string> {
  await player.button("Menu");
  await player.choose("Open or export");
  const [download] = await Promise.all([
    player.page.waitForEvent("download"),
    player.choose("Export my"),
  ]);
  return readFileSync(await download.path(), "utf8");
}

test("keys and the mouse play, and the solver answers as the command line does", async () => {
  const player = await visit(DESKTOP);
  await player.sees("New here?");
  await player.paste("slideblur slide --size 4x4 --seed 7");
  await player.sees("seed 7");
  const home = mkdtempSync(`${tmpdir()}/slideblur-`);
  const [level] = JSON.parse(commandLine(home, "slide", "new", "--seed", "7", "--json")).levels;
  await player.sees(`Par ${level.par}`);
  await player.press("hv");
  await player.sees(`${level.par} moves to go`);
  // The command line's solution fits only the same board.
  const arrows: Record<string, string> = { up: "↑", down: "↓", left: "←", right: "→" };
  await player.press(
    `⎋${level.steps.map((step: { direction: string }) => arrows[step.direction]).join("")}`,
  );
  await player.sees("Solved");
  await player.press("e");
  await player.sees("The shortest way.");

  await player.press("⎋");
  await player.paste(NEAR);
  const { x, y } = await (await player.sees("your board")).placeOf("menu");
  await player.page.mouse.click(x, y);
  assert.doesNotMatch(await (await player.sees("Slide menu")).words(), /Editor|quit/);
});

for (const [name, device] of Object.entries({ upright: PHONE, turned: TURNED_PHONE })) {
  test(`a phone held ${name} plays both puzzles by touch alone`, async () => {
    const player = await visit(device);
    await player.button("Lessons");
    await player.tap("Slide a tile");
    await player.sees("lesson 1");
    await player.swipe({ x: 150, y: 60 }, -60, 0);
    await player.swipe({ x: 150, y: 60 }, -60, 0);
    await player.sees("Well done");

    player.page.once("dialog", (dialog) => dialog.accept(ONE_DROP));
    await player.button("Menu");
    await player.choose("Open or export");
    await player.choose("Paste something");
    await player.sees("1 left");
    const middle = {
      ...(await player.placeOf(/(?<=\s)c(?=\s)/)),
      y: (await player.placeOf(/(?<=^\s*)3\s/)).y,
    };
    await player.page.touchscreen.tap(middle.x, middle.y);
    await player.nextFrame();
    await player.sees("1 left");
    await player.page.touchscreen.tap(middle.x, middle.y);
    await player.sees("Solved");

    await player.button("Review");
    assert.doesNotMatch(await player.words(), /[Pp]ress|Esc|Enter/);
    // They are found and measured in one step, because the review replaces them when it is ready.
    const boxes = await player.page.evaluate(() =>
      [...document.querySelectorAll("button")]
        .filter((button) => button.checkVisibility())
        .map((button) => button.getBoundingClientRect().toJSON()),
    );
    const { width, height } = device.viewport ?? { width: 0, height: 0 };
    assert.ok(boxes.length > 3);
    for (const box of boxes) {
      const isInView = box.right <= width && box.bottom <= height;
      assert.ok(box.height >= 44 && box.width >= 44 && isInView, JSON.stringify(box));
    }
  });
}

test("one spot steps through every hint to the win, and Back closes a menu", async () => {
  const player = await visit(PHONE);
  await player.paste("slideblur blur --sparse --level easy --seed 1");
  await player.sees("sparse");
  const box = await player.page.getByRole("button", { name: "Hint" }).boundingBox();
  assert.ok(box);
  for (let taps = 0; taps < 20; taps++) {
    await player.page.touchscreen.tap(box.x + 9, box.y + 9);
    await player.page.waitForTimeout(200);
  }
  await player.sees("Solved");
  await player.button("Menu");
  await player.sees("Blur menu");
  await player.page.goBack();
  await player.sees("Solved");
});

test("a game, its records and the settings outlast a reload and a killed tab", async () => {
  const player = await visit(DESKTOP);
  await win(player);
  await player.paste("1 2 3/4 5 6/0 7 8");
  await player.press("↓,→⎋");
  await player.page.reload();
  await player.sees("Paused");
  await player.press("⎋→↓");
  await player.sees("Moves 2");

  const context = player.page.context();
  const session = await context.newCDPSession(player.page);
  await Promise.all([
    player.page.waitForEvent("crash"),
    void session.send("Page.crash").catch(() => {}),
  ]);
  const next = await newTab(context);
  await next.press("⎋,");
  await next.sees("‹ dark ›");
  await next.press("⎋");
  await next.sees("Moves 2");
  await next.press("t");
  await next.sees("Finished 1 of 1");
});

for (const lagging of [0, 1, 2]) {
  test(`two tabs at once lose no game and no record, with ${lagging} of them lagging`, async () => {
    const first = await visit(DESKTOP);
    const second = await newTab(first.page.context(), `${site}#slide-daily-2026-01-05`);
    await second.sees("daily 2026-01-05");
    for (const tab of [second, first].slice(0, lagging)) await tab.lag();
    await first.paste("1 2 3/4 5 6/0 7 8");
    await first.press("↓");
    await first.sees("Moves 1");
    await second.press("←→←→");
    await first.press("↓");
    const moves = (await second.words()).match(/Moves \d+/)?.[0] ?? "";
    await win(first);
    await second.paste("1 2 3/4 5 0/7 8 6");
    await second.press("↑");
    await second.sees("Solved");
    await Promise.all([first.page.close(), second.page.close()]);

    const third = await newTab(first.page.context());
    await third.press("t");
    await third.sees("Finished 2 of 2");
    await third.press("⎋o");
    await third.sees("Go back 2 games");
    await third.page.goto(`${site}#slide-daily-2026-01-05`);
    await third.sees("daily 2026-01-05");
    await third.press("⎋");
    assert.doesNotMatch(await (await third.sees(moves)).words(), /retry/);
  });
}

test("a game that one tab has left is still won or played on in another", async () => {
  const first = await visit(DESKTOP);
  await first.paste(NEAR);
  await (await first.sees("your board")).sees("Par 2");
  // A timer could otherwise wake this tab midway, and it would follow the other's first move.
  const catchUpWith = await first.lag();
  const second = await newTab(first.page.context());
  await second.press("↓n←→←→");
  await second.sees("seed");
  await catchUpWith(second);
  await first.press("↑←");
  await first.sees("Solved");
  await first.press("t");
  await first.sees("Finished 1 of 2");

  await first.press("⎋");
  await first.paste("1 2 3/4 5 6/0 7 8");
  await first.press("↓");
  const third = await newTab(first.page.context());
  await third.press("⎋n");
  await third.sees("brings back");
  await first.press("↓");
  await third.press("←→←→");
  await first.press("←");
  await (await first.sees("your board")).sees("Moves 3");
});

test("searches that moves have cancelled leave no Workers behind", async () => {
  const player = await visit(DESKTOP);
  await player.paste("slideblur slide --size 10x10 --seed 1");
  await player.sees("10×10");
  await player.press("←←→↑↑↓hv");
  await player.sees("to go");
  await player.press("uy".repeat(10));
  await player.sees("to go");
  await player.press("⎋");
  await player.paste(ONE_DROP);
  await player.sees("Drops");
  // Only the Worker for quick jobs lasts on this screen.
  for (let seconds = 0; seconds < 30 && player.page.workers().length > 1; seconds++) {
    await player.page.waitForTimeout(1000);
  }
  assert.equal(player.page.workers().length, 1);
});

test("a Worker that cannot be loaded gives a message, and the game goes on", async () => {
  const player = await visit({ ...DESKTOP, serviceWorkers: "block" }, site, () => {
    const Real = Worker;
    globalThis.Worker = class extends Real {
      constructor(script: string | URL, options?: WorkerOptions) {
        super(document.title === "broken" ? "missing.js" : script, options);
      }
    };
  });
  await player.page.evaluate('document.title = "broken"');
  // Each search on a large board uses up a Worker.
  await player.press("++");
  await player.sees("The solver failed");
  await player.page.evaluate('document.title = "mended"');
  await player.page.waitForTimeout(500);
  await player.paste(NEAR);
  await player.sees("your board");
  await player.press("↑←");
  await player.sees("Solved");
});

test("it plays offline after one visit, and takes a new build without losing the game", async () => {
  const player = await visit(DESKTOP);
  await player.page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  server.isDown = true;
  await player.page.reload();
  await player.sees("Slide Blur");
  await player.paste(NEAR);
  await player.press("↓");
  await player.sees("Par 2");

  server.isDown = false;
  server.rewrite = (name, contents) => {
    const text = contents.toString();
    if (name === "index.html") return Buffer.from(text.replace("<title>slideblur", "<title>newer"));
    return name === "offline.js"
      ? Buffer.from(text.replace(/"[0-9a-f]{10}"/g, '"newer"'))
      : contents;
  };
  const comeBack = () => document.dispatchEvent(new Event("visibilitychange"));
  while ((await player.page.title().catch(() => "")) !== "newer") {
    await player.page.evaluate(comeBack).catch(() => {});
    await new Promise((done) => setTimeout(done, 200));
  }
  await player.sees("Paused");
  await player.press("⎋");
  await player.sees("Moves 1");
});

test("a damaged save is copied, and one from a newer build is left as it is", async () => {
  const damaged = await visit(DESKTOP, site, () => {
    localStorage.setItem("slideblur/save-0.jsonl", "not a save");
  });
  await damaged.sees("damaged");
  await win(damaged);
  const stored = await damaged.stored();
  assert.equal(stored["slideblur/save.damaged"], "not a save");
  assert.equal(Object.keys(stored).filter((key) => key.endsWith(".jsonl")).length, 1);

  const newer = await visit(DESKTOP, site, () => {
    localStorage.setItem("slideblur/save-0.jsonl", '{"format":"slideblur-save","version":99}\n');
  });
  await newer.sees("a newer slideblur");
  await win(newer);
  const saves = Object.keys(await newer.stored()).filter((key) => key.endsWith(".jsonl"));
  assert.deepEqual(saves, ["slideblur/save-0.jsonl"]);
});

const BROKEN_STORAGE = {
  blocked: () => {
    const refuse = () => {
      throw new DOMException("denied", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get: refuse });
    Object.defineProperty(window, "indexedDB", { get: refuse });
  },
  full: () => {
    const refuse = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
    Storage.prototype.setItem = refuse;
    IDBObjectStore.prototype.put = refuse;
  },
};
for (const [name, prepare] of Object.entries(BROKEN_STORAGE)) {
  test(`storage that is ${name} gets a warning, and play and export go on`, async () => {
    const player = await visit(PHONE, site, prepare);
    await player.sees("full or blocked");
    await player.paste("1 2/0 3");
    await player.sees("your board");
    await player.swipe({ x: 250, y: 60 }, -60, 0);
    await player.sees("Solved");
    await player.page.waitForTimeout(500);
    assert.match(await exportedHistory(player), /"ending":"solved"/);
  });
}

test("a challenge opens from its link, and so does one that a terminal has made", async () => {
  const sender = await visit(DESKTOP);
  await win(sender);
  await sender.press("i");
  await sender.sees("A challenge");
  await sender.press("↓⏎");
  await sender.sees("copied");
  const link = await sender.page.evaluate(() => navigator.clipboard.readText());
  assert.match(link, new RegExp(`^${site}#sb2-[0-9A-Za-z]+$`));
  await (await (await visit(PHONE, link)).sees("to beat")).sees("Put the tiles in order");

  const [, blurCode] = readFileSync("tests/data/v3/challenges.txt", "utf8").split(/\s+/);
  const friend = await visit(PHONE, `${site}#${blurCode}`);
  await (await friend.sees("How to play Blur")).sees("large");
  await friend.page.waitForTimeout(2100);
  await friend.button("Start");
  await friend.sees("Time 0:00");
});

test("a damaged link says so, and its text stays text", async () => {
  for (const [ending, message] of [
    ["sb2-FemO9D1n5ANFekAqOe9", "challenge"],
    ["blur-daily-2027-01", "is no date"],
    ["slide-daily-2999-01-01", "has not come yet"],
    ["<img src=x onerror=alert(1)>", "names no puzzle"],
  ]) {
    const player = await visit(DESKTOP, `${site}#${ending}`);
    await player.sees(message ?? "");
    assert.equal(await player.page.locator("img").count(), 0);
  }
});

test("a pack opens from the picker, and goes on after a reload", async () => {
  const levels = ["1 2/0 3", "1 0/3 2"].map((board) => ({
    kind: "slide",
    width: 2,
    height: 2,
    tiles: board.split(/\D/).map(Number),
  }));
  const player = await visit(PHONE);
  await pickFile(
    player,
    "Open a pack",
    "mine.json",
    JSON.stringify({ name: "<b>mine</b>", levels }),
  );
  await player.sees("<b>mine</b>");
  await player.button("Play");
  await player.swipe({ x: 250, y: 60 }, -60, 0);
  await player.sees("Solved");
  await player.page.reload();
  await player.button("Next");
  await player.sees("level 2");
  await pickFile(player, "Open a pack", "bad.json", "{");
  await player.sees("bad.json: this is not a level pack");
});

test("a history goes from a terminal to the page and back", async () => {
  const original = readFileSync("tests/data/v3/history.jsonl", "utf8");
  const player = await visit(PHONE);
  for (const _ of ["first", "again"]) {
    await pickFile(player, "Import a history", "history.jsonl", original);
    await player.sees("Your records now have");
  }
  await player.page.reload();
  await player.sees("Slide Blur");
  const exported = await exportedHistory(player);
  const gamesOf = (history: string) => {
    const home = mkdtempSync(`${tmpdir()}/slideblur-`);
    writeFileSync(`${home}/history.jsonl`, history);
    return commandLine(home, "stats", "--csv");
  };
  assert.ok(gamesOf(original).split("\n").length > 3);
  assert.equal(gamesOf(exported), gamesOf(original));
});
