/** Everything that nextpiece does. Each answer is the object that the program's `--json` prints. */

import instantiate, * as wasm from "../wasm/nextpiece.js";
import { type DealOptions, Dealer, begin, text, whole } from "./dealer.js";
import type { Audit, Identification, ReadResult, Recovery } from "./evidence.js";
import { Loader, type ModuleSource } from "./module.js";
import { type ReadOptions, type RecordingFile, type RecordingSource, withRecording } from "./recording.js";
import type { Catalog, Description, NextOdds, Odds, Stats } from "./results.js";

export type * from "./evidence.js";
export type * from "./results.js";
export type { DealOptions, Dealer, ModuleSource, ReadOptions, RecordingFile, RecordingSource };

export interface StatsOptions {
  /** Asks about the game's own generator, not its rule with fair dice. */
  real?: boolean;
  /** Also deals this many pieces, and measures the answer on them. */
  simulate?: number;
  /** The seed of any sampling. */
  seed?: number;
}

export interface NextOptions extends StatsOptions {
  /** Asks about a game's beginning, not a random place in a long game. */
  start?: boolean;
  /** The pieces just seen. With `start`, the game's first ones. */
  after?: string;
}

export interface OddsOptions extends NextOptions {
  /** Asks for a match anywhere inside this many pieces. */
  within?: number;
  /** Asks how many pieces it takes on average until a match is complete. */
  wait?: boolean;
}

export interface IdentifyOptions extends ReadOptions {
  /** The only randomizers that compete. */
  among?: readonly string[];
  /** The most often that the true rule may be ruled out; 0.001 by default. */
  alpha?: number;
}

export interface AuditOptions extends ReadOptions {
  /** The randomizer that it is meant to be. */
  expect?: string;
  /** The most often that a sound randomizer may be accused; 0.001 by default. */
  alpha?: number;
}

export interface RecoverOptions extends ReadOptions {
  /** The most seeds that are listed for each game. */
  limit?: number;
  /** The only seeds that are tried, as `FIRST..LAST` in the game's notation. */
  range?: string;
}

const loader = new Loader();

/** Loads the WebAssembly, by default from beside this file. Await it once, before all else. */
export function init(source?: ModuleSource): Promise<void> {
  return loader.load(instantiate, source ?? new URL("../wasm/nextpiece_bg.wasm", import.meta.url));
}

function ask(call: (...texts: string[]) => string, ...texts: string[]): unknown {
  loader.check();
  return JSON.parse(call(...texts.map((value) => text("a randomizer or a pattern", value))));
}

/** Begins a game of a catalog id, such as `tetrio`, or of a spec, such as `bag:copies=2`. */
export function deal(randomizer: string, options: DealOptions = {}): Dealer {
  loader.check();
  return new Dealer(begin(wasm.Game, randomizer, options));
}

/** Every randomizer that has an id. */
export function catalog(): Catalog {
  return ask(wasm.catalog) as Catalog;
}

/** A randomizer's rule in words, its seeds and its sources. */
export function describe(randomizer: string): Description {
  return ask(wasm.describe, randomizer) as Description;
}

/** Shares, repeats, droughts, runs and predictability. */
export function stats(randomizer: string, options: StatsOptions = {}): Stats {
  return ask(wasm.stats, randomizer, JSON.stringify(options)) as Stats;
}

/** The chance that the next pieces begin with a match of a regular expression, such as `[SZ]{3}`. */
export function odds(randomizer: string, pattern: string, options: OddsOptions = {}): Odds {
  return ask(wasm.odds, randomizer, pattern, JSON.stringify(options)) as Odds;
}

/** The chance of each piece being the next. */
export function nextOdds(randomizer: string, options: NextOptions = {}): NextOdds {
  return ask(wasm.next_odds, randomizer, JSON.stringify(options)) as NextOdds;
}

/** A recording as it is understood. */
export function read(source: RecordingSource, options: ReadOptions = {}): ReadResult {
  return ask(() => withRecording(source, options, undefined, (recording) => recording.read())) as ReadResult;
}

/** Which rules could have dealt a recording. */
export function identify(source: RecordingSource, { among, alpha, ...options }: IdentifyOptions = {}): Identification {
  const work = (recording: wasm.Recording): string => recording.identify(among && [...among], alpha);
  return ask(() => withRecording(source, options, among?.[0], work)) as Identification;
}

/** What is wrong with the randomizer behind a recording. */
export function audit(source: RecordingSource, { expect, alpha, ...options }: AuditOptions = {}): Audit {
  return ask(() => withRecording(source, options, expect, (recording) => recording.audit(expect, alpha))) as Audit;
}

/** The seeds of a game that deal a recording. A game with many seeds can take minutes. */
export function recover(game: string, source: RecordingSource, { limit, range, ...options }: RecoverOptions = {}): Recovery {
  const work = (recording: wasm.Recording): string =>
    recording.recover(game, limit && whole("limit", limit, 2 ** 32 - 1), range && text("range", range));
  return ask(() => withRecording(source, options, game, work), game) as Recovery;
}
