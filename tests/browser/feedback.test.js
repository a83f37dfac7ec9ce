import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible } from "./axe.js";
import { blocks, challenge, enter, fitsAcross, go, isInSight, play, tapKeys, text } from "./player.js";
import { eventually, serve } from "./support.js";

const labels = (locator) => locator.evaluateAll((all) => all.map((it) => it.ariaLabel));
const classes = (locator) => locator.evaluateAll((all) => all.map((it) => it.className.trim()));

async function begin(page, server, rules, answer, guesses = []) {
  await go(page, server, `/?challenge=${challenge(server.user, rules, answer)}`);
  await page.locator(".board").first().waitFor();
  await play(page, ...guesses);
}

async function open(t, rules, answer, guesses = []) {
  const server = await serve(t);
  const page = await enter(t, server, `/?challenge=${challenge(server.user, rules, answer)}`);
  await page.locator(".board").first().waitFor();
  await play(page, ...guesses);
  return { server, page };
}

async function openReview(t, rules, answer, guess) {
  const { page } = await open(t, rules, answer, [guess, answer]);
  await page.getByRole("link", { name: "Review" }).tap();
  await eventually(text(page, "#position"), /^\d \/ 2$/);
  return page;
}

test("every game fits a phone, and is accessible with its help", async (t) => {
  const { server, page } = await open(t, "wordle", "plant");
  for (const [rules, answer, ...guesses] of [
    ["mastermind", "1123", "4455", "3111"],
    ["bulls-and-cows", "4271", "1234"],
    ["word500", "plant", "slate"],
    ["jotto", "plant", "slate"],
    ["peaks", "plant", "crony"],
    ["equations", "12+35=47", "20-3*4=8"],
  ]) {
    await begin(page, server, rules, answer, guesses);
    assert.ok((await fitsAcross(page)) && (await isInSight(page.locator(".entry"))), rules);
    await assertAccessible(page, rules);
    await page.getByRole("button", { name: "Help" }).tap();
    await page.locator(".lesson").first().waitFor();
    assert.doesNotMatch(await page.locator("dialog").innerText(), /CANDY/);
    await assertAccessible(page, `${rules}: help`);
  }
});

test("pegs count a tapped code, and pencil marks outlive a guess and a reload", async (t) => {
  const { server, page } = await open(t, "mastermind", "1123");
  await tapKeys(page, "3111");
  await page.getByRole("button", { name: "Enter" }).tap();
  await eventually(() => labels(page.locator(".pegs")), ["1 in place, 2 out of place, 1 no match"]);
  const tiles = page.locator('.row[data-at="1"] i');
  for (const place of [0, 0, 1, 1, 1, 3]) await tiles.nth(place).tap();
  const marks = ["plain yellow", "plain green", "plain", "plain gray"];
  assert.deepEqual(await classes(tiles), marks);
  await play(page, "4455");
  assert.deepEqual([await blocks(page, "4"), await blocks(page, "3")], [["gray"], ["untried"]]);
  await page.reload();
  await eventually(() => classes(tiles), marks);
  await assertAccessible(page, "pencil marks");
  await begin(page, server, "mastermind", "6666", ["3111"]);
  assert.deepEqual(await classes(tiles), ["plain", "plain", "plain", "plain"]);
});

test("pencil marks are made by keyboard too, and typing goes on from there", async (t) => {
  const { page } = await open(t, "mastermind", "1123", ["4455", "3111"]);
  await page.locator(".felt").focus();
  const keys = "Tab Space ArrowRight Space Space ArrowUp ArrowRight ArrowLeft Space Space Space ArrowUp ArrowDown";
  for (const key of keys.split(" ")) await page.keyboard.press(key);
  assert.equal(await page.locator(":focus").getAttribute("aria-label"), "1, pencilled yellow");
  await play(page, "2266");
  const marks = (turn) => classes(page.locator(`.row[data-at="${turn}"] i`));
  assert.deepEqual(await marks(1), ["plain", "plain green", "plain", "plain"]);
  assert.deepEqual(await marks(2), ["plain gray", "plain yellow", "plain", "plain"]);
});

test("the next row of Peaks shows what each place lies between", async (t) => {
  const { page } = await open(t, "peaks", "plant", ["crony", "theme"]);
  const ranges = await page.locator(".entry i").evaluateAll((all) => all.map((it) => it.dataset.range));
  assert.deepEqual(ranges, ["D–S", "I–Q", "A–D", undefined, "F–X"]);
});

test("an equation is typed with its signs", async (t) => {
  const { page } = await open(t, "equations", "12+35=47");
  await play(page, "20-3*4=8", "96/8-3=9");
  await tapKeys(page, "12+35=47");
  await page.keyboard.press("Enter");
  await eventually(text(page, "#dialog-title"), /won/i);
});

test("practice on the review page tells what the referee would", async (t) => {
  for (const [rules, answer, guess] of [
    ["word500", "plant", "slate"],
    ["peaks", "plant", "crony"],
  ]) {
    const page = await openReview(t, rules, answer, guess);
    await page.locator("[data-retry='1']").dispatchEvent("click");
    await page.getByLabel("Guess", { exact: true }).fill(guess);
    await page.keyboard.press("Enter");
    const marks = (root) => classes(page.locator(`${root} .row`).first().locator("i, .peg"));
    assert.deepEqual(await marks("#practice"), await marks("#game"));
    await assertAccessible(page, `${rules}: practice`);
  }
});

test("a review shows no code or peg before its move", async (t) => {
  const page = await openReview(t, "mastermind", "1123", "4455");
  await page.locator("#next").tap();
  assert.deepEqual(await page.locator("#game .row b:visible").allTextContents(), [..."4455"]);
  assert.equal(await page.locator("#game .row .peg:visible").count(), 4);
});

test("the assist page takes pegs", async (t) => {
  const page = await enter(t, await serve(t), "/assist");
  await page.getByLabel("Ruleset").selectOption("mastermind");
  await page.getByLabel("Guess").fill("1122");
  await page.keyboard.press("Enter");
  for (const place of [0, 0, 1]) await page.locator(".row button").nth(place).tap();
  await eventually(text(page, ".board .aside"), /^208 words fit/);
  await assertAccessible(page, "assist");
});
