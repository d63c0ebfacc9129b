import assert from "node:assert/strict";
import { test } from "node:test";
import { parseArgs } from "node:util";

import { audit, deal, identify, init, nextOdds, odds, read, recover, stats } from "nextpiece";

import { data, jsonLines } from "./support.js";

await init();

test("odds and statistics are exact", () => {
  assert.equal(odds("bag7", "[SZ]{3}").probability.fraction, "4/1029");
  assert.equal(odds("uniform", "II", { wait: true }).wait.fraction, "56/1");
  assert.equal(nextOdds("bag7", { start: true, after: "TS" }).next.Z.fraction, "1/5");
  assert.equal(stats("bag7").drought.I.max.value, 12);
});

test("sampling needs no threads", () => {
  const { low, high, method } = stats("bag7", { simulate: 100_000 }).simulated.repeat;
  assert.ok(method === "sampled" && low < 1 / 49 && 1 / 49 < high);
});

test("recordings are read and identified", () => {
  const file = (name, text) => ({ name, bytes: new TextEncoder().encode(text) });
  assert.deepEqual(read([file("a", "t j z"), file("b", "012")], { order: "OSLITJZ" }).games.at(-1), "OSL");
  assert.equal(identify(data("recordings/games/nes.txt"), { lines: "games" }).best, "nes");
  assert.deepEqual(identify("TJZOSLI", { among: ["bag7", "uniform"] }).candidates.length, 2);
});

test("options settle an ambiguous log", () => {
  const log = "Now: bar, Next: T\nNow: T, Next: box\n\nNow: J, Next: bar";
  const order = "bar=I,box=O";
  assert.throws(() => read(log, { order }), /--column Next/);
  assert.deepEqual(read(log, { order, column: "Next" }).games, ["TOI"]);
  assert.deepEqual(read(log, { order, match: "Now: (\\w+)", lines: "paragraphs" }).games, ["IT", "J"]);
});

test("every faulty recording gets its verdict", () => {
  for (const { file, args, verdict } of jsonLines("recordings/faults/expected.jsonl")) {
    const [text, flag] = [{ type: "string" }, { type: "boolean" }];
    const { values } = parseArgs({ args, options: { expect: text, lines: text, start: flag } });
    assert.equal(audit(data(`recordings/faults/${file}`), values).verdict, verdict, file);
  }
});

test("a seed is recovered", () => {
  const pieces = deal("tetrio", { seed: "1923037833" }).take(35).join("");
  assert.ok(recover("tetrio", pieces, { start: true }).games[0].seeds.includes("1923037833"));
});

test("bad arguments are errors, after which all still works", () => {
  assert.throws(() => odds("bag7", "[SQ]"), /Q/);
  assert.throws(() => odds("bag7", "I", { whithin: 3 }), /unknown field `whithin`/);
  assert.throws(() => read({ name: "a", bytes: "TJZ" }), /Uint8Array/);
  assert.throws(() => identify(""), /no pieces/);
  assert.equal(odds("bag7", "I").probability.fraction, "1/7");
});
