// The main journeys in WebKit and Firefox.

import assert from "node:assert/strict";
import { test } from "node:test";
import { firstDay, MISSES, play } from "./journeys.js";
import { nginx } from "./nginx.js";
import { freePort, home, serve } from "./support.js";
import { ENGINES, ENTER, launch } from "./webdriver.js";

/** Joins, plays the day, and checks the table with the command that the page gives. */
async function leagueDay(browser, user, { url, invite }) {
  await browser.goto(`${url}/join/${invite}`);
  await browser.click("#name");
  await browser.look("invite");
  await browser.type(`Maximiliane Featherstone${ENTER}`);
  await browser.click("a", "Play today's game");
  await browser.waitFor(".board");
  await play(browser, MISSES);
  await browser.click("dialog a", "League");
  await browser.waitFor("section tbody .name", "Maximiliane Featherstone");
  await browser.look("league");
  await browser.click("summary", "Check the table yourself");
  const file = await browser.download("Download the signed replays", "office.replay");
  const [command] = await browser.texts("[aria-label='The command']");
  const args = command.split(" ").map((word) => (word === "office.replay" ? file : word));
  assert.match(user.run(args.slice(1)), /1 +Maximiliane Featherstone/);
}

const referee = (user, ...args) => user.start(["referee", "office", "--rules", "wordle", "--port", "0", ...args]);

for (const engine of Object.keys(ENGINES)) {
  test(engine, async (t) => {
    const browser = await launch(t, engine);
    await t.test(
      "a player's first day: settings, a daily, a reload, a restart, its share and its review",
      async (t) => {
        const server = await serve(t);
        await firstDay(browser, server.link, server.restart);
      },
    );
    await t.test("a member joins, plays the day, and downloads the signed replays", async (t) => {
      const user = home(t);
      await leagueDay(browser, user, await referee(user));
    });
    await t.test("and does so through nginx with TLS", async (t) => {
      const [user, port] = [home(t), await freePort()];
      const league = await referee(user, "--url", `https://127.0.0.1:${port}`);
      await nginx(t, port, league.port);
      await leagueDay(browser, user, league);
      assert.equal(await browser.evaluate(() => location.protocol), "https:");
    });
  });
}
