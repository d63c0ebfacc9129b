// The hand-written types against the library's requests and results.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import * as nextpiece from "nextpiece";
import ts from "typescript";

import { Files, ask, jobs } from "../wasm/nextpiece.js";
import { ROOT, data } from "./support.js";

await nextpiece.init();

const FUNCTIONS = { list: "catalog", show: "describe", stats: "compare", next: "nextOdds", export: "exportSource" };
const [timed, misread] = ["games/nes-timed.jsonl", "faults/ok-bag-three-misreads.txt"].map((name) => data(`recordings/${name}`));
const gym = nextpiece.deal("nes-gym", { seed: "123456" }).take(60).join("");

/** Calls that between them fill the optional fields too. */
const CALLS = [
  ["catalog"],
  ["describe", "tgm2"],
  ["compare", ["bag7"], { simulate: 10_000 }],
  ["odds", "bag7", "II", { wait: true, simulate: 100_000 }],
  ["queueOdds", "bag7", { name: "cover.csv", text: data("cover.csv") }],
  ["nextOdds", "bag7", { simulate: 10_000 }],
  ["claims"],
  ["design", { maxDrought: 3, set: "ABC" }],
  ["exportSource", "sega", "lua"],
  ["read", timed],
  ["identify", misread],
  ["identify", gym],
  ["identify", data("recordings/faults/ok-bag-placed-order-with-hold.txt"), { among: ["bag7", "nes"] }],
  ["audit", timed, { expect: "nes" }],
  ["audit", misread, { expect: "bag7" }],
  ["luck", "TJZ?SI\nOOLIIZ", { lines: "players", expect: "uniform" }],
  ["recover", "nes-gym", gym.slice(20)],
  ["recover", "nes-gym", gym],
  ["search", "tengen", { all: true, count: "I:28.." }],
  ["search", "tetrio", { all: true, onFound: () => false }],
  ["report", ["bag7"], { recording: "TJZOSLI" }],
];

/** TypeScript's complaints about a program that uses the built package. */
function complaints(lines) {
  const file = join(ROOT, "test/program.ts");
  const options = { strict: true, module: ts.ModuleKind.NodeNext, target: ts.ScriptTarget.ES2022, types: [], skipLibCheck: true };
  const host = ts.createCompilerHost(options);
  const source = ['import type * as nextpiece from "nextpiece";', ...lines].join("\n");
  host.readFile = (name) => (name === file ? source : ts.sys.readFile(name));
  const found = ts.getPreEmitDiagnostics(ts.createProgram([file], options, host));
  return found.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n").slice(-400));
}

/** A request's fields, which its refusal of another one lists. */
function fields(job, request = { "?": 0 }) {
  try {
    ask(job, JSON.stringify(request), new Files(), undefined, false);
  } catch ({ message }) {
    return [...message.matchAll(/`(\w+)`/g)].map(([, name]) => name);
  }
  assert.fail(job);
}

test("every result has exactly its type's fields", () => {
  assert.deepEqual(jobs().filter((job) => !CALLS.some(([name]) => name === (FUNCTIONS[job] ?? job))), []);
  const lines = CALLS.map(([name, ...given], index) => {
    const result = JSON.stringify(nextpiece[name](...given));
    return `export const result${index}: ReturnType<typeof nextpiece.${name}> = ${result};`;
  });
  assert.deepEqual(complaints(lines), []);
});

test("every field of a request is an option, and every option a field", () => {
  const positional = ["randomizer", "randomizers", "game", "pattern", "drought", "queue", "queues", "lang"];
  const reading = fields("read", { recording: { "?": 0 } });
  const lines = jobs().flatMap((job) => {
    const spread = (name) => (name !== "recording" ? [name] : job === "report" ? [name, ...reading] : reading);
    const names = fields(job).filter((name) => !positional.includes(name)).flatMap(spread);
    const options = `Omit<Last<Required<Parameters<typeof nextpiece.${FUNCTIONS[job] ?? job}>>>, "onFound">`;
    return names.length === 0 ? [] : [`export const ${job}_: Record<keyof ${options}, 0> = { ${names.map((name) => `${name}: 0`)} };`];
  });
  assert.deepEqual(complaints(["type Last<T> = T extends [...unknown[], infer L] ? L : never;", ...lines]), []);
});
