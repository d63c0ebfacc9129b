/** Ties the open tool, the address and the result together. */

import { compareTool } from "./compare.js";
import { dealTool } from "./deal.js";
import { create, find, onClick, pause } from "./dom.js";
import { Dropped, Engine } from "./engine.js";
import { Refusal } from "./refusal.js";
import { clearError, restore, showError, valuesOf } from "./form.js";
import { identifyTool } from "./identify.js";
import { oddsTool } from "./odds.js";
import { addPickers } from "./picker.js";
import type { Tool } from "./tool.js";

const TYPING_MS = 150;
const BUSY_MS = 400;
/** Browsers and chat programs cut off or refuse much longer addresses. */
const LONGEST_QUERY = 60_000;

const result = find(HTMLElement, "#result");
const busy = find(HTMLElement, "#busy");
const status = find(HTMLElement, "#status");

function say(message: string): void {
  result.replaceChildren(create("p", { className: "card" }, message));
  status.textContent = message;
}

say("Loading…");
const engine = await Engine.load().catch((error: unknown) => {
  say("The page could not load its WebAssembly. Check the connection, and reload it.");
  throw error;
});
const catalog = await engine.ask("catalog", undefined);
const services = { engine, catalog, attempt, idle };
const tools = [identifyTool, compareTool, oddsTool, dealTool].map((tool) => tool(services));
const opened = new Set<Tool>();
let open = tools[0] as Tool;
let timers: number[] = [];

async function attempt(action: () => Promise<void>): Promise<void> {
  try {
    await action();
  } catch (error) {
    if (error instanceof Dropped) return;
    show("");
    showError(open.form, error instanceof Error ? error.message : String(error), (error as Refusal).field);
  }
}

async function idle(): Promise<void> {
  while (result.ariaBusy === "true") await pause(TYPING_MS);
}

function address(tool: Tool, values: URLSearchParams): string {
  const query = values.toString();
  return `#${tool.form.id}${query && query.length <= LONGEST_QUERY ? `?${query}` : ""}`;
}

function remember(): void {
  history.replaceState(null, "", address(open, valuesOf(open.form)));
}

function settle(): void {
  timers.forEach(clearTimeout);
  busy.hidden = true;
}

/** Only HTML from the worker comes here. Rust wrote it, with every text escaped. */
function show(html: string): void {
  settle();
  clearError();
  result.innerHTML = html;
  result.ariaBusy = "false";
  status.textContent = result.querySelector(".answer, h2")?.textContent ?? "";
}

function stop(): void {
  settle();
  open.stop?.();
  engine.cancel();
  find(HTMLElement, "#live").replaceChildren();
}

function update(delay: number): void {
  stop();
  result.ariaBusy = "true";
  const work = async (): Promise<void> => {
    remember();
    show(await open.answer(valuesOf(open.form)));
    // Reading a file fills the form in.
    remember();
    timers.push(setTimeout(() => (busy.hidden = false), 2 * BUSY_MS));
    await open.complete?.(valuesOf(open.form));
    settle();
  };
  timers = [setTimeout(() => void attempt(work), delay), setTimeout(() => (busy.hidden = false), delay + BUSY_MS)];
}

function followAddress(): void {
  const [, name, query] = /^#(\w*)\??(.*)/s.exec(location.hash) ?? [];
  stop();
  open = tools.find(({ form }) => form.id === name) ?? open;
  // A bare link, as in the menu, finds a tool as it was left.
  if (query || !opened.has(open)) {
    const values = new URLSearchParams(query);
    open.prepare?.(values);
    restore(open.form, values);
  }
  opened.add(open);
  for (const { form } of tools) {
    form.hidden = form !== open.form;
    const link = find(HTMLAnchorElement, `nav [href="#${form.id}"]`);
    link.ariaCurrent = form.hidden ? null : "page";
    if (!form.hidden) document.title = `${link.text} · nextpiece`;
  }
  show("");
  update(0);
}

async function copyLink(): Promise<string> {
  remember();
  if (valuesOf(open.form).toString().length > LONGEST_QUERY) return "Too long for a link";
  try {
    await navigator.clipboard.writeText(location.href);
    return "Copied";
  } catch {
    return "Copy the address bar";
  }
}

addPickers(catalog, document);
for (const tool of tools) {
  for (const [label, values] of Object.entries(tool.examples)) {
    const href = address(tool, new URLSearchParams(values));
    find(HTMLElement, ".examples", tool.form).append(create("a", { href }, label));
  }
  Object.assign(tool.form, { spellcheck: false, autocapitalize: "none" });
  tool.form.addEventListener("input", () => {
    if (tool === open) update(TYPING_MS);
  });
  tool.form.addEventListener("submit", (event) => {
    event.preventDefault();
  });
}
onClick("#cancel", () => {
  stop();
  engine.halt();
  show("");
  say("Cancelled. Change anything above to start again.");
});
onClick("#share", async () => {
  const button = find(HTMLButtonElement, "#share");
  status.textContent = button.textContent = await copyLink();
  setTimeout(() => (button.textContent = "Copy link"), 2500);
});
addEventListener("popstate", followAddress);
followAddress();
