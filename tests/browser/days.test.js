// A daily player comes back: on the same day, on the next, and after the server has restarted.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible } from "./axe.js";
import { challenge, drafts, giveUp, go, play, rows, start, submit, text, wake } from "./player.js";
import { eventually, home, PHONE } from "./support.js";

/** A page with these settings. The static site's offline copy would keep the clock of its first day. */
async function player(t, settings) {
  const user = home(t, { "settings.toml": settings });
  const { server, page } = await start(t, "", { ...PHONE, serviceWorkers: "block" }, user);
  return { server, page, title: () => page.title() };
}

test("a finished daily opens on its result, until the next day", async (t) => {
  const { server, page, title } = await player(t, "rules = 'wordle'\nmode = 'daily'");
  await giveUp(page, "aahed");
  const later = await page.context().newPage();
  await go(later, server, "/");
  await later.getByText("The next daily is in 15 h 00 min.").waitFor();
  assert.match(await later.getByLabel("Your result").inputValue(), /^Wordle 2026-03-02 X/);
  await assertAccessible(later, "a finished daily");
  await later.getByRole("button", { name: "Extra game" }).click();
  await eventually(() => later.title(), /2026-03-02 #2/);

  await server.setClock("2026-03-02T22:00:00Z");
  await wake(page);
  await page.getByText("The next daily is in 2 h 00 min.").waitFor();
  await server.setClock("2026-03-03T09:00:00Z");
  await wake(page);
  await eventually(title, "Wordle · daily 2026-03-03");
});

test("a tab left overnight moves on, unless its game is under way", async (t) => {
  const { server, page, title } = await player(t, "");
  await go(page, server, "/?rules=wordle&date=2026-01-05");
  await eventually(title, "Wordle · daily 2026-01-05");
  await server.setClock("2026-03-03T09:00:00Z");
  await wake(page);
  await eventually(title, "Octordle");
  await play(page, "aahed");
  await server.setClock("2026-03-04T09:00:00Z");
  await page.reload();
  await eventually(() => rows(page), ["AAHED"]);
});

test("a daily that was left unfinished is offered until a guess gives it up", async (t) => {
  const { server, page, title } = await player(t, "rules = 'wordle'\nmode = 'daily'\nwords = 'es5'");
  await play(page, "abaco");
  await server.setClock("2026-03-03T09:00:00Z");
  const later = await page.context().newPage();
  await go(later, server, "/");
  const offer = later.getByRole("link", { name: "Finish the game of 2026-03-02" });
  await offer.waitFor();
  await later.reload();
  await eventually(text(later, "#message"), /^Your daily of 2026-03-02 is unfinished.*\s+Make your first guess!$/);
  await assertAccessible(later, "a daily left behind");
  await go(page, server, (await offer.getAttribute("href")).split("#").at(-1));
  await eventually(() => rows(page), ["ABACO"]);
  assert.equal(await title(), "Wordle (es5) · daily 2026-03-02");
  await play(later, "abaco");
  assert.equal(await offer.count(), 0);
});

test("Help, Challenge and Review outlast a restart", async (t) => {
  const { server, page } = await player(t, "rules = 'wordle'");
  await play(page, "aahed");
  await server.restart();
  await page.click("[data-do=help]");
  await page.getByText("The word list").waitFor();
  await page.keyboard.press("Escape");
  await giveUp(page);
  await server.restart();
  await page.click("[data-do=challenge]");
  await eventually(() => page.inputValue("#challenge textarea"), /polydle-play-/);
  await server.restart();
  await page.getByRole("link", { name: "Review" }).click();
  await page.locator("#step").waitFor();
});

test("the list is a setting, with a daily, a calendar and statistics of its own", async (t) => {
  const { server, page, title } = await player(t, "rules = 'wordle'\nmode = 'daily'");
  await giveUp(page, "aahed");
  await page.keyboard.press("Escape");
  await page.click("[data-do=settings]");
  await page.selectOption("[name=words]", "es5");
  await eventually(title, "Wordle (es5) · daily 2026-03-02");
  await page.selectOption("[name=rules]", "primel");
  await eventually(title, "Primel · daily 2026-03-02");
  await page.selectOption("[name=rules]", "wordle");
  await eventually(title, "Wordle (es5) · daily 2026-03-02");
  await page.keyboard.press("Escape");
  await giveUp(page, "abaco");
  assert.match((await server.home()).run(["stats"]), /wordle, daily.*wordle \(es5\), daily/s);

  await go(page, server, "/past");
  await page.getByText("Wordle (es5) dailies").waitFor();
  await assertAccessible(page, "the calendar");
  await page.getByLabel("Ruleset").selectOption("dordle");
  await page.getByRole("button", { name: "Show" }).click();
  await page.getByText("Dordle (es5) dailies").waitFor();
  await page.getByTitle("Play this day").first().click();
  await eventually(title, "Dordle (es5) · daily 2026-03-01");
});

test("the player's own game follows a challenge and a past day", async (t) => {
  const { server, page, title } = await player(t, "rules = 'wordle'");
  const code = challenge(server.user, "dordle", "plant,candy");
  for (const [query, name] of [
    [`challenge=${code}`, "Dordle · challenge"],
    ["rules=quordle&date=2026-02-01", "Quordle · daily 2026-02-01"],
  ]) {
    await go(page, server, `/?${query}`);
    await eventually(title, name);
    await page.click("[data-do=settings]");
    await page.getByText(`This game has settings of its own: ${name}`).waitFor();
    await page.keyboard.press("Escape");
    await giveUp(page, "aahed");
    await page.click("[data-do=next]");
    await eventually(title, "Wordle");
  }
  await page.click("[data-do=settings]");
  await page.locator("#settings").waitFor();
  assert.equal(await page.locator("#detour").count(), 0);
});

test("a repeated word is held back once, and a lost cause is still told after a reload", async (t) => {
  const { page } = await player(t, "rules = 'dordle'");
  await play(page, "aahed");
  await submit(page, "AAHED");
  await eventually(text(page, "#message"), /AAHED was guess 1 already/);
  assert.deepEqual([await rows(page), await drafts(page)], [["AAHED"], ["AAHED", "AAHED"]]);
  await page.keyboard.press("Enter");
  await eventually(() => rows(page), ["AAHED", "AAHED"]);
  await play(page, "aalii", "aargh", "abaca", "abaci");
  await page.reload();
  await eventually(text(page, "#message"), /can no longer be won/);
});
