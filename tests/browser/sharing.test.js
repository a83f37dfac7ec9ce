import assert from "node:assert/strict";
import { test } from "node:test";
import { DEMO, enter, go, goTo, isInSight, play, prepare, text } from "./player.js";
import { DESKTOP, eventually, home, IS_SITE, PHONE, SIDEWAYS, serve, serveHome } from "./support.js";

const NAME = "<b>Ada</b>";
const GUESSES = ["plant", ...DEMO];

const named = (t) => home(t, { "settings.toml": `player = "${NAME}"` });
const win = (server) => prepare(server, { rules: "octordle", seed: "demo" }, GUESSES);

/** The game that a friend has won, on a server of their own. */
const friend = async (t) => win(await serveHome(t, named(t)));

/** A page, and the game that its player has won. */
async function winner(t, device) {
  const server = await serve(t, named(t));
  const page = await enter(t, server, "/make", device);
  return { server, page, won: await win(server) };
}

async function paste(page, chat) {
  await page.fill("#chat", chat);
  await page.getByRole("button", { name: "Check" }).tap();
}

for (const hasApi of [true, false]) {
  test(`the result and a challenge are copied ${hasApi ? "with" : "without"} the clipboard API`, async (t) => {
    const { server, page, won } = await winner(t, { ...PHONE, permissions: ["clipboard-read", "clipboard-write"] });
    await page.addInitScript((hasApi) => {
      window.clipboard = navigator.clipboard;
      if (!hasApi) delete Navigator.prototype.clipboard;
    }, hasApi);
    const copied = () => page.evaluate(() => window.clipboard.readText());
    await goTo(page, server, won);
    await page.getByRole("button", { name: "Share" }).tap();
    await eventually(copied, new RegExp(`^Octordle 9/13\n.*\n${IS_SITE ? server.url : ""}polydle-game-\\w+$`, "s"));
    assert.doesNotMatch(await copied(), /parry/i);
    await page.getByRole("button", { name: "Challenge a friend" }).tap();
    await eventually(copied, new RegExp(`^${server.url}${IS_SITE ? "" : "/\\?challenge="}polydle-play-\\w+$`));
    await eventually(() => page.getByRole("button", { name: "Copied" }).count(), 2);
  });
}

test("the result window shows its headline and its buttons on the smallest screen", async (t) => {
  const { server, page, won } = await winner(t, SIDEWAYS);
  await goTo(page, server, won);
  await page.locator(".answers").waitFor();
  for (const part of ["dialog h2", "[data-do=next]", ".close"]) assert.ok(await isInSight(page.locator(part)), part);
  assert.ok(await page.getByLabel("Your result").evaluate((it) => it.scrollWidth <= it.clientWidth));
  await page.getByRole("link", { name: "Review" }).tap();
  await eventually(text(page, "#outcome"), `${NAME} won in 9 guesses.`);
});

test("a friend's challenge link, pasted, gives their puzzle", async (t) => {
  const { server: theirs, won } = await winner(t);
  const { link } = await theirs.api(`/api/games/${won.id}/challenge`, {});
  const page = await enter(t, await serve(t), "/paste");
  await paste(page, `Try this: ${link}`);
  await page.getByRole("link", { name: "Play the octordle challenge" }).tap();
  await page.locator(".board").first().waitFor();
  await play(page, "stank");
  assert.equal(await text(page, "#message")(), "Board 2 solved!");
});

test("a pasted chat gives verdicts, a table, reviews and a race", async (t) => {
  const won = await friend(t);
  const page = await enter(t, await serve(t), "/paste");
  const [honest, cheat] = [
    won.replay.replace(NAME, "Bob"),
    won.replay.replace(NAME, "Eve").replace("1 plant", "1 crane"),
  ];
  await paste(page, `Look!\n${won.replay}\nAnd me:\n${honest}\n${cheat}`);
  const verdicts = () => page.locator(".list > li > b").allTextContents();
  await eventually(verdicts, ["valid", "valid", "invalid"]);
  assert.deepEqual(await page.locator(".league section:first-child tbody th").allTextContents(), [NAME, "Bob"]);
  assert.ok(await isInSight(page.locator("#verdicts h2")));
  assert.doesNotMatch(await text(page, "#verdicts")(), /parry/i);

  await page.getByRole("link", { name: "Review" }).first().tap();
  await eventually(text(page, "#position"), "0 / 9");
  assert.doesNotMatch(await text(page, "body")(), /parry/i);
  await page.goBack();
  await eventually(verdicts, ["valid", "valid", "invalid"]);
  await eventually(() => page.inputValue("#chat"), /^Look!/);

  await page.getByRole("link", { name: "Race it" }).first().tap();
  await page.locator(".board").first().waitFor();
  await play(page, "mouth");
  assert.equal(
    await page.locator(".rival").first().getAttribute("aria-label"),
    `${NAME}'s guess 1: green, gray, yellow, gray, gray`,
  );
  await page.setViewportSize(DESKTOP.viewport);
  assert.ok(await isInSight(page.locator(".rival")));
  await play(page, ...DEMO.slice(0, -1));
  await eventually(text(page, "#dialog"), new RegExp(`You won in 8 guesses!.*${NAME} won in 9 guesses`, "s"));
});

test("a saved file is checked, and a chat with no replay says so", async (t) => {
  const won = await friend(t);
  const page = await enter(t, await serve(t), "/paste");
  await paste(page, "Good morning");
  await eventually(text(page, "#verdicts"), /no replay/i);
  await page.setInputFiles("[type=file]", {
    name: "chat.txt",
    mimeType: "text/plain",
    buffer: Buffer.from(won.replay),
  });
  await eventually(text(page, "#verdicts"), /1 replay/);
  await page.getByRole("link", { name: "Review" }).tap();
  await page.locator("#next").waitFor();
  await page.goBack();
  await eventually(text(page, "#verdicts"), /1 replay/);
});

test("the calendar leads to a missed daily, and then to its review", async (t) => {
  const server = await serve(t);
  const calendar = "/past?rules=quordle&month=2026-01";
  const page = await enter(t, server, calendar);
  await page.getByRole("link", { name: "5", exact: true }).tap();
  await eventually(() => page.title(), "Quordle · daily 2026-01-05");
  await play(page, "slant");
  await page.tap("[data-do=resign]");
  await page.tap("[data-do=giveup]");
  await page.locator(".answers").waitFor();
  await go(page, server, calendar);
  assert.match(await text(page, ".list")(), /Quordle lost.*2026-01-05, daily/s);
  await page.getByRole("link", { name: "5 ✗" }).tap();
  await eventually(text(page, "#outcome"), /^The player gave up after 1 guess/);
});
