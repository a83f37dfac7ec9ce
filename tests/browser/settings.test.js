import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { DEMO, play, rows, start, style, submit, text } from "./player.js";
import { eventually, fillStorage, home, IS_SITE, PHONE } from "./support.js";

const OCTORDLE = "rules=octordle&seed=demo";
const fill = (page, selector) => () => style(page.locator(selector), "backgroundColor");

/** Changes something in the settings, and waits until it is stored. */
async function change(server, how) {
  const { page } = server;
  const before = JSON.stringify(await server.api("/api/settings"));
  await page.getByRole("button", { name: "Settings" }).tap();
  await how();
  await eventually(async () => JSON.stringify(await server.api("/api/settings")) === before, false);
  await page.getByRole("button", { name: "Close" }).tap();
}

test("settings are kept in settings.toml, and take effect", async (t) => {
  const { page, server } = await start(t, "");
  await change(server, () => page.getByLabel("Ruleset").selectOption("wordle"));
  await change(server, () => page.getByLabel("Daily").tap());
  await change(server, () => page.getByLabel("Hard mode").tap());
  await change(server, async () => {
    await page.getByLabel("Name").fill("Ada");
    await page.keyboard.press("Tab");
  });
  await eventually(() => page.title(), /^Wordle · daily 2026-03-02 · hard$/);
  const file = readFileSync(join((await server.home()).folder, "settings.toml"), "utf8");
  for (const line of ['rules = "wordle"', 'mode = "daily"', "hard = true", 'player = "Ada"']) {
    assert.ok(file.includes(line), file);
  }
});

test("hard mode keeps a linked puzzle, and once a game is begun waits for the next", async (t) => {
  const { page, server } = await start(t, OCTORDLE);
  await change(server, () => page.getByLabel("Hard mode").tap());
  await eventually(() => page.title(), "Octordle · hard");
  await play(page, "parry");
  assert.equal(await text(page, "#message")(), "Board 1 solved!");
  await change(server, () => page.getByLabel("Hard mode").tap());
  await page.tap("[data-do=resign]");
  await page.tap("[data-do=giveup]");
  await page.locator(".answers").waitFor();
  assert.equal(await page.title(), "Octordle · hard");
  await page.tap("[data-do=next]");
  await eventually(() => page.title(), "Octordle");
  assert.deepEqual(await rows(page), []);
});

test("a theme's colours, hooks and messages apply, and high contrast goes back to it", async (t) => {
  const { page, server } = await start(t, OCTORDLE);
  await change(server, () => page.getByLabel("Theme").selectOption("garden"));
  await eventually(text(page, "#message"), "The beds are dug. Make your first guess!");
  await play(page, "parry");
  assert.equal(await text(page, "#message")(), "In bloom! Board 1 solved!");
  await eventually(fill(page, ".row .gray"), "rgb(77, 61, 51)");
  const blooms = await page
    .locator(".solved .green")
    .evaluateAll((all) => all.map((it) => getComputedStyle(it).backgroundColor));
  assert.equal(new Set(blooms).size, 5);

  await change(server, () => page.getByLabel("High contrast").tap());
  await eventually(fill(page, ".row .green"), "rgb(245, 121, 58)");
  await change(server, () => page.getByLabel("High contrast").tap());
  await eventually(fill(page, ".row .gray"), "rgb(77, 61, 51)");
  await change(server, () => page.getByLabel("Theme").selectOption("mono"));
  await eventually(() => style(page.locator(".row .yellow"), "borderRadius"), "64%");
});

test("forced colours leave tiles and keys their colours", async (t) => {
  const { page } = await start(t, OCTORDLE);
  await play(page, "slate");
  const parts = [".row", ".key"].flatMap((part) => ["green", "yellow", "gray"].map((color) => `${part} .${color}`));
  const fills = () => Promise.all(parts.map((part) => fill(page, part)()));
  const usual = await fills();
  await page.emulateMedia({ forcedColors: "active" });
  assert.deepEqual(await fills(), usual);
  assert.equal(new Set(usual).size, 3);
});

test("a theme's text stays text", async (t) => {
  const theme = `return {
    tile = function() return { letter = "<" } end,
    message = function(message) return "<img src=x> " .. message.text end,
  }`;
  const user = home(t, { "scripts/themes/angles.lua": theme, "settings.toml": 'theme = "angles"' });
  const { page } = await start(t, OCTORDLE, PHONE, user);
  await submit(page, DEMO[0]);
  await eventually(text(page, "#message"), "<img src=x> Board 1 solved!");
  assert.deepEqual(await rows(page), ["<<<<<"]);
  assert.equal(await page.locator("img").count(), 0);
});

test("help has the rules, the strategy guide and the word list", async (t) => {
  const { page } = await start(t, OCTORDLE);
  await page.getByRole("button", { name: "Help" }).tap();
  await page.getByText("Strategy").tap();
  await page.getByText("The word list").tap();
  assert.match(
    await text(page, "#dialog")(),
    /Find 8 words of 5 letters.*Open with common letters.*Answers are drawn from/s,
  );
  await page.getByRole("button", { name: "Close" }).tap();
  assert.ok(await page.locator("dialog").isHidden());
});

test("a setting that could not be stored is not shown as chosen", async (t) => {
  const { page } = await start(t, "");
  await page.tap("[data-do=settings]");
  await page.selectOption("[name=rules]", "wordle");
  await eventually(() => page.title(), "Wordle");
  await (IS_SITE ? fillStorage(page) : page.context().setOffline(true));
  await page.selectOption("[name=words]", "es5");
  await page.tap("[name=contrast]");
  await page.getByText(IS_SITE ? "storage is full" : "No connection").waitFor();
  const values = () => Promise.all(["rules", "words", "theme"].map((name) => page.inputValue(`[name=${name}]`)));
  await eventually(values, ["wordle", "", "classic"]);
  await eventually(() => page.isChecked("[name=contrast]"), false);
});
