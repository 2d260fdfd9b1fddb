import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { useSite } from "./driver.ts";

const site = useSite();
const MAX_GZIPPED_BYTES = 1_000_000;

test("the site contains no build path", () => {
  assert.ok(!readFileSync("build/wasm/coppice.wasm").includes(resolve("build")));
});

function checkDownloadSize(app) {
  const files = app.requests.map((url) => url.slice(site.current.url.length) || "index.html");
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(`dist/site/${file}`)).length, 0);
  assert.ok(bytes < MAX_GZIPPED_BYTES, `${files} take ${bytes} bytes`);
}

test("a first visit is small, makes no cross-origin request, and then draws no frames", async () => {
  const app = await site.current.open();
  assert.match(await app.getText("steps.narration"), /lowers the Gini index most/);
  assert.deepEqual(
    app.requests.filter((url) => !url.startsWith(site.current.url)),
    [],
  );
  checkDownloadSize(app);

  const frameCount = await app.page.evaluate(async () => {
    let count = 0;
    const original = requestAnimationFrame;
    window.requestAnimationFrame = (draw) => {
      count++;
      return original(draw);
    };
    for (let frame = 0; frame < 20; frame++) await new Promise(original);
    return count;
  });
  assert.equal(frameCount, 0);
  await app.close();
});

test("the language follows the browser, and an explicit choice persists", async () => {
  const app = await site.current.open({ locale: "zh-CN" });
  assert.match(await app.getText("steps.narration"), /基尼指数/);
  checkDownloadSize(app);
  await app.click("language");
  await app.page.reload();
  await app.waitUntilIdle();
  assert.match(await app.getText("steps.narration"), /Gini index/);
  await app.close();
});

test("the single-file page works from disk, workers included", async () => {
  const app = await site.current.open({ offline: true }, pathToFileURL(resolve("dist/coppice.html")).href);
  await app.upload("tests/reference/data/watermelon.csv");
  assert.match(await app.getText("message"), /17 rows/);
  assert.match(await app.getShareLink(), /^coppice\.html#1\./);
  await app.close();
});

test("the page renders identically after WebGL context loss", async () => {
  const app = await site.current.open();
  await app.click("screen.bagging");
  const before = await app.page.screenshot();
  await app.page.evaluate(async () => {
    const canvas = document.querySelector("canvas");
    const extension = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    const waitForEvent = (type) =>
      new Promise((resolve) => canvas.addEventListener(type, () => setTimeout(resolve)));
    await Promise.all([waitForEvent("webglcontextlost"), extension.loseContext()]);
    await Promise.all([waitForEvent("webglcontextrestored"), extension.restoreContext()]);
  });
  await app.waitUntilIdle();
  assert.ok(before.equals(await app.page.screenshot()));
  await app.close();
});

test("the page reports missing WebGL 2 or SIMD support", async () => {
  const app = await site.current.open();
  const featureDisablers = {
    "WebGL 2": () => Object.assign(HTMLCanvasElement.prototype, { getContext: () => null }),
    SIMD: () => Object.assign(WebAssembly, { validate: () => false }),
  };
  for (const [feature, disableFeature] of Object.entries(featureDisablers)) {
    await app.page.addInitScript(disableFeature);
    await app.page.reload();
    assert.match((await app.page.getByText("Coppice needs").textContent()) ?? "", new RegExp(feature));
  }
  await app.close();
});

test("the keyboard alone changes the table, a setting and the step", async () => {
  const app = await site.current.open();
  const getFocusedId = () => app.page.evaluate(() => (document.activeElement as HTMLElement).dataset.id);
  const tabTo = async (id: string) => {
    for (let pressCount = 0; (await getFocusedId()) !== id; pressCount++) {
      assert.ok(pressCount < 60, `Tab never reached ${id}`);
      await app.page.keyboard.press("Tab");
    }
  };
  await app.press("ArrowRight");
  assert.equal(await app.getLocator("steps.scrubber").getAttribute("aria-valuetext"), "Split 4 of 13");
  await tabTo("data.table");
  await app.press("Enter");
  await app.press("ArrowDown");
  await app.press("Enter");
  assert.equal(await app.getText("data.table"), "Data: Circles");
  assert.equal(await getFocusedId(), "data.table");
  await tabTo("model.max_depth");
  await app.press("Home");
  assert.equal(await app.getLocator("steps.scrubber").getAttribute("aria-valuetext"), "Split 1 of 1");
  await app.close();
});

test("tapping and touch scrolling work on a phone", async () => {
  const app = await site.current.open({
    viewport: { width: 390, height: 844 },
    hasTouch: true,
    isMobile: true,
  });
  await app.tap("steps.next");
  assert.equal(await app.getLocator("steps.scrubber").getAttribute("aria-valuetext"), "Split 4 of 13");
  const getTop = async () => (await app.getLocator("space.enlarge").boundingBox())?.y ?? 0;
  const before = await getTop();
  const cdpSession = await app.page.context().newCDPSession(app.page);
  await cdpSession.send("Input.dispatchTouchEvent", {
    type: "touchStart",
    touchPoints: [{ x: 200, y: 430 }],
  });
  for (let y = 410; y >= 230; y -= 20) {
    await cdpSession.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: 200, y }] });
  }
  await cdpSession.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await app.waitUntilIdle();
  assert.equal(before - (await getTop()), 180);
  await app.tap("sidebar.toggle");
  assert.match(await app.getText("score.test"), /Test accuracy: \d/);
  await app.close();
});
