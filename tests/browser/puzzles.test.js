import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible } from "./axe.js";
import { enter, fitsAcross, go, isInSight, play, rows, text } from "./player.js";
import { eventually, home, IS_SITE, serve, visit } from "./support.js";

const CLUE = '<img src=x onerror="alert(1)"> & her "twin"';
const FILES = {
  "words/lists/few.toml": 'name = "few"\nanswers = "candy crony slate stone plant"',
  "words/rulesets/small.toml": 'name = "small"\nboards = 1\nguesses = 2\nwords = "few"',
  "settings.toml": 'rules = "small"',
  "words/packs/porch.toml": `name = "porch"
    title = "The <porch>"
    [[puzzle]]
    answers = "mum"
    clue = "one"
    [[puzzle]]
    answers = "plant"
    clue = "two"
    [[puzzle]]
    date = 2999-01-01
    answers = "candy"
    clue = "three"`,
};

test("a puzzle made on a phone is played on another machine, and its clue stays text", async (t) => {
  const page = await enter(t, await serve(t), "/make");
  await page.getByLabel("Any word").fill("salt, lemon");
  await page.keyboard.press("Enter");
  await eventually(text(page, "[role=alert]"), /of one length/);
  await page.getByLabel("Any word").fill("Priya");
  await page.getByLabel("A clue").fill(CLUE);
  await page.getByRole("button", { name: "Make the link" }).tap();
  const link = await page.getByLabel("Link").inputValue();
  assert.ok((await isInSight(page.getByRole("button", { name: "Copy" }))) && (await fitsAcross(page)));

  await assertAccessible(page, "a puzzle's link");
  // A link to a server lets in only those who have its key.
  const friend = await (IS_SITE ? visit(t, link) : enter(t, await serve(t), `/${new URL(link).search}`));
  await eventually(text(friend, ".clue"), `Clue: ${CLUE}`);
  await play(friend, "slate");
  await friend.reload();
  await eventually(text(friend, ".clue"), `Clue: ${CLUE}`);
  assert.doesNotMatch(await friend.content(), /priya/i);
  await play(friend, "priya");
  await friend.locator("dialog").getByText("You won").waitFor();
  assert.ok((await friend.locator("dialog textarea").first().inputValue()).includes(`\nClue: ${CLUE}\n`));
});

test("a pack is played in order, through a restart, and keeps a later puzzle's clue back", async (t) => {
  const server = await serve(t, home(t, FILES));
  const page = await enter(t, server, "/packs");
  assert.match(await page.locator("main").innerText(), /^The <porch>.*one.*two.*Opens on 2999-01-01$/s);
  await assertAccessible(page, "the packs");
  await page.getByRole("link", { name: "Play puzzle 1" }).tap();
  await eventually(text(page, ".clue"), "Clue: one");
  await play(page, "zzz", "mum");
  await page.locator("dialog [data-do=next]").tap();
  await eventually(text(page, ".clue"), "Clue: two");
  await play(page, "slate");
  await server.restart();
  await play(page, "plant");
  assert.deepEqual(await rows(page), ["SLATE", "PLANT"]);
  await go(page, server, "/packs");
  assert.match(await page.locator("main").innerText(), /2 of 3 puzzles finished/);
});

test("a game played elsewhere is kept by typing its guesses and pressing Keep", async (t) => {
  const server = await serve(t, home(t, FILES));
  const page = await enter(t, server, "/assist");
  const keep = async (...words) => {
    await page.getByRole("button", { name: "Clear" }).tap();
    await page.locator(".row").first().waitFor({ state: "detached" });
    for (const word of words) {
      await page.getByLabel("Guess").fill(word);
      await page.keyboard.press("Enter");
      await page.locator(".row", { hasText: word.toUpperCase() }).waitFor();
    }
    await page.getByRole("button", { name: "Keep" }).tap();
  };
  const tally = async () => (await server.api("/api/stats")).map((it) => [it.mode, it.played, it.wins]);
  await keep("crony", "plant");
  await eventually(text(page, "#advice h2"), "Kept: won in 2 guesses");
  assert.deepEqual(await tally(), [["elsewhere", 1, 1]]);

  page.once("dialog", (question) => question.dismiss());
  await keep("crony", "slate");
  await eventually(text(page, "#keep [role=alert]"), /is kept for .* already/);
  await page.getByLabel("Missed answers").fill("stone");
  page.once("dialog", (question) => question.accept());
  await page.getByRole("button", { name: "Keep" }).tap();
  await eventually(text(page, "#advice h2"), "Kept: lost");
  assert.deepEqual(await tally(), [["elsewhere", 1, 0]]);
});
