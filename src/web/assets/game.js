// The page of the game: turns keys and taps into actions, and shows the replies.

import { RequestError, request, requestJson } from "./api.js";
import { dialog, show, showSettings } from "./dialogs.js";
import { alertIn, all, copyBeside, hit, one } from "./dom.js";
import { announce, complain, draw, reveal, showDraft, tilesOf, toggleFocus } from "./table.js";

/**
 * @typedef {object} Reply
 * @property {string} id
 * @property {{turn: number, outcome: string | null, rules: {name: string, length: number}}} game
 * @property {{reason: string} | null} refused
 * @property {{title: string, table: string, summary: string, result: string | null}} view
 */

const RETRY_MS = 1500;

/** @type {Reply | undefined} */
let current;
let draft = "";
/** Everything that changes the game waits its turn, so keys typed during a request are kept. */
let queue = Promise.resolve();

/** @param {() => unknown} step */
function enqueue(step) {
  queue = queue.then(step).then(
    () => {},
    (error) => (dialog.open ? alertIn(dialog, error) : complain(error.message)),
  );
}

/** @param {string} text */
function setDraft(text) {
  draft = text;
  sessionStorage.setItem("draft", text);
  showDraft(text);
}

/** @param {Reply} reply */
function present(reply) {
  const before = reply.id === current?.id ? current : undefined;
  const isNews = !before || before.game.turn !== reply.game.turn;
  current = reply;
  sessionStorage.setItem("game", reply.id);
  sessionStorage.setItem("day", new Date().toDateString());
  document.title = reply.view.title;
  one("h1").textContent = reply.view.title;
  draw(reply.view.table, before !== undefined);
  showDraft(draft);
  if (reply.view.summary) announce(reply.view.summary);
  if (reply.refused) for (const row of all(".entry")) row.classList.add("refused");
  const revealed = before && isNews ? reveal(reply.game.turn - 1) : Promise.resolve();
  if (reply.view.result && !before?.view.result) revealed.then(() => current?.id === reply.id && actions.result());
}

/**
 * Asks until the server answers. Only for requests that do no harm if they arrive twice.
 * @param {string} path
 * @param {unknown} [body]
 * @returns {Promise<Reply>}
 */
async function insist(path, body) {
  for (;;) {
    try {
      return await requestJson(path, body);
    } catch (error) {
      if (!(error instanceof RequestError) || error.status !== 0) throw error;
      complain(`${error.message} Trying again; nothing is lost.`);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/** @param {Record<string, unknown>} [wanted] A new or resumed game; by default, as the settings say. */
async function open(wanted = { as_usual: true, words: localStorage.getItem("words") || null }) {
  const reply = await insist("/api/games", wanted);
  sessionStorage.setItem("wanted", JSON.stringify(wanted));
  setDraft("");
  present(reply);
}

/**
 * Sends an action, or with none only looks. After a restart the server knows the game by a new id.
 * @param {{action: string, word?: string, turn?: number}} [action]
 */
async function send(action) {
  const path = `/api/games/${sessionStorage.getItem("game")}${action ? "/actions" : ""}`;
  try {
    return /** @type {Reply} */ (await (action?.action === "hint" ? requestJson : insist)(path, action));
  } catch (error) {
    if (!(error instanceof RequestError) || error.status !== 404) throw error;
    const [typed, turn] = [draft, current?.game.turn];
    await open(JSON.parse(sessionStorage.getItem("wanted") ?? "null") ?? undefined);
    if (turn === undefined || turn === current?.game.turn) setDraft(typed);
    if (action && draft) complain("The server has restarted. Press Enter to play this word.");
    return undefined;
  }
}

/** @param {{action: string, word?: string, turn?: number}} [action] */
async function act(action) {
  const reply = await send(action);
  if (!reply) return;
  if (reply.id !== sessionStorage.getItem("game") || (action?.word && !reply.refused)) setDraft("");
  present(reply);
}

/** Catches up with another tab, or with the prompt. */
async function refresh() {
  const reply = await send();
  if (reply && JSON.stringify(reply.game) !== JSON.stringify(current?.game)) present(reply);
}

/** @param {string} text */
function type(text) {
  const longer = (draft + text).normalize();
  if (current && !current.game.outcome && tilesOf(longer).length <= current.game.rules.length) setDraft(longer);
}

/** @type {Record<string, (button: HTMLElement) => unknown> & {result: () => void}} */
const actions = {
  enter: () => (current?.game.outcome ? actions.next(dialog) : act({ action: "guess", word: draft, turn: current?.game.turn })),
  erase: () => setDraft(tilesOf(draft).slice(0, -1).map((tile) => tile.typed).join("")),
  hint: () => act({ action: "hint" }),
  resign: () => show(one("#give-up").innerHTML),
  giveup() {
    dialog.close();
    return act({ action: "giveup" });
  },
  next() {
    dialog.close();
    one("#game").focus();
    return act({ action: "new" });
  },
  result: () => show(current?.view.result ?? ""),
  async challenge() {
    const { link } = await requestJson(`/api/games/${current?.id}/challenge`, {});
    one("#challenge").hidden = false;
    one("#challenge textarea").textContent = link;
    await copyBeside(one("#challenge button"));
  },
  stats: async () => show(await request(`/api/dialogs/stats?rules=${current?.game.rules.name ?? ""}`)),
  help: async () => show(await request(`/api/dialogs/help/${current?.id}`)),
  settings: () => showSettings((name) => enqueue(() => follow(name))),
};

/** @param {string} setting One that has just changed. */
function follow(setting) {
  const isBegun = document.querySelector("[data-do=resign], [data-do=result]") !== null;
  const canWait = setting === "theme" || (isBegun && ["hard", "player"].includes(setting));
  return canWait ? act() : open();
}

document.addEventListener("click", (event) => {
  const [key, button] = [hit(event, "[data-key]"), hit(event, "[data-do]")];
  const board = hit(event, "[data-focus]")?.dataset.focus ?? hit(event, "#game .board")?.dataset.board;
  const action = button?.dataset.do;
  if (key) enqueue(() => type(key.dataset.key ?? ""));
  else if (action === "close") dialog.close();
  else if (button && action === "copy") copyBeside(button);
  else if (button && action) enqueue(() => actions[action](button));
  else if (board) toggleFocus(board);
});

// What is tapped takes no focus, or Enter would press it again.
document.addEventListener("mousedown", (event) => {
  if (hit(event, "#game button, .bar button")) event.preventDefault();
});

document.addEventListener("keydown", (event) => {
  const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
  if (dialog.open || isShortcut) return;
  const letter = event.key.toLowerCase();
  const isTile = /^[\p{L}\p{N}\p{M}]$/u.test(event.key) || all(".key").some((key) => key.dataset.key === letter);
  if (isTile) {
    if (hit(event, "button, a, summary")) one("#game").focus();
    enqueue(() => type(letter));
  } else if (event.key === "Backspace") {
    enqueue(() => actions.erase(dialog));
  } else if (event.key === "Enter" && !hit(event, "button, a, summary")) {
    if (!event.repeat) enqueue(() => actions.enter(dialog));
  } else {
    return;
  }
  event.preventDefault();
});

for (const name of ["visibilitychange", "focus", "online"]) {
  window.addEventListener(name, () => document.hidden || !current || enqueue(refresh));
}

enqueue(async () => {
  const link = Object.fromEntries(new URLSearchParams(location.search));
  history.replaceState(null, "", "/");
  if (link.game) sessionStorage.setItem("game", link.game);
  else if (Object.keys(link).length > 0) return open({ ...link, daily: "daily" in link, deal: link.deal && Number(link.deal) });
  if (!sessionStorage.getItem("game")) return open();
  draft = sessionStorage.getItem("draft") ?? "";
  const reply = await send();
  const isStale = !link.game && sessionStorage.getItem("day") !== new Date().toDateString();
  const isUnderWay = reply && !reply.game.outcome && reply.game.turn > 1;
  if (reply) await (isStale && !isUnderWay ? open() : present(reply));
});
