import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible } from "./axe.js";
import { DEMO, enter, goTo, play, prepare, submit } from "./player.js";
import { DESKTOP, PHONE, serve, visit } from "./support.js";

for (const [name, device] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
  test(`axe-core finds no fault on any screen of a ${name}`, async (t) => {
    const server = await serve(t);
    const page = await enter(t, server, "/?rules=quordle&seed=demo", device);
    const check = async (selector) => {
      await page.locator(selector).first().waitFor();
      await assertAccessible(page, selector);
    };
    await page.locator(".board").first().waitFor();
    await play(page, "slate", "parry");
    await submit(page, "xxxxx");
    await check("#message.bad");
    await page.click('[data-focus="1"]');
    await page.click("[data-do=hint]");
    await page.getByLabel("Menu").click();
    await check(".counts");
    await page.click("h1");
    await page.click("[data-do=resign]");
    await check("[data-do=giveup]");
    await page.click("[data-do=giveup]");
    await page.click("[data-do=challenge]");
    await check("#challenge");
    const [share, review] = [await page.inputValue("dialog textarea"), await page.getAttribute("dialog a", "href")];
    for (const [dialog, content] of Object.entries({ stats: ".figures", settings: "#settings", help: ".lesson" })) {
      await page.keyboard.press("Escape");
      await page.click(`[data-do=${dialog}]`);
      await check(content);
    }

    await page.goto(server.url + review);
    await check(".invitation");
    await page.keyboard.press("End");
    await page.click("#replay summary");
    await check("pre");

    await page.goto(`${server.url}/paste`);
    await page.fill("#chat", share);
    await page.click(".primary");
    await check("#verdicts .list");
    await page.getByRole("link", { name: "Race it" }).click();
    await page.locator(".board").first().waitFor();
    await play(page, "crony");
    await check(".rival");

    const daily = await prepare(server, { rules: "wordle", daily: true }, ["soare"]);
    await server.api(`/api/games/${daily.id}/actions`, { action: "giveup" });
    await page.goto(`${server.url}/past`);
    await check(".calendar .swatch");

    await page.goto(`${server.url}/assist`);
    await page.selectOption("[name=rules]", "dordle");
    await page.fill("[name=guess]", "slate");
    await page.keyboard.press("Enter");
    await check(".row button");

    await goTo(page, server, await prepare(server, { rules: "octordle-sequence", answers: DEMO }, ["parry"]));
    await check(".waiting");
    await goTo(page, server, await prepare(server, { rules: "sedecordle" }, ["soare"]));
    await check(".folding");
    await page.goto(`${server.url}/?rules=nonesuch`);
    await check("#trouble");
  });
}

test("axe-core finds no fault in any built-in theme", async (t) => {
  const server = await serve(t);
  const page = await enter(t, server, "/");
  const game = await prepare(server, { rules: "dordle", answers: ["parry", "stank"] }, ["slate", "parry"]);
  for (const theme of ["garden", "high-contrast", "light", "mono", "spoken"]) {
    await server.api("/api/settings", { theme });
    await goTo(page, server, game);
    await assertAccessible(page, theme);
  }
});

test("a browser without the key is told what to do, on a page without faults", async (t) => {
  const page = await visit(t, (await serve(t)).url);
  assert.match(await page.innerText("main"), /open the link that you were given/);
  await assertAccessible(page, "the refusal");
});
