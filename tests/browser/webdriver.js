// Drives Debian's WebKit and Firefox, which Playwright cannot, in a window as wide as a phone.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { eventually, freePort, PHONE } from "./support.js";

const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";
export const ENTER = "\uE007";
const CONTROL = "\uE009";

/** The route of each command that is used. Firefox's Marionette takes the names. */
const ROUTES = {
  Navigate: "POST /url",
  Refresh: "POST /refresh",
  ExecuteScript: "POST /execute/sync",
  ElementClick: "POST /element/ID/click",
  PerformActions: "POST /actions",
  SetWindowRect: "POST /window/rect",
  TakeScreenshot: "GET /screenshot",
};

async function webkit({ run, write, env, downloads }) {
  // The toolbar would keep the window wider than a phone.
  write(".config/gtk-3.0/gtk.css", "button, entry { min-width: 0; margin: 0; padding: 0 }");
  write(".config/user-dirs.dirs", `XDG_DOWNLOAD_DIR="${downloads}"\n`);
  const screen = run("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x1024x24"]);
  env.DISPLAY = `:${(await once(createInterface(screen.stdout), "line"))[0]}`;
  const url = `http://127.0.0.1:${await freePort()}`;
  run("WebKitWebDriver", [`--port=${new URL(url).port}`]);
  await eventually(() => fetch(`${url}/status`).then(Boolean, String), true);
  async function ask(method, path, body) {
    const response = await fetch(url + path, { method, body: method === "POST" ? JSON.stringify(body) : undefined });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  }
  const { sessionId } = await ask("POST", "/session", { capabilities: { alwaysMatch: { acceptInsecureCerts: true } } });
  return (command, body) => {
    const [method, path] = ROUTES[command].split(" ");
    return ask(method, `/session/${sessionId}${path.replace("ID", body.id)}`, body);
  };
}

async function firefox({ run, write, folder, downloads }) {
  const preferences = {
    "marionette.port": 0,
    "browser.download.folderList": 2,
    "browser.download.dir": downloads,
    "browser.download.alwaysOpenPanel": false,
    "network.dns.disabled": true,
    "network.proxy.type": 0,
    "toolkit.legacyUserProfileCustomizations.stylesheets": true,
  };
  const lines = Object.entries(preferences).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});`);
  write("profile/user.js", lines.join("\n"));
  // The toolbar would keep the window wider than a phone.
  write("profile/chrome/userChrome.css", ":root { min-width: 0 !important } #navigator-toolbox { display: none }");
  run("firefox-esr", ["--headless", "--marionette", "--profile", join(folder, "profile")]);
  const portFile = join(folder, "profile/MarionetteActivePort");
  const port = () => (existsSync(portFile) ? readFileSync(portFile, "utf8") : "");
  await eventually(port, /\d/);

  const socket = connect(Number(port()), "127.0.0.1");
  const chunks = socket[Symbol.asyncIterator]();
  /** A message is its length in bytes, a colon, and JSON. The next comes only when asked for. */
  async function receive() {
    for (let bytes = Buffer.alloc(0); ; ) {
      bytes = Buffer.concat([bytes, (await chunks.next()).value]);
      const start = bytes.indexOf(":") + 1;
      if (start && bytes.length === start + Number.parseInt(bytes.subarray(0, start), 10))
        return JSON.parse(bytes.subarray(start));
    }
  }
  async function send(command, body) {
    const message = JSON.stringify([0, 1, `WebDriver:${command}`, body]);
    socket.write(`${Buffer.byteLength(message)}:${message}`);
    const [, , error, result] = await receive();
    if (error) throw new Error(`${error.error}: ${error.message}`);
    return result?.value;
  }
  await receive();
  await send("NewSession", { acceptInsecureCerts: true });
  return send;
}

export const ENGINES = { WebKit: webkit, Firefox: firefox };

/** A browser with a home folder of its own, which is closed when the test ends. */
export async function launch(t, engine) {
  const folder = mkdtempSync(join(tmpdir(), "polydle-browser-"));
  const downloads = join(folder, "Downloads");
  mkdirSync(downloads);
  const env = { PATH: process.env.PATH, HOME: folder, LANG: "C.UTF-8", NO_AT_BRIDGE: "1" };
  const children = [];
  function run(program, args) {
    const child = spawn(program, args, { env, stdio: ["ignore", "pipe", "ignore"] });
    assert.ok(child.pid, `these tests need ${program} on PATH`);
    child.stdout.resume();
    children.unshift([child, once(child, "exit")]);
    return child;
  }
  function write(name, text) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  t.after(async () => {
    // WebKit's browser ends with its display.
    for (const [child, exit] of children) {
      child.kill();
      await exit;
    }
    rmSync(folder, { recursive: true, maxRetries: 5 });
  });
  const browser = new Browser(engine, await ENGINES[engine]({ run, write, env, folder, downloads }), downloads);
  await browser.resize(PHONE.viewport);
  return browser;
}

/** Runs in the page: the first element that shows, and that has the text. */
function find(selector, text) {
  const fits = (it) => (it.closest("select") ?? it).checkVisibility() && it.textContent.includes(text);
  return [...document.querySelectorAll(selector)].find(fits) ?? null;
}

class Browser {
  constructor(engine, send, downloads) {
    Object.assign(this, { engine, send, downloads });
  }

  goto(url) {
    return this.send("Navigate", { url });
  }

  reload() {
    return this.send("Refresh", {});
  }

  evaluate(script, ...args) {
    return this.send("ExecuteScript", { script: `return (${script})(...arguments)`, args });
  }

  async resize({ width, height }) {
    await this.send("SetWindowRect", { width, height });
    await eventually(() => this.evaluate(() => innerWidth), width);
    await this.send("SetWindowRect", { width, height: 2 * height - (await this.evaluate(() => innerHeight)) });
  }

  /** Gives the element's id. */
  async waitFor(selector, text = "") {
    let element;
    await eventually(async () => {
      element = await this.evaluate(find, selector, text);
      if (element?.[ELEMENT]) return "found";
      return `no ${selector} with "${text}" in: ${await this.evaluate(() => document.body.textContent.slice(0, 500))}`;
    }, "found");
    return element[ELEMENT];
  }

  async click(selector, text) {
    await this.send("ElementClick", { id: await this.waitFor(selector, text) }).catch((error) => {
      // A reply has replaced it in between.
      if (error.message.startsWith("stale element")) return this.click(selector, text);
      throw error;
    });
  }

  /** Presses each key, wherever the focus is. */
  type(keys) {
    const actions = [...keys].flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value })));
    return this.send("PerformActions", { actions: [{ type: "key", id: "keys", actions }] });
  }

  /** What Ctrl-V gives. */
  async clipboard() {
    await this.evaluate(() => {
      const box = Object.assign(document.createElement("textarea"), { id: "pasted" });
      (document.querySelector("dialog[open]") ?? document.body).appendChild(box).focus();
    });
    const actions = ["keyDown", "keyUp"].flatMap((type) => [CONTROL, "v"].map((value) => ({ type, value })));
    await this.send("PerformActions", { actions: [{ type: "key", id: "keys", actions }] });
    await eventually(async () => (await this.texts("#pasted"))[0], /./);
    const [text] = await this.texts("#pasted");
    await this.evaluate(() => document.querySelector("#pasted").remove());
    return text;
  }

  /** The value or else the text of each element that matches. */
  texts(selector) {
    return this.evaluate((it) => [...document.querySelectorAll(it)].map((it) => it.value ?? it.textContent), selector);
  }

  /** Clicks a link, and gives the path of the file that it saves. */
  async download(text, name) {
    const path = join(this.downloads, name);
    rmSync(path, { force: true });
    await this.click("a[download]", text);
    await eventually(() => readdirSync(this.downloads), [name]);
    await eventually(() => readFileSync(path, "utf8"), /./);
    return path;
  }

  /** Fails if the page is wider than the window. `SCREENSHOTS` names a folder for a picture of it. */
  async look(screen) {
    await eventually(() => this.evaluate(() => document.getAnimations().length), 0);
    if (process.env.SCREENSHOTS) {
      await this.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
      const picture = await this.send("TakeScreenshot", { full: false });
      writeFileSync(join(process.env.SCREENSHOTS, `${this.engine}-${screen}.png`), picture, "base64");
    }
    const excess = await this.evaluate(() => document.documentElement.scrollWidth - innerWidth);
    assert.ok(excess <= 0, `${screen} is ${excess} px too wide`);
  }
}
