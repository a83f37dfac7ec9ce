// `serve` opens a browser, and other users of the machine can read that browser's command line.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { eventually, home, POLYDLE, visit } from "./support.js";

test("the browser is signed in by a private file, with no key in its command line", async (t) => {
  const { folder } = home(t, { "browser.sh": 'echo "$@" > arguments.new && mv arguments.new arguments' });
  const env = { ...process.env, HOME: folder, POLYDLE_HOME: folder, BROWSER: "sh browser.sh" };
  const server = spawn(POLYDLE, ["serve", "--port", "0"], { cwd: folder, env });
  t.after(() => server.kill());
  const [printed] = await once(server.stdout, "data");
  const [, url, key] = String(printed).match(/(http\S+)\/\?key=(\w+)/);
  await eventually(() => existsSync(join(folder, "arguments")), true);
  const opened = readFileSync(join(folder, "arguments"), "utf8").trim();
  assert.ok(!opened.includes(key));
  assert.equal(statSync(fileURLToPath(opened)).mode & 0o077, 0);

  const page = await (await visit(t, `${url}/api/health`)).context().newPage();
  await page.goto(opened, { waitUntil: "commit" });
  await page.locator(".board").first().waitFor();
  assert.ok(!page.url().includes(key));

  server.kill();
  await once(server, "exit");
  assert.ok(!existsSync(fileURLToPath(opened)));
});
