import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { serveSite, useSite } from "./driver.ts";

const site = useSite();

test("after one visit, every part of the site works without its host", async () => {
  const { server, url } = await serveSite();
  const app = await site.current.open({ serviceWorkers: "allow" }, url);
  await app.page.keyboard.press("Shift");
  await app.page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  server.closeAllConnections();
  await new Promise((resolve) => server.close(resolve));

  await app.page.goto(`${url}index.html?from=course`);
  await app.waitUntilIdle();
  await app.upload("tests/reference/data/watermelon.csv");
  assert.match(await app.getText("message"), /17 rows/);
  await app.click("screen.bagging");
  await app.click("language");
  assert.match(await app.getText("steps.narration"), /采样集/);
  await app.close();
});

test("the site and the single file save the licences of all that they bundle", async () => {
  const notices = readFileSync("dist/notices.txt", "utf8");
  for (const holder of ["The Coppice contributors", "Omar Cornut", "scikit-learn", "papaparse", "sirv"])
    assert.ok(notices.includes(holder), holder);
  for (const url of [site.current.url, pathToFileURL(resolve("dist/coppice.html")).href]) {
    const app = await site.current.open({}, url);
    assert.equal(String(await app.download(() => app.selectOption("more", "Save the licences"))), notices);
    await app.close();
  }
});
