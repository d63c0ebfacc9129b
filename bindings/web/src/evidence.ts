/** The answers about recordings and seeds. */

import type { Luck } from "./luck.js";
import type { ByPiece, Stats } from "./results.js";

export interface ReadResult {
  /** Letters run together, pills apart, and `?` for a piece that was not seen. */
  games: string[];
  pieces: number;
  /** What a replay says of each game, and when each piece came, if the file has these. */
  seeds?: (string | null)[];
  randomizers?: (string | null)[];
  seconds?: (number[] | null)[];
  lines: "wrap" | "games" | "players" | "paragraphs" | null;
  notes: string[];
}

/** Both count from 1. */
export interface Position {
  game: number;
  piece: number;
}

export interface Mistake extends Position {
  kind: "wrong" | "missing" | "extra";
  dealt: string | null;
  /** The file and line, as far as they are known. */
  place: string;
}

/** What a player could count. */
export interface Observed {
  complete_bags: boolean | null;
  bag_offsets: number[][];
  longest_i_drought: number | null;
  longest_i_drought_at: Position | null;
  /** The longest stretch without an I, a game's opening and end included. */
  longest_i_wait: number | null;
  longest_i_wait_at: Position | null;
  longest_snake_run: number;
  longest_snake_run_at: Position | null;
  repeats: number;
  pairs: number;
  counts: ByPiece<number>;
  shares: ByPiece<number>;
}

/** One rule's standing. */
export interface Candidate {
  id: string;
  /** On the recording as written, with no mistakes allowed. */
  status: "consistent" | "unlikely" | "impossible";
  log2_likelihood: number | null;
  sampled: boolean;
  impossible_at?: Position;
  reason: string | null;
  /** Whether it is left in the verdict, which allows for mistakes. */
  survives: boolean;
  bits_against: number | null;
  mistakes: number | null;
  suspects: Mistake[];
  title: string | null;
  group: string;
  games: string[];
}

/** A member of a family of rules, such as the histories, that still stands. */
export interface FamilyMember {
  spec: string;
  log2_likelihood: number;
  sampled: boolean;
  /** Whether it stands only if the recording has mistakes. */
  with_mistakes: boolean;
}

/** A game whose seed deals one game of the recording. */
export interface SeedMatch {
  id: string;
  seeds: string[];
  /** The generator's states, for a match in mid-game. */
  states: string[];
  false_match: number;
  game: number;
}

export interface Identification {
  pieces: number;
  games: number;
  observed: Observed;
  verdict: "identified" | "undecided" | "none";
  best: string | null;
  also: string[];
  /** When undecided, about how many more pieces would settle it. */
  more_pieces: number | null;
  candidates: Candidate[];
  /** Likeliest first. Empty with `among`. */
  rules: FamilyMember[];
  /** The spec that describes the recording best for its complexity, listed or not. */
  fitted: string | null;
  /** The kind of fault that an audit finds if it expects the rule that is identified. */
  fault: string | null;
  seeds: SeedMatch[];
  /** The stretches that repeat earlier ones, and so counted once. */
  replays: { at: Position; length: number; of: Position }[];
  /** Another way to take the recording, if one fits better. */
  misreading: { id: string; notation: string; also: string[] } | null;
  alpha: number;
  notes: string[];
}

export interface Finding {
  kind: string;
  /** Otherwise it only leaves the verdict undecided. */
  fault: boolean;
  evidence: string;
  advice: string;
}

export interface Audit {
  verdict: "ok" | "fault" | "undecided";
  /** The main one comes first. */
  findings: Finding[];
  expected: string | null;
  /** The best fit, which was audited because none was expected. */
  assumed: string | null;
  pieces: number;
  games: number;
  alpha: number;
  /** How small a bias would have shown, if none did. */
  sensitivity: { of: string; fair: number; shift: number } | null;
  timing?: { bits: number; fits: boolean; pieces: number };
  notes: string[];
}

export interface RecoveredGame {
  pieces: number;
  /** The seeds that deal it from its first piece, twins included. */
  seeds: string[];
  count: number;
  false_match: number | null;
  /** The seeds, grouped by what they deal next. */
  groups: { seeds: string[]; count: number; next: string }[];
  /** The matches in mid-game. */
  states: { state: string; seed: string | null; position: number | null; next: string }[];
  more_states: boolean;
  more_pieces: number | null;
}

export interface Recovery {
  id: string;
  games: RecoveredGame[];
  complete: boolean;
  /** If it was stopped, the token that goes on from there. */
  resume?: string;
  notes: string[];
}

export interface Search {
  id: string;
  length: number;
  /** The lowest of a set of twins stands for all. */
  seeds: string[];
  /** With `all`, how many seeds fit, twins included. */
  count?: number;
  /** The piece whose count and drought the results give. */
  piece: string;
  results: { seed: string; count: number; longest_drought: number; opening: string }[];
  ended: "limit" | "complete" | "gave-up" | "stopped";
  /** If it was stopped, the token that goes on from there. */
  resume?: string;
  notes: string[];
}

export interface Report {
  randomizers: Stats[];
  /** What was found out about the recording, if one was given. */
  identification?: Identification;
  audit?: Audit;
  luck?: Luck;
  /** One page that needs no other file, no script and no network. */
  html: string;
  /** Each chart's SVG, by name. */
  charts: Record<string, string>;
}
