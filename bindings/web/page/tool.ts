/** What the page's four tools have in common. */

import type { Catalog } from "../src/index.js";
import type { Engine } from "./engine.js";

export interface Services {
  engine: Engine;
  catalog: Catalog;
  /** Runs an action of the open tool, and shows any error beside its field. */
  attempt: (action: () => Promise<void>) => Promise<void>;
  /** Waits until no result is on its way, which another job would replace. */
  idle: () => Promise<void>;
}

export interface Tool {
  form: HTMLFormElement;
  /** Each example's label, and its form's values as an address holds them. */
  examples: Record<string, Record<string, string> | string[][]>;
  /** Makes ready for values that come from the address. */
  prepare?: (values: URLSearchParams) => void;
  /** The result for the form's values, as HTML. */
  answer: (values: URLSearchParams) => Promise<string>;
  /** Adds a slower part to the result, once that is shown. */
  complete?: (values: URLSearchParams) => Promise<void>;
  /** Ends whatever goes on after the result is shown. */
  stop?: () => void;
}
