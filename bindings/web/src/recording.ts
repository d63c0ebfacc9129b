import { Recording } from "../wasm/nextpiece.js";
import { text } from "./dealer.js";

/** A file's contents. Its format is found by them; messages call it `name`. */
export interface RecordingFile {
  name: string;
  bytes: Uint8Array;
}

/** Typed or pasted text, a file, or several files. */
export type RecordingSource = string | RecordingFile | readonly RecordingFile[];

/** What a reader must be told because a file cannot say it. */
export interface ReadOptions {
  /** Each game begins at its first piece. Otherwise it may begin anywhere. */
  start?: boolean;
  /** The pieces were noted as placed, by a player with a hold slot. */
  hold?: boolean;
  /** A program wrote it, so there are no mistakes to allow for. */
  exact?: boolean;
  /** What line breaks mean; with `paragraphs`, blank lines part games. Otherwise the lines' lengths decide. */
  lines?: "wrap" | "games" | "players" | "paragraphs";
  /**
   * The pieces that the numbers 0, 1, 2 and so on stand for, such as `TJZOSLI`. Or your names for the pieces:
   * in the set's own order, as in `bar,jay,ell,box,ess,tee,zed`, or in any, as in `bar=I,box=O`.
   */
  order?: string;
  /** The column (by name, or by number from 1), the JSON field, or the label in a log that holds the pieces. */
  column?: string;
  /** A regular expression in Rust's syntax. Only what its first group matches is read. */
  match?: string;
}

/**
 * Reads a recording, in the pieces of `randomizer` if there is one, and frees it after `work`.
 * @internal
 */
export function withRecording<T>(
  source: RecordingSource,
  options: ReadOptions,
  randomizer: string | undefined,
  work: (recording: Recording) => T,
): T {
  const files = typeof source === "string" ? [{ name: "", bytes: new TextEncoder().encode(source) }] : [source].flat();
  let recording: Recording | undefined;
  try {
    for (const { name, bytes } of files) {
      if (!(bytes instanceof Uint8Array)) throw new TypeError("a recording is text, or { name, bytes } with a Uint8Array");
      const read = new Recording(text("a file's name", name), bytes, JSON.stringify(options), randomizer && text("a randomizer", randomizer));
      if (recording) recording.append(read);
      else recording = read;
    }
    if (!recording) throw new TypeError("the list of files is empty");
    return work(recording);
  } finally {
    recording?.free();
  }
}
