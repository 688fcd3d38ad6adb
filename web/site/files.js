// The player's files. The game reads and writes them in memory, and each change goes on to IndexedDB and to other tabs.
//
// The database's layout is a stored format. Its store `files` holds one record for each version of a file, under a random
// id. A write adds a version and deletes the one that this tab knew, without reading anything, so it survives a tab that
// closes at once. If two tabs write one file at the same moment, both versions are kept, and the older gets another name.

/** @typedef {{id: string, path: string, bytes: Uint8Array<ArrayBuffer>, modified: number}} Version */
/** @typedef {{added: Version[], deleted: string[]}} Change */

const STORE = "files";
const FULL = "This browser's storage is full, so your latest changes will be lost when this tab closes. Export them, or delete files that you no longer need.";
const REFUSED = "This browser is not letting Driftfire store anything, so your changes will be lost when this tab closes. Export any that you want to keep.";

/** @type {Map<string, Version>} The version that each path has. */
const files = new Map();
/** @type {Map<string, Change>} For each path, what the database has yet to accept. */
const unstored = new Map();
/** @type {Set<string>} The ids of the versions that have been replaced. News of them may still arrive from another tab. */
const replaced = new Set();
/** @type {IDBDatabase | undefined} */
let database;
/** @type {BroadcastChannel | undefined} */
let otherTabs;
/** @type {(problem: string | undefined) => void} */
let report = () => {};
let isFailing = false;

/**
 * Loads the stored files.
 * @param {() => void} onChange is called when another tab has changed a file.
 * @param {(problem: string | undefined) => void} onProblem is called when storing fails, and when it works again.
 */
export async function open(onChange, onProblem) {
  report = onProblem;
  addEventListener("beforeunload", (event) => {
    if (isFailing && unstored.size > 0) event.preventDefault();
  });
  addEventListener("focus", () => findLocks());
  try {
    otherTabs = new BroadcastChannel("driftfire-files");
    otherTabs.onmessage = (/** @type {MessageEvent<Change>} */ { data }) => {
      apply(data);
      findLocks().then(onChange);
    };
    const opening = indexedDB.open("driftfire", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "id" });
    database = await result(opening);
    apply({ added: await result(database.transaction(STORE).objectStore(STORE).getAll()), deleted: [] });
  } catch (error) {
    noteFailure(error);
  }
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {unknown} error */
function noteFailure(error) {
  if (!isFailing) report(error instanceof DOMException && error.name === "QuotaExceededError" ? FULL : REFUSED);
  isFailing = true;
}

/**
 * Takes in versions that are in the database already.
 * @param {Change} change
 */
function apply({ added, deleted }) {
  for (const id of deleted) replaced.add(id);
  for (const [path, { id }] of files) if (replaced.has(id)) files.delete(path);
  for (const version of added) {
    if (replaced.has(version.id)) continue;
    const rival = files.get(version.path);
    if (!rival || rival.id === version.id) {
      files.set(version.path, version);
      continue;
    }
    const [older, newer] = [rival, version].sort((a, b) => a.modified - b.modified || (a.id < b.id ? -1 : 1));
    files.set(newer.path, newer);
    setAside(older);
  }
}

/**
 * Renames the loser of two simultaneous writes. Every tab chooses the same name and id for it.
 * @param {Version} version
 */
function setAside(version) {
  const path = version.path.replace(/(\.[^./]*)?$/, `-${version.id.slice(0, 6)}$1`);
  const moved = { ...version, path, id: `${version.id}+` };
  files.set(path, moved);
  store(path, [moved], version.id);
}

/**
 * Sends a file's new version, if it has one, to the database in place of the old one.
 * @param {string} path
 * @param {Version[]} added
 * @param {string | undefined} oldId
 */
function store(path, added, oldId) {
  const deleted = [...(unstored.get(path)?.deleted ?? []), ...(oldId === undefined ? [] : [oldId])];
  for (const id of deleted) replaced.add(id);
  const change = { added, deleted };
  unstored.set(path, change);
  commit(path, change);
}

/**
 * A transaction that fails leaves the stored version as it was.
 * @param {string} path
 * @param {Change} change
 */
function commit(path, change) {
  try {
    if (!database) throw new Error("there is no database");
    const transaction = database.transaction(STORE, "readwrite");
    for (const id of change.deleted) transaction.objectStore(STORE).delete(id);
    for (const version of change.added) transaction.objectStore(STORE).put(version);
    transaction.onabort = () => noteFailure(transaction.error);
    transaction.oncomplete = () => {
      otherTabs?.postMessage(change);
      if (unstored.get(path) === change) unstored.delete(path);
      if (isFailing) retry();
    };
    transaction.commit();
  } catch (error) {
    noteFailure(error);
  }
}

/** Something has been stored or deleted, so there may now be room for what was refused. */
function retry() {
  const [next] = unstored;
  if (next) return commit(...next);
  isFailing = false;
  report(undefined);
}

/** @param {string} path */
export function read(path) {
  return files.get(path)?.bytes;
}

/** @param {string} path */
export function modified(path) {
  return files.get(path)?.modified;
}

/**
 * @param {string} path
 * @param {Uint8Array} bytes may be a view of the game's memory, so they are copied.
 */
export function write(path, bytes) {
  const old = files.get(path);
  const id = Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("");
  const version = { id, path, bytes: bytes.slice(), modified: Date.now() };
  files.set(path, version);
  store(path, [version], old?.id);
}

/**
 * Returns whether there was such a file.
 * @param {string} path
 */
export function remove(path) {
  const old = files.get(path);
  if (old) store(path, [], old.id);
  return files.delete(path);
}

export function paths() {
  return [...files.keys()].sort();
}

/**
 * Returns the names of a folder's files and folders.
 * @param {string} folder
 */
export function list(folder) {
  const prefix = folder.endsWith("/") ? folder : `${folder}/`;
  const inside = paths().filter((path) => path.startsWith(prefix));
  return [...new Set(inside.map((path) => path.slice(prefix.length).split("/")[0]))];
}

/** @type {Map<string, () => void>} How to release each lock that this tab holds. */
const ownLocks = new Map();
/** @type {Set<string | undefined>} */
let otherTabsLocks = new Set();

/** The browser releases a tab's locks when the tab goes. It has no locks on a page that is not secure. */
export async function findLocks() {
  const found = await navigator.locks?.query().catch(() => undefined);
  const names = found?.held?.map(({ name }) => name) ?? [];
  otherTabsLocks = new Set(names.filter((name) => !ownLocks.has(name ?? "")));
}

/** @param {string} path */
export function lock(path) {
  const released = new Promise((release) => ownLocks.set(path, () => release(undefined)));
  navigator.locks?.request(path, () => released).catch(() => {});
}

/** @param {string} path */
export function unlock(path) {
  ownLocks.get(path)?.();
  ownLocks.delete(path);
}

/** @param {string} path */
export function isLocked(path) {
  return ownLocks.has(path) || otherTabsLocks.has(path);
}
