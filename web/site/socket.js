// The game's connections to a server. A hidden tab draws no frames, so reconnecting and notifying are done here.

import { wake } from "./page.js";

/** A server sends something more often than this, so a longer silence means that the connection is dead. */
const LONGEST_SILENCE = 45_000;
const FIRST_PAUSE = 250;
const LONGEST_PAUSE = 5000;

class Socket {
  /** @type {Map<bigint, string>} The messages that are sent on every new connection. */
  standing = new Map();
  /** @type {string[]} */
  received = [];
  /** @type {string | undefined} */
  problem;
  /** @type {Map<number, boolean>} Whether it was the player's turn at the last update of each match that is followed. */
  turns = new Map();
  pause = FIRST_PAUSE;
  timer = 0;
  /** @type {WebSocket | undefined} */
  connection;

  /** @param {string} url */
  constructor(url) {
    this.url = url;
    this.connect();
  }

  connect() {
    try {
      this.connection = new WebSocket(this.url);
    } catch {
      this.problem = "a page that came by https can use only a server that has https too";
      return wake();
    }
    const { connection } = this;
    this.expectSomething();
    connection.onopen = () => {
      this.problem = undefined;
      this.standing.forEach((message) => connection.send(message));
      wake();
    };
    connection.onmessage = ({ data }) => {
      this.pause = FIRST_PAUSE;
      this.expectSomething();
      if (data === "{}") return;
      this.received.push(data);
      this.notifyOfTurn(JSON.parse(data));
      wake();
    };
    connection.onclose = () => this.reconnect();
  }

  expectSomething() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.reconnect(), LONGEST_SILENCE);
  }

  reconnect() {
    this.close();
    const isElsewhere = new URL(this.url).host !== location.host;
    this.problem = isElsewhere ? "a page can use only the server that it came from, so open the game there" : "there is no connection";
    this.timer = setTimeout(() => this.connect(), this.pause);
    this.pause = Math.min(2 * this.pause, LONGEST_PAUSE);
    wake();
  }

  close() {
    clearTimeout(this.timer);
    if (!this.connection) return;
    this.connection.onopen = this.connection.onmessage = this.connection.onclose = null;
    this.connection.close();
  }

  /** @param {{id: number, body?: {status?: {yours: boolean, title: string}}}} message */
  notifyOfTurn({ id, body }) {
    if (!body?.status) return;
    const isNewTurn = body.status.yours && this.turns.get(id) === false;
    this.turns.set(id, body.status.yours);
    if (!isNewTurn || document.hasFocus() || globalThis.Notification?.permission !== "granted") return;
    const notice = new Notification("Driftfire", { body: `It is your turn in ${body.status.title}.` });
    notice.onclick = () => focus();
  }
}

/** @type {Map<number, Socket>} */
const sockets = new Map();
let lastNumber = 0;

/** @param {number} number */
function socket(number) {
  return /** @type {Socket} */ (sockets.get(number));
}

/** @param {string} url */
export function openSocket(url) {
  sockets.set(++lastNumber, new Socket(url));
  return lastNumber;
}

/**
 * @param {number} number
 * @param {bigint} id
 * @param {string} message
 */
export function sendMessage(number, id, message) {
  const { standing, connection } = socket(number);
  standing.set(id, message);
  if (connection?.readyState === WebSocket.OPEN) connection.send(message);
}

/**
 * @param {number} number
 * @param {bigint} id
 */
export function forgetMessage(number, id) {
  socket(number).standing.delete(id);
}

/** @param {number} number */
export function takeMessages(number) {
  return socket(number).received.splice(0);
}

/** @param {number} number */
export function socketProblem(number) {
  return socket(number).problem;
}

/** @param {number} number */
export function closeSocket(number) {
  socket(number).close();
  sockets.delete(number);
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
export function fillRandomly(bytes) {
  crypto.getRandomValues(bytes);
}
