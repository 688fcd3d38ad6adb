// A file server on loopback, and a headless Chromium that visits it.

import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const SITE = process.env.DRIFTFIRE_SITE ?? join(ROOT, "dist/web");
const SUB_PATH = "/games/driftfire/";
const TYPES = { ".html": "text/html", ".js": "text/javascript" };

export function launch(...flags) {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const quiet = ["--disable-quic", "--disable-background-networking"];
  return chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader", ...quiet, ...flags] });
}

/**
 * Serves the site, with no compression and no special headers. Setting `site.release` serves it as another release, and
 * setting `site.withheld` to a pattern refuses the files that match it.
 */
async function serve() {
  const built = (await readFile(join(SITE, "index.html"), "utf8")).match(/release-\d+/)[0];
  const site = { release: built, withheld: undefined, bytesSent: 0 };
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://localhost").pathname;
    const name = path.slice(SUB_PATH.length).replace(`${site.release}/`, `${built}/`) || "index.html";
    const isServed = path.startsWith(SUB_PATH) && (!path.includes("/release-") || path.includes(site.release));
    let body = isServed && (await readFile(join(SITE, name)).catch(() => undefined));
    if (!body || site.withheld?.test(name)) return response.writeHead(404).end();
    if (/index\.html$|service-worker\.js$/.test(name)) body = Buffer.from(String(body).replaceAll(built, site.release));
    site.bytesSent += body.length;
    response.writeHead(200, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" }).end(body);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  site.url = `http://127.0.0.1:${server.address().port}${SUB_PATH}`;
  site.shutDown = () => server.close().closeAllConnections();
  return site;
}

/** Returns a new site, and a new visitor who has stored nothing. */
export async function visit(browser, options = {}) {
  const site = await serve();
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
  context.setDefaultTimeout(120_000);
  const openTab = async (fragment = "") => {
    const tab = new Tab(await context.newPage(), site);
    await tab.page.goto(site.url + fragment);
    return tab;
  };
  const openGame = async (fragment) => (await openTab(fragment)).ready();
  const leave = () => context.close().finally(site.shutDown);
  return { site, context, openTab, openGame, leave };
}

export class Tab {
  constructor(page, site) {
    this.page = page;
    this.site = site;
  }

  /** Waits until a function is true in the page, and fails at once if the game stops. */
  async until(holds, argument) {
    const hasStopped = `!document.getElementById("failure").hidden`;
    await this.page.waitForFunction(`${hasStopped} || (${holds})(${JSON.stringify(argument)})`, undefined, { polling: 100 });
    if (await this.page.evaluate(hasStopped)) throw new Error(await this.page.textContent("#cause"));
  }

  async ready() {
    await this.until(() => document.getElementById("loading").hidden);
    await this.frames();
    return this;
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  async title(part) {
    await this.until((part) => document.title.includes(part), part).catch(async (error) => {
      throw new Error(`the title is "${await this.page.title()}", not "${part}": ${error.message}`);
    });
    await this.frames();
  }

  /** Lets the game draw a few frames, and lets its guards against a double click run out. */
  async frames() {
    for (let frame = 0; frame < 5; frame++) await this.page.evaluate(() => new Promise(requestAnimationFrame));
    await this.page.waitForTimeout(400);
  }

  async click([x, y]) {
    await this.page.mouse.move(x, y);
    await this.frames();
    await this.page.mouse.click(x, y);
    await this.frames();
  }

  async tap([x, y]) {
    await this.page.touchscreen.tap(x, y);
    await this.frames();
  }

  /** Moves two fingers, on either side of a place, from one distance apart to another. */
  async pinch([x, y], from, to) {
    const session = await this.page.context().newCDPSession(this.page);
    const touch = async (type, apart) => {
      const touchPoints = apart ? [-1, 1].map((side, id) => ({ id, x: x + (side * apart) / 2, y })) : [];
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
      await this.frames();
    };
    await touch("touchStart", from);
    await touch("touchMove", to);
    await touch("touchEnd");
  }

  async keys(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.frames();
    }
  }

  /** Calls a function of one of the page's modules. */
  call(module, name, ...args) {
    const url = `${this.site.url}${this.site.release}/${module}.js`;
    return this.page.evaluate(async ([url, name, args]) => (await import(url))[name](...args), [url, name, args]);
  }

  paths() {
    return this.call("files", "paths");
  }

  async read(path) {
    return Buffer.from(await this.call("files", "read", path)).toString();
  }

  write(path, contents) {
    return this.call("files", "write", path, new Uint8Array(Buffer.from(contents)));
  }

  /** Drops a file on the page. */
  async drop(name, text) {
    await this.page.evaluate(
      ([name, text]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], name));
        document.getElementById("game").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
      },
      [name, text],
    );
    await this.frames();
  }
}

export function sample(path) {
  return readFile(join(ROOT, "tests/samples", path), "utf8");
}
