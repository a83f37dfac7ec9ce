// A plain static host on loopback, with a site under a sub-path.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";

const PATH = "/games/polydle/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".json": "application/json" };

/**
 * Serves `folder` until the test ends. The result's `folder` can be changed, and `asked` has every request.
 * @param files Added to the designer's, without a build.
 */
export async function host(t, folder = process.env.POLYDLE_SITE, files = undefined) {
  const site = { folder, asked: [] };
  const server = createServer(async ({ url }, response) => {
    site.asked.push(url);
    const name = url.split("?")[0].slice(PATH.length) || "index.html";
    let body = url.startsWith(PATH) && (await readFile(join(site.folder, name)).catch(() => null));
    if (!body) return response.writeHead(404).end();
    if (files && name.endsWith("site.json")) body = JSON.stringify({ ...JSON.parse(body), files });
    const type = TYPES[extname(name)];
    const headers = type ? { "content-type": type, "content-encoding": "gzip" } : {};
    response.writeHead(200, { ...headers, "cache-control": "max-age=600" }).end(type ? gzipSync(body) : body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const stop = () => server.close().closeAllConnections();
  t.after(stop);
  return Object.assign(site, { stop, link: `http://127.0.0.1:${server.address().port}${PATH}` });
}
