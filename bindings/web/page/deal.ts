import { edited, find, onClick } from "./dom.js";
import { valuesOf } from "./form.js";
import { lookUp } from "./picker.js";
import type { Services, Tool } from "./tool.js";

export function dealTool({ engine, catalog, attempt }: Services): Tool {
  const form = find(HTMLFormElement, "#deal");
  const seed = find(HTMLInputElement, "#seed");

  onClick("#shuffle", () =>
    attempt(async () => {
      seed.value = await engine.ask("randomSeed", valuesOf(form).toString());
      edited(seed);
    }),
  );

  return {
    form,
    examples: {
      "Dr. Mario, level 20": { r: "dr-mario", seed: "B780", count: "128", level: "20" },
      "TETR.IO": { r: "tetrio", seed: "1923037833" },
      Jstris: { r: "jstris", seed: "4fkj9" },
      Tengen: { r: "tengen", seed: "2B93" },
      TGM3: { r: "tgm3", seed: "1234ABCD" },
    },
    answer(values) {
      const game = lookUp(catalog, values.get("r") ?? "");
      find(HTMLElement, ".field:has(#level)").hidden = game?.id !== "dr-mario";
      find(HTMLElement, "#seed-note").textContent = game ? `${game.title ?? game.id}. Seed: ${game.seed}.` : "";
      return engine.ask("deal", values.toString());
    },
  };
}
