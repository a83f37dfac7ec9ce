// What a link opens, and what a designer's build makes.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { assertAccessible } from "../axe.js";
import { host } from "../host.js";
import { giveUp, play, text } from "../player.js";
import { eventually, home, POLYDLE, ROOT, visit } from "../support.js";

/** The links that the prompt gives for a won game, with the setting `site`. */
function links(t, site) {
  const user = home(t, { "settings.toml": `site = "${site.link}"\nplayer = "<b>Ada"` });
  const lines = "slate\nplant\ncandy\n:share\n:challenge\n";
  return user.run(["play", "dordle", "--answers", "plant,candy"], lines).match(/^http\S+/gm);
}

function build(user, ...args) {
  const options = { cwd: user.folder, env: { ...process.env, POLYDLE }, stdio: "pipe" };
  execFileSync(join(ROOT, "crates/site/build"), ["out", ...args], options);
  return join(user.folder, "out");
}

test("a challenge's link opens the game, whose own links lead here, and no host sees either", async (t) => {
  const site = await host(t);
  const page = await visit(t, links(t, site)[1]);
  await eventually(() => page.title(), "Dordle · challenge");
  await play(page, "plant", "candy");
  await page.click("[data-do=challenge]");
  await eventually(
    async () => (await page.inputValue("#challenge textarea")).split("play-")[0],
    `${site.link}#polydle-`,
  );
  assert.ok((await page.getByLabel("Your result").inputValue()).includes(`${site.link}#polydle-game-`));
  const strays = site.asked.filter((url) => !/^\/games\/polydle\/([\w-]+\/)?([\w-]+\.\w+)?$/.test(url));
  assert.deepEqual(strays, []);
});

test("a replay's link gives its verdict, and spoils nothing until it is asked to", async (t) => {
  const page = await visit(t, links(t, await host(t))[0]);
  await page.getByText("This replay is valid").waitFor();
  assert.match(await page.innerText("main"), /<b>Ada/);
  await assertAccessible(page, "a shared game");
  assert.doesNotMatch(await page.innerText("body"), /plant|candy|slate/i);
  await page.getByRole("link", { name: "Show the review" }).click();
  await page.locator("#next").waitFor();
  assert.doesNotMatch(await page.innerText("body"), /plant|candy/i);
  await page.getByRole("link", { name: "Judge by score instead" }).click();
  await page.getByRole("link", { name: "Judge by guesses instead" }).waitFor();
  await page.goBack();
  await page.getByRole("link", { name: "Judge by score instead" }).waitFor();
  await page.goBack();
  await page.getByRole("link", { name: "Race it first" }).click();
  await page.locator(".board").first().waitFor();
  await play(page, "crony");
  await page.locator(".rival").first().waitFor();
});

test("a damaged, huge or hostile link gets a message", async (t) => {
  const site = await host(t);
  const [game, challenge] = links(t, site);
  const context = (await visit(t, `${site.link}#/past`)).context();
  for (const [link, message] of [
    [challenge.slice(0, -9), /This challenge/],
    [game.slice(0, -9), /This replay is invalid/],
    [`${game}${"a".repeat(1 << 20)}`, /too long/],
    [`${site.link}#<img src=x onerror=document.write(1)>`, /A challenge is one word/],
    [`${site.link}#/review/<script>document.write(1)</script>`, /There is no such/],
    [`${site.link}#//example.org/assets/game.js`, /There is no such page/],
    [`${site.link}#/api/settings`, /There is no such page/],
  ]) {
    const page = await context.newPage();
    await page.goto(link);
    await eventually(text(page, "body"), message);
    await page.close();
  }
});

/** @param folder A build that has the list `pets`. */
async function replaceBy(t, folder) {
  const site = await host(t);
  const page = await visit(t, site.link);
  await page.locator(".board").first().waitFor();
  await play(page, "slate");
  await page.evaluate(() => navigator.serviceWorker.ready);
  site.folder = folder;
  await eventually(async () => {
    await page.evaluate(async () => (await navigator.serviceWorker.ready).update());
    await page.reload();
    await page.locator(".board").first().waitFor();
    await page.click("[data-do=settings]");
    return page.locator("[name=words]").innerText();
  }, /pets/);
  await page.keyboard.press("Escape");
  await play(page, "crony");
  assert.deepEqual(await page.locator('[data-board="0"] .row[data-at]').allTextContents(), ["SLATE", "CRONY"]);
}

test("a designer's files make a site that opens on their game, and a faulty one makes none", async (t) => {
  const user = home(t, {
    "mine/pets.toml": 'name = "pets"\nanswers = "cat dog hen"',
    "mine/blind.lua": 'return { show = function(colors) return (colors:gsub("Y", ".")) end }',
    "mine/zoo.toml": 'name = "zoo"\nboards = 1\nguesses = 4\nwords = "./pets.toml"\nfeedback = "./blind.lua"',
    "mine/week.toml": 'name = "week"\n[[puzzle]]\nrules = "./zoo.toml"\nanswers = "hen"\nclue = "<i>Clucks"',
    "mine/bad.toml": 'name = "bad"\nboards = 9\nguesses = 4',
  });
  assert.throws(
    () => build(user, "mine/bad.toml"),
    /mine\/bad\.toml.*at least 9 guesses|at least 9 guesses.*mine\/bad\.toml/s,
  );
  const zoo = build(user, "mine/zoo.toml", "--rules", "zoo");
  const page = await visit(t, (await host(t, zoo)).link);
  await eventually(() => page.title(), "Zoo");
  assert.equal(await page.locator(".entry i").count(), 3);
  await t.test("as a new build it replaces the old, and the game under way goes on", (t) => replaceBy(t, zoo));

  const other = await visit(t, `${(await host(t, build(user, "--pack", "mine/week.toml"))).link}?from=chat`);
  await other.getByText("<i>Clucks").first().waitFor();
  await giveUp(other, "cat");
});
