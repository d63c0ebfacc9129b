// Chromium, and the built page in it.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";

import { chromium } from "playwright-core";

import { serve } from "../scripts/serve.js";

const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
assert.ok(executablePath, "install chromium, or set CHROMIUM to a browser's path");

const { server, address } = await serve(0);
const browser = await chromium.launch({ executablePath, args: ["--disable-quic", "--disable-sync"] });
after(async () => {
  await browser.close();
  server.close();
});

/** Opens the page in a new profile. The test fails if the console speaks or a request goes out. */
export async function visit(context, hash = "", options = {}) {
  const profile = await browser.newContext(options);
  const page = await profile.newPage();
  const complaints = [];
  profile.on("console", (message) => complaints.push(message.text()));
  profile.on("weberror", (error) => complaints.push(String(error.error())));
  profile.on("request", (request) => request.url().startsWith(address) || complaints.push(request.url()));
  context.after(async () => {
    await profile.close();
    assert.deepEqual(complaints, []);
  });
  page.setDefaultTimeout(120_000);
  await page.goto(address + hash);
  await page.locator("nav [aria-current]").waitFor();
  return page;
}

/** Waits until an element shows a text. */
export function shows(page, selector, text) {
  return page.locator(selector, { hasText: text }).first().waitFor();
}
