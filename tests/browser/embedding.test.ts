// The page inside a course page's <iframe>.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { type TestContext, test } from "node:test";
import { useSite } from "./driver.ts";

const site = useSite();
const SANDBOX = "allow-scripts allow-same-origin";

async function openFrame(context: TestContext, isCrossOrigin: boolean, attributes: string) {
  const html = `<iframe src="${site.current.url}" width="1400" height="820" ${attributes}></iframe>`;
  const server = createServer((_, response) => response.setHeader("Content-Type", "text/html").end(html));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { page } = await site.current.open();
  context.after(async () => {
    await page.context().close();
    server.close();
  });
  const sameOriginUrl = `${site.current.url}course`;
  await page.route(sameOriginUrl, (route) => route.fulfill({ contentType: "text/html", body: html }));
  await page.goto(
    isCrossOrigin ? `http://127.0.0.1:${(server.address() as AddressInfo).port}/` : sameOriginUrl,
  );
  const frame = page.frameLocator("iframe");
  const getLocator = (id: string) => frame.locator(`[data-id="${id}"]`);
  const waitUntilIdle = () => frame.locator('body[aria-busy="false"]').waitFor({ state: "attached" });
  await waitUntilIdle();
  const click = async (id: string) => {
    await getLocator(id).click({ force: true });
    await waitUntilIdle();
  };
  /** Returns the messages shown after saving a project file. */
  const saveProject = async () => {
    for (const id of ["share", "share.project", "share.close"]) await click(id);
    return (await getLocator("message").allTextContents()).join();
  };
  return { page, frame, getLocator, click, saveProject };
}

test("a same-origin sandbox without allow-downloads reports the blocked download", async (context) => {
  const { saveProject } = await openFrame(context, false, `sandbox="${SANDBOX}"`);
  assert.match(await saveProject(), /^The file was not saved/);
});

test("a cross-origin sandbox reports that the download may be blocked", async (context) => {
  const { saveProject } = await openFrame(context, true, `sandbox="${SANDBOX}"`);
  assert.match(await saveProject(), /may block downloads/);
});

test("a frame that allows downloads saves without a warning", async (context) => {
  for (const isCrossOrigin of [false, true]) {
    const attributes = isCrossOrigin ? "" : `sandbox="${SANDBOX} allow-downloads"`;
    const { page, saveProject } = await openFrame(context, isCrossOrigin, attributes);
    const [, messages] = await Promise.all([page.waitForEvent("download"), saveProject()]);
    assert.equal(messages, "");
  }
});

test("a cross-origin frame without clipboard-write reports the blocked copy", async (context) => {
  const { click, getLocator } = await openFrame(context, true, "");
  await click("share");
  assert.match((await getLocator("share.cannot_copy").textContent()) ?? "", /would not copy/);
});

test("a sandbox without allow-same-origin is named as the cause of a failed start", async (context) => {
  const { frame } = await openFrame(context, true, 'sandbox="allow-scripts"');
  assert.match(await frame.locator("#notice").innerText(), /needs allow-same-origin/);
});
