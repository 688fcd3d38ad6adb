// One worker of the pool in `jobs.js`. It is sent the game's compiled module, and then one job at a time.

import init, { reportPanicsToPage, runJob } from "./driftfire.js";
import { reportFailure, tellPage } from "./jobs.js";

/** @param {import("./jobs.js").ToWorker} message */
async function answer(message) {
  if ("module" in message) {
    await init({ module_or_path: message.module });
    reportPanicsToPage();
    tellPage({ isReady: true });
  } else {
    tellPage({ output: runJob(message.name, message.input) });
  }
}

self.onmessage = (/** @type {MessageEvent<import("./jobs.js").ToWorker>} */ { data }) => {
  answer(data).catch((/** @type {unknown} */ error) => {
    reportFailure(String(error));
  });
};

self.onmessageerror = () => {
  reportFailure("this browser cannot send the game to a background worker");
};
