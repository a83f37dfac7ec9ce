// WebAssembly has 32-bit sizes, and must still read, deal and play as the native program does.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { host } from "../host.js";
import { firstDay, passOn } from "../journeys.js";
import { home, ROOT, serveHome, visit } from "../support.js";
import { ENGINES, launch } from "../webdriver.js";

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const LISTS = Object.fromEntries(
  ["tiny", "digraphs"].map((it) => [`words/lists/${it}.toml`, read(`tests/vectors/${it}.toml`)]),
);

/** The site's verdict on each replay of a text, with the line at fault. */
async function verifier(t) {
  const page = await visit(t, `${(await host(t, undefined, LISTS)).link}#/paste`);
  await page.locator("#chat").waitFor();
  return (text, query = "") =>
    page.evaluate(
      async ([body, query]) => {
        const markup = await (await fetch(`/api/paste?${query}`, { method: "POST", body })).text();
        const entries = new DOMParser().parseFromString(markup, "text/html").querySelectorAll(".list li");
        const lineOf = (it) => it.querySelector(".aside")?.textContent.match(/^line (\d+)/)?.[1] ?? "";
        return [...entries].map((it) => `${it.firstChild.textContent} ${lineOf(it)}`.trim());
      },
      [text, query],
    );
}

const countIn = (text) => text.match(/^polydle 1$/gm).length;

test("the formats' vectors, the deals and the recorded games get their verdicts", async (t) => {
  const verify = await verifier(t);
  const { deals, fingerprints } = JSON.parse(read("tests/vectors/derivations.json"));
  const dealt = deals.map(({ list, hand, seed, deal, words }) => {
    const header = `rules some boards=${hand} guesses=${hand}\nwords ${list} ${fingerprints[list]}\nseed ${seed} deal=${deal}`;
    return `polydle 1\n${header}\n${words.map((word, turn) => `${turn + 1} ${word}\n`).join("")}answers ${words.join(" ")}\nresult won\n`;
  });
  const recorded = readdirSync(join(ROOT, "replays")).filter((name) => name.endsWith(".replay"));
  const files = ["valid", "adversary"]
    .map((it) => `tests/vectors/${it}.replay`)
    .concat(recorded.map((it) => `replays/${it}`));
  for (const text of [dealt.join("\n"), ...files.map(read)]) {
    assert.deepEqual(await verify(text), Array(countIn(text)).fill("valid"), text.slice(0, 200));
  }
  const invalid = read("tests/vectors/invalid.replay");
  assert.deepEqual(
    await verify(invalid),
    [...invalid.matchAll(/^# line (\d+):/gm)].map(([, line]) => `invalid ${line}`),
  );
  assert.deepEqual(await verify(read("tests/vectors/sealed.txt")), ["valid"]);
});

test("each shipped bot makes the moves that it makes natively", async (t) => {
  const [verify, user] = [await verifier(t), home(t)];
  const bots = readdirSync(join(ROOT, "scripts/bots")).map((name) => name.replace(".lua", ""));
  for (const [rules, games, entrants] of [
    ["wordle", 5, bots],
    ["octordle", 2, bots],
    ["mastermind", 3, ["best", "entropy"]],
    ["absurdle", 1, ["best", "random"]],
  ]) {
    user.run([
      "arena",
      ...entrants,
      "--rules",
      rules,
      "--games",
      String(games),
      "--seed",
      "site",
      "--record",
      "match.replay",
    ]);
    const match = readFileSync(join(user.folder, "match.replay"), "utf8");
    assert.deepEqual(await verify(match, "rerun=on"), Array(games * entrants.length).fill("valid"), rules);
  }
  const lines = (bot) =>
    user.run(["play", "wordle", "--seed", "site", "--bot", bot, "--save", "one.replay"]) &&
    readFileSync(join(user.folder, "one.replay"), "utf8");
  const claimed = lines("best").match(/^bot .*/m)[0];
  const forged = lines("first").replace(/^bot .*/m, claimed);
  assert.deepEqual(await verify(forged), ["valid"]);
  assert.match((await verify(forged, "rerun=on"))[0], /^invalid/);
});

test("a review is that of `serve`, which takes each list's words and how familiar they are", async (t) => {
  const server = await serveHome(t);
  const page = await visit(t, `${(await host(t)).link}#/paste`);
  await page.locator("#chat").waitFor();
  const withoutNonce = (markup) => markup.replaceAll(/ nonce="\w+"/g, "");
  for (const words of ["en4", "en5", "en6", "en7", "es5", "primes5"]) {
    server.user.run([
      "play",
      "wordle",
      "--words",
      words,
      "--seed",
      "site",
      "--bot",
      "first",
      "--save",
      `${words}.replay`,
    ]);
    const path = `/review/${server.user.run(["show", "--sealed", `${words}.replay`]).trim()}`;
    const here = await page.evaluate(async (path) => (await fetch(path)).text(), path);
    const native = await fetch(server.url + path, {
      headers: { authorization: `Bearer ${server.link.split("key=")[1]}` },
    });
    assert.equal(native.status, 200);
    assert.equal(withoutNonce(here), withoutNonce(await native.text()), words);
  }
});

for (const engine of Object.keys(ENGINES)) {
  test(`a player's first day, and a puzzle's links, in ${engine}`, async (t) => {
    const browser = await launch(t, engine);
    const { link } = await host(t);
    await firstDay(browser, link, async () => {});
    await passOn(browser, link);
  });
}
