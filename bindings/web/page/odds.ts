import { find } from "./dom.js";
import type { Services, Tool } from "./tool.js";

export function oddsTool({ engine }: Services): Tool {
  return {
    form: find(HTMLFormElement, "#odds"),
    examples: {
      "Four snakes in a 7-bag": { r: "bag7", pattern: "[SZ]{4}" },
      "A 30-piece drought on the NES": { r: "nes", pattern: "[^I]{30}", after: "I" },
      "One in a game of 600 pieces": { r: "nes", pattern: "I[^I]{30}", within: "600" },
      "Opening with S or Z": { r: "bag7", pattern: "[SZ]", start: "1" },
      "The wait for two I in TGM2": { r: "tgm2", pattern: "II", wait: "1" },
    },
    answer: (values) => engine.ask("odds", values.toString()),
  };
}
