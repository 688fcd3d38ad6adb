// What the game asks of the page. Workers import this too, so nothing here touches the page until it is called.

import * as files from "./files.js";

/** @param {string} id */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {() => void} */
let waker = () => {};

/** @param {() => void} wakeGame */
export function setWaker(wakeGame) {
  waker = wakeGame;
}

/** Has the game draw a frame. An idle game draws none. */
export function wake() {
  waker();
}

export function showGame() {
  if (element("loading").hidden) return;
  element("loading").hidden = true;
  element("game").focus();
  // This starts the download of everything else, so it waits until the title screen is up.
  // A page that is not served by HTTPS or from this machine has no service worker, and works only online.
  navigator.serviceWorker?.register("service-worker.js").catch(() => {});
}

/** @param {string} title */
export function setTitle(title) {
  if (document.title !== title) document.title = title;
}

/**
 * Covers the game with the reason that it cannot go on. Only the first reason is shown, since it causes the others.
 * @param {string} reason
 */
export function explain(reason) {
  if (!element("failure").hidden) return;
  element("cause").textContent = reason;
  element("failure").hidden = false;
  setWaker(() => {});
}

/** @param {string} cause */
export function fail(cause) {
  explain(`The game has stopped because of a fault in Driftfire: ${cause}`);
}

export function entropy() {
  return crypto.getRandomValues(new BigUint64Array(1))[0];
}

/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Returns the address that a shared link begins with. */
export function site() {
  return location.origin + location.pathname;
}

export function askToNotify() {
  // Only a page that came by HTTPS or from this machine has notifications.
  globalThis.Notification?.requestPermission();
}

export function showFiles() {
  element("files").dispatchEvent(new Event("wanted"));
}

/** @param {string} path */
export function download(path) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([files.read(path) ?? ""]));
  link.download = path.slice(path.lastIndexOf("/") + 1);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @type {{name: string, bytes: Uint8Array}[]} */
const received = [];

/**
 * Gives the game a link or a file to open.
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export function receive(name, bytes) {
  received.push({ name, bytes });
  wake();
}

export function takeReceived() {
  return received.shift();
}

/**
 * Fetches one of the site's files, and keeps trying while the network is down.
 * @param {string} path
 * @returns {Promise<ArrayBuffer>}
 */
export async function fetchAsset(path) {
  for (let pause = 1000; ; pause = Math.min(pause * 2, 30_000)) {
    try {
      const response = await fetch(new URL(path, import.meta.url));
      if (response.ok) return await response.arrayBuffer();
    } catch {
      // The network is down.
    }
    await sleep(pause);
  }
}

/** @type {Map<string, Uint8Array | undefined>} */
const assets = new Map();

/**
 * Returns a file if it has arrived. Otherwise it starts the download, and wakes the game when that ends.
 * @param {string} path
 */
export function asset(path) {
  if (!assets.has(path)) {
    assets.set(path, undefined);
    fetchAsset(path).then((bytes) => {
      assets.set(path, new Uint8Array(bytes));
      wake();
    });
  }
  return assets.get(path);
}
