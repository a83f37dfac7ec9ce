// The boards and the keyboard on the screen: the letters being typed, and which board the keys show.

import { all, fill, one, patch } from "./dom.js";
import { bringIntoSight, markPlace, openBoards } from "./sight.js";
import { field, focusTyping } from "./typing.js";

const root = one("#game");
/** @type {string | undefined} The board whose colours the keyboard shows alone. */
let focused;

/** @param {string} title Its first part is the name of the game. */
export function showTitle(title) {
  if (title === document.title) return;
  const [name, ...details] = title.split(" · ");
  const small = document.createElement("small");
  small.textContent = details.join(" · ");
  one("h1").replaceChildren(`${name} `, small);
  document.title = title;
}

/**
 * With several boards, gives the typed rows their colours from the new markup, and waits until they are on the screen.
 * That needs no layout, and so takes a slow phone a third as long as the whole table.
 * @param {string} markup
 * @param {number} turn
 */
export async function colorTypedRows(markup, turn) {
  if (!root.querySelector(".several") || document.hidden) return;
  // Parsing the whole table would take as long as all the rest.
  const rows = document.createElement("div");
  rows.innerHTML = markup.match(new RegExp(`<div class="row" data-at="${turn}">.*?</div>`, "g"))?.join("") ?? "";
  for (const [index, entry] of all(".entry", root).entries()) {
    const row = rows.children[index];
    if (row?.textContent !== entry.textContent) continue;
    for (const [place, tile] of all("i", entry).entries()) {
      const { className, dataset } = /** @type {HTMLElement} */ (row.children[place]);
      tile.className = className;
      if (dataset.css) tile.style.cssText = dataset.css;
    }
  }
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

/**
 * Puts new markup in place. It gives the function that then sees to the scrolling and the keyboard's focus, which makes
 * the browser lay out the page, and so comes after all other changes.
 * @param {string} markup
 * @param {boolean} isSameGame
 * @param {number} newTurn The guess whose tiles turn over, or 0.
 */
export function draw(markup, isSameGame, newTurn) {
  const [wasOpen, goBack] = [openBoards().length, markPlace()];
  (isSameGame ? patch : fill)(root, markup);
  for (const row of all(`.row[data-at="${newTurn}"]`, root)) row.classList.add("now");

  const open = openNumbers();
  const isAlone = open.length === 1 && !root.querySelector(".single");
  const kept = isSameGame && focused && open.includes(focused) ? focused : undefined;
  // The last open board, or the open one of a sequence, is the only one whose colours matter.
  focused = isAlone && (!isSameGame || wasOpen > 1 || focused) ? open[0] : kept;
  if (focused) focus(focused);
  return () => {
    if (isSameGame) goBack();
    if ([root, field, document.body].some((it) => it === document.activeElement)) focusTyping();
    if (!isSameGame || newTurn || focused !== kept) bringIntoSight();
  };
}

const openNumbers = () => openBoards().map((board) => board.dataset.board ?? "");

/** Waits until the tiles have turned over. */
export const revealed = () => Promise.allSettled(root.getAnimations({ subtree: true }).map((it) => it.finished));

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
  const keys = all(".key").map((key) => [
    key.dataset.key ?? "",
    one("b", key).textContent ?? "",
    key.dataset.hue ?? "",
  ]);
  keys.sort(([a], [b]) => b.length - a.length);
  const tiles = [];
  for (let rest = text; rest; ) {
    const [first] = rest;
    const [typed, shown, hue] = keys.find(([key]) => rest.startsWith(key)) ?? [first, first.toUpperCase()];
    tiles.push({ typed, shown, hue });
    rest = rest.slice(typed.length);
  }
  return tiles;
}

/** @param {string} text Shows it on every open board. */
export function showDraft(text) {
  const tiles = tilesOf(text);
  for (const row of all(".entry")) {
    for (const [place, tile] of all("i", row).entries()) {
      const { shown = "", hue = "" } = tiles[place] ?? {};
      if (tile.textContent === shown) continue;
      tile.textContent = shown;
      tile.toggleAttribute("data-long", [...shown].length > 1);
      if (hue) tile.dataset.hue = hue;
      else delete tile.dataset.hue;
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
