// Keeps the boards that the player is reading in sight, as the boards above them grow or fold away.

import { all, one } from "./dom.js";

/** The pixels of a board that must show for it to count as in sight. */
const MIN_IN_SIGHT = 40;

/** @param {Element} element How far it is outside the boards' window: 0 or less if enough of it shows. */
function distance(element) {
  const [felt, { top, bottom, height }] = [one(".felt").getBoundingClientRect(), element.getBoundingClientRect()];
  return Math.max(top - felt.bottom, felt.top - bottom) + Math.min(height - 1, MIN_IN_SIGHT);
}

/** The boards that take the next guess. */
export const openBoards = () => all("#game .entry").map((row) => /** @type {HTMLElement} */ (row.parentElement));

/** @param {Element | null | undefined} element */
export const scrollTo = (element) => element?.scrollIntoView({ block: "nearest", inline: "center" });

/**
 * Notes the open boards in sight, and gives a function that goes back to the first that is still open.
 * A player who has scrolled to the end is reading the last.
 */
export function markPlace() {
  const felt = one(".felt");
  const isAtEnd = felt?.scrollTop > 0 && felt.scrollTop + felt.clientHeight > felt.scrollHeight - MIN_IN_SIGHT;
  const places = (isAtEnd ? openBoards().reverse() : openBoards())
    .filter((board) => distance(board) <= 0)
    .map((board) => ({
      number: board.dataset.board,
      top: board.getBoundingClientRect().top,
      showsEntry: distance(one(".entry", board)) <= 0,
    }))
    .sort((a, b) => Number(b.showsEntry) - Number(a.showsEntry));
  return () => {
    for (const { number, top, showsEntry } of places) {
      const board = openBoards().find((it) => it.dataset.board === number);
      if (!board) continue;
      one(".felt").scrollTop += board.getBoundingClientRect().top - top;
      if (showsEntry) scrollTo(one(".entry", board));
      return;
    }
  };
}

/** Shows the focused board, or else the nearest open one if none is in sight. Its newest rows come first. */
export function bringIntoSight() {
  const [nearest] = openBoards().sort((a, b) => distance(a) - distance(b));
  const board = one("#game .focused, .single .board") ?? (nearest && distance(nearest) > 0 ? nearest : undefined);
  [board, board?.querySelector(".entry"), one("#game [aria-pressed=true]")].forEach(scrollTo);
}
