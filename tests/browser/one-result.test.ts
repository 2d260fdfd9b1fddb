// Share states what a link carries, and `coppice run` agrees with it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runCli } from "../cli/coppice.ts";
import { useSite } from "./driver.ts";

const site = useSite();

test("Share states the finished model's scores, on a dataset that is downloaded on first use", async () => {
  const app = await site.current.open();
  assert.match(await app.getText("score_caption"), /^So far: Split 3 of/);
  await app.selectOption("data.table", /Breast cancer/);
  assert.equal(await app.getText("score_caption"), "Finished model");
  const testScore = await app.getText("score.test");
  await app.press("Home");
  await app.page.reload();
  await app.waitUntilIdle();
  assert.match(await app.getText("score_caption"), /^So far: Split 0 of/);

  await app.click("screen.compare");
  await app.click("share");
  assert.match(await app.getText("share.model"), /CART/);
  assert.ok((await app.getText("share.scores")).endsWith(testScore));
  const link = await app.getLocator("share.address").inputValue();
  const { accuracy } = JSON.parse((await runCli(["run", link, "--json"])).stdout).test;
  assert.equal(testScore, `Test accuracy: ${(100 * accuracy).toFixed(1)}%`);
  await app.close();
});

test("a teacher's click takes effect although it commits a title, which adds rows to the dialog", async () => {
  const app = await site.current.open();
  await app.click("share");
  await app.click("share.teacher");
  await app.click("share.handout_title");
  await app.page.keyboard.type("Week 1");
  await app.page.mouse.click(...(await app.getPoint("share.data.1")), { delay: 150 });
  await app.waitUntilIdle();
  assert.equal(await app.getLocator("share.data.1").getAttribute("aria-current"), "true");
  assert.match(await app.getText("share.assignment"), /your instructions and locks/);
  await app.close();
});
