// Games of pegs: the player's pencil marks, and the colours of the tiles being typed.

import { all, hit, one, remembered } from "./dom.js";
import * as play from "./play.js";

const MARKS = ["", "gray", "yellow", "green"];

const root = one("#game");
const [pencil, keep] = remembered("pencil", { game: "", marks: /** @type {Record<string, number>} */ ({}) });

/** @param {HTMLElement} tile Its board, its turn and its place. */
function placeOf(tile) {
  const row = /** @type {HTMLElement} */ (tile.parentElement);
  return [row.parentElement?.dataset.board, row.dataset.at, all("i", row).indexOf(tile)].join();
}

function paint() {
  const game = play.current?.id;
  if (game && game !== pencil.game) keep({ game, marks: {} });
  for (const tile of all("i.plain", root)) tile.className = `plain ${MARKS[pencil.marks[placeOf(tile)] ?? 0]}`;
  const keys = all(".key[data-hue]", root);
  for (const tile of all(".entry i", root)) {
    const key = keys.find((it) => it.textContent === tile.textContent);
    if (key) tile.dataset.hue = key.dataset.hue;
    else delete tile.dataset.hue;
  }
}

root.addEventListener("click", (event) => {
  const tile = hit(event, "i.plain");
  if (!tile) return;
  // A tap elsewhere on a board gives it the keyboard.
  event.stopPropagation();
  const place = placeOf(tile);
  keep({ marks: { ...pencil.marks, [place]: ((pencil.marks[place] ?? 0) + 1) % MARKS.length } });
  paint();
});

new MutationObserver(paint).observe(root, { childList: true, subtree: true });
