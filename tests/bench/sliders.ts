// Times one change of Noise and one step, with 500 rows and 100 members, until the page is idle.
import { type AppPage, startSite } from "../browser/driver.ts";
import { formatHeader, formatNumber, formatRow } from "./report.ts";
import { traceAction } from "./trace.ts";

const NOISE_FRACTIONS = [0.3, 0.1, 0.4, 0.2, 0.35, 0.15, 0.25];
const getMedian = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

/** Returns the median time and the median longest task. The pointer is already over the control. */
async function timeClicks(app: AppPage, id: string, fractions: number[]): Promise<string[]> {
  const results = [];
  for (const fraction of fractions) {
    await app.page.mouse.move(...(await app.getPoint(id, fraction)));
    await app.waitUntilIdle();
    const click = async () => {
      await app.page.mouse.down();
      await app.page.mouse.up();
      await app.waitUntilIdle();
    };
    results.push(await traceAction(app, click));
  }
  return [results.map(({ total }) => total), results.map(({ longestTask }) => longestTask)].map((values) =>
    formatNumber(getMedian(values)),
  );
}

async function timeBuild(name: string, directory?: string): Promise<void> {
  const site = await startSite(directory);
  const app = await site.open();
  await app.selectOption("data.table", /moons/i);
  await app.type("data.size.value", "500");
  for (const screen of ["bagging", "boosting", "voting"]) {
    await app.click(`screen.${screen}`);
    if (screen === "voting") await app.selectOption("voting.source", "The bagged members");
    else await app.type("model.size.value", "100");
    const slider = await timeClicks(app, "data.noise", NOISE_FRACTIONS);
    const step = await timeClicks(app, "steps.back", NOISE_FRACTIONS);
    await app.click("steps.scrubber", 1);
    console.log(formatRow(name, screen, ...slider, ...step));
  }
  await site.close();
}

export async function timeSliders(baselineDirectory?: string): Promise<void> {
  const titles = ["Noise, ms", "Longest task, ms", "Step, ms", "Longest task, ms"];
  console.log(`\n## Sliders\n\n${formatHeader("Build", "Screen", ...titles)}`);
  if (baselineDirectory) await timeBuild("baseline", baselineDirectory);
  await timeBuild("current");
}
