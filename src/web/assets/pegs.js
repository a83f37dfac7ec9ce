// Games of pegs: the player's pencil marks.

import { all, hit, one, remembered } from "./dom.js";

const MARKS = ["", "gray", "yellow", "green"];

const root = one("#game");
const [pencil, keep] = remembered("pencil", { marks: /** @type {Record<string, number>} */ ({}) });

const rowOf = (/** @type {HTMLElement} */ tile) => /** @type {HTMLElement} */ (tile.parentElement);

/** @param {HTMLElement} tile Its board, its turn and its place. */
const placeOf = (tile) =>
  [rowOf(tile).parentElement?.dataset.board, rowOf(tile).dataset.at, all("i", rowOf(tile)).indexOf(tile)].join();

export const clearMarks = () => keep({ marks: {} });

export function showMarks() {
  for (const tile of all("i.plain", root)) {
    const mark = MARKS[pencil.marks[placeOf(tile)] ?? 0];
    const ariaLabel = `${tile.textContent}, ${mark ? `pencilled ${mark}` : "no pencil mark"}`;
    // Tab stops at each board's newest row, and the arrow keys go on from there.
    const tabIndex = tile.matches(".row:not(:has(~ .row > .plain)) > :first-child") ? 0 : -1;
    Object.assign(tile, { className: `plain ${mark}`, role: "button", ariaLabel, tabIndex });
  }
}

root.addEventListener("click", (event) => {
  const tile = hit(event, "i.plain");
  if (!tile) return;
  // A tap elsewhere on a board gives it the keyboard.
  event.stopPropagation();
  const place = placeOf(tile);
  keep({ marks: { ...pencil.marks, [place]: ((pencil.marks[place] ?? 0) + 1) % MARKS.length } });
  showMarks();
});

root.addEventListener("keydown", (event) => {
  const tile = hit(event, "i.plain");
  if (!tile) return;
  const [tiles, across] = [all("i.plain", rowOf(tile).parentElement ?? root), all("i", rowOf(tile)).length];
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across }[event.key];
  if (step) tiles[tiles.indexOf(tile) + step]?.focus();
  else if ([" ", "Enter"].includes(event.key)) tile.click();
  else return;
  event.preventDefault();
  event.stopPropagation();
});
