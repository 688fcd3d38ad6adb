// Loads the game, and connects it to the page.

import init, { play } from "./driftfire.js";
import * as files from "./files.js";
import { setUpFilesPanel } from "./files_panel.js";
import { startWorkers } from "./jobs.js";
import { element, explain, fail, receive, sleep, wake } from "./page.js";

const canvas = element("game");
/** A fast connection brings megabytes at once, and unpacking them all in one task would hold up the page. */
const SLICE_BYTES = 1 << 18;

/** Downloads and compiles the game. It is gzipped here because a plain file server may not compress it. */
async function download() {
  const progress = /** @type {HTMLProgressElement} */ (element("progress"));
  const response = await fetch(new URL("game.bin", import.meta.url));
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  const counter = new TransformStream({
    async transform(chunk, output) {
      for (let start = 0; start < chunk.length; start += SLICE_BYTES) {
        output.enqueue(chunk.subarray(start, start + SLICE_BYTES));
        if (chunk.length > SLICE_BYTES) await sleep(0);
      }
      progress.value += chunk.length;
    },
  });
  const body = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(body, { headers: { "Content-Type": "application/wasm" } }));
}

/** The game cancels every key press that reaches its canvas, so this exempts the browser's own shortcuts. */
function keepBrowserShortcuts() {
  addEventListener(
    "keydown",
    (event) => {
      const hasCommandKey = event.ctrlKey || event.metaKey;
      // The game has its own use for save, undo, redo and select all.
      const isGames = hasCommandKey && /^[szya]$/i.test(event.key);
      const isBrowsers = hasCommandKey || event.altKey || /^F([3-9]|1[0-2])$/.test(event.key);
      if (isBrowsers && !isGames) event.preventDefault = () => {};
    },
    { capture: true },
  );
}

/** Opens the link in the address, and then removes it, so that a reload does not start that level again. */
function openLink() {
  if (location.hash.length < 2) return;
  receive("the link", new TextEncoder().encode(location.href));
  history.replaceState(null, "", location.pathname + location.search);
}

/** @param {string | undefined} problem */
function showStorageProblem(problem) {
  element("warning").hidden = problem === undefined;
  element("warning-text").textContent = problem ?? "";
}

function hasWebGl2() {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

async function start() {
  element("reload").onclick = () => location.reload();
  element("dismiss").onclick = () => showStorageProblem(undefined);
  setUpFilesPanel();
  keepBrowserShortcuts();
  const stored = files.open(wake, showStorageProblem);
  if (!hasWebGl2()) {
    return explain("Driftfire needs WebGL2, which this browser does not offer. Turn on hardware acceleration in its settings, or try another browser.");
  }
  canvas.addEventListener("webglcontextlost", () =>
    explain("The browser has taken the graphics away from Driftfire, as it may after a driver reset or when memory is short. Reload to go on."),
  );
  let module;
  try {
    module = await download();
  } catch (error) {
    return explain(`Driftfire could not be loaded (${error}). Check your connection, and then reload.`);
  }
  element("stage").textContent = "The game is starting.";
  await Promise.all([stored, init({ module_or_path: module })]);
  await files.findLocks();
  startWorkers(module);
  openLink();
  addEventListener("hashchange", openLink);
  play();
}

// Running out of memory stops the game without a panic.
addEventListener("error", ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError) fail(error.message);
});
start().catch((error) => fail(String(error)));
