// Visits every tab, then clicks, drags and types at random, with ImGui's assertions on. CLICKS, SAMPLES and
// SEED lengthen or vary the random run. tests/web/app/random_actions_test.cpp covers longer sequences.
import assert from "node:assert/strict";
import { test } from "node:test";
import { type AppPage, makeTextFile, useSite } from "./driver.ts";

const site = useSite();
const CLICKS = Number(process.env.CLICKS ?? 3);
const SAMPLE_COUNT = Number(process.env.SAMPLES ?? 2);
const SCREENS = ["data", "tree", "bagging", "boosting", "voting", "compare"];
// These leave the page, run without end, or ask for jobs that would take minutes.
const EXCLUDED_IDS =
  /^(screen|open|more|lesson|steps\.play|hand_split\.finish|data\.(size|table)|compare\.resamples)|\.size(\.value)?$|\.way\.menu\.option\.3$/;
const CARD_HEADER_IDS = /^[^.]+\.(title|export|tabs|tab\.[^.]+)$/;
// The same layout in a quarter of the pixels, since drawing in software is most of the time.
const LOW_RESOLUTION = { deviceScaleFactor: 0.5 };
const INPUT_TEXTS = ["", "0", "1", "2", "-1", "0.5", "1e300", "甲", "%s%n", "1-3"];

let state = Number(process.env.SEED ?? 1);
function random(): number {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return state / 2 ** 32;
}
const pick = <Item>(items: Item[]) => items[Math.floor(random() * items.length)] as Item;

async function performRandomAction(app: AppPage): Promise<string> {
  const items = await app.page.locator("main .item:not(p, h2, [role=table])").evaluateAll((all) =>
    all.map((item) => ({
      id: item.getAttribute("data-id") ?? "",
      tag: item.tagName,
      ...item.getBoundingClientRect().toJSON(),
    })),
  );
  // First a kind of control, so that a table's many cells do not crowd out the rest.
  const usable = items.filter(({ id, width, height }) => width > 4 && height > 4 && !EXCLUDED_IDS.test(id));
  const kind = pick([...new Set(usable.map(({ id }) => id.replace(/\d+/g, "")))]);
  const item = pick(usable.filter(({ id }) => id.replace(/\d+/g, "") === kind));
  if (!item) return "nothing";
  const pickPoint = (): [number, number] => [
    item.x + (0.05 + 0.9 * random()) * item.width,
    item.y + (0.05 + 0.9 * random()) * item.height,
  ];
  if (item.tag === "INPUT") await app.type(item.id, pick(INPUT_TEXTS));
  else if (item.tag === "DIV" && random() < 0.3) await app.drag(pickPoint(), pickPoint());
  else await app.page.mouse.click(...pickPoint());
  await app.waitUntilIdle();
  const opened = (await app.page.locator('[data-id*=".menu.option."]').count()) > 0;
  return opened && !item.id.includes(".menu.") ? `${item.id}, ${await performRandomAction(app)}` : item.id;
}

async function assertNoNaN(app: AppPage): Promise<void> {
  assert.doesNotMatch((await app.page.locator("main").textContent()) ?? "", /(?<![a-z])(nan|inf)(?![a-z])/i);
}

/** Returns the ids that match `pattern`, in drawing order. */
async function getIds(app: AppPage, pattern: RegExp): Promise<string[]> {
  const ids = await app.page
    .locator("[data-id]")
    .evaluateAll((all) => all.map((item) => item.getAttribute("data-id") ?? ""));
  return ids.filter((id) => pattern.test(id));
}

/** Cards are drawn last and each starts with its enlarge button, so its elements extend to the next one. */
async function assertCardHasContent(app: AppPage, card: string, description: string): Promise<void> {
  const ids = await getIds(app, /./);
  const following = ids.slice(ids.indexOf(`${card}.enlarge`) + 1);
  const endIndex = following.findIndex((id) => id.endsWith(".enlarge"));
  const cardIds = endIndex < 0 ? following : following.slice(0, endIndex);
  assert.ok(
    cardIds.some((id) => !CARD_HEADER_IDS.test(id)),
    `${description} displays nothing`,
  );
  await assertNoNaN(app);
}

async function visitTabs(app: AppPage, mode: string): Promise<void> {
  const cards = (await getIds(app, /\.enlarge$/)).map((id) => id.replace(/\.enlarge$/, ""));
  assert.ok(cards.length > 0 && !cards.includes("notice"), `${mode} has no cards`);
  for (const card of cards) {
    await assertCardHasContent(app, card, `${mode}: ${card}`);
    const unselectedTabs = await app.page
      .locator(`[data-id^="${card}.tab."]:not([aria-current])`)
      .evaluateAll((all) => all.map((item) => item.getAttribute("data-id") ?? ""));
    for (const tab of unselectedTabs) {
      await app.click(tab);
      await assertCardHasContent(app, card, `${mode}: ${tab}`);
    }
    // Tabs that do not fit in the header are listed in a menu.
    if (!(await app.hasElement(`${card}.tabs`))) continue;
    for (let index = 0, tabCount = 1; index < tabCount; index++) {
      await app.click(`${card}.tabs`);
      tabCount = (await app.getTexts(`${card}.tabs.menu.option.`)).length;
      await app.click(`${card}.tabs.menu.option.${index}`);
      await assertCardHasContent(app, card, `${mode}: ${card}, tab ${index}`);
    }
  }
}

// Cost complexity pruning and gradient boosting add tabs. The models are small, so that they train quickly.
const CLASSIFICATION_PROJECT = {
  data: { sample: "moons", size: 60 },
  split: { test: 0.3 },
  model: { type: "cart", prune: "cost_complexity" },
  page: {
    boosting: { type: "gradient_boosting", size: 5 },
    compare: { pinned: [{ type: "cart" }], resamples: 3 },
  },
};

// Test and validation files add tabs to the Data screen, and regression has its own diversity cards.
const COLUMNS = ["x", "y"].map((name) => ({
  name,
  values: Array.from({ length: 30 }, (_, row) => row + 0.5),
}));
const REGRESSION_PROJECT = {
  data: { file: "main", test_file: "test", validation_file: "validation", task: "regression" },
  model: { type: "cart" },
  tables: { main: COLUMNS, test: COLUMNS, validation: COLUMNS },
  page: {},
};

test("every tab of every card displays content, on every screen and in every mode", async () => {
  const app = await site.current.open(LOW_RESOLUTION);
  await app.upload(makeTextFile("classification.json", JSON.stringify(CLASSIFICATION_PROJECT)));
  assert.equal(await app.hasElement("message"), false);
  for (const screen of [...SCREENS, "lessons"]) {
    await app.click(`screen.${screen}`);
    await visitTabs(app, screen);
    const otherModes = await getIds(app, /^(growing|voting|compare)\.mode\.[1-9]$/);
    assert.equal(otherModes.length > 0, ["tree", "voting", "compare"].includes(screen), screen);
    for (const mode of otherModes) {
      await app.click(mode);
      await visitTabs(app, mode);
    }
  }

  await app.upload(makeTextFile("regression.json", JSON.stringify(REGRESSION_PROJECT)));
  await app.click("screen.data");
  assert.ok(await app.hasElement("tables.tab.validation"));
  await visitTabs(app, "regression data");
  await app.click("screen.voting");
  await app.click("voting.mode.1");
  await visitTabs(app, "regression diversity");
  await app.close();
});

test("random use of every screen finds no crash and no NaN", async () => {
  const app = await site.current.open(LOW_RESOLUTION);
  await app.click("data.table");
  const samples = await app.getTexts("data.table.menu.option");
  await app.press("Escape");
  assert.ok(samples.length >= 17);
  const firstIndex = Math.floor(random() * samples.length);
  for (let run = 0; run < SAMPLE_COUNT; run++) {
    const index = (firstIndex + Math.floor((run * samples.length) / SAMPLE_COUNT)) % samples.length;
    const actionLog = [`seed ${state}`, samples[index]];
    await app.selectOption("more", /^(Start afresh|重新开始)$/);
    await app.click("data.table");
    await app.click(`data.table.menu.option.${index}`);
    try {
      for (const screen of SCREENS) {
        await app.click(`screen.${screen}`);
        for (let click = 0; click < CLICKS; click++) {
          actionLog.push(await performRandomAction(app));
          await assertNoNaN(app);
        }
        if (!(await app.hasElement("more"))) await app.press("Escape");
        if (!(await app.hasElement("more"))) await app.press("Escape");
      }
    } catch (error) {
      assert.fail(`${actionLog.join(" > ")}\n${String(error).slice(0, 1500)}`);
    }
  }
  await app.close();
});
