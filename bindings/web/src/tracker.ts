import * as wasm from "../wasm/nextpiece.js";
import { loader } from "./ask.js";
import { type Randomizer, nameAndToml, text } from "./dealer.js";
import type { ByPiece } from "./results.js";

/** The `randomizer` object of the Tetris Bot Protocol's `start` message. */
export type TbpRandomizer =
  | { type: "uniform" }
  | { type: "seven_bag"; bag: string[] }
  | { type: "general_bag"; current_bag: string[]; filled_bag: string[] };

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

  /** A tracker at the end of a `start` message's queue. No object, or an unknown type, counts as uniform. */
  static fromTbp(randomizer?: TbpRandomizer | { type: string } | null): Tracker {
    loader.check();
    return new Tracker(wasm.Tracker.from_tbp(JSON.stringify(randomizer ?? null)));
  }

  /** Its state as that object. It throws if the rule has no type there, or the bag is not certain. */
  toTbp(): TbpRandomizer {
    return JSON.parse(this.#tracker.to_tbp()) as TbpRandomizer;
  }

  /** Takes in one piece or several, with `?` for one not seen. If one cannot come, it throws and takes in none. */
  see(pieces: string): void {
    this.#tracker.see(text("the pieces", pieces));
  }

  /** Takes in a piece that the game dealt, but that was not seen. */
  skip(): void {
    this.#tracker.skip();
  }

  /** What the present bag has yet to deal. Null if the pieces seen do not settle it, or the rule has no bag. */
  leftInBag(): string[] | null {
    return this.#tracker.left_in_bag() ?? null;
  }

  /** Whether both follow one rule and believe the same, whatever pieces led there. */
  equals(other: Tracker): boolean {
    return other instanceof Tracker && this.#tracker.equals(other.#tracker);
  }

  /** For a `Map`: a 64-bit hash that equal trackers share. It may differ between versions. */
  key(): string {
    return this.#tracker.key();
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
