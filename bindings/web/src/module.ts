/** A WebAssembly module, its bytes, or where to find them. */
export type ModuleSource = string | URL | Response | BufferSource | WebAssembly.Module;

type Instantiate = (options: { module_or_path: ModuleSource }) => Promise<unknown>;

interface Node {
  process?: { getBuiltinModule?: (name: "node:fs") => { readFileSync: (file: URL) => BufferSource } };
}

/** Node cannot fetch a file. Importing its file system instead would trouble bundlers. */
function reachable(source: ModuleSource): ModuleSource {
  if (!(source instanceof URL) || source.protocol !== "file:") return source;
  return (globalThis as Node).process?.getBuiltinModule?.("node:fs").readFileSync(source) ?? source;
}

/** Loads one module once, and refuses calls until it has. */
export class Loader {
  #loading: Promise<unknown> | undefined;
  #isReady = false;

  async load(instantiate: Instantiate, source: ModuleSource): Promise<void> {
    try {
      await (this.#loading ??= instantiate({ module_or_path: reachable(source) }));
      this.#isReady = true;
    } catch (error) {
      this.#loading = undefined;
      throw error;
    }
  }

  check(): void {
    if (!this.#isReady) throw new Error("nextpiece is not loaded yet: first `await init()`");
  }
}
