import type { RecordingFile } from "../src/index.js";
import { create, edited, find, onClick } from "./dom.js";
import { Refusal } from "./refusal.js";
import { RECORDINGS } from "./examples.js";
import { restore } from "./form.js";
import type { Services, Tool } from "./tool.js";

const MOST_MEGABYTES = 128;

export function identifyTool({ engine, attempt }: Services): Tool {
  const form = find(HTMLFormElement, "#identify");
  const box = find(HTMLTextAreaElement, "#pieces");
  const chooser = find(HTMLInputElement, "#file");
  const note = find(HTMLElement, "#file-note");
  // Files hold more than their pieces, such as times, so they are the source until the text is edited.
  let files: RecordingFile[] = [];

  function setFiles(chosen: RecordingFile[]): void {
    files = chosen;
    note.hidden = files.length === 0;
    note.textContent = `From ${files.map(({ name }) => name).join(", ")}. A link holds the pieces alone.`;
  }

  function write(text: string): void {
    box.value = text;
    box.scrollTop = box.scrollHeight;
    edited(box);
  }

  async function open(chosen: File[]): Promise<void> {
    if (chosen.reduce((total, { size }) => total + size, 0) > MOST_MEGABYTES * 2 ** 20) {
      throw new Refusal(`that is over ${String(MOST_MEGABYTES)} MiB; open less`, { name: "pieces" });
    }
    const read = async (file: File): Promise<RecordingFile> => ({
      name: file.name,
      bytes: new Uint8Array(await file.arrayBuffer()),
    });
    setFiles(await Promise.all(chosen.map(read)));
    restore(form, new URLSearchParams());
    edited(form);
  }

  for (const letter of "IJLOSTZ") {
    const shape = create("span", { className: `shape shape-${letter}` });
    const button = create("button", { type: "button" }, create("span", { className: "piece" }, shape, letter));
    button.addEventListener("click", () => {
      write(box.value + letter);
    });
    find(HTMLElement, "#pad").append(button);
  }
  box.addEventListener("input", () => {
    // These told how to read the file. The text is plain pieces.
    if (files.length > 0) for (const id of ["#order", "#column", "#match"]) find(HTMLInputElement, id).value = "";
    setFiles([]);
  });
  onClick("#undo", () => {
    write(box.value.trimEnd().slice(0, -1));
  });
  onClick("#clear", () => {
    restore(form, new URLSearchParams());
    write("");
  });
  onClick("#open", () => {
    chooser.click();
  });
  chooser.addEventListener("input", (event) => {
    event.stopPropagation();
    const chosen = [...(chooser.files ?? [])];
    void attempt(() => open(chosen)).then(() => (chooser.value = ""));
  });

  // A file may be dropped anywhere, on any of the tools.
  const holdsFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") ?? false;
  addEventListener("dragover", (event) => {
    if (holdsFiles(event)) event.preventDefault();
    form.classList.toggle("dragging", holdsFiles(event));
  });
  addEventListener("dragleave", () => {
    form.classList.remove("dragging");
  });
  addEventListener("drop", (event) => {
    form.classList.remove("dragging");
    if (!holdsFiles(event)) return;
    event.preventDefault();
    if (form.hidden) find(HTMLAnchorElement, 'nav [href="#identify"]').click();
    void attempt(() => open([...(event.dataTransfer?.files ?? [])]));
  });

  return {
    form,
    examples: RECORDINGS,
    prepare() {
      setFiles([]);
    },
    async answer(values) {
      if (files.length === 0 && !values.get("pieces")?.trim()) return "";
      const { html, read } = await engine.ask("identify", { query: values.toString(), files });
      if (read) restore(form, new URLSearchParams({ ...Object.fromEntries(values), ...read }));
      return html;
    },
    async complete(values) {
      const place = document.getElementById("audit");
      if (!place) return;
      place.append(create("p", { className: "card note" }, "Auditing…"));
      place.innerHTML = await engine.ask("audit", { query: values.toString(), files });
    },
  };
}
