// Times the page in Chromium: the total duration and the longest main-thread task of each user action.
import { type AppPage, startSite } from "../browser/driver.ts";
import { formatHeader, formatNumber, formatRow } from "./report.ts";
import { traceAction } from "./trace.ts";

async function measure(app: AppPage, label: string, action: () => Promise<unknown>): Promise<void> {
  const { longestTask, total } = await traceAction(app, action);
  console.log(formatRow(label, formatNumber(longestTask), formatNumber(total / 1000)));
}

async function scrub(app: AppPage): Promise<void> {
  for (const fraction of [0.95, 0.1, 0.6, 0]) await app.click("steps.scrubber", fraction);
}

async function timeMediumTable(app: AppPage): Promise<void> {
  await app.selectOption("data.table", /moons/i);
  await app.type("data.size.value", "12000");
  await app.click("screen.boosting");
  await measure(app, "12,000 rows: 2,000 AdaBoost rounds", () => app.type("model.size.value", "2000"));
  await app.click("screen.bagging");
  await app.click("model.type.1");
  await measure(app, "12,000 rows: a forest of 500", () => app.type("model.size.value", "500"));
  const measureStep = (label: string, action: () => Promise<unknown>) =>
    measure(app, `12,000 rows: ${label}`, action);
  await app.click("screen.voting");
  await measureStep("every rule on those 500, with stacking", () =>
    app.selectOption("voting.source", "The bagged members"),
  );
  await measureStep("their diversity", () => app.click("voting.mode.1"));
  await app.click("screen.tree");
  await measureStep("prune by cross-validation", () => app.selectOption("model.prune", /Cost/));
  await measureStep("export the tree as PNG", () => app.exportCard("tree", /PNG/));
  await measureStep("a report of all of it", () =>
    app.download(() => app.selectOption("more", "Save a report")),
  );
}

async function timeBiasVariance(app: AppPage): Promise<void> {
  await app.selectOption("data.table", /sine/i);
  await app.click("screen.compare");
  await app.click("compare.mode.3");
  await measure(app, "260 rows: bias and variance, 50,500 trees", () =>
    app.type("compare.resamples.value", "500"),
  );
}

async function timeLargeTable(app: AppPage, path: string): Promise<void> {
  const measureStep = (label: string, action: () => Promise<unknown>) =>
    measure(app, `100,000 × 20: ${label}`, action);
  await measureStep("open, and grow a tree", () => app.upload(path));
  await measureStep("scrub the tree", () => scrub(app));
  await measureStep("save a project file", () =>
    app.download(() => app.selectOption("more", "Save a project file")),
  );
  await app.click("space.tab.rows");
  await measureStep("export the predictions", () => app.exportCard("space", /CSV/));
  for (const screen of ["Bagging", "Boosting"]) {
    await measureStep(screen, () => app.click(`screen.${screen.toLowerCase()}`));
    await measureStep(`scrub ${screen}`, () => scrub(app));
  }
  await measureStep("Evaluate", () => app.click("screen.evaluate"));
  await measureStep("metrics on every row", () =>
    app.selectOption("judged_errors.mistakes.part", /Training/),
  );
  await measureStep("move the cut-off", () => app.click("evaluate.cutoff", 0.2));
  await measureStep("explain a row", () => app.click("evaluate.mode.1"));
  for (const screen of ["Voting", "Compare", "Data"])
    await measureStep(screen, () => app.click(`screen.${screen.toLowerCase()}`));
}

export async function timePage(largeTable: string): Promise<void> {
  const site = await startSite();
  const first = await site.open();
  const drawn = await first.page.evaluate(() => performance.now());
  console.log(`\n## The page\n\nA first visit is drawn and idle after ${formatNumber(drawn)} ms.\n`);
  console.log(formatHeader("Action", "Longest task, ms", "Until idle, s"));
  await timeMediumTable(first);
  await timeBiasVariance(await site.open());
  await timeLargeTable(await site.open(), largeTable);
  await site.close();
}
