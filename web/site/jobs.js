// The pool of workers that run the game's background jobs. `src/jobs/browser.rs` is the game's side of this.
//
// Each worker imports this module too, by way of the game's bindings, so importing it starts nothing.

import { fail } from "./page.js";

/**
 * @typedef {{ module: WebAssembly.Module } | { name: string, input: string }} ToWorker
 * @typedef {{ isReady: true } | { output: string } | { failure: string }} FromWorker
 */

/**
 * @typedef {object} Job
 * @property {number} id
 * @property {string} name
 * @property {string} input
 * @property {boolean} isPart Whether it is one part of work that is divided among all the cores.
 * @property {(output: string | undefined) => void} resolve
 */

/**
 * @typedef {object} PoolWorker
 * @property {Worker} worker
 * @property {boolean} isReady
 * @property {Job | undefined} job
 */

/** Each worker has its own copy of the game's memory, so very many cores are not all used. */
const MOST_PARTS = 16;
/** This many workers are allowed beyond those for parts, so that no long job delays a short one. */
const MOST_OTHER_WORKERS = 6;
/** A cancelled job has this long to end before its worker is replaced. An ordinary part of a study ends sooner. */
const CANCEL_WAIT_MILLISECONDS = 750;

/** @type {WebAssembly.Module | undefined} */
let gameModule;
/** @type {PoolWorker[]} */
let pool = [];
/** @type {Job[]} */
let queue = [];

/**
 * Starts the pool. It grows as jobs need it to.
 * @param {WebAssembly.Module} module
 */
export function startWorkers(module) {
  gameModule = module;
  dispatch();
}

/** Returns how many parts can run at once. */
export function partCount() {
  return Math.min(navigator.hardwareConcurrency || 2, MOST_PARTS);
}

/**
 * Queues a job, and resolves to its output, or to `undefined` if it is cancelled.
 * @param {number} id
 * @param {string} name
 * @param {string} input
 * @param {boolean} isPart
 * @returns {Promise<string | undefined>}
 */
export function submit(id, name, input, isPart) {
  return new Promise((resolve) => {
    queue.push({ id, name, input, isPart, resolve });
    dispatch();
  });
}

/**
 * Abandons a job. It does nothing if the job has ended.
 * @param {number} id
 */
export function cancel(id) {
  queue.find((job) => job.id === id)?.resolve(undefined);
  queue = queue.filter((job) => job.id !== id);
  const busy = pool.find(({ job }) => job?.id === id);
  if (!busy) return;
  busy.job?.resolve(undefined);
  setTimeout(() => {
    if (busy.job?.id !== id) return;
    busy.worker.terminate();
    pool = pool.filter((other) => other !== busy);
    dispatch();
  }, CANCEL_WAIT_MILLISECONDS);
}

/**
 * Resolves in a later task. A timer would do, except that a hidden tab slows timers to one a second.
 * @returns {Promise<void>}
 */
export function letPageRun() {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/**
 * Sends a message from a worker to the page.
 * @param {FromWorker} message
 */
export function tellPage(message) {
  self.postMessage(message);
}

/**
 * Tells the page why this worker cannot go on.
 * @param {string} failure
 */
export function reportFailure(failure) {
  tellPage({ failure });
}

/**
 * @param {Worker} worker
 * @param {ToWorker} message
 */
function tellWorker(worker, message) {
  worker.postMessage(message);
}

/** Gives queued jobs to idle workers. It then starts enough workers for the rest, and one to spare. */
function dispatch() {
  if (!gameModule) return;
  let partsAllowed = partCount() - pool.filter(({ job }) => job?.isPart).length;
  let workersWanted = 1;
  for (const job of [...queue]) {
    if (job.isPart && partsAllowed-- <= 0) continue;
    // The first idle worker is the likeliest to have the job's level already.
    const idle = pool.find((it) => it.isReady && !it.job);
    if (idle) {
      idle.job = job;
      queue = queue.filter((other) => other !== job);
      tellWorker(idle.worker, { name: job.name, input: job.input });
    } else {
      workersWanted += 1;
    }
  }
  const busy = pool.filter(({ job }) => job).length;
  const size = Math.min(busy + workersWanted, partCount() + MOST_OTHER_WORKERS);
  while (pool.length < size) pool.push(startWorker(gameModule));
}

/**
 * @param {WebAssembly.Module} module
 * @returns {PoolWorker}
 */
function startWorker(module) {
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  /** @type {PoolWorker} */
  const started = { worker, isReady: false, job: undefined };
  /** @param {string} cause */
  const stop = (cause) => {
    // A panic is followed by a trap, whose message says less.
    worker.onmessage = null;
    worker.terminate();
    fail(cause);
  };
  worker.onerror = (event) => {
    stop(event.message || "a background worker could not be started");
  };
  worker.onmessage = (/** @type {MessageEvent<FromWorker>} */ { data }) => {
    if ("failure" in data) {
      stop(data.failure);
      return;
    }
    if ("output" in data) started.job?.resolve(data.output);
    started.isReady = true;
    started.job = undefined;
    dispatch();
  };
  tellWorker(worker, { module });
  return started;
}
