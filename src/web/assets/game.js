// The page of the game: turns keys, taps and links into actions.

import { request, requestJson } from "./api.js";
import { dialog, show, showSettings } from "./dialogs.js";
import { all, copyBeside, hit, one } from "./dom.js";
import * as play from "./play.js";
import { areKeysHeld, enqueue, enqueueAside, report } from "./queue.js";
import { clearRefusal, focusNext, say, tilesOf, toggleFocus } from "./table.js";

const LINK_KEYS = ["game", "rules", "words", "daily", "date", "seed", "deal", "challenge"];
const CONTROLS = "button, a, summary";

const link = Object.fromEntries([...new URLSearchParams(location.search)].filter(([key]) => LINK_KEYS.includes(key)));

async function start() {
  if (link.game) await play.openById(link.game);
  else if (Object.keys(link).length === 0) await play.resume();
  else await play.open({ ...link, daily: "daily" in link, deal: link.deal ? Number(link.deal) : undefined });
}

/** @param {(draft: string) => string} change */
function edit(change) {
  const step = () => {
    const game = play.current?.game;
    const text = change(play.draft());
    if (!game || game.outcome || tilesOf(text).length > game.rules.length) return;
    play.setDraft(text);
    clearRefusal();
  };
  if (areKeysHeld()) enqueue(step);
  else step();
}

/** @param {string} text */
const type = (text) => edit((draft) => (draft + text).normalize());

function enter() {
  const [isAhead, outages] = [areKeysHeld(), play.outages];
  enqueue(() => {
    const game = play.current?.game;
    if (!game || play.isFinishing) return;
    // Whoever sees no reply presses Enter again, or types the word again. Neither is a new guess.
    const isRepeat = game.outcome || outages !== play.outages || ["", game.history.at(-1)].includes(play.draft());
    if (isAhead && isRepeat) return;
    return game.outcome ? play.startOver() : play.guess();
  });
}

/** @type {Record<string, (button: HTMLElement) => unknown>} What each `data-do` does. */
const actions = {
  enter,
  erase: () => edit((draft) => draft.slice(0, draft.length - (tilesOf(draft).at(-1)?.typed.length ?? 0))),
  hint() {
    say("Thinking…");
    enqueueAside(() => play.act({ action: "hint" }));
  },
  resign: () => show(one("#give-up").innerHTML),
  giveup() {
    dialog.close();
    enqueue(() => play.act({ action: "giveup" }));
  },
  next() {
    dialog.close();
    one("#game").focus();
    enqueue(() => play.current?.game.outcome && play.startOver());
  },
  retry: () => enqueue(start),
  other: () => enqueue(() => play.open({})),
  result: play.showResult,
  close: () => dialog.close(),
  copy: copyBeside,
  async challenge() {
    const { link } = await requestJson(`/api/games/${play.current?.id}/challenge`, {});
    one("#challenge").hidden = false;
    one("#challenge textarea").textContent = link;
    one("#challenge").scrollIntoView({ block: "center" });
    await copyBeside(one("#challenge button"));
  },
  stats: async () => show(await request(`/api/dialogs/stats?rules=${play.current?.game.rules.name ?? ""}`)),
  help: async () => show(await request(`/api/dialogs/help/${play.current?.id}`)),
  settings: () => showSettings((name) => enqueue(() => play.follow(name))),
};

/** @param {HTMLElement} button */
function press(button) {
  const { key, do: action } = button.dataset;
  if (key) type(key);
  else if (action) Promise.resolve(actions[action](button)).catch(report);
}

document.addEventListener("click", (event) => {
  const button = hit(event, "[data-key], [data-do]");
  const board = hit(event, "[data-focus]")?.dataset.focus ?? hit(event, "#game .board")?.dataset.board;
  if (button) press(button);
  else if (board) toggleFocus(board);
});

// Two thumbs overlap, and then a browser makes no click. The handler is on the key itself, which a
// reply may replace before the finger lifts.
document.addEventListener("touchstart", (event) => {
  const key = hit(event, ".keyboard button");
  if (!key) return;
  key.ontouchend = (end) => {
    if (!end.cancelable) return;
    end.preventDefault();
    const { clientX, clientY } = end.changedTouches[0];
    if (document.elementFromPoint(clientX, clientY)?.closest(".keyboard")) press(key);
  };
});

// What is tapped takes no focus, or Enter would press it again.
document.addEventListener("mousedown", (event) => {
  if (hit(event, "#game button, .bar button")) event.preventDefault();
});

/** @type {Record<string, () => void>} */
const KEYS = {
  Backspace: () => actions.erase(dialog),
  ArrowLeft: () => focusNext(-1),
  ArrowRight: () => focusNext(1),
  ArrowUp: () => document.querySelector(".felt")?.scrollBy(0, -80),
  ArrowDown: () => document.querySelector(".felt")?.scrollBy(0, 80),
  Escape: () => toggleFocus(undefined),
};

document.addEventListener("keydown", (event) => {
  // Held down, it would go through the result window into the next game.
  if (event.key === "Enter" && event.repeat) return event.preventDefault();
  // With Alt, a Mac types letters from beyond ASCII.
  const hasModifier = event.ctrlKey || event.metaKey || (event.altKey && /^\w+$/.test(event.key));
  if (dialog.open || (hasModifier && !event.getModifierState("AltGraph"))) return;
  const letter = event.key.toLowerCase();
  if (/^[\p{L}\p{N}\p{M}]$/u.test(event.key) || all(".key").some((key) => key.dataset.key === letter)) {
    if (hit(event, CONTROLS)) one("#game").focus();
    type(letter);
  } else if (event.key === "Enter" && !hit(event, CONTROLS)) enter();
  else if (event.key in KEYS && !hit(event, "#message")) KEYS[event.key]();
  else return;
  event.preventDefault();
});

for (const name of ["visibilitychange", "focus", "online"]) {
  window.addEventListener(name, () => document.hidden || enqueueAside(play.refresh));
}

history.replaceState(null, "", "/");
enqueue(start);
