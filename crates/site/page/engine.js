// The compiled program, with a home folder. `src/web/site.rs` is the other end.

import { ConsoleStdout, File, OpenFile, PreopenDirectory, WASI } from "@bjorn3/browser_wasi_shim";
import { Folder } from "./folder.js";

/**
 * @typedef {{method: string, path: string, body?: Uint8Array}} Ask
 * @typedef {{status: number, headers: Record<string, string>, body: Uint8Array<ArrayBuffer>}} Answer
 */

export class Engine {
  home = new Folder();

  /**
   * @param {WebAssembly.Module} module
   * @param {{url: string, zone: string, files: Record<string, string>}} site `files` are the designer's.
   */
  constructor(module, { url, zone, files }) {
    for (const [path, text] of Object.entries(files)) {
      this.home.put({ path, data: new TextEncoder().encode(text), modified: 0 });
    }
    const streams = [new OpenFile(new File([])), new OpenFile(new File([])), ConsoleStdout.lineBuffered(console.warn)];
    const folders = [...streams, new PreopenDirectory("/home", this.home.root.contents)];
    this.wasi = new WASI([], ["POLYDLE_HOME=/home", `POLYDLE_SITE=${url}`, `TZ=${zone}`], folders, { debug: false });
    this.exports = new WebAssembly.Instance(module, { wasi_snapshot_preview1: this.wasi.wasiImport }).exports;
    this.wasi.initialize({
      exports: { ...this.exports, memory: /** @type {WebAssembly.Memory} */ (this.exports.memory) },
    });
  }

  /**
   * @param {Ask} ask
   * @returns {Answer}
   */
  answer({ method, path, body = new Uint8Array() }) {
    const [input, output] = [new TextEncoder().encode(`${method} ${path}\n`), []].map(
      (it) => new OpenFile(new File(it)),
    );
    input.fd_pwrite(body, input.file.size);
    this.wasi.fds.splice(0, 2, input, output);
    /** @type {() => void} */ (this.exports.polydle_answer)();
    const reply = output.file.data;
    const end = reply.indexOf("\n".charCodeAt(0));
    return { ...JSON.parse(new TextDecoder().decode(reply.subarray(0, end))), body: reply.slice(end + 1) };
  }
}
