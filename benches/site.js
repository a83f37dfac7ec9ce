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
const median = (values) => Math.round(values.toSorted((a, b) => a - b)[values.length >> 1]);

/** Runs in the page. `engine` is the time that it has waited for its worker, and `frozen` its longest task. */
function watch() {
  Object.assign(window, { engine: 0, frozen: 0 });
  const { postMessage } = Worker.prototype;
  const Channel = MessageChannel;
  let [waiting, since] = [0, 0];
  Worker.prototype.postMessage = function (...parts) {
    if (waiting++ === 0) since = performance.now();
    postMessage.apply(this, parts);
  };
  window.MessageChannel = function Timed() {
    const channel = new Channel();
    channel.port1.addEventListener("message", () => {
      if (--waiting === 0) window.engine += performance.now() - since;
    });
    return channel;
  };
  new PerformanceObserver((tasks) => {
    window.frozen = Math.max(window.frozen, ...tasks.getEntries().map((task) => task.duration));
  }).observe({ type: "longtask" });
}

/** The time until `selector` matches, after `key` or else since the page began to load, with the engine slowed. */
const timeTo = (page, selector, key) =>
  page.evaluate(
    ([selector, key, slowdown]) =>
      new Promise((resolve) => {
        const [start, engine] = key ? [performance.now(), window.engine] : [0, 0];
        const observer = new MutationObserver(look);
        function look() {
          if (!document.querySelector(selector)) return;
          observer.disconnect();
          resolve(performance.now() - start + (slowdown - 1) * (window.engine - engine));
        }
        observer.observe(document, { childList: true, subtree: true });
        if (key) document.dispatchEvent(new KeyboardEvent("keydown", { key }));
        look();
      }),
    [selector, key, SLOWDOWN],
  );

test("the site", async (t) => {
  const site = await host(t);
  const paths = readdirSync(site.folder, { recursive: true }).map((name) => join(site.folder, name));
  const sizes = paths.filter((path) => statSync(path).isFile()).map((path) => gzipSync(readFileSync(path)).length);
  console.log(`All files, gzipped: ${(sizes.reduce((a, b) => a + b) / 1e6).toFixed(2)} MB`);

  const [first, later, guesses] = [[], [], []];
  for (let run = 0; run < RUNS; run++) {
    const page = await visit(t, `${site.link}licences.txt`, PHONE);
    await page.addInitScript(watch);
    const browser = await page.context().newCDPSession(page);
    await browser.send("Network.enable");
    await browser.send("Network.emulateNetworkConditions", NETWORK);
    await browser.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
    for (const times of [first, later]) {
      await page.goto(`${site.link}licences.txt`);
      await page.goto(site.link, { waitUntil: "commit" });
      times.push(await timeTo(page, ".entry"));
      await page.evaluate(() => navigator.serviceWorker.ready);
    }
    for (const [turn, word] of ["slate", "crony", "humid", "aahed"].entries()) {
      await page.keyboard.type(word);
      guesses.push(await timeTo(page, `.row[data-at="${turn + 1}"]`, "Enter"));
      await page.waitForTimeout(300);
    }
    await page.close();
  }
  console.log(`First visit: ${median(first)} ms; a later one: ${median(later)} ms; a guess: ${median(guesses)} ms`);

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
