// Slides, enlarged and embedded cards, and animations.
import assert from "node:assert/strict";
import { test } from "node:test";
import { decode } from "modern-gif";
import { useSite } from "./driver.ts";

const site = useSite();
const PROJECTOR = { viewport: { width: 1280, height: 720 } };

for (const [deck, locale] of [
  ["lecture-trees", "en"],
  ["lecture-ensembles", "zh"],
] as const) {
  test(`a clicker goes through ${deck}, whose slides are live and legible`, async () => {
    const app = await site.current.open({ ...PROJECTOR, locale });
    await app.click("screen.lessons");
    await app.click(`lesson.${deck}`);
    assert.equal(await app.hasElement("share"), false);
    for (let slide = 1; slide <= 7; slide++) {
      assert.equal(await app.getText("slide.counter"), `${slide} / 7`);
      assert.equal(await app.page.locator("main").getAttribute("data-elided"), "[]");
      if (slide === 2) await app.press("ArrowRight");
      await app.press("PageDown");
    }
    // A line of the 13-pixel counter is 20 high, and the smallest text is 12.
    assert.ok(((await app.getRect("slide.counter")).height / 20) * 12 > 19.99);
    for (let count = 0; count < 5; count++) await app.press("PageUp");
    await app.reload();
    assert.match((await app.getLocator("steps.scrubber").getAttribute("aria-valuetext")) ?? "", /2/);
    await app.press("Escape");
    assert.ok(await app.hasElement(`lesson.${deck}`));
    await app.close();
  });
}

test("enlarging a card enlarges its text, and its controls still take clicks", async () => {
  const app = await site.current.open(PROJECTOR);
  const before = await app.getRect("why.why.table.row.1");
  await app.click("why.enlarge");
  assert.ok((await app.getRect("why.why.table.row.1")).height > 1.3 * before.height);
  const { width, height } = PROJECTOR.viewport;
  const capturePixel = (x: number, y: number) => app.page.screenshot({ clip: { x, y, width: 1, height: 1 } });
  assert.deepEqual(await capturePixel(width - 1, height - 1), await capturePixel(width - 3, height - 3));
  assert.deepEqual(await capturePixel(0, 0), await capturePixel(2, 2));
  await app.click("why.why.table.row.1");
  assert.equal(await app.getLocator("why.why.table.row.1").getAttribute("aria-current"), "true");
  await app.close();
});

test("an embedded card has the chosen controls, and takes the wheel only after a click", async () => {
  const app = await site.current.open();
  await app.click("share");
  await app.selectOption("share.embedded", "One card: Decision regions");
  await app.click("share.control.more");
  await app.click("share.control.model.max_depth");
  const snippet = await app.getLocator("share.snippet").inputValue();
  assert.match(snippet, /width="560" height="360"/);

  const { page } = app;
  const courseUrl = `${site.current.url}course`;
  await page.route(courseUrl, (route) =>
    route.fulfill({ contentType: "text/html", body: `<body style="margin:0;height:3000px">${snippet}` }),
  );
  await page.goto(courseUrl);
  const frame = page.frameLocator("iframe");
  const getLocator = (id: string) => frame.locator(`[data-id="${id}"]`);
  await getLocator("model.max_depth").waitFor({ state: "attached" });
  await frame.locator('body[aria-busy="false"]').waitFor({ state: "attached" });
  assert.ok(((await getLocator("space.regions.figure").boundingBox())?.height ?? 0) > 200);
  assert.equal(await getLocator("model.criterion").count(), 0);
  await page.mouse.move(300, 250);
  await page.mouse.wheel(0, 40);
  await page.waitForFunction(() => scrollY === 40);
  await page.mouse.click(300, 10);
  await page.mouse.wheel(0, 40);
  const [fullPage] = await Promise.all([
    page.context().waitForEvent("page"),
    getLocator("embed.open").click({ force: true }),
  ]);
  await fullPage.locator('[data-id="model.criterion"]').waitFor({ state: "attached" });
  assert.equal(await page.evaluate(() => scrollY), 40);
  await app.close();
});

test("the steps export as a looping animation, and the page returns to its step", async () => {
  const app = await site.current.open();
  await app.selectOption("data.table", /Weather/);
  await app.seek(1);
  const gif = decode(new Uint8Array(await app.download(() => app.selectOption("tree.export", /^Animation/))));
  assert.equal(gif.frames.length, 4);
  assert.equal(gif.looped, true);
  assert.equal(await app.getLocator("steps.scrubber").getAttribute("aria-valuetext"), "Split 1 of 3");
  await app.close();
});
