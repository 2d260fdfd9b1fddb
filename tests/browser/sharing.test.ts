import assert from "node:assert/strict";
import { test } from "node:test";
import { AppPage, makeTextFile, useSite } from "./driver.ts";

const site = useSite();
const getDisplayedTexts = (app: AppPage) =>
  Promise.all(["steps.narration", "worked.", "score."].map((prefix) => app.getTexts(prefix)));

test("a GBK table at round 5 renders identically in a fresh profile", async () => {
  const teacher = await site.current.open();
  await teacher.upload("tests/reference/data/gbk.csv");
  await teacher.click("screen.boosting");
  await teacher.seek(5);
  await teacher.click("worked.steps.table.row.1");
  assert.match(await teacher.getText("steps.narration"), /^Member 5 /);
  await teacher.click("share");
  assert.match(await teacher.getText("share.about"), /contains your table/);
  assert.ok(await teacher.hasElement("share.code"));
  await teacher.press("Escape");

  const student = await site.current.open({}, await teacher.getShareLink());
  assert.deepEqual(await getDisplayedTexts(student), await getDisplayedTexts(teacher));
  assert.match(await student.getText("data.target"), /等级/);
  const screenshotOptions = { clip: { x: 270, y: 56, width: 1160, height: 790 } };
  assert.ok(
    (await student.page.screenshot(screenshotOptions)).equals(
      await teacher.page.screenshot(screenshotOptions),
    ),
  );
  await Promise.all([teacher.close(), student.close()]);
});

test("a teacher's instructions and locks reach the student as text", async () => {
  const teacher = await site.current.open();
  await teacher.click("share");
  await teacher.click("share.teacher");
  await teacher.type("share.handout_title", "%s ## <b>作业</b>");
  await teacher.click("share.model.1");
  await teacher.click("share.data.2");
  await teacher.click("share.working.1");
  const student = await site.current.open({}, await teacher.getLocator("share.address").inputValue());
  assert.equal(await student.getText("brief.title"), "%s ## <b>作业</b>");
  assert.equal(await student.hasElement("data.table"), false);
  assert.doesNotMatch((await student.page.locator("main").textContent()) ?? "", /0\.094/);
  await student.click("model.type.0");
  assert.equal(await student.getLocator("model.type.2").getAttribute("aria-current"), "true");
  await student.click("growing.mode.1");
  await student.selectOption("hand_split.feature", "x1");
  assert.ok(await student.hasElement("hand_split.threshold"));
  assert.equal(await student.hasElement("hand_split.gain"), false);
  await Promise.all([teacher.close(), student.close()]);
});

test("the autosave survives a reload, an invalid link, a valid link and a second tab", async () => {
  const app = await site.current.open();
  const link = await app.getShareLink();
  assert.ok(link.length < 300);
  await app.upload(makeTextFile("mine.csv", "x,y\n1,a\n2,a\n3,b\n4,b\n"));
  const assertUploadedTable = async (tab: AppPage) =>
    assert.equal(await tab.getText("data.table"), "Data: mine.csv");
  const load = async (tab: AppPage, url?: string) => {
    await (url ? tab.page.goto(url) : tab.page.reload());
    await tab.waitUntilIdle();
  };
  await load(app);
  await assertUploadedTable(app);
  await load(app, link.slice(0, -12));
  assert.match(await app.getText("message"), /truncated/);
  await assertUploadedTable(app);

  const second = new AppPage(await app.page.context().newPage());
  await load(second, site.current.url);
  await assertUploadedTable(second);
  await second.selectOption("data.table", "Iris");
  await app.page.bringToFront();
  await load(app);
  await assertUploadedTable(app);

  await load(app, link);
  assert.equal(await app.getText("data.table"), "Data: Moons");
  await app.click("steps.next");
  await app.selectOption("more", "Earlier work");
  await app.click(await app.findId("recent.", /^mine\.csv/));
  await assertUploadedTable(app);
  await app.close();
});

test("a project file restores tables and settings", async () => {
  const first = await site.current.open();
  await first.upload("tests/reference/data/watermelon.csv");
  await first.click("model.type.1");
  const project = await first.download(() => first.selectOption("more", "Save a project file"));
  const second = await site.current.open();
  await second.upload(makeTextFile("work.coppice.json", project));
  assert.deepEqual(
    await second.getTexts("tree.diagram.figure.node"),
    await first.getTexts("tree.diagram.figure.node"),
  );
  await Promise.all([first.close(), second.close()]);
});
