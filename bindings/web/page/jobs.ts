/** What the worker does: from a form's values to HTML, which Rust writes and escapes. */

import { begin } from "../src/dealer.js";
import { type Catalog, type Description, type ReadResult, catalog, deal, describe } from "../src/index.js";
import { type ReadOptions, type RecordingFile, withRecording } from "../src/recording.js";
import { Game, type LiveRun, type Recording, Report, dealt_view, odds_view } from "../wasm/nextpiece.js";
import { Refusal } from "./engine.js";
import type { Field } from "./form.js";

const MOST_DEALT = 100_000;
const MOST_REMEMBERED = 32;

/** Blames a field for an error, or the field whose flag the error begins with. */
function about<T>(field: Field, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal || error instanceof WebAssembly.RuntimeError || !(error instanceof Error)) throw error;
    const [prefix = "", name] = /^--([a-z]+): /.exec(error.message) ?? [];
    const message = error.message.slice(prefix.length).replace("`nextpiece list` shows", "the arrow lists");
    throw new Refusal(message, name ? { name } : field);
  }
}

function wholeNumber(values: URLSearchParams, name: string, least: number, most: number): number {
  const digits = (values.get(name) ?? "").trim().replace(/,(?=\d{3}\b)/g, "");
  if (/^\d+$/.test(digits) && Number(digits) >= least && Number(digits) <= most) return Number(digits);
  throw new Refusal(`give a whole number from ${String(least)} to ${most.toLocaleString("en")}`, { name });
}

function chosen(values: URLSearchParams, name = "r"): Description {
  return about({ name }, () => describe(values.get(name) ?? ""));
}

/** Editing one randomizer leaves the others as they were worked out. */
const reports = new Map<string, Report>();

function reportOf(randomizer: string, index: number): Report {
  const report = reports.get(randomizer) ?? about({ name: "r", index }, () => new Report(randomizer));
  if (reports.size >= MOST_REMEMBERED) reports.clear();
  reports.set(randomizer, report);
  return report;
}

function comparison(query: string): Report {
  const values = new URLSearchParams(query);
  const randomizers = values.getAll("r");
  if (randomizers.length === 0) throw new Refusal("choose a randomizer", { name: "r" });
  // A typo is reported before anything slow is begun.
  randomizers.forEach((randomizer, index) => about({ name: "r", index }, () => describe(randomizer)));
  const report = randomizers.map(reportOf).reduce((left, right) => left.beside(right));
  const piece = values.get("piece");
  return piece ? about({ name: "piece" }, () => report.about_piece(piece)) : report;
}

/** The files are the recording, if there are any, and otherwise the form's text is. */
interface Given {
  query: string;
  files: RecordingFile[];
}

function askOf<T>({ query, files }: Given, work: (recording: Recording, expected?: string) => T): T {
  const values = new URLSearchParams(query);
  const expected = values.has("expect") ? chosen(values, "expect").id : undefined;
  const options = {
    start: values.has("start"),
    hold: values.has("hold"),
    exact: values.has("exact"),
    lines: (values.get("lines") ?? undefined) as ReadOptions["lines"],
    order: values.get("order") ?? undefined,
    column: values.get("column") ?? undefined,
    match: values.get("match") ?? undefined,
  };
  const source = files.length > 0 ? files : (values.get("pieces") ?? "");
  return about({ name: "pieces" }, () => withRecording(source, options, expected, (read) => work(read, expected)));
}

/** The values of a form into which this recording was typed. */
function asTyped(recording: Recording): Record<string, string> {
  const { games, lines } = JSON.parse(recording.read()) as ReadResult;
  const flag = (isSet: boolean): string => (isSet ? "1" : "");
  return {
    pieces: games.join("\n"),
    start: flag(recording.is_from_start()),
    exact: flag(recording.is_exact()),
    lines: games.length === 1 ? "" : lines === "players" ? lines : "games",
  };
}

let run: LiveRun | undefined;

export const jobs = {
  catalog: (): Catalog => catalog(),

  identify: (given: Given): { html: string; read?: Record<string, string> } =>
    askOf(given, (recording) => ({
      html: recording.view(),
      read: given.files.length > 0 ? asTyped(recording) : undefined,
    })),

  audit: (given: Given): string => askOf(given, (recording, expected) => recording.audit_view(expected)),

  compare: (query: string): string => comparison(query).view(),

  savedPage: (query: string): string => comparison(query).page(),

  startRun(query: string): void {
    run = comparison(query).run(Math.floor(Math.random() * 2 ** 32));
  },

  advanceRun: (count: number): string => run?.advance(count) ?? "",

  odds(query: string): string {
    const values = new URLSearchParams(query);
    const { id } = chosen(values);
    const options = JSON.stringify({
      start: values.has("start"),
      wait: values.has("wait"),
      after: values.get("after") ?? "",
      within: values.has("within") ? wholeNumber(values, "within", 1, 1e9) : undefined,
    });
    return about({ name: "pattern" }, () => odds_view(id, values.get("pattern") ?? "", options));
  },

  randomSeed: (query: string): string => deal(chosen(new URLSearchParams(query)).id).seed ?? "",

  deal(query: string): string {
    const values = new URLSearchParams(query);
    const { id } = chosen(values);
    const count = wholeNumber(values, "count", 1, MOST_DEALT);
    const level = id === "dr-mario" ? wholeNumber(values, "level", 0, 24) : undefined;
    const game = about({ name: "seed" }, () => begin(Game, id, { seed: values.get("seed") ?? "", level }));
    return dealt_view(game, count);
  },
};

export type Jobs = typeof jobs;
