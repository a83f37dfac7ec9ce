// The home folder in memory, as WASI sees it, and which of its files have changed.

import { Directory, File, OpenDirectory, wasi } from "@bjorn3/browser_wasi_shim";

/**
 * @typedef {object} StoredFile
 * @property {string} path Below the home folder.
 * @property {Uint8Array | null} data None if it has been deleted.
 * @property {number} modified In Unix milliseconds.
 */

/** @type {WeakMap<Uint8Array, number>} Every write gives a file new `data`, so that tells its versions apart. */
const times = new WeakMap();

/** @param {Uint8Array} data */
function timeOf(data) {
  if (!times.has(data)) times.set(data, Date.now());
  return Number(times.get(data));
}

// The shim keeps no times, by which the engine notices changes. A folder always counts as changed.
for (const { prototype } of [File, Directory]) {
  const { stat } = prototype;
  prototype.stat = function () {
    const modified = this instanceof File ? timeOf(this.data) : Date.now();
    return Object.assign(stat.call(this), { mtim: BigInt(modified) * 1_000_000n });
  };
}

// The shim's links replace a file. Only a rename may, or two tabs could both begin one daily.
const { path_link } = OpenDirectory.prototype;
OpenDirectory.prototype.path_link = function (path, inode, isRename) {
  const isTaken = !isRename && this.path_lookup(path, 0).inode_obj;
  return isTaken ? wasi.ERRNO_EXIST : path_link.call(this, path, inode, isRename);
};

export class Folder {
  root = new Directory(new Map());
  /** @type {Map<string, Uint8Array>} Each file as it was last stored. */
  stored = new Map();

  /** @param {StoredFile} file Takes it as it is in storage. */
  put({ path, data, modified }) {
    const names = path.split("/");
    const name = String(names.pop());
    let { contents } = this.root;
    for (const part of names) {
      if (!contents.has(part)) contents.set(part, new Directory(new Map()));
      ({ contents } = /** @type {Directory} */ (contents.get(part)));
    }
    if (!data) {
      contents.delete(name);
      this.stored.delete(path);
      return;
    }
    // The engine may have the file open.
    contents.set(name, Object.assign(contents.get(name) ?? new File([]), { data }));
    times.set(data, modified);
    this.stored.set(path, data);
  }

  /** @returns {StoredFile[]} The files that differ from those in storage. */
  changes() {
    const files = new Map(filesBelow(this.root, ""));
    const paths = new Set([...files.keys(), ...this.stored.keys()]);
    return [...paths]
      .filter((path) => files.get(path) !== this.stored.get(path))
      .map((path) => {
        const data = files.get(path) ?? null;
        return { path, data, modified: data ? timeOf(data) : 0 };
      });
  }
}

/**
 * @param {Directory} folder
 * @param {string} prefix
 * @returns {Generator<[string, Uint8Array]>}
 */
function* filesBelow(folder, prefix) {
  for (const [name, entry] of folder.contents) {
    if (entry instanceof Directory) yield* filesBelow(entry, `${prefix}${name}/`);
    else if (entry instanceof File) yield [prefix + name, entry.data];
  }
}
