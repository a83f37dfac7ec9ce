// Each built-in game and theme.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { host } from "../host.js";
import { enter, giveUp, go, play, text } from "../player.js";
import { eventually, ROOT, serve, visit } from "../support.js";

const namesIn = (folder) => readdirSync(join(ROOT, folder)).map((file) => file.split(".")[0]);
const GUESSES = { mastermind: "1123", "bulls-and-cows": "0123", primel: "10007", equations: "12+34=46" };

test("every ruleset is played with a hint, and the coach goes over the games", async (t) => {
  const site = await serve(t);
  const page = await enter(t, site, "/make");
  for (const rules of namesIn("words/rulesets")) {
    await go(page, site, `/?rules=${rules}${rules === "absurdle" ? "" : "&seed=site"}`);
    await eventually(() => page.title(), new RegExp(`^${rules}$`, "i"));
    await play(page, GUESSES[rules] ?? "aahed");
    await page.click("[data-do=hint]");
    await eventually(text(page, "#message"), /Hint 1 of/);
    if (["wordle", "mastermind"].includes(rules)) await giveUp(page);
  }
  await go(page, site, "/coach");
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
