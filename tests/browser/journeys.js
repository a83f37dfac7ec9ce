// A player's main journeys, for a browser of `webdriver.js`. They only click and type, so any host of the page will do.

import assert from "node:assert/strict";
import { eventually } from "./support.js";
import { ENTER } from "./webdriver.js";

/** Words of `en5` that are never an answer. */
export const MISSES = "aahed aalii aargh abaca abaci abaft".split(" ");

const ROWS = '[data-board="0"] .row[data-at]';
const rowsOf = (words) => words.map((word) => word.toUpperCase());

/** Types each word, and waits for its tiles. */
export async function play(browser, words) {
  for (const word of words) {
    await browser.type(word + ENTER);
    await browser.waitFor(ROWS, word.toUpperCase());
  }
}

async function chooseSettings(browser) {
  const green = () => browser.evaluate(() => getComputedStyle(document.body).getPropertyValue("--green"));
  const usual = await green();
  await browser.click("[data-do=settings]");
  await browser.click("[name=rules] option", "wordle");
  await browser.waitFor("h1", "Wordle");
  await browser.click("[name=mode]");
  await browser.waitFor("h1", "daily");
  await browser.click("[name=contrast]");
  await eventually(async () => (await green()) === usual, false);
  const chosen = await green();
  await browser.look("settings");
  await browser.reload();
  await browser.waitFor("h1", "Wordle daily");
  assert.equal(await green(), chosen);
}

async function playDaily(browser, restart) {
  for (const tile of MISSES[0]) await browser.click(`[data-key=${tile}]`);
  await browser.click("[data-do=enter]");
  await browser.waitFor(ROWS);
  await browser.type(MISSES[1]);
  await browser.waitFor(".entry", MISSES[1].toUpperCase());
  await browser.reload();
  await browser.waitFor(".entry", MISSES[1].toUpperCase());
  await browser.look("daily");
  await restart();
  await browser.type(ENTER);
  await eventually(() => browser.texts(ROWS), rowsOf(MISSES.slice(0, 2)));
  await play(browser, MISSES.slice(2));
  await browser.waitFor("dialog p", "The next daily is in");
  await browser.look("result");
}

async function share(browser, url) {
  await browser.goto(url);
  await browser.click("dialog button", "Share");
  await browser.waitFor("dialog button", "Copied");
  assert.match(await browser.clipboard(), /^Wordle \d{4}-\d\d-\d\d X\/6.*(\n+\p{Emoji_Presentation}{5}){6}/u);
}

async function stepThroughReview(browser) {
  await browser.click("dialog a", "Review");
  for (let move = 1; move <= MISSES.length; move++) {
    await browser.click("#next");
    await browser.waitFor("#position", `${move} / 6`);
    assert.deepEqual(await browser.texts(`${ROWS}.seen`), rowsOf(MISSES.slice(0, move)));
  }
  await browser.click("#back");
  await browser.waitFor("#comment", MISSES[4].toUpperCase());
  await browser.look("review");
}

async function lookBack(browser) {
  await browser.click("a.home");
  await browser.click("dialog .close");
  await browser.click("[data-do=stats]");
  await browser.waitFor("dialog .figures");
  await browser.look("statistics");
  await browser.click("dialog .close");
  await browser.click(".menu summary");
  await browser.click(".menu a", "Past games");
  await browser.waitFor(".calendar [aria-current] .gray");
  await browser.look("past");
}

/**
 * A new player's first day, from `url`.
 * @param restart Stops and starts whatever keeps the games, in the middle of one.
 */
export async function firstDay(browser, url, restart) {
  await browser.goto(url);
  await browser.waitFor(".board");
  await play(browser, MISSES.slice(0, 3));
  assert.equal((await browser.texts(".row[data-at]")).length, 3 * 8);
  await browser.look("octordle");
  await chooseSettings(browser);
  await playDaily(browser, restart);
  await share(browser, url);
  await stepThroughReview(browser);
  await lookBack(browser);
}

/** On the static site at `url`: makes a puzzle, plays it from its link, and follows the link of the result. */
export async function passOn(browser, url) {
  const follow = async (link) => {
    await browser.goto(`${url}licences.txt`);
    await browser.goto(link);
  };
  await follow(`${url}#/make`);
  await browser.waitFor("[name=answers]");
  await eventually(() => browser.evaluate(() => document.readyState), "complete");
  await browser.click("[name=answers]");
  await browser.type(`priya${ENTER}`);
  await browser.waitFor("#made textarea");
  await browser.look("make");
  await follow((await browser.texts("#made textarea"))[0]);
  await browser.waitFor(".board");
  await play(browser, [MISSES[0], "priya"]);
  await browser.waitFor("dialog h2", "You won");
  await follow((await browser.texts("dialog textarea"))[0].match(/http\S+/)[0]);
  await browser.waitFor("h2", "This replay is valid");
  await browser.click("a", "Show the review");
  await browser.waitFor("#position", "0 / 2");
}
