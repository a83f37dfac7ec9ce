// The boards and the keyboard on the screen: the letters being typed, and which board the keys show.

import { all, fill, one } from "./dom.js";

const root = one("#game");
/** @type {string | undefined} The board whose colours the keyboard shows alone. */
let focused;

/**
 * Puts new markup in place, and keeps the scroll position and the keyboard's focus.
 * @param {string} markup
 * @param {boolean} isSameGame
 */
export function draw(markup, isSameGame) {
  const scrolled = isSameGame ? (root.querySelector(".felt")?.scrollTop ?? 0) : 0;
  const active = document.activeElement instanceof HTMLElement ? document.activeElement : root;
  const mark = root.contains(active) ? Object.entries(active.dataset)[0] : undefined;
  fill(root, markup);
  one(".felt").scrollTop = scrolled;
  if (mark) (all(`[data-${mark[0]}="${CSS.escape(mark[1] ?? "")}"]`, root)[0] ?? root).focus();
  const isStillOpen = isSameGame && root.querySelector(`.board[data-board="${focused}"] .entry`);
  focus(isStillOpen ? focused : undefined);
}

/** @param {number} turn Turns over the tiles of this guess. */
export function reveal(turn) {
  for (const row of all(`.row[data-at="${turn}"]`, root)) row.classList.add("now");
  if (focused) root.querySelector(".focused .entry")?.scrollIntoView({ block: "nearest" });
  const motions = root.getAnimations({ subtree: true });
  return Promise.allSettled(motions.map((motion) => motion.finished));
}

/** @param {string | undefined} board Shows its colours alone, or all again if they were showing. */
export function toggleFocus(board) {
  if (root.querySelector(`.single, .waiting[data-board="${board}"]`)) return;
  focus(board === focused ? undefined : board);
  root.querySelector(".board.focused")?.scrollIntoView({ block: "nearest" });
  root.querySelector(".focused .entry")?.scrollIntoView({ block: "nearest" });
}

/** @param {string | undefined} board */
function focus(board) {
  focused = board;
  for (const each of all(".board", root)) each.classList.toggle("focused", each.dataset.board === board);
  for (const button of all("[data-focus]")) button.ariaPressed = String(button.dataset.focus === board);
  one(".keyboard").classList.toggle("solo", board !== undefined);
  for (const key of all(".key")) {
    for (const [index, block] of all("span", key).entries()) block.hidden = ![undefined, String(index)].includes(board);
  }
  one(".keyboard").classList.toggle("split", board === undefined && all(".board", root).length > 1);
}

/**
 * Cuts typed text into what each tile shows, the longest key first. The server does the real reading.
 * @param {string} text
 */
export function tilesOf(text) {
  const keys = all(".key").map((key) => [key.dataset.key ?? "", one("b", key).textContent ?? ""]);
  keys.sort(([a], [b]) => b.length - a.length);
  const tiles = [];
  for (let rest = text; rest; ) {
    const [first] = rest;
    const [typed, shown] = keys.find(([key]) => rest.startsWith(key)) ?? [first, first.toUpperCase()];
    tiles.push({ typed, shown });
    rest = rest.slice(typed.length);
  }
  return tiles;
}

/** @param {string} text Shows it on every open board. */
export function showDraft(text) {
  const tiles = tilesOf(text);
  for (const row of all(".entry")) {
    for (const [place, tile] of all("i", row).entries()) tile.textContent = tiles[place]?.shown ?? "";
  }
  for (const draft of all("#draft")) draft.textContent = tiles.map((tile) => tile.shown).join("");
}

/** @param {string} text Says that something went wrong. */
export function complain(text) {
  const message = root.querySelector("#message") ?? root.appendChild(document.createElement("p"));
  message.id = "message";
  message.classList.add("bad");
  message.textContent = text;
  announce(text);
}

/** @param {string} text For a screen reader. A new node is read even if the words are the same. */
export function announce(text) {
  const line = document.createElement("span");
  line.textContent = text;
  one("#announcer").replaceChildren(line);
}
