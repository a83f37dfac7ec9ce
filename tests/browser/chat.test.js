import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertAccessible } from "./axe.js";
import { enter } from "./player.js";
import { eventually, home, ROOT, serve, visit } from "./support.js";

const CHAT = readFileSync(join(ROOT, "examples/chat.txt"), "utf8").replaceAll("Bo:", "<img src=x>Bo:");
const ranked = (page) => page.locator(".league section").first().locator("tbody .name").allTextContents();
const fits = (page) => page.evaluate(() => document.documentElement.scrollWidth <= window.innerWidth);

test("a dropped export gives its table, for any site and by a group's rules", async (t) => {
  const server = await serve(t, home(t, { "groups/family.toml": "rank_by = 'average'" }));
  const page = await enter(t, server, "/paste");
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "chat.txt"));
    return transfer;
  }, CHAT);
  await page.dispatchEvent("textarea", "drop", { dataTransfer });
  await eventually(() => ranked(page), ["Ada", "<img src=x>Bo"]);
  assert.match(await page.getByLabel("The table").inputValue(), /claimed.*1\. Ada: 5 \(2\)/s);
  assert.ok(await fits(page));
  await assertAccessible(page, "paste");

  await page.getByLabel("Whose rules").selectOption("family");
  await eventually(() => ranked(page), ["<img src=x>Bo", "Ada"]);
  await page.getByLabel("Whose table").selectOption("quordle");
  await eventually(() => ranked(page), ["<img src=x>Bo"]);
});

test("the page of `league --html` stands alone", async (t) => {
  const user = home(t, { "chat.txt": CHAT });
  user.run(["league", "chat.txt", "--html", "table.html"]);
  const page = await visit(t, pathToFileURL(join(user.folder, "table.html")).href);
  assert.deepEqual(await ranked(page), ["Ada", "<img src=x>Bo"]);
  assert.equal(await page.locator("polyline").count(), 2);
  assert.ok(await fits(page));
  await assertAccessible(page, "file");
});

test("several files make one table, for a range of dates, and no advice is for a command line", async (t) => {
  const page = await enter(t, await serve(t), "/paste");
  const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await page.setInputFiles("[type=file]", [file("a.txt", CHAT), file("b c.txt", CHAT.replaceAll("Ada:", "Cy:"))]);
  await eventually(async () => (await ranked(page)).sort(), ["<img src=x>Bo", "Ada", "Cy"]);
  assert.doesNotMatch(await page.locator("#verdicts").textContent(), / --[a-z]/);
  await page.getByLabel("To", { exact: true }).fill("2021-01-01");
  await page.getByText("No game counts.").waitFor();
  await page.setInputFiles("[type=file]", file("media.zip", "x".repeat(9 << 20)));
  await page.getByText("Export the chat again without its media").waitFor();
});
