// On a phone the boards stay where the player was reading, and any alphabet can be typed.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertAccessible } from "./axe.js";
import { drafts, fitsAcross, giveUp, isInSight, play, rows, start, tapKeys } from "./player.js";
import { eventually, home, PHONE } from "./support.js";

const MISSES = "aahed aalii aargh abaca abaci aback abaft abase abash".split(" ");

function onList(t, name) {
  const list = readFileSync(new URL(`cases/${name}.toml`, import.meta.url));
  return start(t, `rules=wordle&words=${name}`, PHONE, home(t, { [`words/lists/${name}.toml`]: list }));
}

for (const [rules, board] of [
  ["octordle", 6],
  ["duotrigordle", 20],
]) {
  test(`the boards of ${rules} that are being read stay in sight, in play and in the review`, async (t) => {
    const { page } = await start(t, `rules=${rules}&seed=demo`);
    await play(page, ...MISSES.slice(0, 3));
    const [entry, newest] = [".entry", ".row.now"].map((row) => page.locator(`[data-board="${board}"] ${row}`));
    await entry.evaluate((it) => it.parentElement.scrollIntoView());
    for (const word of MISSES.slice(3)) {
      await play(page, word);
      assert.ok(await isInSight(entry), word);
    }
    await giveUp(page);
    await page.getByRole("link", { name: "Review" }).click();
    await page.click("#last");
    await newest.evaluate((it) => it.parentElement.scrollIntoView());
    for (const id of [...Array(8).fill("#back"), ...Array(8).fill("#next")]) {
      await page.click(id);
      assert.ok(await isInSight(newest), await page.innerText("#position"));
    }
    const dashes = await page
      .locator(".series")
      .evaluateAll((all) => all.slice(0, 8).map((it) => getComputedStyle(it.querySelector("line")).strokeDasharray));
    assert.equal(new Set(dashes).size, 8);
  });
}

test("every key of a large alphabet can be tapped, with the board in sight", async (t) => {
  const { page } = await onList(t, "many-keys");
  for (const key of await page.locator(".key").all()) {
    await key.evaluate((it) => it.scrollIntoView({ block: "nearest" }));
    assert.ok(await isInSight(key), await key.innerText());
  }
  await tapKeys(page, "ぁあぃい");
  for (const part of [".entry", "[data-do=enter]"]) assert.ok(await isInSight(page.locator(part)), part);
  assert.ok(await fitsAcross(page));
  await assertAccessible(page, "many keys");
  await page.tap("[data-do=enter]");
  await eventually(() => rows(page), ["ぁあぃい"]);
});

test("an input method's text is cut into the list's tiles as it is composed", async (t) => {
  const { page } = await onList(t, "hangul");
  const browser = await page.context().newCDPSession(page);
  const compose = (text) => browser.send("Input.imeSetComposition", { text, selectionStart: 1, selectionEnd: 1 });
  for (const text of ["ㅅ", "사", "살"]) await compose(text);
  await eventually(() => drafts(page), ["ㅅㅏㄹ"]);
  await page.keyboard.insertText("사");
  await compose("람");
  await page.keyboard.insertText("람");
  await eventually(() => drafts(page), ["ㅅㅏㄹㅏㅁ"]);
  await page.keyboard.press("Backspace");
  await page.tap('[data-key="ㅁ"]');
  await assertAccessible(page, "hangul");
  await page.keyboard.press("Enter");
  await eventually(() => rows(page), ["ㅅㅏㄹㅏㅁ"]);
});
