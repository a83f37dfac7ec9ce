import assert from "node:assert/strict";
import { test } from "node:test";
import { blocks, DEMO, enter, fitsAcross, goTo, isInSight, play, prepare, start, style, WORDS } from "./player.js";
import { DESKTOP, PHONE, SIDEWAYS, serve, visit } from "./support.js";

/** A guess for each ruleset that is not played in words. */
const GUESSES = { "bulls-and-cows": "0123", equations: "12+35=47", mastermind: "1122", primel: "12347" };

/** How many boards stand in each row. */
async function arrangement(page) {
  const tops = await page.locator(".board").evaluateAll((all) => all.map((it) => it.offsetTop));
  return [...new Set(tops)].map((top) => tops.filter((it) => it === top).length);
}

test("a first visit loads less than 100 KB", async (t) => {
  const page = await visit(t, (await serve(t)).link);
  await page.locator(".board").first().waitFor();
  const sizes = await page.evaluate(() => performance.getEntries().map((it) => it.transferSize ?? 0));
  const bytes = sizes.reduce((sum, size) => sum + size);
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes > 0 && bytes < 100_000, `${bytes} bytes`);
});

test("eight boards stand side by side on a wide screen, and in four rows of two on a phone", async (t) => {
  const { page } = await start(t, "rules=octordle&daily");
  assert.deepEqual(await arrangement(page), [2, 2, 2, 2]);
  assert.equal(
    await page.locator("h1 small").evaluate((it) => it.offsetHeight < 20 && it.scrollWidth <= it.clientWidth),
    true,
  );
  await page.setViewportSize(DESKTOP.viewport);
  assert.deepEqual(await arrangement(page), [8]);
});

test("every built-in ruleset can be read and played on a phone, upright or on its side", async (t) => {
  const server = await serve(t);
  const page = await enter(t, server, "/");
  await page.tap("[data-do=settings]");
  await page.locator("#settings").waitFor();
  const rulesets = await page.locator("[name=rules] option").allTextContents();
  assert.ok(rulesets.length >= 10);
  for (const rules of rulesets) {
    await goTo(page, server, await prepare(server, { rules, seed: rules === "absurdle" ? null : "demo" }));
    await play(page, GUESSES[rules] ?? "fjord");
    for (const { viewport } of [SIDEWAYS, PHONE]) {
      await page.setViewportSize(viewport);
      const where = `${rules} at ${viewport.width}`;
      assert.ok(await fitsAcross(page), where);
      assert.ok(Number.parseFloat(await style(page.locator(".row b"), "fontSize")) >= 14, where);
      assert.ok((await page.locator(".felt").boundingBox()).height >= 290, where);
      assert.ok((await page.locator(".key").last().boundingBox()).width >= 28, where);
      for (const part of [".key", "[data-do=enter]", "[data-do=erase]", "[data-do=resign]"]) {
        assert.ok(await isInSight(page.locator(part)), `${part} of ${where}`);
      }
    }
  }
});

test("late in Octordle, the strip brings a whole board into sight, and a guess leaves it there", async (t) => {
  const server = await serve(t);
  const page = await enter(t, server, "/");
  const guesses = ["slate", "crony", "humid", "badge", "fjord", ...DEMO.slice(0, 5)];
  await goTo(page, server, await prepare(server, { rules: "octordle", seed: "demo" }, guesses));
  await page.tap('[data-focus="7"]');
  await play(page, "aloha");
  for (const row of await page.locator('[data-board="7"] .row:visible').all()) assert.ok(await isInSight(row));
  assert.equal(await page.locator('[data-board="7"] .row:visible').count(), 12);
  assert.ok(await isInSight(page.locator("[data-do=enter]")));
});

test("with 32 boards, solved ones fold away and the strip jumps to any other", async (t) => {
  const server = await serve(t);
  const page = await enter(t, server, "/");
  await goTo(page, server, await prepare(server, { rules: "duotrigordle", answers: WORDS }, WORDS.slice(0, 18)));
  assert.equal(await page.locator(".solved").count(), 18);
  assert.equal(await page.locator(".solved .row:visible").count(), 0);
  assert.equal(await page.locator(".strip button:visible").count(), 14);
  await page.tap('[data-focus="31"]');
  await play(page, "slate");
  for (const part of ['[data-board="31"] .entry', '[data-board="31"] .heading', '[data-focus="31"]']) {
    assert.ok(await isInSight(page.locator(part)), part);
  }
});

test("a sequence follows its open board, and a long Absurdle its newest row", async (t) => {
  const server = await serve(t);
  const page = await enter(t, server, "/");
  await goTo(page, server, await prepare(server, { rules: "octordle-sequence", answers: DEMO }, DEMO.slice(0, 5)));
  await play(page, "aloha");
  assert.ok(await isInSight(page.locator('[data-board="6"] .entry')));
  assert.deepEqual(await blocks(page, "O"), ["yellow"]);
  assert.equal(await page.locator('[data-board="7"] [data-at]').count(), 0);

  await goTo(page, server, await prepare(server, { rules: "absurdle" }, Array(20).fill("slate")));
  await play(page, "crony");
  assert.ok(await isInSight(page.locator(".entry")));
});

test("the menu leads to each page, and closes on a tap elsewhere", async (t) => {
  const { page } = await start(t, "rules=wordle");
  await page.getByLabel("Menu").tap();
  assert.deepEqual(await page.getByRole("link").allTextContents(), [
    "Play",
    "Past games",
    "Coach",
    "Make a puzzle",
    "Packs",
    "Paste a chat",
    "Assist",
    "Export and import",
  ]);
  await page.tap("h1");
  assert.equal(await page.getByRole("link").count(), 0);
});
