/** Everything that nextpiece does. Each answer is the object that the program's `--json` prints. */

import instantiate, { Game } from "../wasm/nextpiece.js";
import { ask, askInFull, loader } from "./ask.js";
import { type DealOptions, Dealer, type Randomizer, type RuleFile, begin } from "./dealer.js";
import type { DesignOptions, Designs, Export, ExportOptions, Language, Limits } from "./design.js";
import type { Audit, Identification, ReadResult, Recovery, Report, Search } from "./evidence.js";
import type { Luck, LuckOptions } from "./luck.js";
import type { ModuleSource } from "./module.js";
import type * as Options from "./options.js";
import type { Catalog, Claims, Comparison, Description, NextOdds, Odds, Stats } from "./results.js";

export type * from "./design.js";
export type * from "./evidence.js";
export type * from "./luck.js";
export type * from "./options.js";
export type * from "./results.js";
export { type TbpRandomizer, Tracker } from "./tracker.js";
export type { DealOptions, Dealer, ModuleSource, Randomizer, RuleFile };

type Source = Options.RecordingSource;

/** Loads the WebAssembly, by default from beside this file. Await it once, before all else. */
export function init(source?: ModuleSource): Promise<void> {
  return loader.load(instantiate, source ?? new URL("../wasm/nextpiece_bg.wasm", import.meta.url));
}

/** Begins a game of a catalog id, a spec or a rule file. */
export function deal(randomizer: Randomizer, options: DealOptions = {}): Dealer {
  loader.check();
  return new Dealer(begin(Game, randomizer, options));
}

/** Every randomizer that has an id. */
export function catalog(): Catalog {
  return ask("list", {}) as Catalog;
}

/** A randomizer's rule in words, its seeds and its sources. */
export function describe(randomizer: Randomizer): Description {
  return ask("show", { randomizer }) as Description;
}

/** Shares, repeats, droughts, runs and predictability. */
export function stats(randomizer: Randomizer, options: Options.StatsOptions = {}): Stats {
  return (ask("stats", { ...options, randomizers: [randomizer] }) as Comparison).randomizers[0] as Stats;
}

/** The `stats` of several randomizers, and their tables. */
export function compare(randomizers: readonly Randomizer[], options: Options.CompareOptions = {}): Comparison {
  const [result, tables] = askInFull("stats", { ...options, randomizers }, { withForms: true });
  return { ...(result as Comparison), ...tables };
}

/** The chance that the next pieces begin with a match of a regular expression, such as `[SZ]{3}`. */
export function odds(randomizer: Randomizer, pattern: string, options: Options.OddsOptions = {}): Odds {
  return ask("odds", { ...options, randomizer, pattern }) as Odds;
}

/** The chance that a drought of a piece lasts this long or longer. */
export function droughtOdds(randomizer: Randomizer, piece: string, length: number, options: Options.OddsOptions = {}): Odds {
  return ask("odds", { ...options, randomizer, drought: [piece, length] }) as Odds;
}

/** The chance of a set of queues: a pattern in solution-finder's notation, or its pattern file, `cover` CSV or `path` CSV. */
export function queueOdds(randomizer: Randomizer, queues: string | { name: string; text: string }, options: Options.OddsOptions = {}): Odds {
  const asked = typeof queues === "string" ? { queue: queues } : { queues: [queues.name, queues.text] };
  return ask("odds", { ...options, ...asked, randomizer }) as Odds;
}

/** The chance of each piece being the next. */
export function nextOdds(randomizer: Randomizer, options: Options.NextOptions = {}): NextOdds {
  return ask("next", { ...options, randomizer }) as NextOdds;
}

/** Recomputes published figures about randomizers, and says which are wrong. */
export function claims(): Claims {
  return ask("claims", {}) as Claims;
}

/** A recording as it is understood. */
export function read(source: Source, options: Options.ReadOptions = {}): ReadResult {
  return ask("read", options, { source }) as ReadResult;
}

/** Which rules could have dealt a recording. */
export function identify(source: Source, options: Options.IdentifyOptions = {}): Identification {
  return ask("identify", { ...options, among: [...(options.among ?? [])] }, { source }) as Identification;
}

/** What is wrong with the randomizer behind a recording. */
export function audit(source: Source, options: Options.AuditOptions = {}): Audit {
  return ask("audit", options, { source }) as Audit;
}

/** How lucky or unlucky each game's pieces were, among all games of its length. */
export function luck(source: Source, options: LuckOptions = {}): Luck {
  return ask("luck", options, { source }) as Luck;
}

/** The seeds of a game that deal a recording. A game with many seeds can take minutes. */
export function recover(game: Randomizer, source: Source, { onFound, ...options }: Options.RecoverOptions = {}): Recovery {
  return ask("recover", { ...options, game }, { source, onFound }) as Recovery;
}

/** The seeds whose first pieces meet all the conditions, lowest first. */
export function search(game: Randomizer, { onFound, exclude = [], ...options }: Options.SearchOptions = {}): Search {
  const conditions = ["opens", "contains", "avoid", "maxDrought", "count"] as const;
  const lists = Object.fromEntries(conditions.map((name) => [name, [options[name] ?? []].flat()]));
  const excluded = exclude.length === 0 ? [] : [["exclude", [exclude].flat().join("\n")]];
  return ask("search", { ...options, ...lists, game, exclude: excluded }, { onFound }) as Search;
}

/** Tables and charts of these randomizers, and of a recording, as one HTML page. */
export function report(randomizers: readonly Randomizer[], { recording, ...options }: Options.ReportOptions = {}): Report {
  const [result, { html, ...files }] = askInFull("report", { ...options, randomizers }, { source: recording, withForms: true });
  const charts = Object.fromEntries(Object.entries(files).map(([name, svg]) => [name.replace(/\.svg$/, ""), svg]));
  return { ...(result as object), html, charts } as Report;
}

/** The most surprising rule within some limits, and the familiar rules that also keep them. */
export function design({ maxDrought, maxRun, ...options }: DesignOptions = {}): Designs {
  const written = (limits?: Limits): string[] => [limits ?? []].flat().map(String);
  return ask("design", { ...options, maxDrought: written(maxDrought), maxRun: written(maxRun) }) as Designs;
}

/** The rule as one source file for a game. It has the rule's odds, and rolls with the game's own generator. */
export function exportSource(randomizer: Randomizer, lang: Language, options: ExportOptions = {}): Export {
  return ask("export", { ...options, randomizer, lang }) as Export;
}
