// Keeps the user's files in IndexedDB. The program reads and writes Emscripten's file system, which
// is in memory. Its own IDBFS would make the database a copy of one page's files, and so drop what
// another tab had saved; this writes only what has changed, and tells the other tabs.

/** @import { FileSystem } from "./hover.js" */
/** @typedef {{modified: number, bytes?: Uint8Array, target?: string}} StoredFile A file or a link. */
/** @typedef {[path: string, file: StoredFile | undefined][]} Changes Undefined is a removal. */

export const HOME = "/home/player";

const DATABASE = "hover";
const DATABASE_VERSION = 1;
const FILES = "files";
const PASSING_FILE = /\.(lock|part)$/;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class UserFiles {
  /** @type {Map<string, number>} When each file that the database has was modified, in ms. */
  #stored = new Map();
  /** @type {IDBDatabase | undefined} */
  #database;
  /** @type {Map<string, number>} The same, for those that another tab or an earlier visit wrote. */
  #received = new Map();
  #otherTabs = new BroadcastChannel(DATABASE);
  #system;

  /** @param {FileSystem} system */
  constructor(system) {
    this.#system = system;
    system.mkdirTree(HOME);
    this.#otherTabs.onmessage = (message) => this.#apply(message.data);
  }

  /** Where this fails, as it may in a private window, the files last only as long as the page. */
  async load() {
    const opening = indexedDB.open(DATABASE, DATABASE_VERSION);
    opening.onupgradeneeded = () => opening.result.createObjectStore(FILES);
    this.#database = await resultOf(opening);
    const store = this.#database.transaction(FILES).objectStore(FILES);
    const [paths, files] = await Promise.all([
      resultOf(store.getAllKeys()),
      resultOf(store.getAll()),
    ]);
    this.#apply(paths.map((path, i) => [String(path), files[i]]));
  }

  /** Stores whatever has changed. What could not be stored is tried again the next time. */
  async save() {
    const changes = this.#changes();
    if (changes.length === 0 || this.#database === undefined) {
      return;
    }
    const transaction = this.#database.transaction(FILES, "readwrite");
    for (const [path, file] of changes) {
      if (file === undefined) {
        transaction.objectStore(FILES).delete(path);
      } else {
        transaction.objectStore(FILES).put(file, path);
      }
    }
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
      transaction.commit();
    });
    this.#noteStored(changes);
    this.#otherTabs.postMessage(changes);
  }

  /**
   * @param {string} folder
   * @returns {Map<string, number>} The files under it, with when each was modified.
   */
  list(folder) {
    const system = this.#system;
    const names = this.has(folder) ? system.readdir(folder) : [];
    return new Map(
      names
        .filter((name) => name !== "." && name !== "..")
        .flatMap((name) => {
          const path = `${folder}/${name}`;
          const { mode, mtime } = system.lstat(path);
          if (system.isDir(mode)) {
            return [...this.list(path)];
          }
          return PASSING_FILE.test(name) ? [] : [/** @type {const} */ ([path, mtime.getTime()])];
        }),
    );
  }

  /** @param {string} path */
  has(path) {
    return this.#system.analyzePath(path, true).exists;
  }

  /**
   * @param {string} path
   * @returns {boolean} Whether this page wrote what the file now holds.
   */
  isOwn(path) {
    return this.#received.get(path) !== this.#system.lstat(path).mtime.getTime();
  }

  /** @param {string} path */
  read(path) {
    return this.#system.readFile(path);
  }

  /** @param {string} path */
  remove(path) {
    if (this.has(path)) {
      this.#system.unlink(path);
    }
  }

  /**
   * @param {string} path
   * @param {Uint8Array} bytes
   */
  write(path, bytes) {
    this.#makeFolderFor(path);
    this.#system.writeFile(path, bytes);
  }

  /** @param {string} path */
  #makeFolderFor(path) {
    this.#system.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  }

  /** @returns {Changes} */
  #changes() {
    const system = this.#system;
    const present = this.list(HOME);
    /** @type {Changes} */
    const changes = [...this.#stored.keys()]
      .filter((path) => !present.has(path))
      .map((path) => [path, undefined]);
    for (const [path, modified] of present) {
      if (this.#stored.get(path) !== modified) {
        const isLink = system.isLink(system.lstat(path).mode);
        changes.push([
          path,
          isLink
            ? { modified, target: system.readlink(path) }
            : { modified, bytes: this.read(path) },
        ]);
      }
    }
    return changes;
  }

  /** @param {Changes} changes From the database or another tab. */
  #apply(changes) {
    for (const [path, file] of changes) {
      this.remove(path);
      if (file?.bytes !== undefined) {
        this.write(path, file.bytes);
        this.#system.utime(path, file.modified, file.modified);
        this.#received.set(path, file.modified);
      } else if (file?.target !== undefined) {
        this.#makeFolderFor(path);
        this.#system.symlink(file.target, path);
        file.modified = this.#system.lstat(path).mtime.getTime(); // A link's time cannot be set.
      }
    }
    this.#noteStored(changes);
  }

  /** @param {Changes} changes */
  #noteStored(changes) {
    for (const [path, file] of changes) {
      if (file === undefined) {
        this.#stored.delete(path);
      } else {
        this.#stored.set(path, file.modified);
      }
    }
  }
}
