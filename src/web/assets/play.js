// This tab's game, kept in step with the server through reloads, outages and restarts.

import { hasStatus, RequestError, request, requestJson } from "./api.js";
import { dialog, show } from "./dialogs.js";
import { remembered } from "./dom.js";
import { clearMarks, showMarks } from "./pegs.js";
import { announce, colorTypedRows, draw, hasError, revealed, shake, showDraft, showError, showTitle } from "./table.js";

/**
 * @typedef {Record<string, unknown>} GameRequest The body of `POST /api/games`.
 * @typedef {{action: string, word?: string, turn?: number, hold_repeat?: boolean}} Action
 *
 * @typedef {object} Reply
 * @property {string} id
 * @property {{turn: number, history: string[], outcome: string | null, rules: Rules}} game
 * @property {{reason: string} | null} refused
 * @property {View} view
 *
 * @typedef {object} View As `GameView` in `views/game.rs`.
 * @property {string} title
 * @property {string} table
 * @property {string} summary
 * @property {string | null} result
 * @property {GameRequest} reopen
 * @property {string} words
 * @property {string} today
 * @property {boolean} gives_way
 * @property {boolean} has_next
 *
 * @typedef {{name: string, length: number, prefilled: number}} Rules
 *
 * @typedef {object} Tab
 * @property {string} [id]
 * @property {string[]} history
 * @property {string} draft
 * @property {string} [day] The server's date when the game was last shown.
 * @property {Action} [sent] A guess that has had no reply yet.
 * @property {GameRequest} [reopen] Finds the game again once the server has forgotten its id.
 * @property {GameRequest} [puzzle] The seed or challenge that it came from, which the server does not repeat.
 */

const RETRY_MS = 1500;
const TIMEOUT_MS = 10_000;
const USUAL = { as_usual: true };

const [tab, saveTab] = remembered("game", /** @type {Tab} */ ({ history: [], draft: "" }));

/** @type {Reply | undefined} */
export let current;
/** Changes whenever the connection is lost or found again. */
export let outages = 0;
/** True during the animation of the last guess, before the result opens. */
export let isFinishing = false;
/** @type {string | undefined} A word that was guessed before, and that Enter now plays again. */
export let heldBack;

export const draft = () => tab.draft;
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
  saveTab({ id, history: game.history, reopen: view.reopen, day: view.today });
  if (game.outcome) saveTab({ draft: "", puzzle: undefined });
  showTitle(view.title);
  const settle = draw(view.table, before !== undefined, before && before.game.turn !== game.turn ? game.turn - 1 : 0);
  if (tab.draft) showDraft(tab.draft);
  showMarks();
  announce(view.summary);
  settle();
  if (reply.refused) shake();
  if (!view.result || before?.view.result) return;
  isFinishing = true;
  revealed().then(() => {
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
  saveTab({ puzzle, draft: "", sent: undefined });
  heldBack = undefined;
  if (!isSameGame(reply)) clearMarks();
  showReply(reply);
}

/** @param {GameRequest} [wanted] A new or resumed game; by default, the one that comes first. */
export async function open(wanted = USUAL) {
  begin(await retrying("/api/games", wanted), wanted.seed || wanted.challenge ? wanted : undefined);
}

/** @param {string} id */
export async function openById(id) {
  if (id !== tab.id) return begin(await retrying(`/api/games/${encodeURIComponent(id)}`));
  await (tab.sent ? guess(tab.sent) : act());
}

/** The game under way, or else one of its kind. */
async function reopen() {
  try {
    return await retrying("/api/games", tab.puzzle ?? tab.reopen ?? USUAL);
  } catch (error) {
    // Rules that came from a file or a challenge cannot be asked for by name.
    if (!hasStatus(error, 400)) throw error;
    return retrying("/api/games", USUAL);
  }
}

/** @param {Reply} reply Whether it has all of this tab's guesses. */
const isSameGame = ({ game }) => tab.history.every((word, turn) => word === game.history[turn]);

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
    if (!isSameGame(reply)) {
      begin(reply, tab.puzzle);
      if (action?.word) showError("That game is no longer open. If it has ended, it is under Past games.");
      return;
    }
    saveTab({ id: reply.id });
    if (action) reply = await send(action);
  }
  if (action?.turn && !reply.refused) {
    heldBack = reply.game.history.length < action.turn ? action.word : undefined;
    await colorTypedRows(reply.view.table, action.turn);
    saveTab({ draft: heldBack ?? "" });
  }
  showReply(reply);
}

/** @param {Action} [sent] It names its turn, so the server plays it once however often it comes. */
export async function guess(sent = { action: "guess", word: tab.draft, turn: current?.game.turn }) {
  saveTab({ sent });
  await act({ ...sent, hold_repeat: sent.word !== heldBack }).finally(() => saveTab({ sent: undefined }));
}

/**
 * @param {unknown} error
 * @returns {undefined} If it says that the server has forgotten the game.
 */
function unlessForgotten(error) {
  if (!hasStatus(error, 404)) throw error;
}

export async function startOver() {
  if (!current?.view.has_next) return;
  const reply = await retrying(`/api/games/${tab.id}/next`, {}).catch(unlessForgotten);
  await (reply ? begin(reply) : open());
}

export async function help() {
  const ask = () => request(`/api/dialogs/help/${tab.id}`);
  return (await ask().catch(unlessForgotten)) ?? act().then(ask);
}

/**
 * @param {string} setting One that has just changed.
 * @param {HTMLFormElement} form
 */
export async function applySetting(setting, form) {
  if (!current || ["mode", "rules", "words"].includes(setting)) {
    dialog.querySelector("#detour")?.remove();
    // A league has no `mode`: its members' settings are for practice.
    return open({ as_usual: "mode" in form });
  }
  if (setting === "theme") return act();
  if (setting !== "by" && !isBegun(current)) begin(await reopen(), tab.puzzle);
}

/** @param {Reply} reply Whether it was left from another day, with nothing in it to go on with. */
const isStale = (reply) =>
  tab.day !== reply.view.today && !tab.puzzle && (reply.game.outcome !== null || !isBegun(reply));

/** @param {boolean} isReload Goes on from where this tab was. After a link, a league's game comes first. */
export async function resume(isReload) {
  if (!tab.id) return open();
  if (tab.sent) return guess(tab.sent);
  const reply = (await send().catch(unlessForgotten)) ?? (await reopen());
  if (isStale(reply) || (reply.view.gives_way && !isReload)) await open();
  else catchUp(reply);
}

/** @param {Reply} reply This tab's game, or what has taken its place since a restart. */
const catchUp = (reply) => (isSameGame(reply) ? showReply(reply) : begin(reply, tab.puzzle));

/** @param {Reply} reply What may change while the player is away. */
const newsOf = ({ id, game, view }) => JSON.stringify([id, game, view.today, view.gives_way, view.result]);

/** Catches up with another tab, with the prompt, or with the date. */
export async function refresh() {
  if (!current) return;
  // Without a connection, the next action will wait for one.
  const reply = await requestJson(`/api/games/${tab.id}`, undefined, TIMEOUT_MS).catch((error) =>
    hasStatus(error, 0) ? null : (unlessForgotten(error) ?? reopen()),
  );
  if (reply && isStale(reply)) {
    dialog.close();
    await open();
  } else if (reply && (hasError() || newsOf(reply) !== newsOf(current))) {
    catchUp(reply);
    // It tells how long it is until the next daily.
    if (reply.view.result && dialog.open && dialog.querySelector(".answers")) showResult();
  }
}
