// The example page in Chromium: as it is, under Vite's server, and built by Vite.
// It runs in the folder where the package is installed. $CHROMIUM may give the browser's path.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { chromium, type Page } from "playwright-core";
import { build, createServer, type PreviewServer, preview, type ViteDevServer } from "vite";

const executablePath =
  process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
after(() => browser.close());

async function onExample(
  server: PreviewServer | ViteDevServer,
  check: (page: Page) => Promise<void>,
): Promise<void> {
  try {
    const page = await browser.newPage();
    await page.goto(`${server.resolvedUrls?.local[0]}fifteen.html`);
    await page.locator(".gap").waitFor({ state: "attached" });
    await check(page);
  } finally {
    await server.close();
  }
}

async function followHint(page: Page): Promise<void> {
  const before = await page.textContent("#board");
  await page.click("#hint");
  await page.locator(".hinted").waitFor();
  assert.match((await page.textContent("#message")) ?? "", /^(Bring|Finish) /);
  await page.click(".hinted");
  assert.notEqual(await page.locator(".gap").count(), 0);
  assert.notEqual(await page.textContent("#board"), before);
  assert.equal(page.workers().length, 1);
}

test("a plain page gets hints, and can cancel a proof", async () => {
  // Vite's preview serves a folder's files unchanged.
  await onExample(await preview({ build: { outDir: "." }, logLevel: "error" }), async (page) => {
    await followHint(page);
    const outcome = await page.evaluate(async () => {
      const { slide } = await import("slideblur");
      const board = await slide.scramble({ size: 7, seed: 1 });
      const proof = slide.solve(board, { optimal: true, signal: AbortSignal.timeout(200) });
      return [await proof.catch((error) => error.name), (await slide.solve("1 2/0 3")).moves];
    });
    assert.deepEqual(outcome, ["TimeoutError", "L"]);
  });
});

test("it works under Vite's server", async () => {
  await onExample(await (await createServer({ logLevel: "error" })).listen(), followHint);
});

test("it works when Vite has built it", async () => {
  await build({ build: { rollupOptions: { input: "fifteen.html" } }, logLevel: "error" });
  await onExample(await preview({ logLevel: "error" }), followHint);
});
