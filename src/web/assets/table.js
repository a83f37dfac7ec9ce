// The boards and the keyboard on the screen: the letters being typed, and which board the keys show.

import { all, fill, one } from "./dom.js";
import { bringIntoSight, markPlace, openBoards } from "./sight.js";
import { field, focusTyping } from "./typing.js";

const SCROLLERS = ".felt, .strip, .keyboard";

const root = one("#game");
/** @type {string | undefined} The board whose colours the keyboard shows alone. */
let focused;

/** @param {string} title Its first part is the name of the game. */
export function showTitle(title) {
  const [name, ...details] = title.split(" · ");
  const small = document.createElement("small");
  small.textContent = details.join(" · ");
  one("h1").replaceChildren(`${name} `, small);
  document.title = title;
}

/**
 * Puts new markup in place, and keeps the scroll positions and the keyboard's focus.
 * @param {string} markup
 * @param {boolean} isSameGame
 */
export function draw(markup, isSameGame) {
  const scrolled = isSameGame ? all(SCROLLERS, root).map((it) => [it.scrollLeft, it.scrollTop]) : [];
  const active = document.activeElement instanceof HTMLElement ? document.activeElement : root;
  const hadFocus = root.contains(active);
  const [mark] = Object.entries(active.dataset);
  const [wasOpen, goBack] = [openBoards().length, markPlace()];
  fill(root, markup);
  for (const [index, [left, top]] of scrolled.entries()) all(SCROLLERS, root)[index].scrollTo(left, top);
  const replacement = mark && all(`[data-${mark[0]}]`, root).find((it) => it.dataset[mark[0]] === mark[1]);
  if (isSameGame) goBack();
  if (hadFocus && replacement) replacement.focus({ preventScroll: true });
  else if (hadFocus || active === field || active === document.body) focusTyping();

  const open = openNumbers();
  const isAlone = open.length === 1 && !root.querySelector(".single");
  const kept = isSameGame && focused && open.includes(focused) ? focused : undefined;
  // The last open board, or the open one of a sequence, is the only one whose colours matter.
  focus(isAlone && (!isSameGame || wasOpen > 1 || focused) ? open[0] : kept);
  if (!isSameGame || focused !== kept) bringIntoSight();
}

const openNumbers = () => openBoards().map((board) => board.dataset.board ?? "");

/** @param {number} turn Turns over the tiles of this guess. */
export function reveal(turn) {
  for (const row of all(`.row[data-at="${turn}"]`, root)) row.classList.add("now");
  bringIntoSight();
  const motions = root.getAnimations({ subtree: true });
  return Promise.allSettled(motions.map((motion) => motion.finished));
}

export function shake() {
  for (const row of all(".entry, #draft, #message")) row.classList.add("refused");
}

/** Clears the message about a refused word, once that word is edited. */
export function clearRefusal() {
  if (root.querySelector("#message.refused")) say("");
}

/** @param {string | undefined} board Shows its colours alone, or all again if they were showing. */
export function toggleFocus(board) {
  if (!root.querySelector(".strip") || root.querySelector(`.waiting[data-board="${board}"]`)) return;
  focus(board === focused ? undefined : board);
  if (focused) bringIntoSight();
}

/** @param {number} step Goes to the next open board or the one before, and past the last to all of them. */
export function focusNext(step) {
  const round = [undefined, ...openNumbers()];
  toggleFocus(round.at((Math.max(round.indexOf(focused), 0) + step) % round.length));
  announce(focused ? `Board ${Number(focused) + 1}` : "All boards");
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
    for (const [place, tile] of all("i", row).entries()) {
      tile.textContent = tiles[place]?.shown ?? "";
      tile.toggleAttribute("data-long", [...tile.textContent].length > 1);
    }
  }
  for (const draft of all("#draft")) draft.textContent = tiles.map((tile) => tile.shown).join("");
}

/**
 * Puts text in the line above the keyboard.
 * @param {string} text
 * @param {string} [tone] Its classes.
 */
export function say(text, tone = "") {
  one("#message").className = tone;
  one("#message").textContent = text;
}

/** @param {string} text Says that something went wrong. */
export function showError(text) {
  root.querySelector("#trouble")?.removeAttribute("hidden");
  say(text, "bad complaint");
  announce(text);
}

export const hasError = () => root.querySelector(".complaint") !== null;

/** @param {string} text For a screen reader. A new node is read even if the words are the same. */
export function announce(text) {
  const line = document.createElement("span");
  line.textContent = text;
  one("#announcer").replaceChildren(line);
}
