// Starts servers and pages for a test, and stops them when it ends.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { host, NOW } from "./host.js";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const POLYDLE = resolve(process.env.POLYDLE ?? join(ROOT, "target/debug/polydle"));

/** A review in a build without optimisation, or WebKit's start of the site, on a very busy machine. */
const PATIENCE_MS = 180_000;

/** Whether the static site that POLYDLE_SITE names stands in for `polydle serve`. */
export const IS_SITE = Boolean(process.env.POLYDLE_SITE);

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const SIDEWAYS = { ...PHONE, viewport: { width: 640, height: 360 } };
export const DESKTOP = { viewport: { width: 1366, height: 768 } };

/** A home folder with `files` in it, and ways to run polydle there. */
export function home(t, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "polydle-"));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  const options = { cwd: folder, env: { ...process.env, POLYDLE_HOME: folder, POLYDLE_NOW: NOW, TZ: "UTC" } };
  const stops = [];
  t.after(async () => {
    await Promise.all(stops.map((stop) => stop()));
    rmSync(folder, { recursive: true });
  });
  return {
    folder,
    files,
    run: (args, input = "") => execFileSync(POLYDLE, args, { ...options, input, encoding: "utf8", stdio: "pipe" }),
    /** Runs a command with `--json` until `stop`, and gives the keys of its first line too. */
    async start(args, variables = {}) {
      const env = { ...options.env, ...variables };
      const child = spawn(POLYDLE, [...args, "--json"], { ...options, env, stdio: ["pipe", "pipe", "inherit"] });
      const exit = once(child, "exit");
      const stop = () => {
        child.kill("SIGKILL");
        return exit;
      };
      stops.push(stop);
      process.once("exit", stop);
      exit.then(() => process.off("exit", stop));
      const { value } = await createInterface(child.stdout)[Symbol.asyncIterator]().next();
      assert.ok(value, `polydle ${args[0]} did not start`);
      return { ...JSON.parse(value), stop };
    },
  };
}

/** Waits for the page of this address, which the static site writes once its engine runs. */
export const loaded = (page) =>
  page.waitForFunction(() => !document.querySelector("#loading") && document.readyState === "complete");

/** `polydle serve`, or the static site in its place. */
export const serve = (t, user = home(t)) => (IS_SITE ? serveSite(t, user) : serveHome(t, user));

/** `polydle serve`, with the `link` that lets a browser in, and an `api` as programs use it. */
export async function serveHome(t, user = home(t)) {
  let server = await user.start(["serve", "--port", "0"]);
  async function restart(POLYDLE_NOW = NOW) {
    await server.stop();
    server = await user.start(["serve", "--port", String(server.port)], { POLYDLE_NOW });
  }
  async function api(path, body) {
    const headers = { authorization: `Bearer ${server.key}`, "content-type": "application/json" };
    const response = await fetch(server.url + path, {
      method: body ? "POST" : "GET",
      headers,
      body: JSON.stringify(body),
    });
    assert.ok(response.ok, `${path}: ${response.status}`);
    return response.json();
  }
  const [url, link] = [server.url, `${server.url}/?key=${server.key}`];
  return { user, url, link, api, restart, setClock: restart, home: async () => user };
}

/** The same of the static site. Its games are in the browser of `page`, which whoever opens one must set. */
async function serveSite(t, user) {
  const files = Object.entries(user.files).map(([path, text]) => [path, String(text)]);
  const site = await host(t, undefined, Object.fromEntries(files));
  return {
    user,
    url: `${site.link}#`,
    link: site.link,
    async api(path, body) {
      const ask = async ([path, body]) => (await fetch(path, { method: body ? "POST" : "GET", body })).json();
      const reply = await this.page.evaluate(ask, [path, JSON.stringify(body)]);
      assert.equal(reply.error, undefined, path);
      return reply;
    },
    /** Each load has an engine of its own. */
    async restart() {
      await this.page.reload();
      await this.page.locator(".board").first().waitFor();
    },
    async setClock(now) {
      site.now = now;
      const tabs = this.page.context().pages();
      for (const worker of tabs.flatMap((tab) => tab.workers())) await worker.evaluate(`self.now = "${now}"`);
    },
    /** A copy of the browser's home folder. */
    async home() {
      return home(t, await this.page.evaluate(storedFiles));
    },
  };
}

/** Runs in the page. */
async function storedFiles() {
  const resultOf = (request) => new Promise((done) => request.addEventListener("success", () => done(request.result)));
  const database = await resultOf(indexedDB.open(`polydle ${location.pathname}`));
  const files = await resultOf(database.transaction("files").objectStore("files").getAll());
  const kept = files.filter(({ path, data }) => data && !path.startsWith("cache/"));
  return Object.fromEntries(kept.map(({ path, data }) => [path, new TextDecoder().decode(data)]));
}

let launching;
after(async () => (await launching)?.close());

/** The whole of Chromium would also draw a window of its own for each test, which takes longer than most tests. */
function launch() {
  const program = process.env.CHROMIUM ?? "chromium-headless-shell";
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, program));
  const executablePath = [program, ...onPath].find(existsSync);
  assert.ok(executablePath, "these tests need chromium-headless-shell on PATH, or a Chromium named by CHROMIUM");
  return chromium.launch({ executablePath });
}

/**
 * A new browser's empty page. The test fails if any of its tabs throws, breaks the content security
 * policy or asks another host than that of `url` for anything.
 */
export async function newPage(t, url, device = PHONE) {
  launching ??= launch();
  const context = await (await launching).newContext({ reducedMotion: "reduce", timezoneId: "UTC", ...device });
  context.setDefaultTimeout(PATIENCE_MS);
  const faults = [];
  const isOwn = (other) => /^(file|blob|data):/.test(other) || new URL(other).host === new URL(url).host;
  context.on("request", (request) => isOwn(request.url()) || faults.push(`asked for ${request.url()}`));
  context.on("weberror", (error) => faults.push(error.error().stack));
  context.on("console", (line) => /Content.Security.Policy/i.test(line.text()) && faults.push(line.text()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return context.newPage();
}

/** A new browser's page at `url`. */
export async function visit(t, url, device = PHONE) {
  const page = await newPage(t, url, device);
  await page.goto(url);
  return page;
}

/** Waits until `read` gives `expected`, or text that matches it. A read fails while its page is being left. */
export async function eventually(read, expected) {
  const check = (value) => (expected instanceof RegExp ? assert.match : assert.deepEqual)(value, expected);
  for (const deadline = Date.now() + PATIENCE_MS; ; ) {
    try {
      return check(await read());
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await new Promise((wake) => setTimeout(wake, 25));
  }
}

/** `held` gives the page's next request to `url`, before it is sent. One made before this resolves slips by. */
export async function holdNext(page, url) {
  let hold;
  const held = new Promise((resolve) => {
    hold = resolve;
  });
  await page.route(url, hold, { times: 1 });
  return { held };
}

/**
 * Keeps the page waiting for the engine, with or without a server, for each request whose body has `text`.
 * `held` waits for the first.
 */
export async function holdUp(page, text) {
  const hold = await page.evaluateHandle((text) => {
    const [{ fetch }, held, released] = [window, Promise.withResolvers(), Promise.withResolvers()];
    window.fetch = async (path, options) => {
      if (options?.body?.includes(text)) {
        held.resolve();
        await released.promise;
      }
      return fetch(path, options);
    };
    return { held, released };
  }, text);
  return {
    held: () => hold.evaluate((it) => it.held.promise),
    release: () => hold.evaluate((it) => it.released.resolve()),
  };
}

/** Makes the static site's storage refuse every write, and gives the function that frees it. */
export async function fillStorage(page) {
  const [worker] = page.workers();
  await worker.evaluate(() => {
    self.put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  return () => worker.evaluate("void (IDBObjectStore.prototype.put = self.put)");
}

/** For a program that cannot pick a port and tell it. */
export async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}
