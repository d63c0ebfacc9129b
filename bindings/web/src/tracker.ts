import * as wasm from "../wasm/nextpiece.js";
import { loader } from "./ask.js";
import { type Randomizer, nameAndToml, text } from "./dealer.js";
import type { ByPiece } from "./results.js";

/** Follows the pieces seen, and gives the odds of the next. It knows the rule, not the seed. */
export class Tracker {
  readonly #tracker: wasm.Tracker;
  readonly #pieces: string[];

  /** With `start`, it follows a game from its first piece. Otherwise it joins at an unknown place. */
  constructor(randomizer: Randomizer, options?: { start?: boolean });
  /** @internal */
  constructor(forked: wasm.Tracker);
  constructor(from: Randomizer | wasm.Tracker, { start = false } = {}) {
    loader.check();
    this.#tracker = from instanceof wasm.Tracker ? from : new wasm.Tracker(...nameAndToml(from), start);
    this.#pieces = this.#tracker.names();
  }

  /** Takes in one piece or several. If one cannot come, it throws and takes in none. */
  see(pieces: string): void {
    this.#tracker.see(text("the pieces", pieces));
  }

  /** The chance of each piece being next, in floating point. */
  odds(): ByPiece<number> {
    const odds = this.#tracker.odds();
    return Object.fromEntries(this.#pieces.map((piece, index) => [piece, odds[index] ?? 0]));
  }

  /** Whether the odds are still approximate, as they are just after joining some rules. */
  get isRough(): boolean {
    return this.#tracker.is_rough();
  }

  /** A tracker that goes on by itself from here. */
  clone(): Tracker {
    return new Tracker(this.#tracker.fork());
  }

  /** Gives its memory back now. Otherwise the garbage collector does. */
  free(): void {
    this.#tracker.free();
  }
}
