// The second half of `build`: writes the site from the compiled engine, the page and a designer's files.
// Arguments: the site's folder, the engine, the designer's files as a home folder, and the front page's route.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync, transformSync } from "esbuild";
import { Engine } from "./page/engine.js";
import { withWords } from "./page/words.js";
import { withoutWords } from "./words.js";

const XZ = `import lzma, sys
tuned = {"id": lzma.FILTER_LZMA2, "preset": 6 | lzma.PRESET_EXTREME, "pb": 1, "mf": lzma.MF_BT3}
sys.stdout.buffer.write(lzma.compress(sys.stdin.buffer.read(), check=lzma.CHECK_CRC32, filters=[tuned]))`;

const [out, wasm, home, front] = process.argv.slice(2);
const near = (/** @type {string} */ path) => fileURLToPath(new URL(path, import.meta.url));
const read = (/** @type {string} */ path) => readFileSync(near(path), "utf8");

/** @param {string} name */
const bundled = (name, define = {}) =>
  buildSync({ entryPoints: [near(`page/${name}`)], bundle: true, minify: true, format: "esm", write: false, define })
    .outputFiles[0].text;

const ownPaths = readdirSync(home, { recursive: true, encoding: "utf8" })
  .filter((path) => statSync(join(home, path)).isFile() && !path.startsWith("cache"))
  .sort();
const own = Object.fromEntries(ownPaths.map((path) => [path, readFileSync(join(home, path), "utf8")]));
const packed = withoutWords(readFileSync(wasm), existsSync(join(home, "words/lists")));
const engine = new Engine(new WebAssembly.Module(withWords(new Uint8Array(packed))), {
  url: "",
  zone: "UTC",
  files: own,
});

/**
 * @param {string} path
 * @param {object} [json]
 */
function ask(path, json) {
  const body = new TextEncoder().encode(json && JSON.stringify(json));
  const answer = engine.answer({ method: json ? "POST" : "GET", path, body });
  const text = new TextDecoder().decode(answer.body);
  if (answer.status !== 200) throw new Error(`${path}: ${text}`);
  return text;
}

/** The review's page has its script inside it, which the policy must allow by its hash. */
function reviewScriptSource() {
  const { id } = JSON.parse(ask("/api/games", { rules: "wordle", words: "en5", answers: ["plant"] }));
  ask(`/api/games/${id}/actions`, { action: "guess", word: "plant" });
  const script = ask(`/review/${id}`).split(/<\/?script[^>]*>/)[1];
  return `'sha256-${createHash("sha256").update(script).digest("base64")}'`;
}

/** The sources of each style and script, as `serve` has them in `views/shell.rs`. */
const sources = {
  ...Object.fromEntries(readdirSync(near("../../src/web/assets")).map((it) => [it, [`../../src/web/assets/${it}`]])),
  "components.css": ["../view/src/page/components.css", "../view/src/page/pegs.css"],
  "league.css": ["../../src/league/page.css"],
};
const assets = Object.keys(sources);
const minified = Object.entries(sources).map(([name, paths]) => {
  const loader = name.endsWith(".js") ? "js" : "css";
  return [name, transformSync(paths.map(read).join(""), { loader, minify: true, charset: "utf8" }).code];
});
/** @type {Record<string, string | Uint8Array>} */
const files = {
  ...Object.fromEntries(minified),
  "start.js": bundled("start.js"),
  "worker.js": bundled("worker.js"),
  "engine.bin": execFileSync("python3", ["-c", XZ], { input: packed, maxBuffer: Infinity }),
  "site.json": JSON.stringify({ files: own, front }),
  "icon.png": readFileSync(near("page/icon.png")),
};
const index = read("page/index.html");
const hash = createHash("sha256").update(index);
for (const contents of Object.values(files)) hash.update(contents);
// A new build has a new folder, so that no cache can mix two.
const build = `build-${hash.digest("hex").slice(0, 12)}`;

const title = own["settings.toml"]?.match(/rules = "(.*)"/)?.[1] ?? front.split("pack=")[1] ?? "polydle";
const preload = (/** @type {string} */ name) =>
  `<link href="${build}/${name}" ${name.endsWith(".js") ? 'rel="modulepreload"' : 'rel="prefetch"'}>`;
/** @type {Record<string, string>} */
const blanks = { build, title, review: reviewScriptSource(), preloads: assets.map(preload).join("\n") };
const inBuild = Object.fromEntries(Object.entries(files).map(([name, contents]) => [`${build}/${name}`, contents]));
const kept = JSON.stringify({ name: build, files: [...Object.keys(inBuild), "manifest.json"] });
const icons = [{ src: `${build}/icon.png`, sizes: "512x512", type: "image/png", purpose: "any maskable" }];
const licences = [
  "../../LICENSE",
  "../../words/README.md",
  ...readdirSync(near("../../words/licenses")).map((name) => `../../words/licenses/${name}`),
  "../solver/familiarity/LICENSE",
  "node_modules/@bjorn3/browser_wasi_shim/LICENSE-MIT",
];
const site = {
  ...inBuild,
  "index.html": index.replaceAll(/\{(\w+)\}/g, (_, name) => blanks[name]),
  "manifest.json": JSON.stringify({ name: title, start_url: "./", display: "standalone", icons }),
  "offline.js": bundled("offline.js", { "globalThis.POLYDLE_BUILD": JSON.stringify(kept) }),
  "licences.txt": licences.map(read).join("\n\n"),
};

const old = existsSync(out) ? readdirSync(out) : [];
if (old.includes("index.html") && !old.includes("offline.js")) {
  console.error(`${out} has an index.html that is not polydle's; choose another folder`);
  process.exit(2);
}
for (const name of old.filter((it) => /^build-[0-9a-f]{12}$/.test(it))) rmSync(join(out, name), { recursive: true });
for (const [path, contents] of Object.entries(site)) {
  mkdirSync(dirname(join(out, path)), { recursive: true });
  writeFileSync(join(out, path), contents);
}
const size = Object.values(site).reduce((sum, contents) => sum + gzipSync(contents).length, 0);
console.log(`Wrote the site to ${out}: ${(size / 1e6).toFixed(2)} MB, gzipped.`);
