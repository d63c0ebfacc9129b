/** What the worker does: from a form's values to HTML, which Rust writes and escapes. */

import { request } from "../src/ask.js";
import { begin } from "../src/dealer.js";
import { type Catalog, type Description, type ReadResult, type RecordingFile, catalog, deal, describe } from "../src/index.js";
import { type Files, Game, type LiveRun, Report, audit_view, dealt_view, odds_view, recording_view, use_labels } from "../wasm/nextpiece.js";
import type { Field } from "./form.js";
import { LABELS, ODDS_LABELS } from "./labels.js";
import { Refusal } from "./refusal.js";

const MOST_DEALT = 100_000;
const MOST_REMEMBERED = 32;

/** Words the library's messages for a form. An error is the field's, unless it is about another. */
function about<T>(field: Field, work: () => T, labels = LABELS): T {
  try {
    use_labels(JSON.stringify(labels));
    return work();
  } catch (error) {
    if (error instanceof Refusal || error instanceof WebAssembly.RuntimeError || !(error instanceof Error)) throw error;
    const { option = "" } = error as { option?: string };
    throw new Refusal(error.message, option in labels ? { name: option } : field);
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

function askOf({ query, files }: Given, view: (request: string, files: Files) => string): string {
  const values = new URLSearchParams(query);
  const options = {
    expect: values.has("expect") ? chosen(values, "expect").id : undefined,
    start: values.has("start"),
    hold: values.has("hold"),
    exact: values.has("exact"),
    lines: values.get("lines"),
    order: values.get("order"),
    column: values.get("column"),
    match: values.get("match"),
  };
  const source = files.length > 0 ? files : (values.get("pieces") ?? "");
  return about({ name: "pieces" }, () => view(...request(options, source)));
}

interface RecordingView {
  html: string;
  read: ReadResult;
  start: boolean;
  exact: boolean;
}

/** The values of a form into which this recording was typed. */
function asTyped({ read: { games, lines }, start, exact }: RecordingView): Record<string, string> {
  const flag = (isSet: boolean): string => (isSet ? "1" : "");
  return {
    pieces: games.join("\n"),
    start: flag(start),
    exact: flag(exact),
    lines: games.length === 1 ? "" : lines === "players" ? lines : "games",
  };
}

let run: LiveRun | undefined;

export const jobs = {
  catalog: (): Catalog => catalog(),

  identify(given: Given): { html: string; read?: Record<string, string> } {
    const view = JSON.parse(askOf(given, recording_view)) as RecordingView;
    return { html: view.html, read: given.files.length > 0 ? asTyped(view) : undefined };
  },

  audit: (given: Given): string => askOf(given, audit_view),

  compare: (query: string): string => comparison(query).view(),

  savedPage: (query: string): string => comparison(query).page(),

  startRun(query: string): void {
    run = comparison(query).run(Math.floor(Math.random() * 2 ** 32));
  },

  advanceRun: (count: number): string => run?.advance(count) ?? "",

  odds(query: string): string {
    const values = new URLSearchParams(query);
    const fields = {
      randomizer: chosen(values).id,
      pattern: values.get("pattern") ?? "",
      start: values.has("start"),
      wait: values.has("wait"),
      after: values.get("after") ?? "",
      within: values.has("within") ? wholeNumber(values, "within", 1, 1e9) : undefined,
    };
    return about({ name: "pattern" }, () => odds_view(...request(fields)), ODDS_LABELS);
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
