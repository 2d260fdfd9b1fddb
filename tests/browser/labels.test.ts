// Lists every label that the page had to shorten, on each screen and mode.
import assert from "node:assert/strict";
import { test } from "node:test";
import { useSite } from "./driver.ts";

const site = useSite();
const VIEWPORTS = [
  { width: 1280, height: 720 },
  { width: 1366, height: 650 },
  { width: 1440, height: 860 },
  { width: 390, height: 844 },
];

const MODES = {
  data: ["", 1],
  tree: ["growing", 4],
  bagging: ["", 1],
  boosting: ["boosting", 2],
  voting: ["voting", 4],
  evaluate: ["evaluate", 2],
  compare: ["compare", 5],
  lessons: ["", 1],
} as const;

for (const [locale, colorScheme] of [
  ["en-GB", "light"],
  ["zh-CN", "dark"],
] as const) {
  test(`no label is elided in ${locale}`, async () => {
    const app = await site.current.openFirstVisit({ locale, colorScheme });
    const elided: string[] = [];
    const collectElided = async (name: string) => {
      for (const viewport of VIEWPORTS) {
        await app.page.setViewportSize(viewport);
        await app.page.waitForFunction(
          (width) => document.querySelector("canvas")?.width === width,
          viewport.width,
        );
        await app.waitUntilIdle();
        const texts = JSON.parse((await app.page.locator("main").getAttribute("data-elided")) ?? "");
        elided.push(...texts.map((text: string) => `${name} at ${viewport.width}: ${text}`));
      }
      await app.page.setViewportSize(VIEWPORTS[0] ?? assert.fail());
      await app.page.waitForFunction(() => document.querySelector("canvas")?.width === 1280);
      await app.waitUntilIdle();
    };
    await collectElided("the simple view");
    await app.click("simple.leave");
    for (const [screen, [selector, modeCount]] of Object.entries(MODES)) {
      await app.click(`screen.${screen}`);
      for (let mode = 0; mode < modeCount; mode++) {
        if (selector) await app.click(`${selector}.mode.${mode}`);
        await collectElided(`${screen} ${mode}`);
      }
    }
    assert.deepEqual(elided, []);
    await app.close();
  });
}
