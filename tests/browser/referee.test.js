import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible } from "./axe.js";
import { play } from "./player.js";
import { eventually, home, visit } from "./support.js";

function referee(user, now, port = "0") {
  return user.start(["referee", "office", "--rules", "wordle", "--port", port], { POLYDLE_NOW: now, TZ: "UTC" });
}

async function joinAndLose(t, server, name) {
  const page = await visit(t, `${server.url}/join/${server.invite}`);
  await assertAccessible(page, "invite");
  await page.fill("#name", name);
  await page.click(".primary");
  await page.getByText("The results open once you have finished.").waitFor();
  await page.getByRole("link", { name: "Play today's game" }).click();
  await page.locator(".board").waitFor();
  await play(page, "aahed");
  await page.click("[data-do=resign]");
  await page.click("[data-do=giveup]");
  await page.locator("dialog textarea").first().waitFor();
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
  assert.equal((await guest.goto(`${monday.url}/league`)).status(), 403);

  const organiser = await visit(t, `${monday.url}/?key=${monday.organiser}`);
  organiser.on("dialog", (dialog) => dialog.accept());
  await organiser.getByText("its guests take").click();
  await assertAccessible(organiser, "challenges");
  await organiser.getByRole("button", { name: "Remove guest" }).click();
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
  await page.getByText("The invite is closed").waitFor();
  assert.equal((await fetch(`${server.url}/join/${server.invite}`)).ok, false);
});
