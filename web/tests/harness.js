// Gives each test a site and a visitor of its own.

import { after, before } from "node:test";

import { launch, visit } from "./browser.js";

let sharedBrowser;
before(async () => (sharedBrowser = await launch()));
after(() => sharedBrowser.close());

export async function visitor(t, options = {}, browser = sharedBrowser) {
  const visiting = await visit(browser, options);
  t.after(visiting.leave);
  return visiting;
}
