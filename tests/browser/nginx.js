// A real nginx with TLS, configured by the example in the manual.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { eventually, home, ROOT } from "./support.js";

const CERTIFICATE = "req -x509 -newkey rsa:2048 -nodes -subj /CN=league -keyout privkey.pem -out fullchain.pem";

/** Passes what comes to `port` on to the port `behind` it, until the test ends. */
export async function nginx(t, port, behind) {
  let stop;
  // Before the folder's own hook, which removes it.
  t.after(() => stop?.());
  const { folder } = home(t);
  execFileSync("openssl", CERTIFICATE.split(" "), { cwd: folder, stdio: "pipe" });
  const example = readFileSync(join(ROOT, "docs/referee.md"), "utf8")
    .match(/```nginx(.*?)```/s)[1]
    .replace(":8814", `:${behind}`)
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replaceAll("/etc/ssl/league/", "");
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`);
  const main = "daemon off; master_process off; pid nginx.pid; events {}";
  writeFileSync(join(folder, "nginx.conf"), `${main} http { access_log off; ${temporary.join(" ")} ${example} }`);
  const child = spawn("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], { stdio: "inherit" });
  const exit = once(child, "exit");
  stop = () => child.kill() && exit;
  const knock = (socket) => once(socket, "connect").then(() => Boolean(socket.destroy()), String);
  await eventually(() => knock(connect(port, "127.0.0.1")), true);
}
