import assert from "node:assert";

import { PieceDealer } from "./piece-dealer.mjs";

let state = 2026;

function roll(sides) {
  assert(Number.isInteger(sides) && sides >= 1 && sides <= 32768);
  state = (state * 48271) % 2147483647;
  return Math.floor((state * sides) / 2147483647);
}

for (let game = 0; game < 100; game++) {
  const dealer = new PieceDealer(roll);
  console.log(Array.from({ length: 200 }, () => `${dealer.next()} `).join(""));
}
