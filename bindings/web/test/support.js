import { readFileSync } from "node:fs";
import { join } from "node:path";

export const ROOT = join(import.meta.dirname, "..");
export const DATA = join(ROOT, "../../tests/data");

export function data(name) {
  return readFileSync(join(DATA, name), "utf8");
}

export function jsonLines(name) {
  return data(name).trim().split("\n").map((line) => JSON.parse(line));
}

export const RULE_FILE = { name: "mine.toml", toml: 'version = 1\nfamily = "bag"\ncopies = 2\n' };
