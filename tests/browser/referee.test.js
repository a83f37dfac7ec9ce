import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertAccessible } from "./axe.js";
import { fitsAcross, giveUp, play, wake } from "./player.js";
import { eventually, holdNext, home, ROOT, visit } from "./support.js";

function referee(user, now, port = "0", rulesets = ["wordle"]) {
  const rules = rulesets.flatMap((name) => ["--rules", name]);
  return user.start(["referee", "office", ...rules, "--port", port], { POLYDLE_NOW: now, TZ: "UTC" });
}

async function joinAndLose(t, server, name) {
  const page = await visit(t, `${server.url}/join/${server.invite}`);
  await assertAccessible(page, "invite");
  await page.fill("#name", name);
  await page.click(".primary");
  await page.getByText("The results open once you have finished.").waitFor();
  await page.getByRole("link", { name: "Play today's game" }).click();
  await page.locator(".board").waitFor();
  await giveUp(page, "aahed");
  return page;
}

test("two members play a day, and the next day one of them challenges a guest to it", async (t) => {
  const user = home(t);
  const monday = await referee(user, "2026-03-02T09:00:00Z");
  await joinAndLose(t, monday, "<b>Bo</b>");
  const ada = await joinAndLose(t, monday, "Ada");
  await ada.goto(`${monday.url}/league`);
  assert.deepEqual(await ada.locator("section tbody .name").allTextContents(), ["<b>Bo</b>", "Ada"]);
  await assertAccessible(ada, "league");
  await ada.getByText("Check the table yourself").click();
  const [download] = await Promise.all([ada.waitForEvent("download"), ada.getByText("Download the signed").click()]);
  assert.match(user.run(["league", await download.path(), "--referee", monday.referee]), /Ada/);

  await monday.stop();
  await referee(user, "2026-03-03T09:00:00Z", new URL(monday.url).port);
  await ada.reload();
  await ada.getByText("Yesterday", { exact: true }).click();
  await ada.getByRole("link", { name: "My game, to challenge a friend" }).click();
  await ada.click("[data-do=challenge]");
  await eventually(() => ada.inputValue("#challenge textarea"), /\/c\//);

  const guest = await visit(t, await ada.inputValue("#challenge textarea"));
  await assertAccessible(guest, "challenge");
  await guest.click(".primary");
  await guest.locator(".board").first().waitFor();
  await play(guest, "slats");
  await guest.locator(".rival").first().waitFor();
  await giveUp(guest);
  assert.equal(await guest.locator("[data-do=next]").count(), 0);
  assert.equal((await guest.goto(`${monday.url}/league`)).status(), 403);

  const both = await visit(t, await ada.inputValue("#challenge textarea"));
  await both.click(".primary");
  await both.locator(".board").first().waitFor();
  await both.goto(`${monday.url}/?key=${monday.organiser}`);
  assert.equal((await both.goto(`${monday.url}/league`)).status(), 200);
  await both.goto(await ada.inputValue("#challenge textarea"));
  await both.click(".primary");
  await eventually(() => both.title(), "Wordle · challenge");

  const organiser = await visit(t, `${monday.url}/?key=${monday.organiser}`);
  organiser.on("dialog", (dialog) => dialog.accept());
  await organiser.getByText("its guests take").click();
  await assertAccessible(organiser, "challenges");
  for (const left of [3, 2, 1]) {
    await eventually(() => organiser.locator("button", { hasText: "Remove guest" }).count(), left);
    await organiser.locator("details", { hasText: "its guests take" }).evaluate((it) => it.setAttribute("open", ""));
    await organiser.getByRole("button", { name: "Remove guest" }).first().click();
  }
  await organiser.getByText("its guests take 0 KiB").waitFor();
  assert.equal((await guest.goto(`${monday.url}/past`)).status(), 401);
});

test("the organiser's page closes the invite", async (t) => {
  const server = await referee(home(t), "2026-03-02T09:00:00Z");
  await joinAndLose(t, server, "Ada");
  const page = await visit(t, `${server.url}/?key=${server.organiser}`);
  await page.getByText("1 member").waitFor();
  await assertAccessible(page, "organiser");
  await page.getByRole("button", { name: "Close it" }).click();
  assert.ok((await fetch(`${server.url}/join/${server.invite}`)).ok, "the question was answered with no");
  page.on("dialog", (dialog) => dialog.accept());
  await page.getByRole("button", { name: "Close it" }).click();
  await page.getByText("The invite is closed").waitFor();
  assert.equal((await fetch(`${server.url}/join/${server.invite}`)).ok, false);
});

test("today's game comes first, and its clock waits for the member", async (t) => {
  const [user, rulesets] = [home(t), ["wordle", "dordle"]];
  const server = await referee(user, "2026-03-02T09:00:00Z", "0", rulesets);
  const page = await joinAndLose(t, server, "Ada");
  await page.getByRole("button", { name: "Practise" }).click();
  await eventually(() => page.title(), "Wordle · practice");
  await play(page, "aahed");
  await page.reload();
  await page.getByRole("link", { name: "Today's Dordle is waiting" }).waitFor();
  await assertAccessible(page, "practice");
  await page.getByLabel("Menu").click();
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await page.getByRole("link", { name: "Play today's game" }).click();
  await eventually(() => page.title(), /^Dordle · daily 2026-03-02/);
  await giveUp(page, "aahed");
  assert.equal(await page.locator("dialog a.button").first().getAttribute("href"), "/league?rules=dordle");

  await server.stop();
  await referee(user, "2026-03-03T09:00:00Z", String(server.port), rulesets);
  await wake(page);
  await page.getByText("Today's Wordle, 2026-03-03").waitFor();
  assert.deepEqual((await (await page.request.get(`${server.url}/api/me`)).json()).open, []);
});

test("today's game comes before practice that a restart has forgotten", async (t) => {
  const user = home(t);
  const server = await referee(user, "2026-03-02T09:00:00Z");
  const page = await joinAndLose(t, server, "Ada");
  await page.getByRole("button", { name: "Practise" }).click();
  await eventually(() => page.title(), "Wordle · practice");
  await server.stop();
  await referee(user, "2026-03-03T09:00:00Z", String(server.port));
  await page.goto(server.url);
  await page.getByText("Today's Wordle, 2026-03-03").waitFor();
});

test("My game, on a league's page that was left overnight, starts no clock", async (t) => {
  const user = home(t);
  const server = await referee(user, "2026-03-02T09:00:00Z");
  const page = await joinAndLose(t, server, "Ada");
  await page.getByRole("link", { name: "League" }).click();
  await page.getByRole("link", { name: "My game" }).waitFor();
  await server.stop();
  await referee(user, "2026-03-03T09:00:00Z", String(server.port));
  await page.getByRole("link", { name: "My game" }).click();
  await page.getByRole("link", { name: "To today's Wordle" }).waitFor();
  assert.deepEqual((await (await page.request.get(`${server.url}/api/me`)).json()).open, []);
});

test("a game that is open after midnight says when it ends", async (t) => {
  const user = home(t);
  const server = await referee(user, "2026-03-02T23:50:00Z");
  const page = await visit(t, `${server.url}/join/${server.invite}`);
  await page.fill("#name", "Ada");
  await page.click(".primary");
  await page.getByRole("link", { name: "Play today's game" }).click();
  await page.locator(".board").waitFor();
  await play(page, "aahed");
  await server.stop();
  await referee(user, "2026-03-03T00:10:00Z", String(server.port));
  await wake(page);
  await page.locator("#message").getByText("which ends an hour after midnight").waitFor();
});

test("a join whose reply is lost can be tried again, and a signed-out visitor can paste a link", async (t) => {
  const server = await referee(home(t), "2026-03-02T09:00:00Z");
  const page = await visit(t, server.url);
  await assertAccessible(page, "signed out");
  await page.getByLabel("Your link").fill(`${server.url}/join/${server.invite}`);
  await page.click(".primary");
  await page.fill("#name", "Ada");
  const { held } = await holdNext(page, "**/api/join");
  await page.click(".primary");
  const route = await held;
  assert.ok((await fetch(route.request().url(), { method: "POST", body: route.request().postData() })).ok);
  await route.abort();
  await page.getByText("No connection").waitFor();
  await page.reload();
  await page.fill("#name", "Ada");
  await page.click(".primary");
  await page.getByRole("link", { name: "Play today's game" }).waitFor();
});

test("the league's page outlasts its score script, and breaks no name in mid-word", async (t) => {
  const script = "scripts/scores/mine.lua";
  const user = home(t, { [script]: readFileSync(join(ROOT, "scripts/scores/spare.lua")) });
  const server = await referee(user, "2026-03-02T09:00:00Z");
  const page = await joinAndLose(t, server, "Maximiliane Featherstone");
  const headers = { authorization: `Bearer ${server.organiser}` };
  assert.ok(
    (await fetch(`${server.url}/api/organiser/score`, { method: "POST", headers, body: '{"name": "mine"}' })).ok,
  );
  rmSync(join(user.folder, script));
  await page.goto(`${server.url}/league`);
  await page.getByText("The standard score stands in").first().waitFor();
  const name = page.locator("tbody .name bdi").first();
  assert.ok(
    await name.evaluate((it) => it.getClientRects().length <= 2 && it.offsetWidth <= it.parentElement.offsetWidth),
  );
  assert.ok(await fitsAcross(page));
});
