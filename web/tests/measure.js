// Measures the site that web/build made: npm run measure
//
// A task's time is the processor time of the page's own thread. That leaves out the time that the thread spends waiting,
// which under a software renderer is mostly the drawing. A browser compiles each function when it is first called, so that
// part of a task is given too.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateRawSync, deflateSync } from "node:zlib";

import { launch, ROOT, visit } from "./browser.js";

const BATTLES = 50_000;

/** Returns the link to a question about the reference level, in the format that docs/sharing.md describes. */
function questionLink(games) {
  const subject = { name: "Reference", level: readFileSync(join(ROOT, "levels/reference.ron"), "utf8") };
  const batch = { players: { seats: {}, effort: 200 }, first_seed: 0, games };
  const json = Buffer.from(JSON.stringify({ question: { subject, question: "simulate", batch } }));
  const dictionary = readFileSync(join(ROOT, "src/share/dictionary-v1.txt"));
  const checksum = deflateSync(Buffer.concat([dictionary, json])).subarray(-4);
  const data = Buffer.concat([deflateRawSync(json, { dictionary }), checksum]);
  return `share=1.${Buffer.concat([data, Buffer.alloc(3 - (data.length % 3))]).toString("base64url")}`;
}

const browser = await launch();
const { openTab, leave } = await visit(browser);

/** Does something in the page, and prints its longest tasks. */
async function measure(name, action) {
  await browser.startTracing(undefined, { categories: ["toplevel", "v8", "v8.wasm", "devtools.timeline", "disabled-by-default-v8.wasm.detailed"] });
  await action();
  const { traceEvents } = JSON.parse(String(await browser.stopTracing()));
  // Chromium has pages of its own, so this looks for the thread that runs the game's frames.
  const threadOf = ({ pid, tid }) => `${pid} ${tid}`;
  const frame = traceEvents.find(({ name, args }) => name === "FunctionCall" && args.data.url?.endsWith("driftfire.js") && args.data.frame);
  const onPage = traceEvents.filter((event) => event.tdur && threadOf(event) === threadOf(frame));
  const compilations = onPage.filter((event) => event.name === "wasm.CompileLazy");
  const describe = (task) => {
    const within = compilations.filter(({ ts }) => ts >= task.ts && ts < task.ts + task.dur);
    const compiling = within.reduce((sum, { tdur }) => sum + tdur, 0);
    return `${Math.round(task.tdur / 1000)} ms (${Math.round(compiling / 1000)} compiling)`;
  };
  // Not every task has an event of the same name, so a task is any event that is not inside another.
  const tasks = [];
  for (const event of onPage.sort((a, b) => a.ts - b.ts || b.dur - a.dur)) {
    const last = tasks.at(-1);
    if (!last || event.ts >= last.ts + last.dur) tasks.push(event);
  }
  tasks.sort((a, b) => b.tdur - a.tdur);
  console.log(`${name}: the longest tasks took ${tasks.slice(0, 3).map(describe).join(", ")}`);
}

let tab;
const open = (fragment) => tab.page.evaluate((fragment) => (location.hash = fragment), fragment);
const pause = (seconds) => tab.page.waitForTimeout(seconds * 1000);

await measure("Starting", async () => {
  const began = performance.now();
  tab = await openTab();
  await tab.until(() => document.getElementById("loading").hidden);
  console.log(`The title screen is up after ${((performance.now() - began) / 1000).toFixed(1)} s`);
});
await measure("The title screen, while the rest arrives", () => pause(10));

await measure("Opening a battle", async () => {
  await open("level=billiards&seed=1");
  await tab.title("round 1");
});
await measure("Pointing and playing", async () => {
  for (let turn = 0; turn < 12; turn++) {
    await tab.page.mouse.move(300 + 50 * turn, 250 + 15 * turn);
    await tab.frames();
    await tab.keys("Space");
  }
});
await measure("The lab", async () => {
  await open(questionLink(2000));
  await tab.title("2000 battles");
});

await open(questionLink(BATTLES));
await tab.until(() => document.title.includes("running"));
const began = performance.now();
await tab.until((battles) => document.title.includes(`${battles} battles`), BATTLES);
console.log(`The lab played ${BATTLES} battles in ${((performance.now() - began) / 1000).toFixed(1)} s`);

await leave();
await browser.close();
