/** From a wish to a file in a game. */

export type Language = "c" | "csharp" | "gdscript" | "js" | "lua";

export interface ExportOptions {
  /** Makes the file a whole program, which prints 20,000 pieces. */
  demo?: boolean;
}

/** A rule as one source file. */
export interface Export {
  id: string;
  language: Language;
  source: string;
  /** The rows of its table. */
  states: number;
  /** Whether its odds are exactly the rule's. If not, they are rounded by under 1e-10. */
  exact: boolean;
  notes: string[];
}
