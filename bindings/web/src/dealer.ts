/** A rule file's text. Results and errors call it `name`. */
export interface RuleFile {
  name: string;
  toml: string;
}

/** A catalog id, such as `tetrio`; a spec, such as `bag:copies=2`; or a rule file. */
export type Randomizer = string | RuleFile;

/** How a game begins. An option that does not apply to the randomizer is an error. */
export interface DealOptions {
  /**
   * Text is read in the game's own notation, such as `"2B93"`, `"-1"` or `"4fkj9"`. A number is the
   * seed's value, such as `0x2b93`. Without a seed, a random one is picked.
   */
  seed?: string | number | bigint;
  /** One number a piece: for `nes` the frames before each pick, for `game-boy` the clock. */
  timing?: readonly number[];
  /** For `nes`, the count of picks so far. */
  counter?: number;
  /** For `nes`, the piece picked last. For `game-boy`, the hidden piece left from the last game. */
  previous?: string;
  /** For `dr-mario`, the level whose bottle is wanted. */
  level?: number;
}

/** A game inside either module. */
export interface Game {
  names(): string[];
  deal(): number;
  fork(): Game;
  id(): string;
  seed(): string | undefined;
  bottle(): string | undefined;
  next_seed(): string | undefined;
  hold(): string | undefined;
  notes(): string[];
  warnings(): string[];
  free(): void;
}

type GameClass<G> = new (
  name: string,
  toml: string | undefined,
  seed: string | undefined,
  seedNumber: bigint | undefined,
  entropy: bigint,
  timing: Uint32Array | undefined,
  counter: number | undefined,
  previous: string | undefined,
  level: number | undefined,
) => G;

const LARGEST_SEED = 2n ** 64n - 1n;

/** WebAssembly would wrap or truncate any other number in silence. */
export function whole(name: string, value: number, largest: number): number {
  if (Number.isInteger(value) && value >= 0 && value <= largest) return value;
  throw new RangeError(`${name} is ${String(value)}: give a whole number from 0 to ${String(largest)}`);
}

/** WebAssembly would read anything but a string as garbage. */
export function text(name: string, value: string): string {
  if (typeof value === "string") return value;
  throw new TypeError(`${name} must be a string`);
}

function seedValue(seed: number | bigint): bigint {
  const isWhole = typeof seed === "bigint" || Number.isSafeInteger(seed);
  if (isWhole && seed >= 0 && seed <= LARGEST_SEED) return BigInt(seed);
  throw new RangeError(`seed is ${String(seed)}: give a whole number from 0 up, or the seed as text`);
}

export function nameAndToml(randomizer: Randomizer): [string, string | undefined] {
  if (typeof randomizer !== "object") return [text("the randomizer", randomizer), undefined];
  return [text("a rule file's name", randomizer.name), text("a rule file's toml", randomizer.toml)];
}

export function begin<G>(Game: GameClass<G>, randomizer: Randomizer, options: DealOptions): G {
  if (typeof options !== "object") throw new TypeError('the options are an object, as in { seed: "42" }');
  const { seed, timing, counter, previous, level, ...others } = options;
  const [unknown] = Object.keys(others);
  if (unknown !== undefined) {
    throw new TypeError(`unknown option ${unknown}: use seed, timing, counter, previous or level`);
  }
  return new Game(
    ...nameAndToml(randomizer),
    typeof seed === "string" ? seed : undefined,
    typeof seed === "string" || seed === undefined ? undefined : seedValue(seed),
    crypto.getRandomValues(new BigUint64Array(1))[0] ?? 0n,
    timing && Uint32Array.from(timing, (number) => whole("a timing", number, 2 ** 32 - 1)),
    counter === undefined ? undefined : whole("counter", counter, 255),
    previous === undefined ? undefined : text("previous", previous),
    level === undefined ? undefined : whole("level", level, 24),
  );
}

const MOST_AT_ONCE = 100_000_000;

/** A game in progress. A piece is its name: `"T"`, or `"RY"` for a pill. */
export class Dealer implements Iterable<string> {
  readonly #game: Game;
  /** The names of all the pieces that it can deal. */
  readonly pieces: readonly string[];
  /** The randomizer's catalog id, or its spec. */
  readonly id: string;
  /** The seed in the game's notation. `game-boy` with given timing has none. */
  readonly seed: string | undefined;
  /** Dr. Mario's 128 cells in reading order, 8 a row, if a level was given: `Y`, `R`, `B` or `.`. */
  readonly bottle: string | undefined;
  /** The seed of the level after that one. */
  readonly nextSeed: string | undefined;
  /** The piece that The New Tetris begins with in hold. */
  readonly hold: string | undefined;
  /** Advice for people, such as that timing was simulated. */
  readonly notes: readonly string[];
  /** What is wrong with the seed, if it is dead. */
  readonly warnings: readonly string[];

  /** Use `deal` to get one. */
  constructor(game: Game) {
    this.#game = game;
    this.pieces = game.names();
    this.id = game.id();
    this.seed = game.seed();
    this.bottle = game.bottle();
    this.nextSeed = game.next_seed();
    this.hold = game.hold();
    this.notes = game.notes();
    this.warnings = game.warnings();
  }

  /** Deals the next piece. */
  next(): string {
    return this.pieces[this.#game.deal()] as string;
  }

  /** Deals the next pieces. */
  take(count: number): string[] {
    return Array.from({ length: whole("count", count, MOST_AT_ONCE) }, () => this.next());
  }

  /** The next pieces, without dealing them. */
  preview(count: number): string[] {
    const copy = this.clone();
    try {
      return copy.take(count);
    } finally {
      copy.free();
    }
  }

  /** A second dealer that deals what this one will: for another player, or to roll back to. */
  clone(): Dealer {
    return new Dealer(this.#game.fork());
  }

  /** Gives its memory back now. Otherwise the garbage collector does. */
  free(): void {
    this.#game.free();
  }

  /** Deals for ever. */
  *[Symbol.iterator](): Iterator<string> {
    for (;;) yield this.next();
  }
}
