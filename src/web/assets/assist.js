// The assist page: guesses are typed, and their colours set by tapping.

import { request } from "./api.js";
import { alertIn, all, fill, hit, one } from "./dom.js";

const COLORS = ["gray", "yellow", "green"];
const SYMBOLS = ".YG";
/** After the last tap, so that a row can be set before the engine is asked. */
const PAUSE_MS = 350;

const form = /** @type {HTMLFormElement} */ (one("#assist"));
const position = one("#position");
/** @type {string[]} */
let guesses = [];
/** Counts changes, so that an answer to an earlier one is dropped. */
let version = 0;

/** @param {HTMLElement} tile */
const colorOf = (tile) => COLORS.findIndex((color) => tile.classList.contains(color));

/** For each board, its rows as they are on the screen. */
function colors() {
  const symbols = (/** @type {HTMLElement} */ row) => all("i", row).map((tile) => SYMBOLS[colorOf(tile)]);
  return all(".board", position).map((board) => all(".row", board).map((row) => symbols(row).join("")));
}

/**
 * @param {string[]} wanted The guesses, if the server takes them.
 * @returns {Promise<boolean>} Whether it did.
 */
async function update(wanted) {
  const asked = ++version;
  const game = { rules: form.rules.value, words: form.words.value || null, hard: form.hard.checked };
  try {
    const markup = await request("/api/assist", { ...game, guesses: wanted, colors: colors() });
    if (asked !== version) return false;
    const focused = all(".row button").indexOf(/** @type {HTMLElement} */ (document.activeElement));
    fill(position, markup);
    all(".row button")[focused]?.focus();
    guesses = wanted;
    alertIn(form);
    return true;
  } catch (error) {
    alertIn(form, error);
    return false;
  }
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (await update([...guesses, form.guess.value.trim()])) form.guess.value = "";
});

form.addEventListener("change", (event) => {
  if (hit(event, "select")) update([]);
  else if (hit(event, "[name=hard]")) update(guesses);
});

document.addEventListener("click", (event) => {
  const [button, word] = [hit(event, ".row button"), hit(event, "[data-word]")?.dataset.word];
  if (button) {
    const tile = one("i", button);
    tile.className = COLORS[(colorOf(tile) + 1) % COLORS.length];
    button.ariaLabel = `${tile.textContent}, ${tile.className}`;
    const tapped = ++version;
    setTimeout(() => tapped === version && update(guesses), PAUSE_MS);
  } else if (word) update([...guesses, word]);
  else if (hit(event, "[data-do=undo]")) update(guesses.slice(0, -1));
  else if (hit(event, "[data-do=clear]")) update([]);
});

update([]);
