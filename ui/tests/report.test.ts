/** Reports of real logs, opened from the disk. */

import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { launch, visit } from "./support/browser.ts";
import { saveReport } from "./support/emberbus.ts";
import { sampleLog } from "./support/files.ts";
import {
  button,
  column,
  having,
  link,
  openTab,
  section,
  sortedBy,
  table,
  tabTo,
} from "./support/page.ts";

const [ailing, etl] = await Promise.all([
  saveReport(sampleLog("ailing-spark-4.3")),
  saveReport(sampleLog("etl-spark-4.3")),
]);
const browser = await launch();
after(() => browser.close());

/** The descriptions are those that `tests/workloads/ailing.py` gives to its problems. */
async function finding(page: Page, description: string) {
  await page.getByRole("button", { name: /^Show all/ }).click();
  return section(page, "Findings").getByRole("listitem").filter({ hasText: description });
}

test("findings come first, the worst on top and in the list of applications", () =>
  visit(browser, ailing, async (page) => {
    const top = section(page, "Findings").getByRole("listitem").first();
    await top.getByText("Error", { exact: true }).waitFor();
    const headings = await page.getByRole("heading", { level: 2 }).allTextContents();
    assert.deepEqual(headings, [
      "Findings",
      "Settings",
      "Where the time went",
      "Sizing",
      "Timeline",
      "Jobs",
      "Stages",
      "Executors",
    ]);

    const title = await top.getByRole("heading").textContent();
    await link(page, "Applications").click();
    assert.deepEqual(await column(table(page, "Applications"), "Worst finding"), [
      `Error ${title}`,
    ]);
  }));

test("a finding leads to its stage, and so does a link to that", async () => {
  const showsTheStage = async (page: Page) => {
    const stage = page.getByRole("complementary", { name: /^Stage/ });
    await stage.getByText("one slow task", { exact: true }).waitFor();
    await stage.getByRole("img", { name: /^Task times: Min .* Max/ }).waitFor();
    return page.url();
  };
  const shared = await visit(browser, ailing, async (page) => {
    await (await finding(page, "one slow task")).getByRole("link", { name: /^Stage/ }).click();
    return showsTheStage(page);
  });
  await visit(browser, shared, showsTheStage);
});

test("a finding leads to its query's plan, with rows and time on the operators", () =>
  visit(browser, ailing, async (page) => {
    await link(await finding(page, "join on a repeated key"), "Query 3").click();
    const operators = section(page, "Plan").getByRole("button");
    await operators.filter({ hasText: /^BroadcastHashJoin.*600M rows/ }).click();
    await section(page, "Operator details").getByText("600,000,000").waitFor();
    assert((await operators.filter({ hasText: /\d m?s$/ }).count()) > 0);
    const slowest = await page
      .getByRole("list", { name: "Slowest" })
      .getByRole("link")
      .allTextContents();
    assert.equal(slowest[0], "BroadcastHashJoin");
    assert(!slowest.some((name) => name.includes("Codegen")), slowest.join());
  }));

test("a failed job shows its reason, and a stage its failed and slowest tasks", () =>
  visit(browser, etl, async (page) => {
    await page.getByLabel("Filter jobs").fill("failed");
    await table(page, "Jobs").getByRole("row").filter({ hasText: /^47/ }).getByRole("link").click();
    const job = page.getByRole("complementary", { name: "Job 47" });
    await job.getByText("Failure reason").waitFor();
    await table(page, "Stages of this job").getByRole("link").last().click();
    const stage = page.getByRole("complementary", { name: /^Stage/ });
    await stage.getByRole("heading", { name: "Failed tasks" }).waitFor();
    await stage
      .getByText(/^Task \d+, partition/)
      .first()
      .waitFor();
    assert((await stage.getByText(/\sat org\.apache\.spark/).count()) > 0);

    await page.goto(`${etl}#/?applications.find=job-failed`);
    await table(page, "Applications").getByRole("link").click();
    await table(page, "Stages").getByRole("link").first().click();
    await stage.getByRole("heading", { name: "Slowest tasks" }).waitFor();
  }));

test("the timeline is painted, and zooms", () =>
  visit(browser, etl, async (page) => {
    const canvas = await section(page, "Timeline").locator("canvas").elementHandle();
    const whole = await page.waitForFunction((element) => {
      const it = element as HTMLCanvasElement;
      const pixels = it.getContext("2d")?.getImageData(0, 0, it.width, it.height).data ?? [];
      // Axes and labels are grey, and bars are not.
      const coloured = (value: number, at: number) =>
        at % 4 === 0 && Math.abs(value - (pixels[at + 1] ?? 0)) > 40;
      return pixels.some(coloured) && it.toDataURL();
    }, canvas);
    await button(page, "Zoom in").click();
    await page.waitForFunction(([it, before]) => (it as HTMLCanvasElement).toDataURL() !== before, [
      canvas,
      whole,
    ] as const);
    assert.match(page.url(), /from=\d+&to=\d+/);
  }));

test("choosing a column lights up its sources and what depends on it", async () => {
  // These follow from `etl.py`; see `tests/all/lineage/etl.txt`.
  const dataset = (page: Page, name: RegExp) => page.getByRole("group", { name });
  const isLit = async (page: Page) => {
    await link(page.getByRole("list", { name: "Comes from" }), "orders.csv.qty").waitFor();
    const dependents = page.getByRole("list", { name: "Depends on it" });
    await dependents.getByRole("link", { name: /revenue\.revenue$/ }).waitFor();

    const fill = (name: RegExp, column: string) =>
      button(dataset(page, name), column).evaluate((it) => getComputedStyle(it).background);
    const unrelated = await fill(/orders\.csv$/, "order_date");
    assert.notEqual(await fill(/orders\.csv$/, "qty"), unrelated);
    assert.notEqual(await fill(/\brevenue$/, "revenue"), unrelated);
    return page.url();
  };
  const shared = await visit(browser, etl, async (page) => {
    await openTab(page, "Lineage");
    await button(dataset(page, /\borders$/), "amount").click();
    return isLit(page);
  });
  await visit(browser, shared, isLit);
});

test("the keyboard sorts a table, opens a job, closes it, and changes the view", () =>
  visit(browser, etl, async (page) => {
    const jobs = table(page, "Jobs");
    await tabTo(button(jobs, "Job"));
    await page.keyboard.press("Enter");
    await sortedBy(jobs, "Job", "descending").waitFor();
    assert.deepEqual((await column(jobs, "Job")).slice(0, 3), ["51", "50", "49"]);

    const first = jobs.getByRole("link").first();
    await tabTo(first);
    await page.keyboard.press("Enter");
    const details = page.getByRole("complementary", { name: "Job 51" });
    await having(details, ":focus").waitFor();
    await page.keyboard.press("Escape");
    await details.waitFor({ state: "detached" });
    await having(first, ":focus").waitFor();

    await link(page, "Overview").focus();
    await tabTo(link(page, "Listeners"));
    await page.keyboard.press("Enter");
    await section(page, "doctor").waitFor();
  }));

for (const [system, other] of [
  ["light", "dark"],
  ["dark", "light"],
] as const) {
  test(`the theme is ${system} with the system's, and ${other} once switched`, () => {
    const theme = (page: Page) =>
      page.getByRole("heading", { level: 1 }).evaluate((heading) => {
        const red = Number(getComputedStyle(heading).color.match(/\d+/)?.[0]);
        return red > 128 ? "dark" : "light";
      });
    const switchIt = async (page: Page) => {
      assert.equal(await theme(page), system);
      await button(page, "Switch theme").click();
      assert.equal(await theme(page), other);
      await page.reload();
      assert.equal(await theme(page), other);
    };
    return visit(browser, etl, switchIt, { colorScheme: system });
  });
}

test("a link to an application that is not there says so", () =>
  visit(browser, `${etl}#/app/another`, (page) =>
    page.getByRole("alert").getByText("Unknown application").waitFor(),
  ));
