import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import type { Frame, Page } from "playwright-core";
import { packLink } from "../../shell/share/link.ts";
import { AppPage, makeTextFile, useSite } from "./driver.ts";

const site = useSite();
const OPTIONS = { viewport: { width: 1280, height: 720 } };
const SMALL_TABLE = makeTextFile("mine.csv", "x,y\n1,a\n2,a\n3,b\n4,b\n");
const FORMAT_1_DUMP = JSON.parse(readFileSync("tests/browser/fixtures/autosave-format-1.json", "utf8"));

function makeLargeTable(rowCount: number) {
  const rows = Array.from(
    { length: rowCount },
    (_, row) => `${Math.sin(row)},${Math.cos(row)},${"ab"[row % 2]}`,
  );
  return makeTextFile("large.csv", `u,v,y\n${rows.join("\n")}\n`);
}

const makeLink = (sample: string) =>
  `${site.current.url}#${packLink(JSON.stringify({ data: { sample }, model: { type: "cart" } }))}`;

async function reloadPage(app: AppPage): Promise<void> {
  await app.page.reload();
  await app.waitUntilIdle();
}

async function openTab(app: AppPage, url = site.current.url): Promise<AppPage> {
  const tab = new AppPage(await app.page.context().newPage());
  await tab.page.goto(url);
  await tab.waitUntilIdle();
  return tab;
}

/** Shows `html` on the site's origin. */
async function showHtml(page: Page, html: string): Promise<void> {
  const url = `${site.current.url}course.html`;
  await page.route(url, (route) => route.fulfill({ contentType: "text/html", body: html }));
  await page.goto(url);
}

const assertTable = async (app: AppPage, name: string) =>
  assert.equal(await app.getText("data.table"), `Data: ${name}`);

/** Calls `method` of an object store. Returns the class name of each result of getAll(). */
function callStore(page: Page, store: string, method: "getAll" | "clear"): Promise<string[]> {
  return page.evaluate(
    ([store, method]) =>
      new Promise<string[]>((resolve) => {
        const opening = indexedDB.open("coppice");
        opening.onsuccess = () => {
          const transaction = opening.result.transaction(store, "readwrite");
          const request = transaction.objectStore(store)[method]();
          transaction.oncomplete = () =>
            resolve((request.result ?? []).map((value) => value.constructor.name));
          opening.result.close();
        };
      }),
    [store, method] as const,
  );
}

const isUnloadPrevented = (app: AppPage) =>
  app.page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

test("a reload restores an unedited project, the undo history, and a table that is not yet stored", async () => {
  const app = await site.current.open(OPTIONS);
  const project = JSON.stringify({ data: { sample: "iris" }, model: { type: "cart" } });
  await app.upload(makeTextFile("work.json", project));
  await reloadPage(app);
  await assertTable(app, "Iris");
  assert.equal(await isUnloadPrevented(app), false);

  // Without timers, a table too large for one time slice is never stored before the page unloads.
  await app.page.evaluate(() => {
    const scheduleTimer = setTimeout;
    const scheduleDelayedTimer = (callback: () => void, delay?: number) =>
      delay && scheduleTimer(callback, delay);
    Object.assign(window, { setTimeout: scheduleDelayedTimer });
  });
  await app.page.locator("#picker").setInputFiles(makeLargeTable(40_000));
  await app.getLocator("preview.accept").waitFor({ state: "attached" });
  assert.deepEqual(await callStore(app.page, "tables", "getAll"), []);
  await reloadPage(app);
  await assertTable(app, "large.csv");
  await app.click("undo");
  await assertTable(app, "Iris");
  await app.close();
});

test("each embedded link restores its own work when the course page reloads", async () => {
  const app = await site.current.open(OPTIONS);
  const showCourse = (samples: string[]) =>
    showHtml(
      app.page,
      samples
        .map((sample) => `<iframe src="${makeLink(sample)}" width="1000" height="330"></iframe>`)
        .join(""),
    );
  const readFrame = async (frame: Frame) => {
    await frame.waitForFunction(() => document.body?.ariaBusy === "false");
    return frame.locator('[data-id="data.table"]').textContent();
  };
  const readFrames = () => Promise.all(app.page.mainFrame().childFrames().map(readFrame));
  await showCourse(["iris", "weather"]);
  const [, weatherText] = await readFrames();
  const [firstFrame] = app.page.mainFrame().childFrames();
  await firstFrame?.locator("#picker").setInputFiles(SMALL_TABLE);
  await firstFrame?.locator('[data-id="preview.accept"]').press("Enter");
  assert.deepEqual(await readFrames(), ["Data: mine.csv", weatherText]);
  await app.page.reload();
  assert.deepEqual(await readFrames(), ["Data: mine.csv", weatherText]);
  await showCourse(["moons", "iris"]);
  assert.deepEqual(await readFrames(), ["Data: Moons", "Data: mine.csv"]);
  await assertTable(await openTab(app, makeLink("iris")), "Iris");
  await app.close();
});

test("a full quota shows a standing mark and guards unloading until a save succeeds", async () => {
  const app = await site.current.open(OPTIONS);
  const session = await app.page.context().newCDPSession(app.page);
  const origin = new URL(site.current.url).origin;
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await app.upload(makeLargeTable(3000));
  assert.match(await app.getText("unsaved"), /^Not saved: .*storage is full/);
  assert.equal(await isUnloadPrevented(app), true);
  await app.download(() => app.click("unsaved.save"));
  assert.equal(await isUnloadPrevented(app), false);
  await app.click("steps.back");
  assert.equal(await isUnloadPrevented(app), true);
  await reloadPage(app);
  await assertTable(app, "large.csv");
  assert.ok(await app.hasElement("unsaved.free"));

  await session.send("Storage.overrideQuotaForOrigin", { origin });
  await app.getLocator("unsaved").waitFor({ state: "detached" });
  assert.equal(await isUnloadPrevented(app), false);
  assert.deepEqual(await callStore(app.page, "tables", "getAll"), ["Uint8Array"]);
  await app.close();
});

test("two tabs share one stored table, and deleting it leaves the other tab's work whole", async () => {
  const app = await site.current.open(OPTIONS);
  await app.upload(SMALL_TABLE);
  const second = await openTab(app);
  await second.click("screen.bagging");
  assert.equal((await callStore(app.page, "work", "getAll")).length, 2);
  assert.deepEqual(await callStore(app.page, "tables", "getAll"), ["Uint8Array"]);

  await second.selectOption("more", /^Start afresh/);
  const third = await openTab(app);
  await assertTable(third, "Moons");
  await third.selectOption("more", "Earlier work");
  await third.click("recent.0.delete");
  await third.click("recent.0.confirm");
  assert.match(await third.getText("recent.0"), /^mine\.csv · Tree/);
  assert.equal((await callStore(app.page, "tables", "getAll")).length, 1);
  await third.click("recent.delete_all");
  await third.click("recent.delete_all.confirm");
  for (const store of ["work", "history", "tables"])
    assert.deepEqual(await callStore(app.page, store, "getAll"), []);

  await app.page.bringToFront();
  await app.getLocator("unsaved").filter({ hasText: "deleted" }).waitFor({ state: "attached" });
  await app.click("screen.boosting");
  assert.equal(await app.hasElement("unsaved"), false);
  await reloadPage(app);
  await assertTable(app, "mine.csv");
  assert.deepEqual([...second.errors, ...third.errors], []);
  await app.close();
});

test("a missing table is named, and the mode that stores nothing is remembered", async () => {
  const app = await site.current.open(OPTIONS);
  await app.upload(SMALL_TABLE);
  await callStore(app.page, "tables", "clear");
  await reloadPage(app);
  assert.match(await app.getText("message"), /mine\.csv is missing from the browser's storage/);

  await app.selectOption("more", "Earlier work");
  await app.click("recent.store_nothing");
  await app.click("recent.delete_all");
  await app.click("recent.delete_all.confirm");
  await reloadPage(app);
  assert.match(await app.getText("unsaved"), /store nothing/);
  await app.upload(SMALL_TABLE);
  await app.selectOption("more", /^Start afresh/);
  assert.equal(await isUnloadPrevented(app), true);
  await app.selectOption("more", "Earlier work");
  await app.click(await app.findId("recent.", /^Not saved: mine\.csv/));
  await assertTable(app, "mine.csv");
  await reloadPage(app);
  await assertTable(app, "Moons");
  for (const store of ["work", "tables"]) assert.deepEqual(await callStore(app.page, store, "getAll"), []);
  await app.close();
});

test("a reload after a crash starts afresh and keeps the work listed", async () => {
  const app = await site.current.open(OPTIONS);
  await app.upload(SMALL_TABLE);
  await app.page.evaluate(() =>
    dispatchEvent(new ErrorEvent("error", { error: new WebAssembly.RuntimeError() })),
  );
  await reloadPage(app);
  assert.match(await app.getText("message"), /stopped unexpectedly/);
  await assertTable(app, "Moons");
  await app.selectOption("more", "Earlier work");
  await app.click("recent.0");
  await assertTable(app, "mine.csv");
  await app.close();
});

test("a format 1 database migrates once its tab closes, and no entry is evicted", async () => {
  const blank = await site.current.open(OPTIONS);
  await showHtml(blank.page, "");
  await blank.page.evaluate(async ({ work, tables }) => {
    localStorage.clear();
    indexedDB.deleteDatabase("coppice");
    const opening = indexedDB.open("coppice", 1);
    opening.onupgradeneeded = () => {
      const workStore = opening.result.createObjectStore("work", { keyPath: "id" });
      const tableStore = opening.result.createObjectStore("tables");
      for (const entry of work) workStore.put(entry);
      for (const [key, json] of Object.entries<string>(tables)) tableStore.put(new Blob([json]), key);
      for (let seed = 1; seed <= 300; seed++) {
        const project = JSON.stringify({ ...JSON.parse(work[0].project), seed: 1000 + seed });
        workStore.put({ ...work[0], id: `copy${seed}`, savedAt: seed, title: `Copy ${seed}`, project });
      }
    };
    await new Promise((resolve) => opening.addEventListener("success", resolve));
    Object.assign(window, { database: opening.result });
  }, FORMAT_1_DUMP);

  const app = await openTab(blank);
  assert.match(await app.getText("unsaved"), /another tab/);
  await blank.page.close();
  await app.getLocator("data.table").filter({ hasText: "成绩.csv" }).waitFor({ state: "attached" });
  await app.waitUntilIdle();
  assert.equal(await app.hasElement("unsaved"), false);
  assert.equal(await app.getLocator("screen.bagging").getAttribute("aria-current"), "true");
  assert.deepEqual(await callStore(app.page, "tables", "getAll"), ["Uint8Array"]);

  await app.click("screen.tree");
  assert.equal((await callStore(app.page, "work", "getAll")).length, 304);
  await app.selectOption("more", "Earlier work");
  await app.type("recent.search", "iris");
  await app.click("recent.0");
  await assertTable(app, "Iris");
  await app.close();
});
