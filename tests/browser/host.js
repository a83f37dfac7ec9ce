// A plain static host on loopback, with a site under a sub-path.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";

const PATH = "/games/polydle/";
/** The time in every test that does not set another. */
export const NOW = "2026-03-02T09:00:00Z";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".json": "application/json" };

/**
 * Serves `folder` until the test ends. The result's `folder` can be changed, and `asked` has every request.
 * The clock of a worker that starts stands at `now`, unless that is removed.
 * @param files Added to the designer's, without a build.
 */
export async function host(t, folder = process.env.POLYDLE_SITE, files = undefined) {
  const site = { folder, now: NOW, asked: [] };
  const server = createServer(async ({ url }, response) => {
    site.asked.push(url);
    const name = url.split("?")[0].slice(PATH.length) || "index.html";
    let body = url.startsWith(PATH) && (await readFile(join(site.folder, name)).catch(() => null));
    if (!body) return response.writeHead(404).end();
    if (files && name.endsWith("site.json")) body = JSON.stringify({ ...JSON.parse(body), files });
    const hasClock = site.now && name.endsWith("worker.js");
    // This is how WASI's clock reads the time.
    if (hasClock) body = `self.now = "${site.now}"; Date.prototype.getTime = () => Date.parse(self.now);${body}`;
    const type = TYPES[extname(name)];
    const headers = type ? { "content-type": type, "content-encoding": "gzip" } : {};
    headers["cache-control"] = hasClock ? "no-cache" : "max-age=600";
    response.writeHead(200, headers).end(type ? gzipSync(body) : body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const stop = () => server.close().closeAllConnections();
  t.after(stop);
  return Object.assign(site, { stop, link: `http://127.0.0.1:${server.address().port}${PATH}` });
}
