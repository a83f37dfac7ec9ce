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
import { host } from "./host.js";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const POLYDLE = resolve(process.env.POLYDLE ?? join(ROOT, "target/debug/polydle"));

/** A review in a build without optimisation, on a busy machine. */
const PATIENCE_MS = 60_000;

/** Where it is now about noon, so that midnight cannot fall inside a test. */
const HOURS_WEST = new Date().getUTCHours() - 12;
const ZONE = `Etc/GMT${HOURS_WEST < 0 ? "" : "+"}${HOURS_WEST}`;

/** For a test that holds up requests on their way, which the static site does not send. */
export const OVER_HTTP = { skip: process.env.POLYDLE_SITE ? "the static site sends no requests" : false };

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
  const options = { cwd: folder, env: { ...process.env, POLYDLE_HOME: folder, TZ: ZONE } };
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

/**
 * `polydle serve`, with the `link` that lets a browser in, and an `api` as programs use it. Where
 * POLYDLE_SITE names a static site, that stands in for it, and has no `api`.
 */
export async function serve(t, user = home(t), port = "0") {
  if (process.env.POLYDLE_SITE) {
    const files = Object.entries(user.files).map(([path, text]) => [path, String(text)]);
    const { link } = await host(t, undefined, Object.fromEntries(files));
    return { user, link, url: `${link}#` };
  }
  const server = await user.start(["serve", "--port", port]);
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
  return { ...server, user, api, link: `${server.url}/?key=${server.key}` };
}

let launching;
after(async () => (await launching)?.close());

function launch() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, process.env.CHROMIUM ?? "chromium"));
  const executablePath = [process.env.CHROMIUM ?? "", ...onPath].find(existsSync);
  assert.ok(executablePath, "these tests need chromium on PATH, or named by CHROMIUM");
  return chromium.launch({ executablePath });
}

/**
 * A new browser's page at `url`. The test fails if any of its tabs throws, breaks the content security
 * policy or asks another host for anything.
 */
export async function visit(t, url, device = PHONE) {
  launching ??= launch();
  const context = await (await launching).newContext({ reducedMotion: "reduce", timezoneId: ZONE, ...device });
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
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

/** Waits until `read` gives `expected`, or text that matches it. */
export async function eventually(read, expected) {
  const check = (value) => (expected instanceof RegExp ? assert.match : assert.deepEqual)(value, expected);
  for (const deadline = Date.now() + PATIENCE_MS; ; ) {
    const value = await read();
    try {
      return check(value);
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

/** For a program that cannot pick a port and tell it. */
export async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}
