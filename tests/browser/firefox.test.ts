// A smoke test in a stock Firefox, over WebDriver BiDi. Playwright can drive only its own patched build.
import assert from "node:assert/strict";
import { test } from "node:test";
import { launch, type Page } from "puppeteer-core";
import { findProgram, serveSite } from "./driver.ts";

const toSelector = (id: string) => `[data-id="${id}"]`;
const waitUntilIdle = (page: Page) =>
  page.waitForFunction(() => document.body.ariaBusy === "false", { polling: 15 });
const getText = (page: Page, id: string) => page.$eval(toSelector(id), (element) => element.textContent);
const getValue = (page: Page, id: string) =>
  page.$eval(toSelector(id), (input: HTMLInputElement) => input.value);
const getStepLabel = (page: Page) =>
  page.$eval(toSelector("steps.scrubber"), (slider) => slider.ariaValueText);

async function clickElement(page: Page, id: string): Promise<void> {
  const rect = await page.$eval(toSelector(id), (element) => element.getBoundingClientRect().toJSON());
  await page.mouse.click(Math.round(rect.x + rect.width / 2), Math.round(rect.y + rect.height / 2));
  await waitUntilIdle(page);
}

test("Firefox starts the page, opens a CSV, trains on workers, and restores a reload and a link", async (context) => {
  const { server, url } = await serveSite();
  context.after(() => server.close());
  const browser = await launch({
    browser: "firefox",
    executablePath: findProgram(["firefox-esr", "firefox"], process.env.FIREFOX),
    // Without a display or a GPU, Firefox gets WebGL only from Mesa's surfaceless EGL.
    env: { ...process.env, MOZ_WEBGL_FORCE_EGL: "1", EGL_PLATFORM: "surfaceless" },
    defaultViewport: { width: 1440, height: 860 },
    extraPrefsFirefox: {
      "webgl.force-enabled": true,
      "gfx.x11-egl.force-enabled": true,
      "ui.prefersReducedMotion": 1,
      "intl.accept_languages": "en",
    },
  });
  context.after(() => browser.close());
  const errors: unknown[] = [];
  const openPage = async (page: Page, pageUrl: string) => {
    page.setDefaultTimeout(60_000);
    page.on("dialog", (dialog) => dialog.accept()); // a reload asks first while a save is in flight
    page.on("pageerror", (error) => errors.push(error));
    await page.goto(pageUrl);
    await waitUntilIdle(page);
    assert.equal(await page.evaluate(() => document.querySelector("#notice")?.textContent), undefined);
    return page;
  };

  const page = await openPage(await browser.newPage(), url);
  await clickElement(page, "simple.leave");
  assert.equal(await getStepLabel(page), "Split 2 of 21");
  await clickElement(page, "steps.next");
  assert.equal(await getStepLabel(page), "Split 3 of 21");

  await (await page.$("input#picker")).uploadFile("tests/reference/data/watermelon.csv");
  await page.waitForSelector(toSelector("preview.accept"));
  await waitUntilIdle(page);
  await clickElement(page, "preview.accept");
  assert.match(await getText(page, "message"), /17 rows/);

  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (...args) {
      document.documentElement.dataset.hasUsedWorker = "true";
      postMessage.apply(this, args);
    };
  });
  await clickElement(page, "screen.bagging");
  await clickElement(page, "model.size.value");
  await page.keyboard.type("5000\n");
  await waitUntilIdle(page);
  assert.match(await getStepLabel(page), /^\w+ 5,?000 of 5,?000$/);
  assert.equal(await page.evaluate(() => document.documentElement.dataset.hasUsedWorker), "true");

  // The reload also has to commit this text.
  await clickElement(page, "model.size.value");
  await page.keyboard.type("40");
  await page.reload();
  await waitUntilIdle(page);
  assert.equal(await getValue(page, "model.size.value"), "40");
  assert.match(await getText(page, "data.table"), /watermelon/);

  await clickElement(page, "share");
  const link = await getValue(page, "share.address");
  const linkedPage = await openPage(await (await browser.createBrowserContext()).newPage(), link);
  assert.equal(await getValue(linkedPage, "model.size.value"), "40");
  assert.match(await getText(linkedPage, "data.table"), /watermelon/);
  assert.deepEqual(errors, []);
});
