// This tab's game, kept in step with the server through reloads, outages and restarts.

import { hasStatus, RequestError, requestJson } from "./api.js";
import { dialog, show } from "./dialogs.js";
import { remembered } from "./dom.js";
import { announce, draw, hasError, reveal, shake, showDraft, showError, showTitle } from "./table.js";

/**
 * @typedef {Record<string, unknown>} GameRequest The body of `POST /api/games`.
 * @typedef {{action: string, word?: string, turn?: number}} Action
 *
 * @typedef {object} Reply
 * @property {string} id
 * @property {{turn: number, history: string[], outcome: string | null, rules: Rules}} game
 * @property {{reason: string} | null} refused
 * @property {{title: string, table: string, summary: string, result: string | null, reopen: GameRequest}} view
 * @typedef {{name: string, length: number, prefilled: number}} Rules
 *
 * @typedef {object} Tab
 * @property {string} [id]
 * @property {string[]} history
 * @property {string} draft
 * @property {string} [day] When the game was last shown.
 * @property {Action} [sent] A guess that has had no reply yet.
 * @property {GameRequest} [reopen] Finds the game again once the server has forgotten its id.
 * @property {GameRequest} [puzzle] The seed or challenge that it came from, which the server does not repeat.
 * @property {boolean} [hasNewSettings] For the next game, which would otherwise copy this one's.
 */

const RETRY_MS = 1500;
const TIMEOUT_MS = 10_000;

const [tab, saveTab] = remembered("game", /** @type {Tab} */ ({ history: [], draft: "" }));

/** @type {Reply | undefined} */
export let current;
/** Changes whenever the connection is lost or found again. */
export let outages = 0;
/** True during the animation of the last guess, before the result opens. */
export let isFinishing = false;

export const draft = () => tab.draft;
const today = () => new Date().toDateString();
const defaultRequest = () => ({ as_usual: true, words: localStorage.getItem("words") || null });
const isBegun = (/** @type {Reply} */ { game }) => game.history.length > game.rules.prefilled;

/** @param {string} text */
export function setDraft(text) {
  saveTab({ draft: text });
  showDraft(text);
}

export const showResult = () => show(current?.view.result ?? "");

/** @param {Reply} reply */
function showReply(reply) {
  const { id, game, view } = reply;
  const before = id === current?.id ? current : undefined;
  current = reply;
  saveTab({ id, history: game.history, reopen: view.reopen, day: today() });
  if (game.outcome) saveTab({ draft: "", puzzle: undefined });
  showTitle(view.title);
  draw(view.table, before !== undefined);
  showDraft(tab.draft);
  announce(view.summary);
  if (reply.refused) shake();
  const revealed = before && before.game.turn !== game.turn ? reveal(game.turn - 1) : Promise.resolve();
  if (!view.result || before?.view.result) return;
  isFinishing = true;
  revealed.then(() => {
    isFinishing = false;
    if (current?.id === id) showResult();
  });
}

/**
 * Asks until the server answers. Only for requests that do no harm if they arrive twice.
 * @param {string} path
 * @param {unknown} [body]
 * @returns {Promise<Reply>}
 */
async function retrying(path, body) {
  for (let tries = 0; ; tries++) {
    if (tries > 0) outages++;
    try {
      return await requestJson(path, body, TIMEOUT_MS);
    } catch (error) {
      if (!(error instanceof RequestError) || error.status !== 0) throw error;
      if (tries === 0) showError(`${error.message} Trying again; nothing is lost.`);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    } finally {
      if (tries > 0) outages++;
    }
  }
}

/**
 * @param {Reply} reply
 * @param {GameRequest} [puzzle]
 */
function begin(reply, puzzle) {
  saveTab({ puzzle, draft: "", sent: undefined, hasNewSettings: false });
  showReply(reply);
}

/** @param {GameRequest} [wanted] A new or resumed game; by default, as the settings say. */
export async function open(wanted = defaultRequest()) {
  begin(await retrying("/api/games", wanted), wanted.seed || wanted.challenge ? wanted : undefined);
}

/** @param {string} id */
export async function openById(id) {
  if (id !== tab.id) return begin(await retrying(`/api/games/${encodeURIComponent(id)}`));
  // A game that a link names is never stale.
  saveTab({ day: today() });
  await resume();
}

/** The game under way, or else the next of its kind. */
async function reopen() {
  try {
    return await retrying("/api/games", tab.puzzle ?? tab.reopen ?? defaultRequest());
  } catch (error) {
    // Rules that came from a file or a challenge cannot be asked for by name.
    if (!hasStatus(error, 400)) throw error;
    return retrying("/api/games", defaultRequest());
  }
}

/** @param {Action} [action] With none, it fetches the game as it stands. */
function send(action) {
  const path = `/api/games/${tab.id}${action ? "/actions" : ""}`;
  // A hint is not retried, as each one goes a step further.
  return /** @type {Promise<Reply>} */ (action?.action === "hint" ? requestJson(path, action) : retrying(path, action));
}

/** @param {Action} [action] */
export async function act(action) {
  let reply;
  try {
    reply = await send(action);
  } catch (error) {
    if (!hasStatus(error, 404)) throw error;
    // After a restart the server knows the game by a new id.
    reply = await reopen();
    const { history } = reply.game;
    if (action?.action === "new" || tab.history.some((word, turn) => word !== history[turn])) {
      begin(reply, tab.puzzle);
      if (action?.word) showError("That game is no longer open. If it has ended, it is under Past games.");
      return;
    }
    saveTab({ id: reply.id });
    if (action) reply = await send(action);
  }
  if (reply.id !== tab.id) return begin(reply);
  if (action?.word && !reply.refused) saveTab({ draft: "" });
  showReply(reply);
}

/** @param {Action} [sent] It names its turn, so the server plays it once however often it comes. */
export async function guess(sent = { action: "guess", word: tab.draft, turn: current?.game.turn }) {
  saveTab({ sent });
  await act(sent).finally(() => saveTab({ sent: undefined }));
}

export async function startOver() {
  if (tab.hasNewSettings) begin(await reopen());
  else await act({ action: "new" });
}

/** @param {string} setting One that has just changed. */
export async function applySetting(setting) {
  if (!current || ["mode", "rules", "words"].includes(setting)) return open();
  if (setting === "theme") return act();
  if (setting === "by") return;
  if (isBegun(current)) saveTab({ hasNewSettings: true });
  else begin(await reopen(), tab.puzzle);
}

/** @param {Reply} reply Whether it was left from another day, with nothing in it to go on with. */
const isStale = (reply) => tab.day !== today() && !tab.puzzle && (reply.game.outcome !== null || !isBegun(reply));

/** Goes on from where this tab was before it was loaded. */
export async function resume() {
  if (!tab.id) return open();
  if (tab.sent) return guess(tab.sent);
  const reply = await send().catch((error) => (hasStatus(error, 404) ? undefined : Promise.reject(error)));
  if (!reply) await (tab.day === today() || tab.history.length > 0 ? act() : open());
  else if (isStale(reply)) await open();
  else showReply(reply);
}

/** Catches up with another tab, with the prompt, or with the date. */
export async function refresh() {
  if (!current) return;
  if (isStale(current)) {
    dialog.close();
    return open();
  }
  if (current.game.outcome) return;
  try {
    const reply = await requestJson(`/api/games/${tab.id}`, undefined, TIMEOUT_MS);
    if (hasError() || JSON.stringify(reply.game) !== JSON.stringify(current.game)) showReply(reply);
  } catch (error) {
    // The next action will wait for the connection, or find the game again.
    if (!hasStatus(error, 0) && !hasStatus(error, 404)) throw error;
  }
}
