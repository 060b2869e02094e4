/** Large applications. How fast they are is for `bench/page.ts` to say. */

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { after, test } from "node:test";
import { launch, visit } from "./support/browser.ts";
import { ALL_VIEWS, saveReport } from "./support/emberbus.ts";
import { needs, Q72 } from "./support/files.ts";
import { manyStages, saveLog } from "./support/log.ts";
import { button, column, link, openTab, section, sortedBy, table } from "./support/page.ts";

const browser = await launch();
after(() => browser.close());

test("the report of TPC-DS query 72 is under 5 MB, with its plan", needs(Q72, Q72), async () => {
  const report = await saveReport(Q72, ...ALL_VIEWS);
  assert(statSync(report).size < 5_000_000, `${statSync(report).size} bytes`);

  await visit(browser, report, async (page) => {
    await table(page, "Stages").getByRole("link").first().click();
    await page
      .getByRole("complementary")
      .getByRole("link", { name: /^Query/ })
      .first()
      .click();
    await section(page, "Plan")
      .getByRole("button", { name: /Join.* rows/ })
      .first()
      .waitFor();
    await openTab(page, "Listeners");
    assert.equal(await page.getByText("Incomplete").count(), 0);
  });
});

test("10,000 stages are all there to sort and to find, and few are drawn", async () => {
  const report = await saveReport(saveLog(manyStages(10_000, 6789)), "-l", "status");

  await visit(browser, report, async (page) => {
    const stages = table(page, "Stages");
    await section(page, "Stages").getByText("10,000 finished").waitFor();
    const elements = await page.locator("*").count();
    assert(elements < 3000, `${elements} elements`);

    const sort = async (title: string, order: string) => {
      await button(stages, title).click();
      await sortedBy(stages, title, order).waitFor();
      return (await column(stages, "Stage"))[0];
    };
    assert.equal(await sort("Stage", "ascending"), "0");
    assert.equal(await sort("Stage", "descending"), "9999");
    assert.equal(await sort("Slowest task", "descending"), "6789");

    await page.getByLabel("Filter stages").fill("step 4321");
    await link(stages, "step 4321").waitFor();
    assert.deepEqual(await column(stages, "Stage"), ["4321"]);
  });
});
