// Serves faulty files from a mock host, and checks that the page names each cause and recovers.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, resolve } from "node:path";
import { type TestContext, test } from "node:test";
import { pathToFileURL } from "node:url";
import { type AppPage, makeTextFile, useSite } from "./driver.ts";

const site = useSite();
const MODULE = /^coppice-.*\.wasm$/;
const SCRIPT = /^coppice-.*\.js$/;
const WORKER = /^worker-/;
const READER = /^reader-/;
const CONTENT_TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
const TABLE = makeTextFile("t.csv", "size,kind\n1,a\n2,a\n3,b\n4,b\n");

type Respond = (response: ServerResponse, bytes: Buffer) => void;
const MISSING = /no longer has.*找不到/s;
const DAMAGED = /is damaged.*已损坏/s;
const NOT_DOWNLOADED = /could not be downloaded.*下载失败/s;
const FAULTS = {
  truncated: [(response, bytes) => response.end(bytes.subarray(0, bytes.length / 2)), DAMAGED],
  empty: [(response) => response.end(), DAMAGED],
  "an HTML page": [(response) => response.setHeader("Content-Type", "text/html").end("<p>Log in"), DAMAGED],
  missing: [(response) => response.writeHead(404).end(), MISSING],
  unavailable: [(response) => response.writeHead(503, { "Cache-Control": "no-store" }).end(), NOT_DOWNLOADED],
  disconnected: [(response) => response.destroy(), NOT_DOWNLOADED],
} satisfies Record<string, [Respond, RegExp]>;

/** The host lets the browser cache every response, so recovery requires bypassing the cache. */
async function openWithFault(context: TestContext, pattern: RegExp, respond: Respond, locale = "en-GB") {
  let isFaulty = true;
  const server = createServer((request, response) => {
    const name = request.url?.slice(1) || "index.html";
    response.setHeader("Cache-Control", "max-age=3600");
    if (!readdirSync("dist/site").includes(name)) return response.writeHead(404).end();
    response.setHeader("Content-Type", CONTENT_TYPES[extname(name)]);
    const bytes = readFileSync(`dist/site/${name}`);
    return isFaulty && pattern.test(name) ? respond(response, bytes) : response.end(bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const app = await site.current.open(
    { locale },
    `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
  );
  context.after(async () => {
    await app.page.context().close();
    server.close();
  });
  const repairHost = () => {
    isFaulty = false;
  };
  return { app, repairHost };
}

const getNotice = (app: AppPage) => app.page.locator("#notice[role=alert]").innerText();

async function retryAndExpectStart(app: AppPage): Promise<void> {
  await app.page.getByRole("button", { name: "Retry / 重试" }).click();
  await app.getLocator("steps.narration").waitFor({ state: "attached" });
}

async function startLargeForest(app: AppPage): Promise<void> {
  await app.type("data.size.value", "30000");
  await app.click("screen.bagging");
}

test("a damaged download of the other screens is named, and the next try replaces it", async (context) => {
  const { app, repairHost } = await openWithFault(context, /^screens-/, FAULTS.truncated[0]);
  await app.click("screen.bagging");
  assert.match(await app.getText("message"), /is damaged/);
  repairHost();
  await app.click("screen.tree");
  await app.click("screen.bagging");
  assert.match(await app.getText("steps.narration"), /bag/i);
});

test("every file of the site but its two entry points has a content hash in its name", () => {
  const names = readdirSync("dist/site");
  assert.deepEqual(
    names.filter((name) => !/-\w{8,}\.(js|wasm|txt)$/.test(name)),
    ["index.html", "service-worker.js"],
  );
  const hash = createHash("sha256").update(readFileSync("build/wasm/main.wasm")).digest("hex");
  assert.ok(names.includes(`coppice-${hash.slice(0, 12)}.wasm`));
});

for (const [fileKind, pattern] of Object.entries({ module: MODULE, script: SCRIPT })) {
  for (const [faultName, [respond, expected]] of Object.entries(FAULTS)) {
    test(`the page reports a ${fileKind} that is ${faultName}, and Retry recovers`, async (context) => {
      const { app, repairHost } = await openWithFault(context, pattern, respond);
      assert.match(await getNotice(app), expected);
      assert.doesNotMatch(await getNotice(app), /memory|SIMD/);
      repairHost();
      await retryAndExpectStart(app);
    });
  }
}

test("a module of the expected size with different content is reported as damaged", async (context) => {
  const { app } = await openWithFault(context, MODULE, (response, bytes) =>
    response.end(bytes.fill(1, bytes.length - 8)),
  );
  assert.match(await getNotice(app), DAMAGED);
});

test("Retry replaces a cached index.html whose module no longer exists", async (context) => {
  const { app, repairHost } = await openWithFault(context, /^index/, (response, bytes) => {
    // The policy names the inline script by its hash, so it must be removed along with the edit.
    const html = bytes.toString().replace(/<meta http-equiv[^>]*>/, "");
    response.end(html.replace(/coppice-\w+\.wasm/, "coppice-000000000000.wasm"));
  });
  assert.match(await getNotice(app), MISSING);
  repairHost();
  await retryAndExpectStart(app);
});

for (const [fileKind, pattern] of Object.entries({ worker: WORKER, chunk: READER })) {
  for (const [faultName, [respond, expected]] of Object.entries(FAULTS)) {
    test(`an import reports a ${fileKind} that is ${faultName}, and succeeds when repeated`, async (context) => {
      const { app, repairHost } = await openWithFault(context, pattern, respond);
      await app.upload(TABLE);
      assert.match(await app.getText("message"), new RegExp(expected.source.split(".*")[0]));
      assert.doesNotMatch(await app.getText("message"), /memory/);
      repairHost();
      await app.upload(TABLE);
      assert.match(await app.getText("message"), /4 rows/);
    });
  }
}

test("training reports a failed worker download in Chinese, and Resume recovers", async (context) => {
  const { app, repairHost } = await openWithFault(context, WORKER, FAULTS.disconnected[0], "zh-CN");
  await startLargeForest(app);
  await app.type("model.size.value", "500");
  assert.match(await app.getText("message"), /^训练已暂停。.*下载失败/);
  repairHost();
  await app.click("steps.cancel");
  assert.match((await app.getLocator("steps.scrubber").getAttribute("aria-valuetext")) ?? "", /500/);
  assert.equal(await app.hasElement("steps.cancel"), false);
});

test("an exception during start is named, and Retry recovers", async () => {
  const app = await site.current.open();
  await app.page.addInitScript(() => {
    if (sessionStorage.hasThrown) return;
    sessionStorage.hasThrown = true;
    window.matchMedia = () => {
      throw new TypeError("mock failure");
    };
  });
  await app.page.reload();
  assert.match(await getNotice(app), /could not start \(TypeError: mock failure\).*无法启动/s);
  await retryAndExpectStart(app);
  await app.page.context().close();
});

test("an exception during a frame is named, and not attributed to memory", async () => {
  const app = await site.current.open();
  await app.page.evaluate(() => {
    WebGL2RenderingContext.prototype.drawElements = () => {
      throw new TypeError("mock failure");
    };
  });
  await app.click("screen.bagging");
  assert.match(await getNotice(app), /internal error.*mock failure.*内部错误/s);
  assert.doesNotMatch(await getNotice(app), /memory/);
  await retryAndExpectStart(app);
  await app.page.context().close();
});

test("a failed allocation is reported as a lack of memory", async () => {
  const app = await site.current.open();
  await app.page.evaluate(() => {
    WebAssembly.Memory.prototype.grow = () => {
      throw new RangeError("mock failure");
    };
  });
  await app.upload(makeTextFile("large.coppice.json", " ".repeat(40e6)));
  assert.match(await getNotice(app), /ran out of memory.*内存不足/s);
  await app.page.context().close();
});

test("the site opened from a disk points to the single-file page", async () => {
  const app = await site.current.open({}, pathToFileURL(resolve("dist/site/index.html")).href);
  assert.match(await getNotice(app), /open coppice\.html instead/);
  await app.page.context().close();
});
