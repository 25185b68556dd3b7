// Bundles the page's code, and writes the site. `scripts/web` runs it, once the game is compiled.

import { createHash } from "node:crypto";
import { copyFile, mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { build } from "esbuild";

const BINDINGS = "target/web-bindings";
const SITE = "target/web";
const COPIED = ["manifest.json", "icon.svg", "icon-192.png", "icon-512.png"];

/** A name that changes with anything that the site is made from. */
async function buildName(): Promise<string> {
  const sources = (await readdir("web/src")).sort().map((file) => `src/${file}`);
  const hash = createHash("sha256").update(await readFile(`${BINDINGS}/slideblur_bg.wasm`));
  for (const file of [...sources, ...COPIED, "index.html", "style.css"]) {
    hash.update(await readFile(`web/${file}`));
  }
  return hash.digest("hex").slice(0, 10);
}

async function bundle(
  source: string,
  file: string,
  values: Record<string, unknown>,
): Promise<void> {
  await build({
    entryPoints: [`web/src/${source}`],
    outfile: `${SITE}/${file}`,
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    alias: { "#wasm": `./${BINDINGS}/slideblur.js` },
    define: Object.fromEntries(
      Object.entries(values).map(([name, value]) => [name, JSON.stringify(value)]),
    ),
  });
}

const BUILD = await buildName();
await rm(SITE, { recursive: true, force: true });
await mkdir(SITE, { recursive: true });
for (const file of COPIED) await copyFile(`web/${file}`, `${SITE}/${file}`);
await copyFile("web/style.css", `${SITE}/style-${BUILD}.css`);
await copyFile(`${BINDINGS}/slideblur_bg.wasm`, `${SITE}/slideblur-${BUILD}.wasm`);
const page = await readFile("web/index.html", "utf8");
await writeFile(`${SITE}/index.html`, page.replaceAll("BUILD", BUILD));
await bundle("page.ts", `page-${BUILD}.js`, { BUILD });
await bundle("worker.ts", `worker-${BUILD}.js`, {});
await bundle("offline.ts", "offline.js", { BUILD, FILES: await readdir(SITE) });
