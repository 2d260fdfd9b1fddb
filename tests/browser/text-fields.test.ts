// Text typed without Enter is kept, whatever the user does next. Only Escape discards it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { findFragment, unpackLink } from "../../shell/share/link.ts";
import { type AppPage, makeTextFile, useSite } from "./driver.ts";

const site = useSite();
const CELL = "tables.main.table.row.0.1";

async function typeWithoutEnter(app: AppPage, id: string, text: string): Promise<void> {
  await app.click(id);
  await app.page.keyboard.press("ControlOrMeta+a");
  await app.page.keyboard.insertText(text);
}

async function reloadPage(app: AppPage): Promise<void> {
  await app.page.reload();
  await app.waitUntilIdle();
}

const getValue = (app: AppPage, id: string) => app.getLocator(id).inputValue();

async function openTable(): Promise<AppPage> {
  const app = await site.current.open();
  const rows = Array.from({ length: 200 }, (_, index) => `${index % 9},${index % 2 ? "a" : "b"}\n`);
  await app.upload(makeTextFile("t.csv", `size,kind\n${rows.join("")}`));
  await app.click("screen.data");
  return app;
}

const INTERRUPTIONS: Record<string, (app: AppPage) => Promise<unknown>> = {
  "a click on the canvas": (app) => app.page.mouse.click(2, 858),
  "a click on another cell": (app) => app.click("tables.main.table.row.1.1"),
  Tab: (app) => app.press("Tab"),
  async "a screen switch"(app) {
    await app.click("screen.tree");
    await app.click("screen.data");
  },
  async "a click by a screen reader"(app) {
    await app.getLocator("screen.tree").dispatchEvent("click");
    await app.waitUntilIdle();
    await app.click("screen.data");
  },
  async "scrolling the cell away"(app) {
    await app.page.mouse.wheel(0, 2000);
    await app.getLocator(CELL).waitFor({ state: "detached" });
    await app.waitUntilIdle();
    await app.page.mouse.wheel(0, -2000);
  },
  async "a resize"(app) {
    await app.page.setViewportSize({ width: 390, height: 400 });
    await app.page.waitForFunction(() => document.querySelector("canvas").width === 390);
    await app.page.setViewportSize({ width: 1440, height: 860 });
  },
  async "a tab switch"(app) {
    // Playwright keeps every page focused. A real switch fires these events and keeps the active element.
    await app.getLocator(CELL).dispatchEvent("blur");
    await app.waitUntilIdle();
    await app.getLocator(CELL).dispatchEvent("focus");
    await app.page.mouse.click(2, 858);
  },
  "a reload": reloadPage,
};

test("a cell keeps its text after each interruption", async (context) => {
  const app = await openTable();
  for (const [index, [name, interrupt]] of Object.entries(INTERRUPTIONS).entries()) {
    await context.test(name, async () => {
      await typeWithoutEnter(app, CELL, `${70 + index}`);
      await interrupt(app);
      await app.getLocator(CELL).waitFor({ state: "attached" });
      await app.waitUntilIdle();
      assert.equal((await app.getRows("tables.main.table"))[0]?.[1], `${70 + index}`);
    });
  }
  await app.close();
});

test("Escape discards text, and the keys of an input method neither commit nor discard it", async () => {
  const app = await openTable();
  await typeWithoutEnter(app, "column.0.name", "色泽");
  for (const key of ["Enter", "Escape"]) {
    for (const composition of [{ isComposing: true }, { keyCode: 229 }])
      await app.getLocator("column.0.name").dispatchEvent("keydown", { key, ...composition });
  }
  assert.equal(
    await app.getLocator("column.0.name").evaluate((input) => input === document.activeElement),
    true,
  );
  assert.equal(await getValue(app, "column.0.name"), "色泽");
  await app.press("Escape");
  assert.equal(await getValue(app, "column.0.name"), "size");
  await app.close();
});

test("Copy link, Save and closing the Share dialog include the text", async () => {
  const app = await site.current.open({ permissions: ["clipboard-read", "clipboard-write"] });
  await app.click("share");
  await app.click("share.teacher");
  await typeWithoutEnter(app, "share.handout_title", "Homework 3");
  await app.click("share.copy");
  const link = await app.page.evaluate(() => navigator.clipboard.readText());
  assert.match(new TextDecoder().decode(unpackLink(findFragment(link) ?? "").project), /Homework 3/);
  await typeWithoutEnter(app, "share.instructions", "Prune it");
  assert.match((await app.download(() => app.click("share.project"))).toString(), /Prune it/);
  const closers = { button: () => app.click("share.close"), outside: () => app.page.mouse.click(2, 858) };
  for (const [text, closeDialog] of Object.entries(closers)) {
    await typeWithoutEnter(app, "share.instructions", text);
    await closeDialog();
    await app.waitUntilIdle();
    await app.click("share");
    assert.equal(await getValue(app, "share.instructions"), text);
  }
  await app.close();
});

test("a sidebar number, a row list and a lesson answer are kept after a click on a control", async () => {
  const app = await site.current.open();
  await typeWithoutEnter(app, "model.max_depth.value", "2");
  await app.click("screen.data");
  await app.selectOption("data.validation.way", "Listed rows");
  await typeWithoutEnter(app, "data.validation.rows", "4, 8-12");
  await app.click("screen.tree");
  assert.equal(await getValue(app, "model.max_depth.value"), "2");
  await app.click("screen.data");
  assert.equal(await getValue(app, "data.validation.rows"), "4, 8-12");
  await app.click("screen.lessons");
  await app.click("lesson.entropy-and-gain");
  await typeWithoutEnter(app, "lesson.answer", "0.94");
  await app.click("lesson.check");
  assert.match(await app.getText("lesson.feedback"), /^Right/);
  await app.close();
});
