// Playing in a real browser, by real clicks, keys and taps.

import assert from "node:assert/strict";
import { test } from "node:test";

import { launch, sample } from "./browser.js";
import { CONTINUE, END, HARD, NEW_BATTLE, savedOrders, square, startDuel } from "./duel.js";
import { visitor } from "./harness.js";

const STEP_WEST = { Move: { to: [2, 1] } };

test("the title screen needs no more than 10 MB", async (t) => {
  const { site, openGame } = await visitor(t);
  site.withheld = /\.(png|ogg)$|service-worker/;
  const tab = await openGame();
  assert.ok(site.bytesSent <= 10_000_000, `${site.bytesSent} bytes`);
  await tab.click(NEW_BATTLE);
  await tab.title("choose a battle");
});

test("a battle is played by clicks, goes on after a reload, and is heard", async (t) => {
  const { context, openGame } = await visitor(t);
  await context.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    globalThis.heard = new Set();
    AudioBufferSourceNode.prototype.start = function (...when) {
      globalThis.heard.add(this.loop ? "loop" : "effect");
      start.apply(this, when);
    };
  });
  const tab = await openGame();
  await startDuel(tab);
  await tab.click(square(2, 1));
  await tab.title("Ada to decide");
  await tab.click(END);
  await tab.title("round 1: Bo to decide");
  assert.deepEqual(await savedOrders(tab), [STEP_WEST, "End"]);

  await tab.reload();
  await tab.click(CONTINUE);
  await tab.title("round 1: Bo to decide");
  await tab.keys("Space");
  await tab.title("round 2: Ada to decide");
  await tab.click(square(5, 1));
  await tab.title("Red wins as the last side standing");
  await tab.until(() => globalThis.heard.size === 2);
});

test("Hard plays in a worker", { timeout: 300_000 }, async (t) => {
  const { openGame } = await visitor(t);
  const tab = await openGame();
  await startDuel(tab, "click", HARD);
  await tab.keys("Space");
  // What Bo does depends on the seed, so any order of his will do.
  while ((await savedOrders(tab)).length < 2) await tab.frames();
  const save = (await tab.paths()).find((path) => path.startsWith("/saves/autosave"));
  assert.match(await tab.read(save), /expert/i);
});

test("on a tablet, a tap previews, a second confirms, a pinch zooms, and the canvas follows the window", async (t) => {
  const { openGame } = await visitor(t, { hasTouch: true });
  const tab = await openGame();
  await startDuel(tab, "tap");
  // At half the size, the square three to the west of the middle is as near to it as a square and a half was.
  await tab.pinch(square(5, 1), 400, 200);
  await tab.tap(square(3.5, 1));
  assert.deepEqual(await savedOrders(tab), []);
  await tab.tap(square(3.5, 1));
  await tab.title("Ada to decide");
  assert.deepEqual(await savedOrders(tab), [STEP_WEST]);
  await tab.tap(square(5, 1));
  await tab.tap(square(5, 1));
  await tab.title("Red wins");

  await tab.page.setViewportSize({ width: 800, height: 1000 });
  await tab.until(() => document.getElementById("game").width === 800 && document.getElementById("game").height === 1000);
});

test("on a dense screen, the canvas has every pixel and a click lands where it should", async (t) => {
  // The ratio that a page's options emulate is not seen by the observer that sizes a canvas.
  const browser = await launch("--force-device-scale-factor=1.5");
  const { openGame } = await visitor(t, { deviceScaleFactor: 1.5 }, browser);
  t.after(() => browser.close());
  const tab = await openGame();
  await tab.until(() => document.getElementById("game").width === 1920 && document.getElementById("game").height === 1080);
  await tab.click(NEW_BATTLE);
  await tab.title("choose a battle");
});

test("a link opens a built-in level, and one that is cut off opens nothing", async (t) => {
  const { openGame } = await visitor(t);
  const link = (await sample("link-v1/level.txt")).trim();
  const tab = await openGame(link.slice(link.indexOf("#"), -9));
  assert.deepEqual(await tab.paths(), []);
  await tab.keys("Escape");
  await tab.page.evaluate(() => (location.hash = "level=reference&seed=7"));
  await tab.title("Reference Deck, round 1");
});

test("a shared level is stored and opened", async (t) => {
  const { openGame } = await visitor(t);
  const link = (await sample("link-v1/level.txt")).trim();
  const tab = await openGame(link.slice(link.indexOf("#")));
  await tab.title("choose a battle");
  assert.equal((await tab.paths()).filter((path) => path.startsWith("/levels/")).length, 1);
});

test("a shared question runs in the lab's workers", async (t) => {
  const { openGame } = await visitor(t);
  const link = (await sample("link-v1/question.txt")).trim();
  const tab = await openGame(link.slice(link.indexOf("#")));
  await tab.title(" battles");
  assert.ok(tab.page.workers().length > 1);
});

test("the battles of the first release give the same events", async (t) => {
  const { openGame } = await visitor(t);
  const tab = await openGame();
  const events = (text) => text.trim().split("\n").map(JSON.parse).filter(({ event }) => event !== "state");
  const battles = [
    ["reference", "reference", "--seed", "284", "--set", "gravity=0"],
    ["blackout", "blackout", "--seed", "0"],
    ["spindle", "spindle", "--seed", "288", "--set", "fog=true"],
    ["menagerie", "menagerie.level.ron", "--seed", "36"],
  ];
  await tab.write("/menagerie.level.ron", await sample("release-1/menagerie.level.ron"));
  for (const [name, ...start] of battles) {
    for (const file of [`${name}.ron`, `${name}.rest.ron`, `${name}.save`]) await tab.write(`/${file}`, await sample(`release-1/${file}`));
    const recorded = events(await sample(`release-1/${name}.json`));
    assert.deepEqual(events(await tab.call("driftfire", "run", [...start, "--orders", `${name}.ron`, "--json"])), recorded);
    assert.deepEqual(events(await tab.call("driftfire", "run", [`${name}.save`, "--orders", `${name}.rest.ron`, "--json"])), recorded);
  }
});

test("the browser's shortcuts are left to it, and the game's are not", async (t) => {
  const { openGame } = await visitor(t);
  const { page } = await openGame();
  const isCancelled = (key) =>
    page.evaluate((key) => {
      const event = new KeyboardEvent("keydown", { ...key, bubbles: true, cancelable: true });
      return !document.getElementById("game").dispatchEvent(event);
    }, key);
  for (const key of [{ key: "F5" }, { key: "F11" }, { key: "l", ctrlKey: true }, { key: "ArrowLeft", altKey: true }]) {
    assert.equal(await isCancelled(key), false, key.key);
  }
  for (const key of [{ key: "Tab" }, { key: "s", ctrlKey: true }]) assert.equal(await isCancelled(key), true, key.key);
});
