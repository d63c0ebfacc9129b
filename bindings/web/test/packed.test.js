import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { ROOT } from "./support.js";

const PROGRAM = `
import { init, odds } from "nextpiece";
import { type Dealer, deal, init as initDealing } from "nextpiece/deal";

await Promise.all([init(), initDealing()]);
const game: Dealer = deal("nes-gym", { seed: "123456" });
const { probability } = odds("bag7", "[SZ]{3}");
console.log(game.take(10).join(""), probability.method === "exact" && probability.fraction);
// @ts-expect-error: the types are real, not \`any\`
export const misuse = () => deal("bag7", { level: "high" });
`;

test("the packed package installs, type-checks and runs outside the checkout", (context) => {
  const project = mkdtempSync(join(tmpdir(), "nextpiece-"));
  context.after(() => rmSync(project, { recursive: true }));
  const run = (program, ...words) => execFileSync(program, words, { cwd: project, encoding: "utf8" });
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  writeFileSync(join(project, "main.ts"), PROGRAM);
  run("npm", "install", "--offline", "--no-audit", `./${run("npm", "pack", "--silent", ROOT).trim()}`);
  run("node", join(ROOT, "node_modules/typescript/bin/tsc"), "--strict", "--module", "nodenext", "--target", "es2022", "main.ts");
  assert.equal(run("node", "main.js"), "ZTZIJIJOZT 4/1029\n");
});
