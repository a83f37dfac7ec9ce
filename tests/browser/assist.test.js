import assert from "node:assert/strict";
import { test } from "node:test";
import { enter, fitsAcross, text } from "./player.js";
import { eventually, holdUp, home, serve } from "./support.js";

/** A small list, on which the engine is quick in any build. */
const FILES = {
  "words/lists/few.toml": 'name = "few"\nanswers = "candy crony slate stone plant"',
  "words/rulesets/small.toml": 'name = "small"\nboards = 1\nguesses = 6\nwords = "few"',
  "settings.toml": 'rules = "small"',
};

async function open(t) {
  return enter(t, await serve(t, home(t, FILES)), "/assist");
}

const tiles = (page) => page.locator(".row button").evaluateAll((all) => all.map((it) => it.ariaLabel).join(" "));

async function add(page, word) {
  await page.getByLabel("Guess").fill(word);
  await page.keyboard.press("Enter");
  await page.locator(".row", { hasText: word.toUpperCase() }).waitFor();
}

async function tap(page, ...places) {
  for (const place of places) await page.locator(".row button").nth(place).tap();
}

test("tapped colours give candidates and advice, and outlive a reload", async (t) => {
  const page = await open(t);
  assert.ok((await page.getByLabel("Guess").boundingBox()).width >= 130);
  assert.ok((await page.locator("#assist").boundingBox()).height <= 100);
  await add(page, "crony");
  await tap(page, 0, 0, 3, 4, 4);
  await eventually(text(page, ".board .aside"), /words? fits? CANDY/);
  const colors = "C, green R, gray O, gray N, yellow Y, green";
  assert.equal(await tiles(page), colors);
  await page.reload();
  await eventually(() => tiles(page), colors);
  await page.getByRole("button", { name: "CANDY" }).tap();
  await eventually(() => tiles(page), `${colors} C, green A, gray N, yellow D, gray Y, green`);
  await tap(page, 6, 6, 7, 8, 8);
  await eventually(text(page, "#advice h2"), "Solved in 2 guesses");
  await page.getByRole("button", { name: "Undo" }).tap();
  await eventually(() => tiles(page), colors);
  assert.ok(await fitsAcross(page));
  await page.getByRole("button", { name: "Clear" }).tap();
  await eventually(() => tiles(page), "");
});

test("a word that is not on the list, and colours that contradict, are pointed out", async (t) => {
  const page = await open(t);
  await page.getByLabel("Guess").fill("xxxxx");
  await page.keyboard.press("Enter");
  await eventually(text(page, "#assist [role=alert]"), /^Not a valid word/);
  await add(page, "slate");
  await add(page, "stone");
  await page.locator(".row button").nth(5).focus();
  await page.keyboard.press("Space");
  await eventually(text(page, "main"), /contradict each other.*Check the colours/s);
  assert.equal(await page.locator(":focus").getAttribute("aria-label"), "S, yellow");
});

test("the guesses can be reviewed, even one that the list lacks", async (t) => {
  const page = await open(t);
  await page.getByLabel("Guess").fill("ddddd!");
  await page.keyboard.press("Enter");
  await page.getByRole("link", { name: "Review these guesses" }).tap();
  await eventually(text(page, "#advice"), /Costliest\s+Guess 1, DDDDD.*Better by/s);
  assert.ok(await fitsAcross(page));
});

test("neither a tap during a request nor a row made all green by mistake loses anything", async (t) => {
  const page = await open(t);
  await add(page, "slate");
  await eventually(text(page, "#advice h2"), "For guess 2 of 6");
  const { held, release } = await holdUp(page, "crony");
  await page.getByLabel("Guess").fill("crony");
  await page.keyboard.press("Enter");
  await held();
  await tap(page, 0);
  await release();
  await eventually(() => tiles(page), /^S, yellow .* Y, gray$/);
  await tap(page, 9, 0, 1, 1, 2, 2, 3, 3, 4, 4);
  await eventually(text(page, "#advice h2"), "Solved in 1 guess");
  await tap(page, 4);
  await eventually(() => tiles(page), /E, gray .* Y, yellow$/);
});

test("guesses and colours are taken while the engine thinks", async (t) => {
  const page = await open(t);
  await eventually(text(page, "#advice h2"), "For guess 1 of 6");
  const { release } = await holdUp(page, '"advice":true');
  await add(page, "crony");
  await tap(page, 0, 0, 3, 4, 4);
  await eventually(text(page, ".board .aside"), "1 word fits CANDY");
  assert.equal(await page.locator("[data-word]:visible").count(), 0);
  await release();
  await eventually(text(page, "#advice"), /For guess 2 of 6\s+CANDY\s+is the only answer that fits/);
});

test("a change of list keeps the game, and a won game takes no more guesses", async (t) => {
  const page = await enter(t, await serve(t, home(t, { "settings.toml": "rules = 'wordle'" })), "/assist");
  const enterGuess = async (word) => {
    await page.getByLabel("Guess", { exact: true }).fill(word);
    await page.getByRole("button", { name: "Add" }).click();
  };
  const shown = () => page.locator("#position .row").allTextContents();
  await enterGuess("solar");
  await eventually(shown, ["SOLAR"]);
  await page.getByLabel("Word list").selectOption("en6");
  await page.getByText("Choose again, or Clear these guesses.").waitFor();
  await page.getByLabel("Word list").selectOption("es5");
  await eventually(() => page.locator("#assist [role=alert]").textContent(), "");
  assert.deepEqual(await shown(), ["SOLAR"]);
  for (const tile of await page.locator("#position .row button").all()) await tile.dblclick();
  await page.getByText("Solved in 1 guess").waitFor();
  await enterGuess("perro");
  await page.getByText("This game is won").waitFor();
  await page.getByRole("button", { name: "Undo" }).click();
  await eventually(shown, []);
});
