// What a player does on the page of the game, and what they see there.

import { eventually, IS_SITE, loaded, newPage, PHONE, serve } from "./support.js";

/** The answers of Octordle with the seed `demo`, in order. */
export const DEMO = "parry stank chimp comet urine aloha olden mouth".split(" ");
const MORE = "about black house water light money night paper river stone table voice world young dream earth";
/** Enough answers for any ruleset. */
export const WORDS = [...DEMO, ...`${MORE} field glass heart knife lemon music ocean plant`.split(" ")];

/** Loads the page at `path`. */
export async function go(page, server, path) {
  // There the addresses differ only after "#", so the old page would stay up for a moment.
  if (IS_SITE) await page.goto("about:blank");
  await page.goto(server.url + path);
  await loaded(page);
}

/** Lets a new browser in, and leaves it at `path`. */
export async function enter(t, server, path, device = PHONE) {
  const page = await newPage(t, server.link, device);
  server.page = page;
  // For its cookie.
  await page.request.get(server.link);
  await go(page, server, path);
  return page;
}

/** A new server and a browser, at the game that `query` asks for. */
export async function start(t, query, device = PHONE, user = undefined) {
  const server = await serve(t, user);
  const page = await enter(t, server, `/?${query}`, device);
  await page.locator(".board").first().waitFor();
  return { server, page };
}

/** Starts a game as a program would, and gives the last reply. */
export async function prepare(server, wanted, guesses = []) {
  let reply = await server.api("/api/games", wanted);
  for (const word of guesses) reply = await server.api(`/api/games/${reply.id}/actions`, { action: "guess", word });
  return reply;
}

/** The word that opens a game with these answers. */
export const challenge = (user, rules, answers) =>
  user
    .run(["play", rules, "--answers", answers, "--no-save"], `${answers.replaceAll(",", "\n")}\n:challenge\n`)
    .match(/polydle-play-\S+/)[0];

export async function goTo(page, server, reply) {
  await go(page, server, `/?game=${reply.id}`);
  await page.locator(".board").first().waitFor();
}

export async function tapKeys(page, tiles) {
  for (const tile of tiles) await page.tap(`[data-key="${tile}"]`);
}

export async function submit(page, word) {
  await page.keyboard.type(word);
  await page.keyboard.press("Enter");
}

/** Types each word, and waits for its tiles. */
export async function play(page, ...words) {
  for (const word of words) {
    await submit(page, word);
    await eventually(
      async () => (await page.locator(".row[data-at]").allTextContents()).includes(word.toUpperCase()),
      true,
    );
  }
}

/** Plays the words, gives up, and waits for the result. */
export async function giveUp(page, ...words) {
  await play(page, ...words);
  await page.click("[data-do=resign]");
  await page.click("[data-do=giveup]");
  await page.locator("dialog textarea").first().waitFor();
}

/** The player comes back to the tab. */
export const wake = (page) => page.evaluate(() => dispatchEvent(new Event("focus")));

export const rows = (page, board = 0) => page.locator(`[data-board="${board}"] .row[data-at]`).allTextContents();
export const drafts = (page) => page.locator(".entry").allTextContents();
export const text = (page, selector) => () => page.locator(selector).innerText();
export const style = (locator, name) => locator.first().evaluate((it, name) => getComputedStyle(it)[name], name);

/** The colour of each block that shows on a key. */
export const blocks = (page, letter) =>
  page
    .locator(".key", { hasText: new RegExp(`^${letter}$`) })
    .locator("span:visible")
    .evaluateAll((all) =>
      all.map((block) => [...block.children].findLast((it) => it.checkVisibility())?.classList[0] ?? "untried"),
    );

/** Whether all of an element is on the screen, with nothing over it. */
export const isInSight = (locator) =>
  locator.first().evaluate((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const edges = [
      [x, top + 2],
      [x, bottom - 3],
      [left + 2, y],
      [right - 2, y],
    ];
    return edges.every((point) => element.contains(document.elementFromPoint(...point)));
  });

export const fitsAcross = (page) =>
  page.evaluate((width) => document.documentElement.scrollWidth <= width, page.viewportSize().width);
