/** Dealing alone, in a module small enough for a game to ship. */

import instantiate, { Game } from "../wasm/deal.js";
import { type DealOptions, Dealer, begin } from "./dealer.js";
import { Loader, type ModuleSource } from "./module.js";

export type { DealOptions, Dealer, ModuleSource };

const loader = new Loader();

/** Loads the WebAssembly, by default from beside this file. Await it once, before dealing. */
export function init(source?: ModuleSource): Promise<void> {
  return loader.load(instantiate, source ?? new URL("../wasm/deal_bg.wasm", import.meta.url));
}

/** Begins a game of a catalog id, such as `tetrio`, or of a spec, such as `bag:copies=2`. */
export function deal(randomizer: string, options: DealOptions = {}): Dealer {
  loader.check();
  return new Dealer(begin(Game, randomizer, options));
}
