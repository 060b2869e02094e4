/** What the doctor says of a whole run: its time, its sizing and its settings. */

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, visit } from "./support/browser.ts";
import { Server, saveReport } from "./support/emberbus.ts";
import { sampleLog } from "./support/files.ts";
import { Script } from "./support/log.ts";
import { button, column, section, table } from "./support/page.ts";

const ailing = await saveReport(sampleLog("ailing-spark-4.3"));
const browser = await launch();
after(() => browser.close());

test("the parts of the time add up, and the bar names them", () =>
  visit(browser, ailing, async (page) => {
    const time = section(page, "Where the time went");
    await time.getByRole("img", { name: /^Useful work [\d.]+%, .*Finding: / }).waitFor();
    const parts = await time.getByRole("listitem").allTextContents();
    const sum = parts.reduce((sum, it) => sum + Number(it.match(/([\d.]+)%$/)?.[1]), 0);
    assert(Math.abs(sum - 100) < 1, parts.join());
  }));

test("findings propose settings, and those of the run can be copied", () =>
  visit(
    browser,
    ailing,
    async (page) => {
      await page.getByRole("button", { name: /^Show all/ }).click();
      const proposals = section(page, "Findings").getByText(/^Set spark\.\S+=\S+ \(now /);
      await proposals.first().waitFor();
      const settings = section(page, "Settings");
      await button(settings, "Copy").click();
      await settings.getByText("Copied").waitFor();
      const copied = await page.evaluate(() => navigator.clipboard.readText());
      assert.match(copied, /^(--conf \S+=\S+ \\\n)*--conf \S+=\S+$/);
    },
    { permissions: ["clipboard-read", "clipboard-write"] },
  ));

test("sizing appears on a live page when the application ends", async (t) => {
  const server = await Server.start({ flags: ["-l", "status", "-l", "doctor"] });
  t.after(() => server.stop());
  const script = new Script("sized");
  const job = () => script.runJob("sum", [30_000, 30_000, 30_000, 30_000]);
  await server.post(script.id, [...script.start("Sized"), ...job()]);

  await visit(browser, `${server.url}/#/app/sized`, async (page) => {
    await table(page, "Jobs").waitFor();
    assert.equal(await section(page, "Sizing").count(), 0);
    await server.post(script.id, script.end());
    const sizing = table(page, "Sizing");
    assert.equal((await column(sizing, "Note"))[0], "this run, needed");
    assert.equal((await column(sizing, "Time"))[0], "2 min 00 s");
    await section(page, "Sizing").getByRole("img").getByText("this run").waitFor();
    await section(page, "Sizing").getByText("too few samples").waitFor();
  });
});
