// Runs a test program built for wasm32-unknown-unknown. It has no output: a failure is a trap.
import { readFile } from "node:fs/promises";

const path = process.argv[2];
const module = await WebAssembly.compile(await readFile(path));

// The chart library links wasm-bindgen, whose imports the test must never call.
const imports = {};
for (const { module: from, name } of WebAssembly.Module.imports(module)) {
  imports[from] ??= {};
  imports[from][name] = () => {
    throw new Error(`${path} called ${name}`);
  };
}

const instance = await WebAssembly.instantiate(module, imports);
if (instance.exports.main(0, 0) !== 0) throw new Error(`${path} failed`);
console.log(`${path} passed under Node ${process.version}`);
