// The static site in Chromium: `POLYDLE_SITE=DIR POLYDLE=target/release/polydle node benches/site.js`.
//
// Chromium slows only the page's thread, so the engine's time in its worker is measured apart and multiplied.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { host } from "../tests/browser/host.js";
import { play } from "../tests/browser/player.js";
import { home, PHONE, ROOT, visit } from "../tests/browser/support.js";

const SLOWDOWN = 4;
const NETWORK = { offline: false, latency: 20, downloadThroughput: 10e6 / 8, uploadThroughput: 10e6 / 8 };
const RUNS = 5;
const GUESSES = "slate crony humid aahed badge fjord waltz pious".split(" ");
const PUZZLE = { answers: "priya", clue: "Whose birthday is it, on 3 May" };
/** Assumed of a person with a phone. */
const [SECONDS_A_TAP, KEYS_A_SECOND] = [1.5, 3];
const sum = (values) => values.reduce((a, b) => a + b);
const median = (values) => Math.round(values.toSorted((a, b) => a - b)[values.length >> 1]);

/** Runs in the page. `engine` is the time that it has waited for its worker, and `frozen` its longest task. */
function watch() {
  Object.assign(window, { engine: 0, frozen: 0 });
  let [waiting, since] = [0, 0];
  window.Worker = class extends Worker {
    constructor(url) {
      super(url);
      this.addEventListener("message", () => {
        if (--waiting === 0) window.engine += performance.now() - since;
      });
    }

    postMessage(message) {
      if (waiting++ === 0) since = performance.now();
      super.postMessage(message);
    }
  };
  new PerformanceObserver((tasks) => {
    window.frozen = Math.max(window.frozen, ...tasks.getEntries().map((task) => task.duration));
  }).observe({ type: "longtask" });
}

/**
 * Runs in the page: `reached` gives the time until a frame with `selector` in it has been painted, with the engine
 * slowed. That is from the next key or tap, or else since the page began to load.
 */
function startTiming([selector, isFromInput, slowdown]) {
  let [start, engine] = [0, 0];
  const begin = ({ timeStamp }) => {
    [start, engine] = [timeStamp, window.engine];
  };
  if (isFromInput)
    for (const type of ["keydown", "click"]) addEventListener(type, begin, { capture: true, once: true });
  window.reached = new Promise((resolve) => {
    const end = () => resolve(performance.now() - start + (slowdown - 1) * (window.engine - engine));
    const observer = new MutationObserver(look);
    function look() {
      if (!document.querySelector(selector)) return;
      observer.disconnect();
      // A task that is posted during a frame runs once that is painted.
      requestAnimationFrame(() => scheduler.postTask(end, { priority: "user-blocking" }));
    }
    observer.observe(document, { attributes: true, childList: true, subtree: true });
    look();
  });
}

/** Runs in the worker. `spent` is the time from the latest request's arrival to its answer, storage included. */
function watchWorker() {
  const { onmessage, postMessage } = self;
  let since = 0;
  self.onmessage = (event) => {
    since = performance.now();
    onmessage(event);
  };
  self.postMessage = (answer) => {
    postMessage(answer);
    self.spent = performance.now() - since;
  };
}

async function timeTo(page, selector, input) {
  await page.evaluate(startTiming, [selector, Boolean(input), SLOWDOWN]);
  await input?.();
  return page.evaluate(() => window.reached);
}

/** A slow phone with the usual animations, which has not been to the site yet. */
async function slowPhone(t, site) {
  const device = { ...PHONE, reducedMotion: "no-preference", permissions: ["clipboard-read", "clipboard-write"] };
  const page = await visit(t, `${site.link}licences.txt`, device);
  await page.addInitScript(watch);
  const browser = await page.context().newCDPSession(page);
  await browser.send("Network.enable");
  await browser.send("Network.emulateNetworkConditions", NETWORK);
  await browser.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  return page;
}

async function arrive(page, link) {
  await page.goto(`${link}licences.txt`);
  await page.goto(link, { waitUntil: "commit" });
  return timeTo(page, ".entry");
}

/** With the real clock. */
const open = async (t) => Object.assign(await host(t), { now: undefined });

test("the files", async (t) => {
  const { folder } = await open(t);
  const paths = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
  const sizes = paths.filter((path) => statSync(path).isFile()).map((path) => gzipSync(readFileSync(path)).length);
  console.log(`All files, gzipped: ${(sum(sizes) / 1e6).toFixed(3)} MB`);
});

test("visits and guesses", async (t) => {
  const [site, first, later, guesses, tables, bounds] = [await open(t), [], [], [], [], []];
  for (let run = 0; run < RUNS; run++) {
    const page = await slowPhone(t, site);
    for (const times of [first, later]) {
      times.push(await arrive(page, site.link));
      await page.evaluate(() => navigator.serviceWorker.ready);
    }
    const worker = page.workers().at(-1);
    await worker.evaluate(watchWorker);
    for (const [turn, word] of GUESSES.entries()) {
      await page.keyboard.type(word, { delay: 1000 / KEYS_A_SECOND });
      // The typed rows get their colours first, and the keys and the next rows in a later frame.
      const [times, selector] = run % 2 ? [tables, `[data-at="${turn + 1}"]`] : [guesses, ".entry i[class]"];
      const before = await page.evaluate(() => window.engine);
      const bound = await timeTo(page, selector, () => page.keyboard.press("Enter"));
      // The page's wait has time of its own thread in it, which Chromium has slowed already.
      const handOver = (await page.evaluate(() => window.engine)) - before - (await worker.evaluate(() => self.spent));
      times.push(bound - (SLOWDOWN - 1) * handOver);
      if (times === guesses) bounds.push(bound);
      await page
        .locator(`[data-at="${turn + 1}"]`)
        .first()
        .waitFor();
    }
    await page.close();
  }
  console.log(`First visit: ${median(first)} ms; a later one: ${median(later)} ms`);
  console.log(`A guess's colours: ${median(guesses)} ms; the slowest: ${Math.round(Math.max(...guesses))} ms`);
  console.log(`With all of the page's wait multiplied, and not the worker's part alone: ${median(bounds)} ms`);
  console.log(`The whole table: ${median(tables)} ms`);
});

test("making a puzzle, from a first visit to the copied link", async (t) => {
  const [site, waits] = [await open(t), []];
  let [taps, keys] = [0, 0];
  for (let run = 0; run < RUNS; run++) {
    const page = await slowPhone(t, site);
    [taps, keys] = [0, 0];
    const tap = (selector) => page.tap(selector).then(() => taps++);
    const times = [await arrive(page, site.link)];
    await tap(".menu summary");
    await Promise.all([page.waitForEvent("request", (it) => it.isNavigationRequest()), tap("text=Make a puzzle")]);
    await page.waitForFunction(() => document.title !== "Octordle");
    times.push(await timeTo(page, "[name=answers]"));
    for (const [name, text] of Object.entries(PUZZLE)) {
      await tap(`[name=${name}]`);
      await page.keyboard.type(text);
      keys += text.length;
    }
    times.push(await timeTo(page, "#made textarea", () => tap("text=Make the link")));
    await tap("[data-do=copy]");
    await page.getByText("Copied").waitFor();
    waits.push(sum(times));
    const friend = await visit(t, await page.evaluate(() => navigator.clipboard.readText()));
    await friend.getByText(PUZZLE.clue).waitFor();
    await Promise.all([page.close(), friend.close()]);
  }
  const seconds = median(waits) / 1000 + taps * SECONDS_A_TAP + keys / KEYS_A_SECOND;
  console.log(
    `A puzzle: ${taps} taps, ${keys} keys and ${median(waits)} ms of waiting; ${seconds.toFixed(0)} s in all`,
  );
});

test("a review", async (t) => {
  const site = await open(t);
  const [user, replay] = [home(t), join(ROOT, "replays/octordle.replay")];
  const sealed = user.run(["show", "--sealed", replay]).trim();
  process.env.RAYON_NUM_THREADS = "1";
  const [alone, native, here, frozen] = [home(t), [], [], []];
  for (let run = 0; run < RUNS; run++) {
    const start = performance.now();
    alone.run(["review", replay]);
    native.push(performance.now() - start);
    const page = await visit(t, site.link);
    await page.addInitScript(watch);
    await page.reload();
    await page.locator(".board").first().waitFor();
    await play(page, "slate");
    const [time, longest] = await page.evaluate(async (sealed) => {
      const start = performance.now();
      window.frozen = 0;
      await (await fetch(`/review/${sealed}`)).text();
      return [performance.now() - start, window.frozen];
    }, sealed);
    here.push(time);
    frozen.push(longest);
    await page.close();
  }
  const ratio = (median(here) / median(native)).toFixed(1);
  console.log(
    `A review: ${median(here)} ms, ${ratio} times the native ${median(native)} ms; frozen for ${Math.max(...frozen)} ms`,
  );
});
