// The review page, as the file that `--html` writes, or else from a link to the static site, and as it is served.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { blocks, DEMO, enter, fitsAcross, go, isInSight, prepare, style, text, WORDS } from "./player.js";
import { DESKTOP, home, IS_SITE, loaded, PHONE, serve, visit } from "./support.js";

const NAME = "</script><script>window.pwned=1</script><img src=x>";
const OPENING = ["slate", "crony", "humid"];

/** Pages by their replay, since a review takes the engine a while. */
const written = new Map();

const replayOf = (rules, answers, guesses, result = "won") => {
  const moves = guesses.map((word, index) => `${index + 1} ${word}\n`).join("");
  const header = `given ${answers.join(" ")}\nplayer ${NAME}\nstarted 2026-03-01T09:00:00Z`;
  return `polydle 1\nrules ${rules}\n${header}\n${moves}result ${result}\n`;
};

function openFile(t, replay, device) {
  const user = home(t, { "game.replay": replay, "page.html": written.get(replay) ?? "" });
  const file = join(user.folder, "page.html");
  if (!written.has(replay)) user.run(["review", "game.replay", "--html", "page.html"]);
  written.set(replay, readFileSync(file));
  return visit(t, pathToFileURL(file).href, device);
}

async function open(t, rules, answers, guesses, device = PHONE, result = undefined) {
  const replay = replayOf(rules, answers, guesses, result);
  if (!IS_SITE) return openFile(t, replay, device);
  const sealed = home(t, { "game.replay": replay }).run(["show", "--sealed", "game.replay"]).trim();
  return enter(t, await serve(t), `/review/${sealed}`, device);
}

const DORDLE = ["dordle", ["plant", "candy"], [...OPENING, "plant", "candy"]];
const dordle = (t, device) => open(t, ...DORDLE, device);
const shown = async (page) => (await text(page, "body")()).replace(/\s/g, "").toUpperCase();
const position = (page) => text(page, "#position")();
const green = (page) => style(page.locator(".row .green"), "backgroundColor");

test("it steps through a game, and gives no answer away", async (t) => {
  const page = await dordle(t);
  assert.equal(await position(page), "0 / 5");
  assert.doesNotMatch(await shown(page), /PLANT|CANDY/);
  assert.match(await shown(page), /<SCRIPT>/);
  assert.equal(await page.evaluate(() => window.pwned), undefined);
  assert.deepEqual(await blocks(page, "A"), ["untried", "untried"]);

  await page.keyboard.press("ArrowRight");
  assert.match(await shown(page), /SLATE/);
  assert.doesNotMatch(await shown(page), /CRONY/);
  assert.deepEqual(await blocks(page, "A"), ["green", "yellow"]);
  assert.equal(await page.locator(".series g:visible line").count(), 2);
  assert.equal(await page.locator(".moves > li:visible").count(), 1);

  for (const move of [2, 3]) {
    await page.tap("#next");
    assert.equal(await position(page), `${move} / 5`);
    assert.doesNotMatch(await shown(page), /PLANT|CANDY/, "neither candidates nor the engine's choice");
  }
  await page.tap("#answers");
  assert.match(await shown(page), /PLANT.*CANDY/);
  assert.match(await text(page, "#comment")(), /Better by 1 guess: (PLANT|CANDY) is the only/);

  assert.equal(await green(page), "rgb(39, 131, 63)");
  await page.tap("#contrast");
  assert.equal(await green(page), "rgb(245, 121, 58)");

  await page.keyboard.press("End");
  await page.keyboard.press("ArrowRight");
  assert.equal(await position(page), "5 / 5");
  assert.match(await shown(page), /WERECERTAIN/);
  await page.tap("#back");
  await page.keyboard.press("ArrowLeft");
  assert.equal(await position(page), "3 / 5");
  await page.tap('.moves [data-go="1"]');
  assert.equal(await position(page), "1 / 5");

  await page.tap("#last");
  await page.tap("#replay summary");
  assert.match(await shown(page), /ANSWERSPLANTCANDY/);
  assert.ok(await fitsAcross(page));
});

test("the file loads nothing", async (t) => {
  const page = await openFile(t, replayOf(...DORDLE));
  for (const id of ["#last", "#answers", "#contrast", "#replay summary"]) await page.tap(id);
  assert.equal(await page.evaluate(() => performance.getEntriesByType("resource").length), 0);
});

test("it names the best and the costliest move, and explains skill and luck", async (t) => {
  const page = await dordle(t, DESKTOP);
  assert.match(
    await text(page, "#summary")(),
    /Best move.*Costliest move\s+Guess 3.*choices cost.*The engine wins.*Skill is.*Luck is/s,
  );
  await page.getByRole("button", { name: "Costliest move" }).click();
  assert.match(await text(page, "#comment")(), /HUMID.*Skill 0/s);
  await page.locator("#comment [data-reveal]").click();
  assert.match(await text(page, "#comment")(), /PLANT is the only answer that fits board 1/);
});

/** Types a word into the practice, and gives what the page then says. */
async function practise(page, word) {
  await page.fill("#practice input", word);
  await page.keyboard.press("Enter");
  return text(page, "#practice [role=status]")();
}

const colorsIn = (page, part) =>
  page.locator(`${part} .row i[class]`).evaluateAll((all) => all.map((it) => `${it.textContent} ${it.className}`));

test("a move can be tried again, with the colours that the referee gives", async (t) => {
  const guesses = ["speed", "error", "level", "bobby", "otter", "abbey"];
  const page = await open(t, "dordle", ["abbey", "otter"], guesses);
  await page.tap("#next");
  await page.tap("#comment [data-retry]");
  assert.equal(await practise(page, "plnat"), "Not a valid word");
  assert.equal(await practise(page, "pla"), "Too short");
  for (const word of guesses) await practise(page, word.toUpperCase());
  assert.deepEqual(await colorsIn(page, "#practice"), await colorsIn(page, "#game"));
  await page.getByRole("button", { name: "Start over" }).tap();
  await practise(page, "otter");
  assert.match(await practise(page, "abbey"), /Solved in 2.*Score 3, against 11/);
  assert.ok(await fitsAcross(page));
  await page.keyboard.press("End");
  await page.getByRole("button", { name: "Close" }).tap();
  assert.equal(await position(page), "1 / 6");
});

test("practice keeps to hard mode, and takes accents", async (t) => {
  const page = await open(t, "wordle difficulty=hard\nwords es5", ["arbol"], ["abril", "arbol"]);
  await page.tap("#last");
  await page.tap("#comment [data-retry]");
  assert.match(await practise(page, "niños"), /Hard mode/);
  assert.match(await practise(page, "Árbol"), /Solved in 2/);
});

test("on a phone, each move's comment and tiles are in sight while one steps", async (t) => {
  const page = await open(t, "octordle", DEMO, [...OPENING, ...DEMO]);
  assert.ok((await page.locator("#step").boundingBox()).width >= 300);
  for (const [index, word] of [...OPENING, ...DEMO].entries()) {
    await page.tap("#next");
    const board = `[data-board="${Math.max(index - OPENING.length, 0)}"]`;
    assert.ok(await isInSight(page.locator(`${board} .row.now`)), word);
    assert.ok(await isInSight(page.locator("#comment")), word);
    assert.ok(await page.locator("#comment").evaluate((it) => it.scrollHeight <= it.clientHeight), word);
    assert.match(await text(page, "#comment")(), new RegExp(`${word}.*Skill.*Luck`, "is"));
    if (index === 1) assert.equal(await text(page, '[data-board="1"] .fitting')(), "2 left");
  }
});

test("on a phone, 32 boards have letters and answers that can be read", async (t) => {
  const page = await open(t, "duotrigordle", WORDS, ["peart"], PHONE, "gave-up");
  await page.tap("#answers");
  await page.tap("#last");
  assert.ok(Number.parseFloat(await style(page.locator(".row b"), "fontSize")) >= 14);
  const isWhole = (all) => all.filter((it) => it.scrollWidth <= it.clientWidth && it.offsetHeight < 30).length;
  assert.equal(await page.locator(".answer:visible").evaluateAll(isWhole), 32);
  assert.ok(await fitsAcross(page));
});

test("a sequence shows nothing of a board before it opens", async (t) => {
  const page = await open(t, "octordle-sequence", DEMO, [...OPENING, ...DEMO], DESKTOP);
  const boardsOf = async (selector) => [
    ...new Set(
      await page
        .locator(selector)
        .evaluateAll((all) => all.map((it) => it.closest(".board")?.dataset.board ?? it.textContent)),
    ),
  ];
  for (let move = 1; move <= 10; move++) {
    await page.keyboard.press("ArrowRight");
    const inSight = Math.max(move - 2, 1);
    assert.equal((await boardsOf(".row b:visible, .fitting:visible")).length, inSight);
    assert.equal((await boardsOf(".left .number:visible")).length, inSight);
    assert.equal(await page.locator(".series:has(g:visible)").count(), inSight);
    assert.deepEqual((await blocks(page, "A")).slice(inSight), Array(8 - inSight).fill("untried"));
    assert.doesNotMatch(await shown(page), new RegExp(DEMO.slice(inSight - 1).join("|"), "i"));
  }
});

test("the colours survive forced colours, and their switch survives Back", async (t) => {
  const page = await dordle(t);
  await page.tap("#last");
  await page.emulateMedia({ forcedColors: "active" });
  assert.equal(await green(page), "rgb(39, 131, 63)");
  await page.tap("#contrast");
  await page.goto("about:blank");
  await page.goBack();
  await loaded(page);
  await page.tap("#last");
  assert.ok(await page.isChecked("#contrast"));
  assert.equal(await green(page), "rgb(245, 121, 58)");
});

test("without scripts the file folds the game, and then shows all of it", async (t) => {
  const page = await openFile(t, replayOf(...DORDLE), { ...PHONE, javaScriptEnabled: false });
  assert.doesNotMatch(await shown(page), /PLANT|CANDY/);
  await page.tap("#fold > summary");
  assert.equal(await page.locator(".row b:visible").count(), 45);
  assert.equal(await page.locator(".moves > li:visible").count(), 5);
  assert.deepEqual(await page.locator(".answer:visible").allTextContents(), ["PLANT", "CANDY"]);
  assert.ok(await page.locator("nav").isHidden());
});

test("served, it has the reader's theme, whose shapes give no later move away", async (t) => {
  const server = await serve(t, home(t, { "settings.toml": 'theme = "mono"' }));
  const page = await enter(t, server, "/make");
  const won = await prepare(server, { rules: "dordle", answers: ["plant", "candy"] }, ["slate", "plant", "candy"]);
  await go(page, server, `/review/${won.id}`);
  const shape = () => style(page.locator(".row .yellow"), "borderRadius");
  assert.ok(await page.isChecked("#answers"));
  assert.equal(await shape(), "14%");
  await page.tap("#next");
  assert.equal(await shape(), "64%");
});

test("served, it can judge by score, and the coach has a page", async (t) => {
  const server = await serve(t);
  const guesses = [...OPENING, "plant", "candy"];
  const page = await enter(t, server, "/make");
  const won = await prepare(server, { rules: "dordle", answers: ["plant", "candy"] }, guesses);
  await go(page, server, `/review/${won.id}`);
  await page.getByRole("link", { name: "Judge by score instead" }).tap();
  await page.getByText("cost 2 points").waitFor();
  await go(page, server, "/coach");
  await page.getByText("passing over a certain answer").waitFor();
  assert.ok(await fitsAcross(page));
});
