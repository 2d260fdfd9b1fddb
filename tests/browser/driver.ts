// Drives the built site in Chromium with real pointer and key events, locating elements through the
// accessibility tree.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { delimiter, join } from "node:path";
import { after, before } from "node:test";
import {
  type Browser,
  type BrowserContextOptions,
  chromium,
  type FileChooser,
  type Page,
} from "playwright-core";
import sirv from "sirv";

// The site must work on any static host, under any sub-path.
const SUB_PATH = "/some/course/coppice/";

/** Returns `override`, or else the path of the first of `names` on the PATH. */
export function findProgram(names: string[], override: string | undefined): string {
  const directories = (process.env.PATH ?? "").split(delimiter);
  const found =
    override ??
    names.flatMap((name) => directories.map((directory) => join(directory, name))).find(existsSync);
  assert.ok(found, `none of ${names.join(", ")} is on the PATH`);
  return found;
}

export async function serveSite(directory = "dist/site") {
  const serveFile = sirv(directory, { dev: true });
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(SUB_PATH)) return response.writeHead(404).end();
    request.url = request.url.slice(SUB_PATH.length - 1);
    return serveFile(request, response);
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { server, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${SUB_PATH}` };
}

function makeFullViewState(url: string) {
  const localStorage = [{ name: "coppice.layout", value: "full" }];
  return { cookies: [], origins: [{ origin: new URL(url).origin, localStorage }] };
}

export async function startSite(directory?: string) {
  const { server, url } = await serveSite(directory);
  const browser = await chromium.launch({
    executablePath: findProgram(["chromium", "chromium-browser", "google-chrome"], process.env.CHROMIUM),
    args: ["--enable-unsafe-swiftshader"],
  });
  return {
    url,
    /** In a fresh browser profile. */
    open: (options: BrowserContextOptions = {}, pageUrl = url) =>
      AppPage.open(browser, pageUrl, {
        storageState: makeFullViewState(pageUrl.startsWith("http") ? pageUrl : url),
        ...options,
      }),
    /** In a profile that has not yet chosen the full view. */
    openFirstVisit: (options: BrowserContextOptions = {}) => AppPage.open(browser, url, options),
    async close() {
      await browser.close();
      server.close();
    },
  };
}

export class AppPage {
  readonly page: Page;
  readonly errors: string[] = [];
  readonly requests: string[] = [];

  constructor(page: Page) {
    this.page = page;
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => this.errors.push(error.stack ?? error.message));
    page.on("console", (message) => message.type() === "error" && this.errors.push(message.text()));
    page.on("request", (request) => this.requests.push(request.url()));
  }

  static async open(browser: Browser, url: string, options: BrowserContextOptions): Promise<AppPage> {
    const context = await browser.newContext({
      viewport: { width: 1440, height: 860 },
      locale: "en-GB",
      reducedMotion: "reduce",
      serviceWorkers: "block", // their requests would bypass page.route()
      ...options,
    });
    const app = new AppPage(await context.newPage());
    await app.page.goto(url);
    await app.waitUntilIdle();
    return app;
  }

  async close(): Promise<void> {
    await this.page.context().close();
    assert.deepEqual(this.errors, []);
  }

  async waitUntilIdle(): Promise<void> {
    // Unlike evaluate(), this also times out while the page's main thread is blocked.
    await this.page
      .waitForFunction(() => document.body.ariaBusy === "false", undefined, { polling: 15 })
      .catch((error) =>
        assert.fail(`Timed out waiting for the page to become idle: ${[error, ...this.errors].join("\n")}`),
      );
  }

  getLocator(id: string) {
    return this.page.locator(`[data-id="${id}"]`);
  }

  async hasElement(id: string): Promise<boolean> {
    return (await this.getLocator(id).count()) > 0;
  }

  async getText(id: string): Promise<string> {
    assert.ok(await this.hasElement(id), `no element has data-id ${id}`);
    return (await this.getLocator(id).textContent()) ?? "";
  }

  /** Returns the text of every element whose id starts with `prefix`. */
  async getTexts(prefix: string): Promise<string[]> {
    return this.page.locator(`[data-id^="${prefix}"]`).allTextContents();
  }

  /** Returns the visible rows of a table, without its header. */
  getRows(id: string): Promise<string[][]> {
    return this.getLocator(id).evaluate((table) =>
      [...table.children].slice(1).map((row) => [...row.children].map((cell) => cell.textContent ?? "")),
    );
  }

  async getRect(id: string) {
    assert.ok(await this.hasElement(id), `no element has data-id ${id}`);
    const readRect = () =>
      this.getLocator(id).evaluate((element) => element.getBoundingClientRect().toJSON());
    const rect = await readRect();
    if (rect.width > 8 && rect.height > 8) return rect;
    // Focusing an element scrolls it into view.
    await this.getLocator(id).focus();
    await this.waitUntilIdle();
    await this.getLocator(id).blur();
    return readRect();
  }

  /** `xFraction` and `yFraction` are relative to the element's bounding rectangle. */
  async getPoint(id: string, xFraction = 0.5, yFraction = 0.5): Promise<[number, number]> {
    const { x, y, width, height } = await this.getRect(id);
    return [x + xFraction * width, y + yFraction * height];
  }

  async click(id: string, xFraction = 0.5, yFraction = 0.5): Promise<void> {
    await this.page.mouse.click(...(await this.getPoint(id, xFraction, yFraction)));
    await this.waitUntilIdle();
  }

  async tap(id: string): Promise<void> {
    await this.page.touchscreen.tap(...(await this.getPoint(id)));
    await this.waitUntilIdle();
  }

  async findId(prefix: string, text: string | RegExp): Promise<string> {
    const pattern =
      typeof text === "string" ? new RegExp(`^${text.replace(/[^\p{L}\p{N} ]/gu, "\\$&")}$`) : text;
    const found = this.page.locator(`[data-id^="${prefix}"]`).filter({ hasText: pattern });
    assert.ok(
      (await found.count()) > 0,
      `no element with id prefix ${prefix} has text ${text}: ${await this.getTexts(prefix)}`,
    );
    return (await found.first().getAttribute("data-id")) ?? "";
  }

  async selectOption(menu: string, option: string | RegExp): Promise<void> {
    await this.click(menu);
    await this.click(await this.findId(`${menu}.menu`, option));
  }

  async type(field: string, text: string): Promise<void> {
    await this.click(field);
    await this.page.keyboard.press("ControlOrMeta+a");
    await (text ? this.page.keyboard.insertText(text) : this.page.keyboard.press("Delete"));
    await this.press("Enter");
  }

  /** Replaces the text of a field of several lines. */
  async typeLines(field: string, text: string): Promise<void> {
    await this.click(field);
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
    await this.press("Control+Enter");
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.waitUntilIdle();
  }

  async press(key: string): Promise<void> {
    await this.page.keyboard.press(key);
    await this.waitUntilIdle();
  }

  async seek(step: number): Promise<void> {
    await this.click("steps.scrubber", 0);
    for (let index = 0; index < step; index++) await this.click("steps.next");
  }

  async drag(from: [number, number], to: [number, number]): Promise<void> {
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    await this.page.mouse.move(...to, { steps: 4 });
    await this.waitUntilIdle();
    await this.page.mouse.up();
    await this.waitUntilIdle();
  }

  /** The contents of the file that `action` saves. */
  async download(action: () => Promise<void>): Promise<Buffer> {
    const [file] = await Promise.all([this.page.waitForEvent("download"), action()]);
    await this.waitUntilIdle();
    return readFileSync(await file.path());
  }

  async exportCard(card: string, format: string | RegExp): Promise<string> {
    return (await this.download(() => this.selectOption(`${card}.export`, format))).toString();
  }

  async getShareLink(): Promise<string> {
    await this.click("share");
    const link = await this.getLocator("share.address").inputValue();
    await this.press("Escape");
    return link;
  }

  async upload(file: Parameters<FileChooser["setFiles"]>[0], button = "open"): Promise<void> {
    const fileChooser = this.page.waitForEvent("filechooser");
    await this.click(button);
    await (await fileChooser).setFiles(file);
    await this.acceptPreview();
  }

  /** Waits for a table to open, and accepts its preview if it has one. */
  async acceptPreview(): Promise<void> {
    await this.waitUntilIdle();
    if (await this.hasElement("preview.accept")) await this.press("Enter");
  }
}

/** Registers the hooks that give a test file one site and one browser. */
export function useSite(): { current: Awaited<ReturnType<typeof startSite>> } {
  const site = { current: undefined as never as Awaited<ReturnType<typeof startSite>> };
  before(async () => {
    site.current = await startSite();
  });
  after(() => site.current.close());
  return site;
}

export const makeTextFile = (name: string, contents: string | Buffer) => ({
  name,
  mimeType: "text/plain",
  buffer: Buffer.from(contents),
});
