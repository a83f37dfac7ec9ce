// The page that `arena --html` writes.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertAccessible } from "./axe.js";
import { eventually, home, visit } from "./support.js";

test("the arena's report fits a phone, and a hardest deal opens as a review", async (t) => {
  const user = home(t, { "rhymes.toml": "name = 'rhymes'\nanswers = 'bat cat hat mat rat sat'" });
  const match = ["first", "random", "--rules=dordle", "--words=rhymes.toml", "--games=40", "--seed=s"];
  user.run(["arena", ...match, "--html=report.html"]);
  const page = await visit(t, pathToFileURL(join(user.folder, "report.html")).href);
  assert.equal(await page.locator("#differences svg").count(), 2);
  assert.equal(await page.locator("#distributions svg").count(), 4);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= screen.width));
  await assertAccessible(page, "the arena's report");

  await page.locator("#hardest summary").first().click();
  const review = page.locator("iframe").first().contentFrame();
  await review.locator("#next").click();
  await eventually(() => review.locator("#position").textContent(), /^1 \/ \d$/);
});
