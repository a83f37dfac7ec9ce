// Each built-in game and theme, and the tools beside them.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { host } from "../host.js";
import { giveUp, play, text } from "../player.js";
import { eventually, ROOT, visit } from "../support.js";

const namesIn = (folder) => readdirSync(join(ROOT, folder)).map((file) => file.split(".")[0]);
const GUESSES = { mastermind: "1123", "bulls-and-cows": "0123", primel: "10007", equations: "12+34=46" };

test("every ruleset is played with a hint, and the coach goes over the games", async (t) => {
  const site = await host(t);
  const page = await visit(t, site.link);
  await page.locator(".board").first().waitFor();
  for (const rules of namesIn("words/rulesets")) {
    await page.goto(`${site.link}#/?rules=${rules}${rules === "absurdle" ? "" : "&seed=site"}`);
    await eventually(() => page.title().catch(String), new RegExp(`^${rules}$`, "i"));
    await play(page, GUESSES[rules] ?? "aahed");
    await page.click("[data-do=hint]");
    await eventually(text(page, "#message"), /Hint 1 of/);
    if (["wordle", "mastermind"].includes(rules)) await giveUp(page);
  }
  await page.goto(`${site.link}#/coach`);
  await page.getByRole("heading", { name: /^mastermind on/ }).waitFor();
});

test("every theme loads, and the last outlasts a reload", async (t) => {
  const page = await visit(t, (await host(t)).link);
  const green = () => page.evaluate(() => getComputedStyle(document.body).getPropertyValue("--green"));
  await page.locator(".board").first().waitFor();
  await play(page, "slate");
  const usual = await green();
  for (const theme of [...namesIn("scripts/themes"), "high-contrast"]) {
    const options = { method: "POST", body: JSON.stringify({ theme }) };
    assert.equal(await page.evaluate(async (it) => (await fetch("/api/settings", it)).status, options), 200, theme);
    await page.reload();
    await page.locator(".row[data-at]").first().waitFor();
    assert.doesNotMatch(await page.innerText("#message"), /theme|\.lua/, theme);
  }
  assert.notEqual(await green(), usual);
});

test("a puzzle that is made here opens from its link in another browser", async (t) => {
  const page = await visit(t, `${(await host(t)).link}#/make`);
  await page.fill("[name=answers]", "priya");
  await page.fill("[name=clue]", "Whose birthday?");
  await page.click(".primary");
  const friend = await visit(t, await page.locator("#made textarea").inputValue());
  await friend.getByText("Whose birthday?").first().waitFor();
  await play(friend, "priya");
  await friend.locator("dialog").getByText("You won").waitFor();
});

test("a game played elsewhere is kept", async (t) => {
  const page = await visit(t, `${(await host(t)).link}#/assist`);
  await page.getByLabel("Ruleset").selectOption("wordle");
  for (const word of ["slate", "abase"]) {
    await page.getByLabel("Guess", { exact: true }).fill(word);
    await page.getByRole("button", { name: "Add" }).click();
    await page.locator("#position .row", { hasText: word.toUpperCase() }).waitFor();
  }
  await page.getByRole("button", { name: "Keep" }).click();
  const tallies = () =>
    page.evaluate(async () => (await (await fetch("/api/stats")).json()).map((it) => [it.mode, it.wins]));
  await eventually(tallies, [["elsewhere", 1]]);
});
