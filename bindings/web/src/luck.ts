/** How a recording's games stand among all games of their lengths. */

import type { Randomizer } from "./dealer.js";
import type { ReadOptions } from "./options.js";
import type { Figure } from "./results.js";

export interface LuckOptions extends ReadOptions {
  /** The randomizer that dealt the games. Otherwise it has to be identified. */
  expect?: Randomizer;
  /** The piece that is waited for; I by default. */
  piece?: string;
}

export type LuckMeasure = "count" | "longest_drought" | "long_droughts" | "snakes";

/** Each chance includes the games that tie with this one. */
export interface GameLuck {
  name: string;
  pieces: number;
  /** Such pieces count as nothing and end a drought, here and in the games compared with. */
  unseen: number;
  count: number;
  average_count: Figure;
  as_few: Figure;
  as_many: Figure;
  /** The game's opening and end count too. */
  longest_drought: number;
  /** Its first piece, counting from 1. */
  longest_drought_at: number | null;
  /** What it would be if no unseen piece was the piece waited for. */
  longest_possible_drought: number;
  as_long: Figure;
  as_short: Figure;
  /** Those of 13 or more. */
  long_droughts: number;
  as_few_droughts: Figure;
  as_many_droughts: Figure;
  /** How often S or Z came, if the set has both. */
  snakes: number | null;
  as_few_snakes: Figure | null;
  as_many_snakes: Figure | null;
}

/** The game that stands worst by one measure. */
export interface WorstLuck {
  measure: LuckMeasure;
  /** Counting from 1. */
  game: number;
  /** The chance that one game of its length is as bad. */
  alone: Figure;
  among: number;
  /** The chance that at least one of `among` games stands as badly. */
  as_bad: Figure;
}

/** Two games or players compared by one count, over the places that were seen in both. */
export interface LuckGap {
  measure: LuckMeasure;
  games: [number, number];
  pieces: number;
  same_pieces: boolean;
  counts: [number, number];
  /** The game with more of the piece, or with fewer droughts or snakes. */
  better: number | null;
  /** The chance that two games differ by that much or more, either way. */
  as_wide: Figure;
}

export interface Luck {
  rule: string;
  piece: string;
  games: GameLuck[];
  worst: WorstLuck[];
  gaps: LuckGap[];
  notes: string[];
}
