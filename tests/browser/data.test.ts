import assert from "node:assert/strict";
import { test } from "node:test";
import { makeTextFile, useSite } from "./driver.ts";

const site = useSite();

test("an invalid file reports its line number and leaves the document unchanged", async () => {
  const app = await site.current.open();
  const before = await app.getText("steps.narration");
  await app.upload(makeTextFile("broken.csv", "a,b\n1,2\n3,4,5\n6,7\n"));
  assert.match(await app.getText("message"), /broken\.csv was not opened.* 3\b/);
  assert.equal(await app.getText("steps.narration"), before);
  await app.close();
});

test("undo reverts an import override and a column transform", async () => {
  const app = await site.current.open();
  await app.upload(makeTextFile("t.csv", "size,kind\n1,a\n-9,a\n100,b\n1000,b\n"));
  await app.click("screen.data");
  const getSizes = async () => (await app.getRows("tables.main.table")).map((row) => row[1]);
  await app.selectOption("column.0.more", "Take the logarithm");
  assert.match(await app.getText("message"), /-9 in row 2/);
  await app.type("reading.missing", "-9");
  assert.deepEqual(await getSizes(), ["1", "?", "100", "1000"]);
  await app.selectOption("column.0.more", "Binarise at the median");
  await app.click("tables.tab.prepared");
  assert.deepEqual(
    (await app.getRows("tables.prepared.table")).map((row) => row[1]),
    ["<= 100", "?", "<= 100", "> 100"],
  );
  await app.press("ControlOrMeta+z");
  await app.click("undo");
  assert.deepEqual(await getSizes(), ["1", "-9", "100", "1000"]);
  await app.click("redo");
  assert.deepEqual(await getSizes(), ["1", "?", "100", "1000"]);
  await app.close();
});

test("a new table accepts Chinese input and exports as CSV for Excel", async () => {
  const app = await site.current.open();
  await app.click("screen.data");
  await app.selectOption("data.new", "Type one in");
  await app.type("column.0.name", "色泽");
  for (const [row, cells] of [
    ["青绿", "1", "是"],
    ["=乌黑", "1", "否"],
  ].entries()) {
    for (const [column, text] of cells.entries())
      await app.type(`tables.main.table.row.${row}.${column + 1}`, text);
  }
  assert.match(
    await app.exportCard("tables", /CSV/),
    /^\uFEFF#,色泽,x2,class\r\n1,青绿,1,是\r\n2,"'=乌黑",1,否\r\n/,
  );
  await app.click("screen.tree");
  assert.match(await app.getText("tree.diagram.figure.node.0"), /^色泽/);
  await app.close();
});

test("exported predictions keep full precision, categories and missing values", async () => {
  const app = await site.current.open();
  await app.upload(makeTextFile("t.csv", "size,colour,kind\n0.123456789012,red,a\n?,blue,b\n7,blue,b\n"));
  await app.click("space.tab.rows");
  const lines = (await app.exportCard("space", /CSV/)).trim().split("\r\n");
  assert.deepEqual(
    lines.map((line) => line.split(",").slice(3).join()),
    ["P(a),P(b),size,colour", "1,0,0.123456789012,red", "0,1,?,blue", "0,1,7,blue"],
  );
  await app.close();
});

test("painted points train a tree", async () => {
  const app = await site.current.open();
  await app.click("screen.data");
  await app.selectOption("data.new", "Paint points on a plane");
  for (const [brush, yFraction] of [0.2, 0.8].entries()) {
    await app.click(`paint.brush.${brush}`);
    await app.drag(
      await app.getPoint("plane.paint.figure", 0.1, yFraction),
      await app.getPoint("plane.paint.figure", 0.9, yFraction),
    );
  }
  await app.click("screen.tree");
  assert.match(await app.getText("tree.diagram.figure.node.0"), /^x2 ≤/);
  assert.equal(await app.getText("score.train"), "Training accuracy: 100.0%");
  await app.close();
});

test("pasted cells open, and a file with no target is predicted", async () => {
  const app = await site.current.open();
  await app.page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "x\ty\n1\tlow\n2\tlow\n8\thigh\n9\thigh\n");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await app.acceptPreview();
  await app.click("data.more");
  await app.click("data.test.way");
  await app.upload(
    makeTextFile("new.csv", "x\n0\n7\n"),
    await app.findId("data.test.way.menu", "Another file…"),
  );
  await app.click("space.tab.rows");
  assert.deepEqual(
    (await app.getRows("space.rows.table")).map((row) => row[2]),
    ["low", "high"],
  );
  await app.close();
});

test("a block pasted into a cell fills the table, Enter moves down, and the plots follow", async () => {
  const app = await site.current.open({ permissions: ["clipboard-read", "clipboard-write"] });
  await app.click("screen.data");
  await app.selectOption("data.new", "Type one in");
  await app.page.evaluate(() => navigator.clipboard.writeText("1\t2\ta\r\n3\t\tb\r\n"));
  await app.click("tables.main.table.row.0.1");
  await app.press("ControlOrMeta+v");
  await app.type("tables.main.table.row.1.2", "4");
  await app.page.keyboard.type("5");
  await app.press("Enter");
  assert.deepEqual((await app.getRows("tables.main.table")).slice(0, 3), [
    ["1", "1", "2", "a"],
    ["2", "3", "4", "b"],
    ["3", "?", "5", "?"],
  ]);
  assert.ok(await app.hasElement("plane.scatter.figure"));
  await app.close();
});

test("the preview asks for the target, and a step with a bad formula is corrected and survives a reload", async () => {
  const app = await site.current.open();
  await app.page
    .locator("#picker")
    .setInputFiles(makeTextFile("t.csv", "label,a,b\nx,1,2\ny,3,4\nx,5,6.5\n"));
  await app.getLocator("preview.accept").waitFor();
  await app.waitUntilIdle();
  assert.match(await app.getText("preview.task"), /2 classes: x, y/);
  await app.selectOption("preview.target", "b");
  assert.match(await app.getText("preview.task"), /^Regression/);
  await app.click("preview.accept");

  await app.click("screen.data");
  await app.click("columns.tab.steps");
  await app.selectOption("steps_menu", /formula/);
  await app.type("step.name", "z");
  await app.type("step.formula", "a * c");
  await app.click("step.add");
  assert.match(await app.getText("step.error"), /character 5.*“c”/);
  await app.type("step.formula", "a * a");
  await app.click("step.add");
  await app.click("tables.tab.prepared");
  await app.page.reload();
  await app.waitUntilIdle();
  assert.deepEqual(
    (await app.getRows("tables.prepared.table")).map((row) => row.at(-1)),
    ["1", "9", "25"],
  );
  await app.close();
});
