// No reload, outage, restart or other window may lose a guess, or play it twice.

import assert from "node:assert/strict";
import { test } from "node:test";
import { drafts, play, rows, start, submit, text, wake } from "./player.js";
import { eventually, holdNext } from "./support.js";

const GAME = "rules=quordle&seed=demo";

/** The guesses are these, and one more follows them with none between. */
async function assertGuesses(page, ...words) {
  await eventually(() => rows(page), words);
  await eventually(text(page, "#draft"), "");
  await play(page, "fjord");
  await page.reload();
  await eventually(() => rows(page), [...words, "FJORD"]);
}

test("a reload keeps the game and the letters typed, which stay out of other games", async (t) => {
  const { page, server } = await start(t, GAME);
  await play(page, "slate");
  await page.keyboard.type("cro");
  await page.reload();
  await eventually(() => drafts(page), Array(4).fill("CRO"));
  assert.deepEqual(await rows(page), ["SLATE"]);
  await page.goto(`${server.url}/?game=${(await server.api("/api/games", { rules: "wordle" })).id}`);
  await eventually(() => drafts(page), [""]);
});

for (const hasArrived of [true, false]) {
  test(`a reload plays once a guess that ${hasArrived ? "had" : "had not"} reached the server`, async (t) => {
    const { page } = await start(t, GAME);
    const { held } = await holdNext(page, "**/actions");
    await submit(page, "slate");
    const route = await held;
    if (hasArrived) await route.fetch();
    await page.reload();
    await assertGuesses(page, "SLATE");
  });
}

test("a guess whose reply is lost is played once, and still told", async (t) => {
  const { page } = await start(t, GAME);
  const { held } = await holdNext(page, "**/actions");
  await submit(page, "slate");
  await (await held).fetch();
  await (await held).abort();
  await eventually(text(page, "[role=status]"), /SLATE.*8 guesses left/);
  await assertGuesses(page, "SLATE");
});

test("offline, a guess waits, and nothing typed blind is played", async (t) => {
  const { page } = await start(t, GAME);
  await page.context().setOffline(true);
  await submit(page, "slate");
  await eventually(text(page, "#message"), /^No connection.*nothing is lost/);
  await submit(page, "crony");
  await page.keyboard.press("Backspace");
  await page.context().setOffline(false);
  await eventually(text(page, "#draft"), "CRON");
  assert.deepEqual(await rows(page), ["SLATE"]);
  assert.equal(await text(page, "#message")(), "");
});

test("a second tab cannot guess behind the first, and catches up", async (t) => {
  const { page, server } = await start(t, GAME);
  await play(page, "slate");
  const second = await page.context().newPage();
  await second.goto(`${server.url}/?${GAME}`);
  await eventually(() => rows(second), ["SLATE"]);
  await play(page, "crony");
  await play(second, "crony");
  await play(page, "humid");
  await submit(second, "badge");
  await eventually(text(second, "#message"), "This is guess 4, not guess 3");
  assert.equal(await text(second, "#draft")(), "BADGE");
  await play(second, "badge");
  await wake(page);
  await assertGuesses(page, "SLATE", "CRONY", "HUMID", "BADGE");
});

for (const query of [GAME, "rules=quordle&daily", "rules=quordle&date=2026-01-05", "rules=dordle&words=en5"]) {
  test(`a restart of the server loses no guess of ${query}`, async (t) => {
    const { page, server } = await start(t, query);
    await play(page, "soare");
    const { held } = await holdNext(page, "**/actions");
    await submit(page, "clint");
    await (await held).fetch();
    await server.restart();
    await (await held).abort();
    await eventually(() => rows(page), ["SOARE", "CLINT"]);
    await server.restart();
    await play(page, "dumps");
    await assertGuesses(page, "SOARE", "CLINT", "DUMPS");
  });
}

test("after a restart, the game that followed a seeded one is the one that goes on", async (t) => {
  const { page, server } = await start(t, GAME);
  await play(page, "slate");
  await page.tap("[data-do=resign]");
  await page.tap("[data-do=giveup]");
  await page.tap("[data-do=next]");
  await play(page, "soare");
  await server.restart();
  await page.reload();
  await assertGuesses(page, "SOARE");
});

test("a daily passes between the page and the prompt, and waits while the prompt holds it", async (t) => {
  const { page, server } = await start(t, "rules=quordle&daily");
  await play(page, "soare");
  server.user.run(["play", "quordle", "--daily"], "clint\n");
  await wake(page);
  await eventually(() => rows(page), ["SOARE", "CLINT"]);

  const prompt = await server.user.start(["play", "quordle", "--daily"]);
  await submit(page, "dumps");
  await eventually(text(page, "#message"), /open in another polydle/);
  const second = await page.context().newPage();
  await second.goto(`${server.url}/?rules=quordle&daily`);
  await eventually(text(second, "#message"), /another polydle/);
  await prompt.stop();
  await second.getByRole("button", { name: "Try again" }).tap();
  await eventually(() => rows(second), ["SOARE", "CLINT"]);

  await page.keyboard.press("Enter");
  await assertGuesses(page, "SOARE", "CLINT", "DUMPS");
  await page.tap("[data-do=resign]");
  await page.tap("[data-do=giveup]");
  await page.locator(".answers").waitFor();
  assert.match(server.user.run(["verify", "replays"]), /valid/);
});
