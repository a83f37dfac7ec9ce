// The home folder's files in IndexedDB. Each write has a revision, by which tabs learn of each other's.

/** @typedef {import("./folder.js").StoredFile} StoredFile */

const FORMAT_VERSION = 1;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class Storage {
  /** The latest that this tab has seen. */
  revision = 0;

  /** @param {IDBDatabase} database */
  constructor(database) {
    this.database = database;
  }

  /** @param {string} path The site's. Two sites on one host keep their games apart. */
  static async open(path) {
    const request = indexedDB.open(`polydle ${path}`, FORMAT_VERSION);
    request.onupgradeneeded = () =>
      request.result.createObjectStore("files", { keyPath: "path" }).createIndex("revision", "revision");
    return new Storage(await resultOf(request));
  }

  /** @param {IDBTransaction} transaction */
  #unseen(transaction) {
    const revisions = transaction.objectStore("files").index("revision");
    return resultOf(revisions.getAll(IDBKeyRange.lowerBound(this.revision, true)));
  }

  /** @returns {Promise<StoredFile[]>} The files that have been written since the last call, by any other tab. */
  async news() {
    const files = await this.#unseen(this.database.transaction("files"));
    this.revision = files.at(-1)?.revision ?? this.revision;
    return files;
  }

  /**
   * Returns once all of the files are on the disk, or none.
   * @param {StoredFile[]} files
   * @returns {Promise<boolean>} False if another tab has written first.
   */
  async write(files) {
    const transaction = this.database.transaction("files", "readwrite", { durability: "strict" });
    if ((await this.#unseen(transaction)).length > 0) return false;
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
      for (const file of files) transaction.objectStore("files").put({ ...file, revision: this.revision + 1 });
      transaction.commit();
    });
    this.revision++;
    return true;
  }
}
