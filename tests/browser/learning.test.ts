import assert from "node:assert/strict";
import { test } from "node:test";
import { type AppPage, makeTextFile, useSite } from "./driver.ts";

const site = useSite();
const getStepLabel = (app: AppPage) => app.getLocator("steps.scrubber").getAttribute("aria-valuetext");
const getCalculationText = async (app: AppPage, card: string) =>
  (await app.getTexts(`${card}.line`)).join("\n");

test("the watermelon table works on the tree, bagging, boosting and voting screens", async () => {
  const app = await site.current.open({ reducedMotion: "no-preference" });
  await app.upload("tests/reference/data/watermelon.csv");
  await app.click("steps.scrubber", 0);
  assert.match(await app.getText("steps.narration"), /All 17 rows start in one leaf/);
  await app.click("steps.next");
  assert.match(await app.getText("steps.narration"), /纹理 has the highest information gain, 0\.381/);
  const [best] = await app.getRows("why.why.table");
  assert.deepEqual([best?.[0], best?.at(-1)], ["纹理", "0.381"]);
  assert.match(await getCalculationText(app, "working.working"), /0\.998 − 7?.*= 0\.381/);

  await app.click("screen.bagging");
  assert.equal(await getStepLabel(app), "Bag 30 of 30");
  await app.seek(4);
  assert.equal(await getStepLabel(app), "Bag 4 of 30");
  const [, repeatedCount, outOfBagCount] =
    /(\d+) were drawn more than once and (\d+) never/.exec(await app.getText("steps.narration")) ?? [];
  assert.match(
    await getCalculationText(app, "bag_numbers.bag"),
    new RegExp(
      `${repeatedCount} several times, ${outOfBagCount} never\nOut of bag: ${outOfBagCount} / 17.*\n.*35\\.7% → 36\\.8%`,
    ),
  );
  await app.click("bag_grid.grid.figure", 0.14, 0.25);
  assert.match(await app.getText("bag_numbers.follow.note"), /^Row \d+ .* is in/);
  await app.click("gallery.members.figure.member.1");
  // The selected row selects the leaf that it reaches in the member.
  assert.match(await app.getText("why.title"), /Why stop here/);
  await app.click("member.back");

  await app.click("screen.boosting");
  await app.seek(3);
  await app.click("steps.back");
  assert.equal(await getStepLabel(app), "Round 2 of 50");

  await app.click("screen.voting");
  await app.selectOption("voting.source", "The bagged members");
  assert.equal(await getStepLabel(app), "Member 30 of 30");
  const rules = await app.getRows("rule_scores.scores.table");
  assert.deepEqual(
    rules.slice(1, 4).map(([name]) => name),
    ["Plurality", "Absolute majority", "Soft vote"],
  );
  for (const [, accuracy] of rules) assert.match(accuracy ?? "", /^\d+\.\d%$/);
  await app.close();
});

test("the ten-point AdaBoost example gives the textbook's α", async () => {
  const app = await site.current.open();
  await app.selectOption("data.table", "Ten points");
  await app.click("screen.boosting");
  await app.selectOption("model.base.criterion", "Misclassification error");
  await app.click("steps.scrubber", 0);
  for (const alpha of ["0.424", "0.650", "0.752"]) {
    await app.click("steps.next");
    assert.match(await getCalculationText(app, "worked.steps"), new RegExp(`α = ½ ln.* = ${alpha}`));
  }
  assert.equal(await app.getText("score.train"), "Training accuracy: 100.0%");
  await app.close();
});

test("dragging a weight flips a row on which hard and soft voting disagree", async () => {
  const app = await site.current.open();
  await app.click("screen.voting");
  for (const index of [6, 5, 4, 3]) await app.click(`committee.${index}.remove`);
  for (const name of ["Naive Bayes", "Random forest"]) await app.selectOption("committee.add", name);
  assert.equal(await app.getText("voter.4"), "#5 Random forest × 100");
  await app.selectOption("voting.rival", "Plurality against Soft vote");
  const [, , hard, soft] = (await app.getRows("disputed.rows.table"))[0] ?? [];
  assert.notEqual(hard, soft);
  await app.click("disputed.rows.table.row.0");
  const getWeightedVote = async () =>
    /^Weighted vote: .* → (\w+)$/m.exec(await getCalculationText(app, "ballot.ballot"))?.[1];
  assert.equal(await getWeightedVote(), hard);

  const memberIndex = (await app.findId("ballot.ballot.figure.member", new RegExp(`^#\\d: ${soft}`)))
    .split(".")
    .at(-1);
  await app.drag(
    await app.getPoint(`voter.${memberIndex}.weight`, 0.25),
    await app.getPoint(`voter.${memberIndex}.weight`, 0.99),
  );
  assert.equal(await getWeightedVote(), soft);
  await app.close();
});

test("editing a manual vote updates the combined prediction", async () => {
  const app = await site.current.open();
  await app.click("screen.voting");
  await app.click("voting.mode.2");
  const getPluralityRow = async () => (await app.getRows("hand_rules.rules.table"))[0];
  assert.deepEqual(await getPluralityRow(), ["Plurality", "100.0%", "A (2 : 1)", "A (2 : 1)", "A (2 : 1)"]);
  await app.type("hand.grid.table.row.1.2", "0.4 0.6");
  assert.deepEqual(await getPluralityRow(), ["Plurality", "66.7%", "B (1 : 2)", "A (2 : 1)", "A (2 : 1)"]);
  await app.click("hand.grid.table.row.1.2");
  for (const vote of ["2/3", "40%"]) {
    await app.page.keyboard.type(vote);
    await app.press("Tab");
  }
  assert.deepEqual((await getPluralityRow())?.slice(2, 4), ["A (2 : 1)", "B (1 : 2)"]);
  await app.close();
});

test("a manual split is scored and its tree completed, and the quiz accepts a tied feature", async () => {
  const app = await site.current.open();
  await app.selectOption("data.table", "Watermelon 3.0");
  await app.click("growing.mode.1");
  await app.selectOption("hand_split.feature", "密度");
  assert.equal(await app.getText("hand_split.gain"), "Gain 0.262; the best is 0.381.");
  await app.click("hand_split.threshold", 0.99);
  assert.doesNotMatch(await app.getText("hand_split.gain"), /^Gain 0.262/);
  await app.click("growing.mode.0");
  assert.match(await app.getText("tree.diagram.figure.node.0"), /^密度 ≤/);
  assert.equal(await app.getText("score.train"), "Training accuracy: 100.0%");

  await app.upload(makeTextFile("tie.csv", "a,b,y\nu,p,no\nu,p,no\nv,q,yes\nv,q,yes\n"));
  await app.click("growing.mode.2");
  await app.click("quiz.1");
  assert.match(await app.getText("quiz.quiz.note"), /^Right: b ties with a/);
  await app.close();
});

test("a long job can be cancelled, resumed and replaced", async () => {
  const app = await site.current.open();
  await app.type("data.size.value", "12000");
  await app.click("screen.bagging");
  await app.click("model.size.value");
  await app.page.keyboard.insertText("50000");
  await app.page.keyboard.press("Enter");
  await app.getLocator("steps.cancel").waitFor({ state: "attached" });
  await app.click("steps.cancel");
  assert.match(await app.getText("steps.progress"), /^\d+ of 50000 trained$/);
  assert.equal(await app.getText("steps.cancel"), "Resume");
  await app.type("model.size.value", "200");
  assert.match((await getStepLabel(app)) ?? "", /of 200$/);
  await app.close();
});
