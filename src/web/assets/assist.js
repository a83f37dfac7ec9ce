// The assist page: guesses are typed, and their colours set by tapping.

import { hasStatus, request } from "./api.js";
import { alertIn, all, fill, hit, one, remembered } from "./dom.js";

const COLORS = ["gray", "yellow", "green"];
const SYMBOLS = ".YG";
/** After the last tap, so that a row can be set before the engine is asked. */
const PAUSE_MS = 350;

const form = /** @type {HTMLFormElement} */ (one("#assist"));
const position = one("#position");
const advice = one("#advice");
const keeping = /** @type {HTMLFormElement} */ (one("#keep"));
const chosen = () => ({ rules: form.rules.value, words: form.words.value || null, hard: form.hard.checked });

// A phone may unload the page while its owner looks at the other game.
const [state, keep] = remembered("assist", {
  game: chosen(),
  guesses: /** @type {string[]} */ ([]),
  /** For each board, its rows. */
  colors: /** @type {string[][]} */ ([]),
});
let taps = 0;
/** The timer that follows the last tap. */
let pause = 0;
let isAdvising = false;
/** @type {string[][] | undefined} Advice that comes late must not hide that this position was kept. */
let keptColors;
let queue = Promise.resolve();

/** @param {HTMLElement} tile */
const colorOf = (tile) => COLORS.findIndex((color) => tile.classList.contains(color));

/** Fewer than the guesses, once an earlier row has been made all green. */
const rowsShown = () => Math.max(...all(".board", position).map((board) => all(".row", board).length));

/** Rows that are off the screen keep their colours, since a row may be all green by mistake. */
function readColors() {
  const symbols = (/** @type {HTMLElement} */ row) => all("i", row).map((tile) => SYMBOLS[colorOf(tile)]);
  const colors = all(".board", position).map((board, index) => {
    const shown = all(".row", board).map((row) => symbols(row).join(""));
    return shown.concat(state.colors[index]?.slice(shown.length, state.guesses.length) ?? []);
  });
  keep({ colors });
}

/** @param {string[]} guesses They are kept if the server takes them. */
async function ask(guesses) {
  const [game, tapsBefore] = [chosen(), taps];
  const markup = await request("/api/assist", { ...game, guesses, colors: state.colors });
  if (taps !== tapsBefore) return ask(guesses);
  // Every tap is drawn now, and a late redrawing would wipe a later message.
  clearTimeout(pause);
  const focused = all("button", position).indexOf(/** @type {HTMLElement} */ (document.activeElement));
  fill(position, markup);
  all("button", position)[focused]?.focus({ preventScroll: true });
  keep({ game, guesses });
  keeping.hidden = guesses.length === 0;
  alertIn(keeping);
  readColors();
  advise();
}

/**
 * One request at a time, since the engine cannot be stopped. Advice on an earlier position is dropped.
 * @param {boolean} [review] Asks for a review of the guesses so far instead.
 */
async function advise(review = false) {
  // Its buttons are about to be hidden, which would lose the keyboard's place.
  if (advice.contains(document.activeElement)) advice.focus({ preventScroll: true });
  advice.ariaBusy = "true";
  if (isAdvising) return;
  isAdvising = true;
  const { game, guesses, colors } = state;
  const markup = await request("/api/assist", { ...game, guesses, colors, advice: true, review }).catch((error) => {
    alertIn(form, error);
    return "";
  });
  isAdvising = false;
  if (colors !== state.colors) return advise();
  if (colors === keptColors) return;
  fill(advice, markup);
  advice.ariaBusy = "false";
}

/** @param {boolean} [replace] Whether it may take the place of that day's game. */
async function keepGame(replace = false) {
  const { game, guesses, colors } = state;
  const [missed, day] = [keeping.missed.value, keeping.day.value];
  try {
    fill(advice, await request("/api/log", { ...game, guesses, colors, missed, day, replace }));
    keptColors = colors;
    advice.ariaBusy = "false";
    advice.scrollIntoView({ block: "nearest" });
    keeping.reset();
    keeping.hidden = true;
  } catch (error) {
    if (hasStatus(error, 409) && confirm(`${/** @type {Error} */ (error).message}. Replace it?`)) await keepGame(true);
    else alertIn(keeping, error);
  }
}

keeping.addEventListener("submit", (event) => {
  event.preventDefault();
  queue = queue.then(() => (keeping.hidden ? undefined : keepGame()));
});

/**
 * @param {(guesses: string[]) => string[]} change
 * @param {() => void} [onDone]
 */
function update(change, onDone) {
  queue = queue.then(async () => {
    try {
      await ask(change(state.guesses));
      alertIn(form);
      onDone?.();
    } catch (error) {
      const isOther = JSON.stringify(chosen()) !== JSON.stringify(state.game) && error instanceof Error;
      alertIn(form, isOther ? new Error(`${error.message}. Choose again, or Clear these guesses.`) : error);
    }
  });
}

/** @param {string} word */
function add(word) {
  const count = state.guesses.length;
  const change = (/** @type {string[]} */ guesses) => {
    // A second press before the reply is not a second guess.
    if (guesses.length !== count) return guesses;
    if (position.querySelector(".won")) throw new Error("This game is won. Clear starts another.");
    return [...guesses, word];
  };
  update(change, () => {
    if (form.guess.value.trim() === word) form.guess.value = "";
    position.querySelector(".row")?.scrollIntoView({ block: "nearest" });
  });
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  add(form.guess.value.trim());
});

form.addEventListener("change", (event) => {
  if (hit(event, "select, [name=hard]")) update((guesses) => guesses);
});

document.addEventListener("click", (event) => {
  const [button, word] = [hit(event, ".row button"), hit(event, "[data-word]")?.dataset.word];
  if (button) {
    const tile = one("i", button);
    tile.className = COLORS[(colorOf(tile) + 1) % COLORS.length];
    button.ariaLabel = `${tile.textContent}, ${tile.className}`;
    readColors();
    taps++;
    clearTimeout(pause);
    pause = window.setTimeout(() => update((guesses) => guesses), PAUSE_MS);
  } else if (word) add(word);
  else if (hit(event, "[data-do=review]")) advise(true);
  else if (hit(event, "[data-do=undo]")) update((guesses) => guesses.slice(0, Math.max(rowsShown() - 1, 0)));
  else if (hit(event, "[data-do=clear]")) update(() => []);
});

form.rules.value = state.game.rules;
form.words.value = state.game.words ?? "";
form.hard.checked = state.game.hard;
update((guesses) => guesses);
