// The installed package against the command line, whose path is in $SLIDEBLUR.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { blur, slide } from "slideblur";

const BOARD = "1 2 3/4 0 6/7 5 8";

function command(...words: string[]): string {
  return spawnSync(process.env.SLIDEBLUR ?? "slideblur", words, { encoding: "utf8" }).stdout.trim();
}

const result = (...words: string[]) => JSON.parse(command(...words, "--json"));
const written = (rows: number[][]) => rows.map((row) => row.join(" ")).join("/");
/** A result without the fields that vary from run to run. */
const settled = (found: object) => ({ ...found, seconds: 0, nodes: 0 });

function flags(options: object): string[] {
  const flag = ([name, value]: [string, unknown]) =>
    value === true ? `--${name}` : `--${name}=${value}`;
  return Object.entries(options).map(flag);
}

test("seeds give the command line's boards", async () => {
  for (const options of [
    { size: "4x4", seed: 1 },
    { size: "3x5", seed: 2 },
    { size: 100, seed: 2n ** 64n - 1n },
    { size: 3, moves: 20, seed: 4 },
    { moves: 40, seed: 5 },
    { size: 6, moves: 30, seed: 6 },
  ]) {
    assert.equal(
      written(await slide.scramble(options)),
      command("slide", "new", ...flags(options)),
    );
  }
  assert.notDeepEqual(await slide.scramble(), await slide.scramble());
});

test("solutions are the command line's", async () => {
  for (const size of ["3x3", "4x3", "2x5"]) {
    const board = written(await slide.scramble({ size, seed: 3 }));
    for (const more of [
      {},
      { metric: "multi" },
      { goal: "snail" },
      { goal: "gap-first" },
    ] as const) {
      const options = { optimal: true, ...more };
      const { steps: _, ...found } = await slide.solve(board, options);
      assert.deepEqual(settled(found), settled(result("slide", "solve", board, ...flags(options))));
    }
  }
  const [level] = result("slide", "new", "--seed", "1").levels;
  assert.deepEqual((await slide.solve(level, { optimal: true })).steps, level.steps);
});

test("a large board's steps reach the goal", async () => {
  for (const size of [5, 10, 40]) {
    const tiles = (await slide.scramble({ size, seed: 1 })).flat();
    play(tiles, size, (await slide.solve(tiles, { seconds: 0.2 })).steps ?? []);
    assert.ok(isSolved(tiles));
  }
});

test("hints lead to the goal", async () => {
  const tiles = (await slide.scramble({ seed: 1 })).flat();
  while (!isSolved(tiles)) {
    const { text, steps } = await slide.hint(tiles);
    assert.ok(text && steps.length > 0);
    play(tiles, 4, steps);
  }
  assert.deepEqual((await slide.hint(tiles)).steps, []);
  assert.equal((await slide.hint("2 1/3 0")).status, "impossible");
});

test("every form of a board reads the same", async () => {
  const flat = [1, 2, 3, 4, 0, 6, 7, 5, 8];
  const rows = [flat.slice(0, 3), flat.slice(3, 6), flat.slice(6)];
  for (const form of [BOARD, "123406758", flat, rows, Uint8Array.from(flat), { tiles: flat }]) {
    assert.equal((await slide.solve(form)).moves, "UL");
  }
  assert.equal((await slide.solve([1, 2, 3, 4, 0, 5], { size: "3x2" })).moves, "L");
});

test("Blur gives the command line's levels and answers", async () => {
  for (const options of [
    { seed: 7 },
    { drops: 12, seed: 10 },
    { size: "8x6", level: "hard", seed: 9 },
    { faded: true, seed: 2 },
    { tough: true, seed: 3 },
    { level: "hard", sparse: true, seed: 1 },
  ] as const) {
    const level = await blur.generate(options);
    assert.deepEqual(level, result("blur", "new", ...flags(options)).levels[0]);
    const expected = result("blur", "solve", JSON.stringify(level), "--explain");
    assert.deepEqual(settled(await blur.solve(level, { explain: true })), settled(expected));
    assert.equal((await blur.solve(level)).drops?.length, level.drops);
  }
  assert.equal((await blur.solve("1/1 0 0/0 0 0/0 0 0")).status, "impossible");
});

test("bad input throws the command line's message", async () => {
  for (const board of ["1 2 3/4 5", "1 1/2 0", [1, 2, 3, 4, 5, 0], "99999\n1\n2\n3"]) {
    await assert.rejects(slide.solve(board), new Error(result("slide", "solve", `${board}`).error));
  }
  for (const bad of [undefined, null, "", [], [[]], {}, 7, [1, 2, 3, Number.NaN], "\0"]) {
    await assert.rejects(slide.solve(bad as string), /^Error: the board/);
    await assert.rejects(blur.solve(bad as string), /^Error: the board/);
  }
  await assert.rejects(slide.scramble({ size: 1 }), /for size: each side must be from 2 to 100/);
  await assert.rejects(slide.solve(BOARD, { time: 1 } as object), /no option "time"/);
});

test("a signal stops a proof that would never end, and later calls go on", async () => {
  const board = await slide.scramble({ size: 7, seed: 1 });
  const controller = new AbortController();
  setTimeout(() => controller.abort(), 200);
  const options = { optimal: true, signal: controller.signal };
  const later = Promise.all([
    assert.rejects(slide.solve(board, options), { name: "AbortError" }),
    assert.rejects(slide.solve(board, options), { name: "AbortError" }),
  ]);
  assert.equal((await slide.solve(BOARD)).moves, "UL");
  await later;
  await assert.rejects(slide.solve(BOARD, options), { name: "AbortError" });
});

function play(tiles: number[], width: number, steps: slide.Step[]): void {
  const offsets = { left: -1, right: 1, up: -width, down: width };
  for (const { index, direction } of steps) {
    assert.equal(tiles[index + offsets[direction]], 0);
    [tiles[index + offsets[direction]], tiles[index]] = [tiles[index], 0];
  }
}

function isSolved(tiles: number[]): boolean {
  return tiles.every((tile, index) => tile === (index + 1) % tiles.length);
}
