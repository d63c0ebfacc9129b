/** Inputs that take a randomizer: any id or spec can be typed, and the catalog is one tap away. */

import type { Catalog, Description } from "../src/index.js";
import { create, edited } from "./dom.js";

export function lookUp(catalog: Catalog, typed: string): Description | undefined {
  const name = typed.trim().toLowerCase();
  return catalog.randomizers.find(({ id, aliases }) => id === name || aliases.includes(name));
}

function catalogList(catalog: Catalog): HTMLSelectElement {
  const list = create("select", { ariaLabel: "Choose from the catalog" });
  let group: HTMLOptGroupElement | undefined;
  for (const { id, title, section } of catalog.randomizers) {
    if (group?.label !== section) group = list.appendChild(create("optgroup", { label: section ?? "" }));
    group.append(new Option(`${id}: ${title ?? ""}`, id));
  }
  return list;
}

export function addPickers(catalog: Catalog, within: ParentNode): void {
  for (const input of within.querySelectorAll<HTMLInputElement>("input.randomizer")) {
    const list = catalogList(catalog);
    const picker = create("div", { className: "picker" });
    input.replaceWith(picker);
    picker.append(input, list);
    list.addEventListener("focus", () => (list.value = lookUp(catalog, input.value)?.id ?? ""));
    list.addEventListener("input", (event) => {
      event.stopPropagation();
      input.value = list.value;
      edited(input);
    });
  }
}
