// The site and the player's files outlast the network, other tabs and failures.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { DUEL } from "./duel.js";
import { visitor } from "./harness.js";

const releasesKept = (tab) => tab.page.evaluate(async () => (await caches.keys()).map((name) => name.split(" ").at(-1)));

/** The page keeps its files even where the game cannot start, and is then far quicker to load. */
function withoutWebGl(context) {
  return context.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
}

async function failure(tab) {
  await tab.page.waitForSelector("#failure", { state: "visible" });
  return tab.page.textContent("#cause");
}

async function untilPaths(tab, count) {
  for (let tries = 0; tries < 100 && (await tab.paths()).length !== count; tries++) await tab.page.waitForTimeout(100);
  const paths = await tab.paths();
  assert.equal(paths.length, count, paths.join());
  return paths;
}

test("a new release replaces the old, and the site then works offline", async (t) => {
  const { site, context, openGame } = await visitor(t);
  const first = await openGame();
  await first.until(() => navigator.serviceWorker.controller !== null);

  site.release = "release-2";
  await first.reload();
  assert.match(await first.page.getAttribute("script", "src"), /^release-2\//);
  await first.page.evaluate(async () => {
    const registration = await navigator.serviceWorker.getRegistration();
    await registration.update();
    while (!registration.waiting) await new Promise((resolve) => setTimeout(resolve, 100));
  });
  await first.page.close();
  // Chromium never answers a page that is opened in the few milliseconds in which it stops the old service worker.
  await context.serviceWorkers().at(-1).evaluate(async () => {
    while (globalThis.registration.waiting) await new Promise((resolve) => setTimeout(resolve, 100));
  });

  site.shutDown();
  const offline = await openGame("#level=billiards&seed=1");
  await offline.title("Billiard Deck, round 1");
  assert.deepEqual(await releasesKept(offline), ["release-2"]);
});

test("two tabs see each other's files, and keep both of two simultaneous writes", async (t) => {
  const { context, openTab } = await visitor(t);
  await withoutWebGl(context);
  const tabs = [await openTab(), await openTab()];
  assert.match(await failure(tabs[0]), /needs WebGL2/);
  await tabs[0].write("/saves/one.save", "first");
  await untilPaths(tabs[1], 1);

  // Neither tab hears of the other's write before it makes its own.
  for (const { page } of tabs) await page.evaluate(() => (BroadcastChannel.prototype.postMessage = () => {}));
  await tabs[0].write("/saves/one.save", "left");
  await tabs[1].write("/saves/one.save", "right");
  for (const { page } of tabs) await page.close();
  const later = await openTab();
  const paths = await untilPaths(later, 2);
  assert.deepEqual((await Promise.all(paths.map((path) => later.read(path)))).sort(), ["left", "right"]);
  assert.equal(await later.read("/saves/one.save"), "right");
});

test("full storage is reported, loses nothing that was saved, and catches up when there is room", async (t) => {
  const { site, context, openTab } = await visitor(t);
  await withoutWebGl(context);
  const tab = await openTab();
  const browser = await context.newCDPSession(tab.page);
  await browser.send("Storage.overrideQuotaForOrigin", { origin: new URL(site.url).origin, quotaSize: 1_000_000 });
  await tab.page.reload();
  await tab.write("/old.save", "old");
  await tab.write("/one.save", "small");
  await tab.write("/one.save", randomBytes(1_200_000));
  await tab.page.waitForSelector("#warning", { state: "visible" });
  assert.match(await tab.page.textContent("#warning-text"), /storage is full/);
  const other = await openTab();
  await untilPaths(other, 2);
  assert.equal(await other.read("/one.save"), "small");

  await browser.send("Storage.overrideQuotaForOrigin", { origin: new URL(site.url).origin });
  await tab.call("files", "remove", "/old.save");
  await tab.page.waitForSelector("#warning", { state: "hidden" });
  const later = await openTab();
  await untilPaths(later, 1);
  assert.equal((await later.call("files", "read", "/one.save")).length, 1_200_000);
});

test("refused storage is reported, and the game can still be played", async (t) => {
  const { context, openGame } = await visitor(t);
  await context.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("denied", "SecurityError");
    };
  });
  const tab = await openGame("#level=reference&seed=7");
  await tab.title("Reference Deck, round 1");
  assert.match(await tab.page.textContent("#warning-text"), /not letting Driftfire store/);
});

test("a file is imported, and can be exported after the graphics are lost or the game panics", async (t) => {
  const { openGame } = await visitor(t);
  const tab = await openGame();
  await tab.page.setInputFiles("#chooser", { name: "duel.ron", mimeType: "text/plain", buffer: Buffer.from(DUEL) });
  await tab.title("choose a battle");
  await tab.page.evaluate(() => document.getElementById("game").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
  assert.match(await failure(tab), /taken the graphics away/);

  await tab.reload();
  // A page can have only one event loop, so starting the game again panics, in a later task than the call.
  await tab.call("driftfire", "play");
  assert.match(await failure(tab), /fault in Driftfire: panicked at/);
  await tab.page.click("#failure .show-files");
  const download = tab.page.waitForEvent("download");
  await tab.page.click("li:has-text('levels/') >> text=Export");
  assert.equal(await readFile(await (await download).path(), "utf8"), DUEL);
});
