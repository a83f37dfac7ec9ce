// The page of the game: turns keys, taps and links into actions.

import { request, requestJson } from "./api.js";
import { dialog, show, showSettings } from "./dialogs.js";
import { alertIn, all, copyBeside, hit, one } from "./dom.js";
import * as play from "./play.js";
import { clearRefusal, focusNext, say, showError, tilesOf, toggleFocus } from "./table.js";
import { field, focusTyping, mirror, toggleSystemKeyboard, typed } from "./typing.js";

const LINK_KEYS = ["game", "rules", "words", "daily", "date", "seed", "deal", "challenge", "pack", "puzzle"];
const CONTROLS = "button, a, summary, [role=button]";

// On a static site the route follows "#", where no host sees it.
const query = new URLSearchParams(location.search || location.hash.split("?")[1]);
const link = Object.fromEntries([...query].filter(([key]) => LINK_KEYS.includes(key)));

/** Whether the page was reloaded or gone back to, and not reached by a link. */
const isReload = performance.getEntriesByType("navigation")[0]?.toJSON().type !== "navigate";

/** Whatever changes the game runs in order, so that keys typed during a request are not lost. */
let queue = Promise.resolve();
/** How many queued steps may clear the draft. While there are any, typed keys are queued too. */
let blockingSteps = 0;

/** @param {unknown} error Shown in the open dialog, or else above the keyboard. */
function report(error) {
  if (dialog.open && dialog.querySelector("[role=alert]")) alertIn(dialog, error);
  else showError(error instanceof Error ? error.message : String(error));
}

/** @param {() => unknown} step One that does not hold up typing. */
function enqueueInBackground(step) {
  queue = queue.then(step).then(() => {}, report);
}

/** @param {() => unknown} step */
function enqueue(step) {
  blockingSteps++;
  enqueueInBackground(step);
  enqueueInBackground(() => --blockingSteps === 0 && mirror(play.draft()));
}

async function start() {
  if (link.game) await play.openById(link.game);
  else if (Object.keys(link).length === 0) await play.resume(isReload);
  else {
    const [deal, puzzle] = [link.deal, link.puzzle].map((text) => (text ? Number(text) : undefined));
    await play.open({ ...link, daily: "daily" in link, deal, puzzle });
  }
}

/** @param {(draft: string) => string} change */
function edit(change) {
  const step = () => {
    const game = play.current?.game;
    const text = change(play.draft());
    if (!game || game.outcome || tilesOf(text).length > game.rules.length) return;
    play.setDraft(text);
    clearRefusal();
    if (blockingSteps === 0) mirror(text);
  };
  if (blockingSteps > 0) enqueue(step);
  else step();
}

/** @param {string} text */
const type = (text) => edit((draft) => (draft + text).normalize());

function enter() {
  const [isTypedAhead, outages] = [blockingSteps > 0, play.outages];
  enqueue(() => {
    const game = play.current?.game;
    if (!game || play.isFinishing) return;
    // A player who sees no reply may press Enter again, or retype the word. Neither is a new guess.
    const isRepeat =
      game.outcome || outages !== play.outages || ["", game.history.at(-1), play.heldBack].includes(play.draft());
    if (isTypedAhead && isRepeat) return;
    return game.outcome ? play.startOver() : play.guess();
  });
  field.value = "";
}

/** @type {Record<string, () => unknown>} What each `data-do` does. */
const actions = {
  enter,
  erase: () => edit((draft) => draft.slice(0, draft.length - (tilesOf(draft).at(-1)?.typed.length ?? 0))),
  hint() {
    say("Thinking…");
    enqueueInBackground(() => play.act({ action: "hint" }));
  },
  resign: () => show(one("#give-up").innerHTML),
  giveup() {
    dialog.close();
    enqueue(() => play.act({ action: "giveup" }));
  },
  next() {
    dialog.close();
    focusTyping();
    enqueue(() => play.current?.game.outcome && play.startOver());
  },
  usual() {
    dialog.close();
    enqueue(() => play.open());
  },
  compose: toggleSystemKeyboard,
  retry: () => enqueue(start),
  other: () => enqueue(() => play.open({})),
  result: play.showResult,
  close: () => dialog.close(),
  async challenge() {
    const { link } = await requestJson(`/api/games/${play.current?.id}/challenge`, {});
    one("#challenge").hidden = false;
    one("#challenge textarea").textContent = link;
    one("#challenge").scrollIntoView({ block: "center" });
    await copyBeside(one("#challenge button"));
  },
  async stats() {
    const { game, view } = play.current ?? {};
    show(await request(`/api/dialogs/stats?rules=${game?.rules.name}&words=${view?.words}`));
  },
  help: () => enqueue(async () => show(await play.help())),
  settings: () => showSettings(play.current?.id ?? "", (name, form) => enqueue(() => play.applySetting(name, form))),
};

/** @param {HTMLElement} button */
function press(button) {
  const { key, do: action } = button.dataset;
  if (key) type(key);
  else if (action) Promise.resolve(actions[action]?.()).catch(report);
}

document.addEventListener("click", (event) => {
  const button = hit(event, "[data-key], [data-do]");
  const board = hit(event, "[data-focus]")?.dataset.focus ?? hit(event, "#game .board")?.dataset.board;
  if (button) press(button);
  else if (board) toggleFocus(board);
  if (hit(event, ".felt") && !field.hidden) focusTyping();
});

field.addEventListener("input", () => edit(typed));

// A browser fires no click for touches that overlap. The handler is on the key itself, which a
// reply may replace before the finger lifts. On a keyboard that scrolls, a touch may be no tap.
document.addEventListener("touchstart", (event) => {
  const key = hit(event, ".keyboard:not(.large) button");
  if (!key) return;
  key.ontouchend = (end) => {
    if (!end.cancelable) return;
    end.preventDefault();
    const { clientX, clientY } = end.changedTouches[0];
    if (document.elementFromPoint(clientX, clientY)?.closest(".keyboard")) press(key);
  };
});

// A clicked button must not take the focus, or Enter would press it again.
document.addEventListener("mousedown", (event) => {
  if (hit(event, "#game :is(button, [role=button]), .bar button")) event.preventDefault();
});

/** @type {Record<string, () => void>} */
const KEYS = {
  Backspace: actions.erase,
  ArrowLeft: () => focusNext(-1),
  ArrowRight: () => focusNext(1),
  ArrowUp: () => document.querySelector(".felt")?.scrollBy(0, -80),
  ArrowDown: () => document.querySelector(".felt")?.scrollBy(0, 80),
  Escape: () => toggleFocus(undefined),
};

document.addEventListener("keydown", (event) => {
  // Held down, it would go through the result window into the next game.
  if (event.key === "Enter" && event.repeat) return event.preventDefault();
  // Safari tells only by this code that a key is the input method's.
  if (event.isComposing || event.keyCode === 229) return;
  // With Alt, a Mac types letters from beyond ASCII.
  const hasModifier = event.ctrlKey || event.metaKey || (event.altKey && /^\w+$/.test(event.key));
  if (dialog.open || (hasModifier && !event.getModifierState("AltGraph"))) return;
  const letter = event.key.toLowerCase();
  if (event.key === "Enter" && !hit(event, CONTROLS)) enter();
  else if (/^[\p{L}\p{N}\p{M}]$/u.test(event.key) || all(".key").some((key) => key.dataset.key === letter)) {
    if (hit(event, CONTROLS)) focusTyping();
    type(letter);
  } else if (event.key in KEYS && !hit(event, "#message")) KEYS[event.key]();
  else return;
  event.preventDefault();
});

for (const name of ["visibilitychange", "focus", "online"]) {
  window.addEventListener(name, () => document.hidden || enqueueInBackground(play.refresh));
}

history.replaceState(null, "", location.pathname);
enqueue(start);
