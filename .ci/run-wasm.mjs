// Runs a test program built for wasm32-unknown-unknown. It has no output: a failure is a trap.
import { readFile } from "node:fs/promises";

const path = process.argv[2];
const { instance } = await WebAssembly.instantiate(await readFile(path));
if (instance.exports.main(0, 0) !== 0) throw new Error(`${path} failed`);
console.log(`${path} passed under Node ${process.version}`);
