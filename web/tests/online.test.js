// A match between two browsers, on a real server that serves the site too.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";

import { launch, ROOT, SITE, Tab } from "./browser.js";
import { CONTINUE } from "./duel.js";

const PROGRAM = process.env.DRIFTFIRE ?? join(process.env.CARGO_TARGET_DIR ?? join(ROOT, "target"), "debug/driftfire");
const INVITE = [962, 646];

async function serve(data, address) {
  const flags = ["serve", "--listen", address, "--data", data, "--site", SITE];
  const server = spawn(PROGRAM, flags, { stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await once(createInterface(server.stdout), "line");
  return { url: new URL(line), kill: () => server.kill("SIGKILL") && once(server, "exit") };
}

/** Opens an address in a browser of its own, which is never in front and keeps what it would have shown as notifications. */
async function player(t, site, address) {
  const browser = await launch();
  t.after(() => browser.close());
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 } });
  context.setDefaultTimeout(120_000);
  await context.addInitScript(() => {
    document.hasFocus = () => false;
    globalThis.notices = [];
    globalThis.Notification = class {
      static permission = "granted";
      constructor(_, { body }) {
        globalThis.notices.push(body);
      }
    };
  });
  const tab = new Tab(await context.newPage(), site);
  const requests = [];
  context.on("request", (request) => requests.push(request.url().split("#")[0] + JSON.stringify(request.headers())));
  await tab.page.goto(address);
  return Object.assign(await tab.ready(), { requests });
}

test("two browsers play a whole match under fog, through a reload and a restart of the server", { timeout: 600_000 }, async (t) => {
  const data = await mkdtemp(join(tmpdir(), "driftfire-"));
  let server = await serve(data, "127.0.0.1:0");
  t.after(async () => {
    await server.kill();
    await rm(data, { recursive: true });
  });
  const site = { url: server.url.href, release: (await readFile(join(SITE, "index.html"), "utf8")).match(/release-\d+/)[0] };

  const red = await player(t, site, site.url);
  await red.drop("duel.ron", await readFile(join(ROOT, "tests/fog_duel.ron"), "utf8"));
  await red.title("choose a battle");
  await red.click(INVITE);
  await red.keys("Enter");
  await red.title("Fog duel: lobby");
  const file = (await red.paths()).find((path) => path.endsWith(".match"));
  const invitation = JSON.parse((await red.read(file)).split("\n")[1]).invitations.Blue;

  const blue = await player(t, site, invitation);
  await blue.title("round 1: waiting");
  assert.equal(blue.page.url(), site.url);
  await red.keys("Enter");
  await red.title("round 1: Ada to decide");
  await server.kill();
  await red.keys("Space");
  server = await serve(data, server.url.host);
  await blue.title("round 1: Bo to decide");
  assert.deepEqual(await blue.page.evaluate(() => globalThis.notices), ["It is your turn in Fog duel."]);

  await blue.reload();
  await blue.click(CONTINUE);
  await blue.title("round 1: Bo to decide");
  // Until Bo has come round the wall, Ada has nobody to aim at.
  await blue.keys("ArrowUp", "ArrowUp", "ArrowLeft", "ArrowLeft", "Enter");
  await blue.until(() => document.title.includes("Bo to decide") || document.title.includes("round 2"));
  await blue.keys("Space");
  await red.title("round 2: Ada to decide");
  await red.keys("e", "Enter");
  for (const tab of [red, blue]) await tab.title("Red wins as the last side standing");
  assert.deepEqual(blue.requests.filter((request) => request.includes(invitation.slice(-32))), []);
});
