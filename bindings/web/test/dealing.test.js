import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import * as full from "nextpiece";
import * as small from "nextpiece/deal";

import { DATA, ROOT, jsonLines } from "./support.js";

assert.throws(() => small.deal("bag7"), /await init/);
await Promise.all([full.init(), small.init()]);

for (const [name, { deal }] of Object.entries({ nextpiece: full, "nextpiece/deal": small })) {
  test(`${name} deals every vector`, () => {
    const vectors = readdirSync(join(DATA, "vectors")).flatMap((file) => jsonLines(`vectors/${file}`));
    assert.ok(vectors.length > 1300);
    for (const { id, seed, timing, counter, previous, level, offset = 0, ...expected } of vectors) {
      const game = deal(id, { seed, timing, counter, previous: previous ?? undefined, level });
      const pieces = expected.pieces.split(id === "dr-mario" ? " " : "");
      assert.deepEqual(
        [game.take(offset + pieces.length).slice(offset), game.bottle, game.nextSeed, game.hold],
        [pieces, expected.bottle, expected.next_seed, expected.hold],
        `${id}, seed ${seed}`,
      );
    }
  });
}

test("the small module deals what the whole one does, for every id and for specs", () => {
  const ids = full.catalog().randomizers.map(({ id }) => id);
  for (const id of [...ids, "bag:pieces=RGBY,copies=3", "drought:power=2.5", "uniform:loop=9"]) {
    const whole = full.deal(id);
    assert.deepEqual(small.deal(id, { seed: whole.seed }).take(2000), whole.take(2000), `${id}, seed ${whole.seed}`);
  }
});

test("dealing alone takes under 100 KB gzipped", (context) => {
  const files = ["wasm/deal_bg.wasm", "wasm/deal.js", "dist/deal.js", "dist/dealer.js", "dist/module.js"];
  const size = files.reduce((total, file) => total + gzipSync(readFileSync(join(ROOT, file))).length, 0);
  context.diagnostic(`${size} bytes`);
  assert.ok(size < 100_000, `${size} bytes`);
});

test("previews and clones leave a game as it was", () => {
  const game = small.deal("tengen", { seed: 0x2b93 });
  const expected = small.deal("tengen", { seed: "2B93" }).take(300);
  const [first, second] = game;
  const copy = game.clone();
  assert.deepEqual([first, second, ...game.preview(298)], expected);
  assert.deepEqual([game.take(298), copy.take(298)], [expected.slice(2), expected.slice(2)]);
});

test("bad arguments are errors, never other pieces", () => {
  for (const [randomizer, options, message] of [
    ["bga7", {}, /did you mean 'bag7'/],
    [7, {}, /must be a string/],
    ["bag7", 42, /are an object/],
    ["bag7", { sead: 1 }, /unknown option sead/],
    ["bag7", { seed: 0.5 }, /whole number/],
    ["bag7", { seed: 2 ** 60 }, /whole number/],
    ["tengen", { seed: "XYZ" }, /hex/],
    ["nes", { counter: 256 }, /0 to 255/],
    ["nes", { timing: [1, -1] }, /timing is -1/],
  ]) {
    assert.throws(() => small.deal(randomizer, options), message);
  }
});
