// Answers the page's requests away from its thread. What one changes is stored before it is answered.

import { Engine } from "./engine.js";
import { Storage } from "./storage.js";

/**
 * @typedef {import("./engine.js").Ask} Ask
 * @typedef {import("./engine.js").Answer} Answer
 * @typedef {{module: WebAssembly.Module, site: ConstructorParameters<typeof Engine>[1]}} Start
 */

/** @type {Start} */
let start;
/** @type {Storage | undefined} None if the browser refuses it. */
let storage;
/** @type {Engine | undefined} Dropped once it knows of a move that storage lacks. The page then finds its game again. */
let engine;
/** The path of the last request that was stored. A game that it moved can be found again by a new engine. */
let lastStored = "";
let queue = Promise.resolve();

/** @param {string} message As the engine's own errors are. */
function failure(message) {
  const body = new TextEncoder().encode(JSON.stringify({ error: { reason: "unavailable", message } }));
  return { status: 503, headers: { "content-type": "application/json" }, body };
}

/**
 * @param {Ask} ask
 * @returns {Promise<Answer>}
 */
async function answer(ask) {
  // A further move does not wait for other tabs' news. If there is any, its write fails and it is made again.
  const isMove = engine && ask.path === lastStored && ask.path.endsWith("/actions");
  if (!engine && storage) storage.revision = 0;
  engine ??= new Engine(start.module, start.site);
  const { home } = engine;
  if (storage && !isMove) for (const file of await storage.news()) home.put(file);
  const reply = engine.answer(ask);
  const changes = home.changes();
  if (!storage || changes.length === 0) return reply;
  // The cache can wait for a later write.
  const [isWritten, isCache] = [storage.write(changes), changes.every(({ path }) => path.startsWith("cache/"))];
  if (!isCache) lastStored = ask.path;
  if (await (isCache ? isWritten.catch(() => false) : isWritten)) for (const file of changes) home.put(file);
  else if (!isCache) {
    engine = undefined;
    return answer(ask);
  }
  return reply;
}

/** @param {Error} error */
function explain(error) {
  engine = undefined;
  if (error.name === "QuotaExceededError") {
    return failure("nothing was changed, because this browser's storage is full; free some space, and try again");
  }
  return failure(`nothing was changed, because this browser could not do that: ${error.message}`);
}

self.onmessage = ({ data }) => {
  queue = queue.then(async () => {
    if (!data.module) return postMessage(await answer(data).catch(explain));
    start = data;
    storage = await Storage.open(new URL(start.site.url).pathname).catch(() => undefined);
    postMessage(storage !== undefined);
  });
};
