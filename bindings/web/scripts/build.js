// Builds the two WebAssembly modules into wasm/, the package into dist/ and the page into site/.

import { execFileSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

import { build } from "esbuild";

const root = join(import.meta.dirname, "..");
const repository = join(root, "../..");
const builds = join(repository, "target/wasm");
const target = "wasm32-unknown-unknown";

function run(program, words, variables = {}) {
  execFileSync(program, words, { cwd: root, stdio: "inherit", env: { ...process.env, ...variables } });
}

function cargo(command, words, variables) {
  run("cargo", [command, "--locked", "--target-dir", builds, ...words], variables);
}

function buildModule(name, words, variables) {
  cargo("build", ["-p", "nextpiece-web", "--profile", "web", "--target", target, ...words], variables);
  // The tool runs for a second, so optimising it would take longer than it saves.
  const tool = ["--quiet", "-p", "nextpiece-glue", "--config", 'profile.dev.package."*".opt-level=0'];
  cargo("run", [...tool, "--", join(builds, target, "web/nextpiece_web.wasm"), "wasm", name]);
}

async function buildModules() {
  const smallest = (crate) => ["--config", `profile.web.package.${crate}.opt-level="z"`];
  rmSync(join(root, "wasm"), { recursive: true, force: true });
  buildModule("deal", ["nextpiece", "nextpiece-web"].flatMap(smallest), { NEXTPIECE_BUILD_DEALS_ONLY: "1" });
  buildModule("nextpiece", ["--features", "analysis"]);
  const glue = ["wasm/deal.js", "wasm/nextpiece.js"];
  await build({ absWorkingDir: root, entryPoints: glue, minify: true, outdir: "wasm", allowOverwrite: true });
}

function buildPackage() {
  rmSync(join(root, "dist"), { recursive: true, force: true });
  run(process.execPath, [createRequire(import.meta.url).resolve("typescript/bin/tsc"), "-p", "src"]);
  for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) {
    cpSync(join(repository, licence), join(root, "dist", licence));
  }
}

async function buildPage() {
  const site = join(root, "site");
  rmSync(site, { recursive: true, force: true });
  await build({
    absWorkingDir: root,
    entryPoints: ["page/main.ts", "page/worker.ts", "page/page.css"],
    loader: { ".txt": "text" },
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    outdir: site,
  });
  for (const file of ["page/index.html", "page/icon.svg", "wasm/nextpiece_bg.wasm"]) {
    cpSync(join(root, file), join(site, file.split("/")[1]));
  }
}

if (!process.argv.includes("--keep-wasm")) await buildModules();
buildPackage();
await buildPage();
