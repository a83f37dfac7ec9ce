// The games in the browser's storage: with no network, in two tabs, on a full disk, and to and from a home folder.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertAccessible } from "../axe.js";
import { host } from "../host.js";
import { giveUp, go, play, rows, submit, text } from "../player.js";
import { eventually, fillStorage, home, ROOT, visit } from "../support.js";

const DAILY = "#/?rules=wordle&daily";

async function open(t, site, route = DAILY, context = undefined) {
  const page = context ? await context.newPage() : await visit(t, site.link + route);
  if (context) await page.goto(site.link + route);
  await page.locator(".board, main .card").first().waitFor();
  return page;
}

const statistics = (page) => page.evaluate(async () => (await fetch("/api/stats")).json());

test("after one visit it works with no host, and can be installed", async (t) => {
  const site = await host(t);
  const page = await open(t, site);
  await page.evaluate(() => navigator.serviceWorker.ready);
  const browser = await page.context().newCDPSession(page);
  assert.equal(JSON.parse((await browser.send("Page.getAppManifest")).data).display, "standalone");
  await browser.send("Network.clearBrowserCache");
  site.stop();
  await page.reload();
  await page.locator(".board").waitFor();
  await giveUp(page, "slate");
  await page.getByRole("link", { name: "Review" }).click();
  await page.click("#next");
  await eventually(text(page, "#comment"), /SLATE/);
});

test("the daily is that of the browser's time zone", async (t) => {
  const page = await visit(t, (await host(t)).link + DAILY, { timezoneId: "Pacific/Honolulu" });
  await eventually(() => page.title(), "Wordle · daily 2026-03-01");
});

test("two tabs take turns in one game, and neither undoes the other", async (t) => {
  const site = await host(t);
  const one = await open(t, site);
  const two = await open(t, site, DAILY, one.context());
  await play(one, "aahed");
  await submit(two, "aalii");
  await eventually(() => rows(two), ["AAHED"]);
  await two.keyboard.press("Enter");
  await eventually(() => rows(two), ["AAHED", "AALII"]);
  await one.evaluate(() => dispatchEvent(new Event("focus")));
  await eventually(() => rows(one), ["AAHED", "AALII"]);

  await Promise.all([submit(one, "aargh"), submit(two, "abaca")]);
  await Promise.all([one, two].map((page) => eventually(async () => (await rows(page)).length, 3)));
  assert.deepEqual(await rows(one), await rows(two));
  assert.deepEqual(await rows(await open(t, site, DAILY, one.context())), await rows(one));
});

test("a first guess goes to its own game, though another tab has begun one of the same kind", async (t) => {
  const [site, route] = [await host(t), "#/?rules=wordle"];
  const one = await open(t, site, route);
  const two = await open(t, site, route, one.context());
  const { id } = await two.evaluate(async () =>
    (await fetch("/api/games", { method: "POST", body: '{"rules":"wordle"}' })).json(),
  );
  await play(one, "aahed");
  const guess = async (id) => {
    const reply = await fetch(`/api/games/${id}/actions`, {
      method: "POST",
      body: '{"action":"guess","word":"aalii"}',
    });
    return (await reply.json()).game?.history;
  };
  assert.deepEqual(await two.evaluate(guess, id), ["aalii"]);
});

test("a guess that cannot be stored shows no colours, and says why", async (t) => {
  const site = await host(t);
  const page = await open(t, site);
  await play(page, "aahed");
  const free = await fillStorage(page);
  await submit(page, "aalii");
  await eventually(text(page, "#message"), /storage is full/);
  assert.deepEqual(await rows(page), ["AAHED"]);
  await free();
  await page.keyboard.press("Enter");
  await eventually(() => rows(page), ["AAHED", "AALII"]);
});

test("a browser that will not keep the games, or store them at all, is said to", async (t) => {
  const site = await host(t);
  const page = await open(t, site);
  await giveUp(page, "aahed");
  await page.keyboard.press("Escape");
  await page.getByText("This browser may clear your games").waitFor();
  await assertAccessible(page, "a refusal");

  const refusing = await visit(t, `${site.link}licences.txt`, { serviceWorkers: "block" });
  await refusing.context().route("**/worker.js", async (route) => {
    const response = await route.fetch();
    const body = `indexedDB.open = () => { throw new DOMException("", "SecurityError") };${await response.text()}`;
    await route.fulfill({ contentType: "text/javascript", body });
  });
  await refusing.goto(site.link);
  await refusing.getByText("This browser refuses to store anything").waitFor();
  await play(refusing, "slate");

  await refusing.addInitScript(() => Object.defineProperty(window, "sessionStorage", { value: undefined }));
  await refusing.reload();
  await refusing.getByText("This browser blocks all storage").waitFor();
});

test("export and import move the games to a home folder and back, with the same statistics", async (t) => {
  const [site, user] = [await host(t), home(t)];
  const page = await open(t, site);
  await giveUp(page, "aahed");
  await go(page, { url: `${site.link}#` }, "/transfer");
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Export my games").click()]);
  await assertAccessible(page, "transfer");
  execFileSync("python3", ["-m", "zipfile", "-e", await download.path(), user.folder]);
  const atHome = () => user.run(["stats", "--json"]).trim().split("\n").map(JSON.parse);
  assert.deepEqual(atHome(), await statistics(page));

  user.run(["play", "dordle", "--answers", "plant,candy"], "plant candy\n");
  user.run(["log", "wordle", "--totals", "0,1,2,3,4,5", "--lost", "1", "--streak", "2", "--best", "3"]);
  execFileSync("python3", ["-m", "zipfile", "-c", "home.zip", "replays", "totals"], { cwd: user.folder });
  await page.setInputFiles("[type=file]", join(user.folder, "home.zip"));
  await page.getByText("Added 2 files. Already here: 1.").waitFor();
  const replays = readdirSync(join(user.folder, "replays")).map((name) => join(user.folder, "replays", name));
  await page.setInputFiles("[type=file]", replays);
  await page.getByText("Added 0 files. Already here: 2.").waitFor();
  assert.deepEqual(await statistics(await open(t, site, "#/past", page.context())), atHome());
});

test("storage in the format of version 1 opens whole", async (t) => {
  const [site, release] = [await host(t), join(ROOT, "tests/release/v3")];
  const paths = readdirSync(join(release, "home"), { recursive: true }).filter((path) => path.includes("."));
  const page = await visit(t, `${site.link}licences.txt`);
  await page.evaluate(
    (files) =>
      new Promise((resolve) => {
        const request = indexedDB.open("polydle /games/polydle/", 1);
        request.onupgradeneeded = () => {
          const store = request.result.createObjectStore("files", { keyPath: "path" });
          store.createIndex("revision", "revision");
          for (const [path, text] of files)
            store.put({ path, data: new TextEncoder().encode(text), modified: 1, revision: 1 });
        };
        request.onsuccess = () => resolve(request.result.close());
      }),
    paths.map((path) => [path, readFileSync(join(release, "home", path), "utf8")]),
  );
  const { lines } = JSON.parse(readFileSync(join(release, "answers.jsonl"), "utf8").split("\n")[0]);
  const counts = (tallies) => tallies.map(({ rules, words, mode, played, wins }) => [rules, words, mode, played, wins]);
  const later = await open(t, site, "#/?rules=mastermind&seed=frozen", page.context());
  assert.deepEqual(counts(await statistics(later)), counts(lines));
  assert.deepEqual(await rows(later), ["1122", "3345"]);
});
