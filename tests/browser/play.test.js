import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { blocks, DEMO, drafts, go, play, rows, start, style, submit, tapKeys, text } from "./player.js";
import { DESKTOP, eventually, holdUp, home, PHONE, ROOT } from "./support.js";

const OCTORDLE = "rules=octordle&seed=demo";

test("by touch, letters go on every open board, and refusals cost nothing", async (t) => {
  const { page } = await start(t, OCTORDLE);
  assert.equal(await page.getByRole("button", { name: "Give up" }).count(), 0);
  await tapKeys(page, "par");
  assert.deepEqual(await drafts(page), Array(8).fill("PAR"));
  await page.tap("[data-do=enter]");
  await eventually(text(page, "#message"), /^Too short/);
  await tapKeys(page, "rxq");
  assert.equal(await text(page, "#message")(), "");
  await page.tap("[data-do=enter]");
  await eventually(text(page, "#message"), /^Not a valid word/);
  assert.match(await text(page, ".toolbar")(), /13 guesses left/);

  await page.tap("[data-do=erase]");
  await tapKeys(page, "y");
  await page.tap("[data-do=enter]");
  await eventually(text(page, "#message"), "Board 1 solved!");
  await tapKeys(page, "s");
  assert.deepEqual(await drafts(page), Array(7).fill("S"));
});

test("two thumbs that overlap type both letters, and one that slides off types none", async (t) => {
  const { page } = await start(t, OCTORDLE);
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  const thumb = async (key, id) => {
    const { x, y } = await page.locator(`[data-key=${key}]`).boundingBox();
    return { x: x + 15, y: y + 20, id };
  };
  const [left, right] = [await thumb("s", 0), await thumb("l", 1)];
  await touch("touchStart", left);
  await touch("touchMove", { ...left, y: 100 });
  await touch("touchEnd");
  await touch("touchStart", left);
  await touch("touchStart", left, right);
  await touch("touchEnd", left);
  await touch("touchEnd");
  await eventually(text(page, "#draft"), "SL");
});

test("keys are split two across and four down, freeze, and can show one board", async (t) => {
  const { page } = await start(t, OCTORDLE);
  const corners = await page
    .locator("[data-key=q] span")
    .evaluateAll((all) => all.map((it) => [it.offsetLeft, it.offsetTop]));
  assert.deepEqual(
    [0, 1].map((axis) => new Set(corners.map((it) => it[axis])).size),
    [2, 4],
  );
  await play(page, "parry", "slate");
  const split = ["untried", "green", "gray", "gray", "gray", "gray", "gray", "gray"];
  assert.deepEqual(await blocks(page, "S"), split);
  await page.tap('[data-board="1"]');
  assert.deepEqual(await blocks(page, "S"), ["green"]);
  await page.tap('[data-board="1"]');
  assert.deepEqual(await blocks(page, "S"), split);

  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await blocks(page, "S"), ["green"]);
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await blocks(page, "S"), ["gray"]);
  await page.keyboard.press("Escape");
  assert.deepEqual(await blocks(page, "S"), split);
});

test("by keyboard, a game is won, told to a screen reader, and started over with Enter", async (t) => {
  const { page } = await start(t, OCTORDLE, DESKTOP);
  await play(page, "slate");
  const said = await page.getByRole("status").textContent();
  assert.match(said, /SLATE.*Board 1: A 3 yellow, the rest gray\. Board 2: S 1 green, A 3 green, T 4 yellow/);
  assert.match(said, /Board 8: .* 12 guesses left\.$/);
  assert.match(await page.locator('[data-board="1"]').ariaSnapshot(), /S in place L A in place T elsewhere E/);

  await page.getByRole("button", { name: "Hint" }).focus();
  await page.keyboard.press("Enter");
  await eventually(text(page, "[role=status]"), /^Hint 1 of 3/);
  assert.equal(await page.locator(":focus").textContent(), "Hint");

  await play(page, ...DEMO.slice(0, -1));
  await page.keyboard.type("mouth");
  await page.keyboard.down("Enter");
  await eventually(text(page, "dialog h2"), "You won in 9 guesses!");
  await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  assert.ok(await page.locator("dialog").isVisible(), "a held key does not skip the result");
  assert.deepEqual(
    await page.locator(".answers b").allTextContents(),
    DEMO.map((it) => it.toUpperCase()),
  );
  assert.match(await text(page, "dialog .facts")(), /Time \d+:\d\d/);
  await page.keyboard.press("Enter");
  await eventually(text(page, "#message"), "Make your first guess!");
  assert.deepEqual(await rows(page), []);
});

test("the typed rows of several boards get the colours of their guess before the table is drawn again", async (t) => {
  const { page } = await start(t, OCTORDLE);
  await page.evaluate(() => {
    window.colors = (row) => [...document.querySelectorAll(`${row} i`)].map((tile) => tile.className);
    new MutationObserver(() => {
      if (document.querySelector(".entry i[class]")) window.early ??= window.colors(".entry");
    }).observe(document, { attributes: true, subtree: true });
  });
  await play(page, "chimp");
  const [early, late] = await page.evaluate(() => [window.early, window.colors('[data-at="1"]')]);
  assert.deepEqual(early.slice(10, 15), Array(5).fill("green"));
  assert.deepEqual(early, late);
  assert.equal(await page.locator(".entry i:is([class], [style])").count(), 0);
});

test("rows swell and a lone board's tiles turn over, unless the system asks for reduced motion", async (t) => {
  const { page, server } = await start(t, OCTORDLE);
  for (const [rules, part, motion] of [
    ["octordle", "", "swell"],
    ["wordle", "i", "turn-over"],
  ]) {
    await go(page, server, `/?rules=${rules}&seed=demo`);
    await page.locator(".board").first().waitFor();
    await page.emulateMedia({ reducedMotion: "reduce" });
    await play(page, "slate");
    assert.equal(await style(page.locator(`.now ${part}`), "animationName"), "none");
    await page.emulateMedia({ reducedMotion: "no-preference" });
    await play(page, "crony");
    assert.equal(await style(page.locator(`[data-at="2"] ${part}`), "animationName"), motion);
    assert.equal(await style(page.locator(`[data-at="1"] ${part}`), "animationName"), "none");
  }
});

test("hints go three steps, and a slow one does not hold up typing", async (t) => {
  const { page } = await start(t, "rules=dordle&seed=demo");
  await play(page, "slate");
  const { held, release } = await holdUp(page, "hint");
  await page.tap("[data-do=hint]");
  await held();
  await tapKeys(page, "cr");
  assert.deepEqual(await drafts(page), ["CR", "CR"]);
  await release();
  await eventually(text(page, ".counts"), /^1 \d+\n2 \d+$/);
  for (const step of [2, 3]) {
    await page.tap("[data-do=hint]");
    await eventually(text(page, "#message"), new RegExp(`^Hint ${step} of 3`));
  }
  assert.deepEqual(await drafts(page), ["CR", "CR"]);
});

test("giving up asks first, and counts as a loss", async (t) => {
  const { page } = await start(t, "rules=wordle&seed=demo");
  await play(page, "slate");
  await page.tap("[data-do=resign]");
  await page.getByRole("button", { name: "Play on" }).tap();
  await play(page, "crony");
  await page.tap("[data-do=resign]");
  await page.tap("[data-do=giveup]");
  await eventually(text(page, "dialog h2"), "You gave up after 2 guesses.");
  await page.getByRole("button", { name: "Close" }).tap();
  await page.getByRole("button", { name: "Statistics" }).tap();
  await eventually(text(page, "#dialog"), /Played\s+1\s+Won\s+0%\s+Streak\s+0.*lost/s);
  assert.equal(await page.locator(".bars .green").count(), 0);
  assert.equal(await page.locator(":focus").getAttribute("id"), "dialog");
});

test("Spanish, digits and two-letter tiles are typed on their own keys", async (t) => {
  const list = readFileSync(join(ROOT, "tests/vectors/digraphs.toml"));
  const { page, server } = await start(t, OCTORDLE, PHONE, home(t, { "words/lists/digraphs.toml": list }));
  for (const [query, tiles] of [
    ["rules=dordle&words=es5", [..."señal"]],
    ["rules=primel", [..."12347"]],
    ["rules=dordle&words=digraphs", ["c", "o", "ch", "e"]],
  ]) {
    await go(page, server, `/?${query}&seed=demo`);
    await tapKeys(page, tiles);
    await page.tap("[data-do=enter]");
    const shown = page.locator('[data-board="0"] [data-at="1"] b');
    await eventually(
      () => shown.allTextContents(),
      tiles.map((tile) => tile.toUpperCase()),
    );
  }
  assert.ok(
    await page.locator(".row b").evaluateAll((all) => all.every((it) => it.offsetWidth < it.parentNode.offsetWidth)),
  );
  await page.keyboard.type("call");
  assert.deepEqual(await page.locator('[data-board="0"] .entry i').allTextContents(), ["C", "A", "LL", ""]);
  await page.keyboard.press("Backspace");
  assert.equal(await text(page, "#draft")(), "CA");
});

test("a link that will not do says why, and leads on to a game", async (t) => {
  const { page, server } = await start(t, OCTORDLE);
  await go(page, server, "/?rules=nonesuch");
  await eventually(text(page, "#message"), /no ruleset named `nonesuch`/);
  await page.getByRole("button", { name: "Play a random game" }).tap();
  await page.locator(".board").first().waitFor();
  await submit(page, "slate");
  await eventually(() => rows(page), ["SLATE"]);
});

test("words typed ahead of a reply are played, but not the same word again", async (t) => {
  const { page } = await start(t, OCTORDLE);
  const { release } = await holdUp(page, "slate");
  for (const word of ["slate", "", "crony", "crony"]) await submit(page, word);
  await page.keyboard.press("Backspace");
  await release();
  await eventually(text(page, "#draft"), "CRON");
  assert.deepEqual(await rows(page), ["SLATE", "CRONY"]);
});
