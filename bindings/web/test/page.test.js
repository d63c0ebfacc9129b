import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { shows, visit } from "./browser.js";
import { ROOT, data, jsonLines } from "./support.js";

function drop(page, name, text) {
  return page.evaluate(
    ([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, text],
  );
}

test("a pasted recording is identified, and drawn with its marks", async (context) => {
  const page = await visit(context);
  await page.fill("#pieces", data("recordings/faults/ok-bag.txt"));
  await shows(page, ".verdict.good", "bag7");
  const bags = await page.locator(".strip .bag").allTextContents();
  assert.deepEqual(new Set(bags.map((bag) => [...bag].sort().join(""))), new Set(["IJLOSTZ"]));
  const longest = parseInt(await page.locator(".facts div", { hasText: "drought" }).locator("dd").innerText());
  assert.equal(await page.locator(".strip .dry").count(), longest);

  await page.fill("#pieces", data("recordings/faults/ok-bag-three-misreads.txt"));
  await shows(page, ".verdict", "3 mistakes");
  assert.equal(await page.locator(".strip .suspect").count(), 3);
});

test("a seed and a fault appear below the verdict", async (context) => {
  const page = await visit(context);
  await page.getByText("A TETR.IO game").click();
  await shows(page, "#result", "348510248");
  await page.getByText("A broken shuffle").click();
  await shows(page, ".audit.bad", "sort");
});

test("pieces can be entered by keyboard from the pad", async (context) => {
  const page = await visit(context);
  await page.locator("#pad button").first().focus();
  for (const key of ["Enter", "Tab", "Space", "Enter"]) await page.keyboard.press(key);
  await shows(page, "#result h2", "3 pieces");
  await page.click("#undo");
  assert.equal(await page.inputValue("#pieces"), "IJ");
});

test("a dropped file is read, and its pieces go into the address", async (context) => {
  const page = await visit(context, "#odds");
  const pieces = data("recordings/faults/ok-bag.txt").trim();
  await drop(page, "game.csv", `frame,piece\n${[...pieces].map((piece, at) => `${40 * at},${piece}`).join("\n")}`);
  await shows(page, ".verdict.good", "bag7");
  assert.equal(await page.inputValue("#pieces"), pieces);
  assert.ok(page.url().includes(pieces));
});

test("a pattern gives its percent, fraction and 1 in N", async (context) => {
  const page = await visit(context, "#odds?pattern=I");
  await shows(page, ".answer", "1/7");
  await page.fill("#pattern", "[SZ]{3}");
  await shows(page, ".answer", "0.389% (4/1029, 1 in 257)");
});

test("an error stands beside its field, in place of the answer", async (context) => {
  const page = await visit(context, "#odds");
  await shows(page, ".answer", "4/1029");
  for (const [field, wrong, right] of [
    ["#pattern", "[SQ]", "S"],
    ["#after", "III", ""],
    ["#within", "-1", ""],
    ["#odds-randomizer", "bga7", "nes"],
  ]) {
    await page.fill(field, wrong);
    await page.locator(`.field:has(${field}[aria-invalid]) .error`).waitFor();
    assert.equal(await page.innerText("#result"), "");
    await page.fill(field, right);
  }
  await page.locator(".answer").waitFor();
  assert.equal(await page.locator(".error").count(), 0);
});

test("messages name fields by their labels", async (context) => {
  const page = await visit(context, "#odds?pattern=I&after=III");
  await shows(page, ".error", "add “At the start of a game”");
  const source = readFileSync(join(ROOT, "page/labels.ts"), "utf8");
  for (const [, name, choice, label] of source.matchAll(/"?(\w+)(?:=(\w+)")?: "(.+?)"/g)) {
    const written = await page.locator(`[name=${name}]`).evaluateAll(
      (controls, value) => controls.map((control) => (value ? control.querySelector(`[value=${value}]`) : control.labels[0]).textContent.trim()),
      choice,
    );
    assert.ok(written.some((text) => text.startsWith(label)), `${label}: ${written}`);
  }
});

test("a shared address restores the view", async (context) => {
  const page = await visit(context, "#compare");
  await page.locator("#rivals select").first().selectOption("tetrio-7+1");
  await page.click("#add");
  await page.keyboard.type("history:size=2,tries=3");
  await page.fill("#piece", "T");
  await shows(page, "#result", "for the next T");
  const other = await visit(context, new URL(page.url()).hash);
  await shows(other, "#result", "for the next T");
  assert.equal(await other.inputValue("#rival-1"), "tetrio-7+1");
  assert.equal(await other.locator(".profile").count(), 3);
  assert.equal(await other.innerHTML("#result"), await page.innerHTML("#result"));
});

test("a comparison runs live, and is saved as a page", async (context) => {
  const page = await visit(context, "#compare?r=bag7&r=uniform");
  await page.getByRole("button", { name: "Run both" }).click();
  await shows(page, "#live figure:first-child", "Longest drought seen: 12.");
  assert.equal(await page.locator("#live svg").count(), 2);
  assert.equal(await page.locator("#result .profile").count(), 2);
  await page.getByRole("button", { name: "Stop" }).click();
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  assert.match(readFileSync(await download.path(), "utf8"), /<h1>bag7 vs uniform<\/h1>/);
});

test("long work can be cancelled, and the page goes on", async (context) => {
  const page = await visit(context, `#compare?${[2, 3, 4, 5, 6, 7].map((n) => `r=drought:power=${n}`).join("&")}`);
  await page.click("#cancel");
  await shows(page, "#result", "Cancelled");
  await page.getByRole("link", { name: "Odds" }).click();
  await shows(page, ".answer", "4/1029");
});

test("a Dr. Mario seed gives its pills and its bottle", async (context) => {
  const { seed, level, pieces, bottle } = jsonLines("vectors/dr-mario.jsonl").at(-1);
  const page = await visit(context, `#deal?r=dr-mario&seed=${seed}&level=${level}&count=20`);
  assert.equal(await page.innerText(".letters"), pieces.slice(0, 59));
  const cells = await page.locator(".bottle span").allTextContents();
  assert.equal(cells.map((cell) => cell || ".").join(""), bottle);
});

test("markup in the input does nothing", async (context) => {
  const markup = '"><img id=planted src=x onerror=console.log(1)>';
  const given = encodeURIComponent(markup);
  const hashes = [`#identify?pieces=${given}`, `#compare?r=${given}`, `#deal?r=jstris&seed=${given}`, `#odds?r=${given}`];
  for (const hash of hashes) {
    const page = await visit(context, hash);
    await page.locator("#result .card, .error").first().waitFor();
    assert.equal(await page.locator("#planted").count(), 0, hash);
  }
  // A file's name is part of a result, where it places a mistake.
  const page = await visit(context);
  await drop(page, markup, data("recordings/faults/ok-bag-three-misreads.txt"));
  await shows(page, ".verdict", markup);
  assert.equal(await page.locator("#planted").count(), 0);
});

test("every example works, and fits a dark phone", async (context) => {
  const page = await visit(context, "", { viewport: { width: 360, height: 740 }, colorScheme: "dark" });
  const examples = await page.locator(".examples a").evaluateAll((links) => links.map((link) => link.hash));
  assert.ok(examples.length >= 20);
  for (const hash of examples) {
    await page.evaluate((hash) => (location.hash = hash), hash);
    await page.locator('#result[aria-busy="false"] .card, .error').first().waitFor();
    assert.deepEqual(await page.locator(".error").allTextContents(), [], hash);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), hash);
  }
});
