// Starts the engine, and shows the page that it gives for this address.

import xz from "xz-decompress";
import { askToKeep, checkAllowed, tellOfRefusal } from "./keeping.js";
import { addressOf, currentRoute, followRoutes, keepFields } from "./routes.js";
import { withWords } from "./words.js";

/** The folder of this build's files. */
const BUILD = new URL(".", import.meta.url);
const SITE = new URL("..", BUILD);
/** A URL's own limit in the engine is 64 KiB. */
const MAX_LINK = 60_000;

const worker = new Worker(new URL("worker.js", BUILD));
const fetchFromHost = fetch.bind(window);

/** @type {((answer: any) => void)[]} The worker answers in order. */
const waiting = [];
worker.onmessage = ({ data }) => waiting.shift()?.(data);

/** @param {unknown} message */
function ask(message) {
  worker.postMessage(message);
  return new Promise((resolve, reject) => {
    waiting.push(resolve);
    worker.onerror = () => reject(new Error("The engine did not load."));
  });
}

/** It comes packed with xz, which takes a third less than a host's gzip, and is kept unpacked for the next page. */
async function compile() {
  const url = new URL("engine.bin", BUILD);
  const cache = await globalThis.caches?.open(`polydle engine ${SITE}`).catch(() => undefined);
  let engine = await cache?.match(url);
  if (!engine) {
    const { ok, body } = await fetchFromHost(url);
    if (!ok || !body) throw new Error("The engine did not load.");
    const packed = new Uint8Array(await new Response(new xz.XzReadableStream(body)).arrayBuffer());
    engine = new Response(withWords(packed), { headers: { "content-type": "application/wasm" } });
    const copy = engine.clone();
    const emptied = cache?.keys().then((old) => Promise.all(old.map((it) => cache.delete(it))));
    emptied?.then(() => cache?.put(url, copy)).catch(() => {});
  }
  return WebAssembly.compileStreaming(engine);
}

/**
 * As `fetch`, for a route of the engine.
 * @param {RequestInfo | URL} route
 * @param {RequestInit} [options]
 */
async function fetchRoute(route, { method = "GET", body } = {}) {
  const { pathname, search } = new URL(`${SITE.origin}/${String(route).replace(/^\/+/, "")}`);
  const bytes =
    body instanceof Blob ? new Uint8Array(await body.arrayBuffer()) : new TextEncoder().encode(String(body ?? ""));
  const answer = await ask({ method, path: pathname + search, body: bytes });
  return new Response(answer.body, answer);
}

/** @param {string} route */
async function show(route) {
  const [response, theme] = await Promise.all([fetchRoute(route), fetchRoute("/theme.css")]);
  const [type, refresh] = ["content-type", "refresh"].map((name) => response.headers.get(name) ?? "");
  if (!type.startsWith("text/html"))
    throw new Error(response.ok ? "There is no such page." : (await response.json()).error.message);
  const [markup, colors] = await Promise.all([response.text(), theme.text()]);
  const links = [...document.querySelectorAll("link[rel=manifest], link[rel=apple-touch-icon]")];
  const head = `<style id="theme">${colors}</style>${links.map((link) => link.outerHTML).join("")}`;
  document.open();
  document.addEventListener("readystatechange", keepFields, { once: true });
  document.write(markup.replaceAll('="/assets/', `="${BUILD}`).replace(/<link id="theme"[^>]*>/, () => head));
  document.close();
  followRoutes();
  if (refresh) location.replace(addressOf(refresh.split("url=")[1]));
}

async function start() {
  checkAllowed();
  const [module, { files, front }] = await Promise.all([
    compile(),
    fetchFromHost(new URL("site.json", BUILD)).then((response) => response.json()),
  ]);
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const hasStorage = await ask({ module, site: { url: SITE.href, zone, files } });
  const isArrival = performance.getEntriesByType("navigation")[0]?.toJSON().type === "navigate";
  const route = currentRoute() === "/" && isArrival ? front : currentRoute();
  if (route.length > MAX_LINK) throw new Error("This link is too long to be one of polydle's.");
  // The game's page reads what it is asked for from there.
  if (route.startsWith("/?")) history.replaceState(null, "", addressOf(route));
  window.fetch = fetchRoute;
  await show(route);
  addEventListener("load", () => {
    if (!hasStorage) tellOfRefusal();
    else if (document.querySelector("[download]")) askToKeep();
    // Once the page is up, so that the first visit does not wait for it.
    navigator.serviceWorker?.register(new URL("offline.js", SITE)).catch(() => {});
  });
  if (hasStorage) addEventListener("close", () => document.querySelector("[data-do=result]") && askToKeep(), true);
}

addEventListener("hashchange", () => location.reload());
start().catch((error) => {
  /** @type {HTMLElement} */ (document.querySelector("#loading")).textContent = error.message;
  document.querySelector("[hidden]")?.removeAttribute("hidden");
});
