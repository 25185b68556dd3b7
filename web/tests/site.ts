// Serves the built site from a folder of a plain file server, and drives it as a player would.

import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";

export const SITE = "target/web";
const FOLDER = "/some/folder/";
/** WebAssembly has no type here, as on many servers. */
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export const DESKTOP: BrowserContextOptions = { viewport: { width: 1000, height: 640 } };
export const PHONE: BrowserContextOptions = {
  viewport: { width: 360, height: 640 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};
export const TURNED_PHONE: BrowserContextOptions = {
  ...PHONE,
  viewport: { width: 640, height: 360 },
};

export class Server {
  /** It may change a file's contents, as a new build would. */
  rewrite = (_name: string, contents: Buffer): Buffer => contents;
  isDown = false;

  private readonly server = createServer(async (request, response) => {
    if (this.isDown) return request.socket.destroy();
    const name = request.url?.startsWith(FOLDER)
      ? request.url.slice(FOLDER.length) || "index.html"
      : "none";
    try {
      const contents = this.rewrite(name, await readFile(`${SITE}/${name}`));
      response.writeHead(200, {
        "content-type": TYPES[extname(name)] ?? "application/octet-stream",
      });
      return response.end(contents);
    } catch {
      return response.writeHead(404).end();
    }
  });

  /** Returns the site's address. */
  async start(): Promise<string> {
    await new Promise<void>((resolve) => this.server.listen(0, "127.0.0.1", resolve));
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}${FOLDER}`;
  }

  stop(): void {
    this.server.close();
    this.server.closeAllConnections();
  }
}

export function launch(): Promise<Browser> {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath });
}

const KEYS: Record<string, string> = {
  "←": "ArrowLeft",
  "↑": "ArrowUp",
  "→": "ArrowRight",
  "↓": "ArrowDown",
  "⏎": "Enter",
  "⇥": "Tab",
  "⎋": "Escape",
};

export class Player {
  constructor(readonly page: Page) {}

  /** The screen's words, with each run of spaces and line ends as one space. */
  async words(): Promise<string> {
    return (await this.text()).replace(/\s+/g, " ");
  }

  async text(): Promise<string> {
    return (await this.page.locator("#screen").textContent()) ?? "";
  }

  async sees(words: string): Promise<this> {
    const isShown = (words: string) =>
      document.getElementById("screen")?.textContent?.replace(/\s+/g, " ").includes(words);
    await this.page.waitForFunction(isShown, words).catch(async () => {
      throw new Error(`no "${words}" in\n${await this.text()}`);
    });
    return this;
  }

  async press(keys: string): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(KEYS[key] ?? key);
    await this.nextFrame();
  }

  async paste(text: string): Promise<void> {
    await this.page.evaluate((text) => {
      const event = Object.assign(new Event("paste"), { clipboardData: { getData: () => text } });
      dispatchEvent(event);
    }, text);
  }

  /** What `localStorage` holds. */
  stored(): Promise<Record<string, string>> {
    return this.page.evaluate(() => ({ ...localStorage }));
  }

  /**
   * From now on the tab sees nothing that other tabs store. A real one lags for a moment. Returns a
   * function that ends this, once the tab has all that another tab has.
   */
  async lag(): Promise<(other: Player) => Promise<void>> {
    const shared = await this.page.evaluateHandle(() => localStorage);
    await shared.evaluate((shared) => {
      const copy = Object.setPrototypeOf(
        { ...shared },
        {
          getItem: (key: string) => copy[key] ?? null,
          setItem: (key: string, value: string) => {
            copy[key] = value;
            shared.setItem(key, value);
          },
          removeItem: (key: string) => {
            delete copy[key];
            shared.removeItem(key);
          },
        },
      );
      Object.defineProperty(window, "localStorage", { value: copy });
    });
    return async (other) => {
      const keys = async () => (await shared.evaluate((shared) => Object.keys(shared))).sort();
      const deadline = Date.now() + 30_000;
      while (!isDeepStrictEqual(await keys(), Object.keys(await other.stored()).sort())) {
        if (Date.now() > deadline) throw new Error("the tabs' storage still differs");
        await this.nextFrame();
      }
      await shared.evaluate((value) => {
        Object.defineProperty(window, "localStorage", { value });
      });
    };
  }

  async nextFrame(): Promise<void> {
    await this.page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
  }

  /** The place in the window of the first word on screen that matches, below the tabs. */
  async placeOf(word: string | RegExp): Promise<{ x: number; y: number }> {
    if (typeof word === "string") await this.sees(word);
    const lines = (await this.text()).split("\n");
    const columnIn = (line: string) =>
      typeof word === "string" ? line.indexOf(word) : line.search(word);
    const row = lines.findIndex((line, index) => index > 0 && columnIn(line) >= 0);
    const box = await this.page.locator("#picture").boundingBox();
    if (row < 0 || !box) throw new Error(`no ${word} in\n${lines.join("\n")}`);
    const height = box.height / lines.length;
    return {
      x: box.x + ((columnIn(lines[row] ?? "") + 0.5) * height) / 2,
      y: box.y + (row + 0.5) * height,
    };
  }

  async tap(word: string | RegExp): Promise<void> {
    const { x, y } = await this.placeOf(word);
    await this.page.touchscreen.tap(x, y);
    await this.nextFrame();
  }

  async swipe(from: { x: number; y: number }, across: number, down: number): Promise<void> {
    const steps = 8;
    const session = await this.page.context().newCDPSession(this.page);
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
    for (let step = 1; step <= steps; step++) {
      const touchPoints = [
        { x: from.x + (across * step) / steps, y: from.y + (down * step) / steps },
      ];
      await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints });
      await this.nextFrame();
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await this.nextFrame();
  }

  /** Taps a button, and first opens the bar if the button is put away. */
  async button(name: string): Promise<void> {
    const named = (name: string) => this.page.getByRole("button", { name, exact: true });
    await this.nextFrame();
    await named(name).or(named("More…")).first().waitFor();
    if ((await named(name).count()) === 0) await named("More…").tap();
    await named(name).tap();
    await this.nextFrame();
  }

  /** Taps a row of a menu, and first drags the menu up as far as that takes. */
  async choose(row: string): Promise<void> {
    for (let drags = 0; drags < 10 && !(await this.text()).includes(row); drags++) {
      await this.swipe({ x: 180, y: 200 }, 0, -60);
    }
    await this.tap(row);
  }
}
