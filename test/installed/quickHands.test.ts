import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { openWorkbench } from "../../scripts/editor/workbench";
import { cli, folderWith, ROOT } from "../support";

const TOPICS = ["fog", "ferries", "wages", "cranes", "tickets", "storms", "repairs", "lorries"];
const ARTICLES = Object.fromEntries(
  TOPICS.map((topic) => [
    `${topic}.txt`,
    `The ${topic} were in the news.\n\n"We have waited long enough for the ${topic}, and we will wait no more."\n`,
  ]),
);
ARTICLES["known.txt"] = 'Tickets are void.\n\n"The harbour is closed," Ida Brandtner said.\n';

describe("quick hands, with Auto Save on", function () {
  this.timeout(240_000);
  let workbench, page, folder;
  const review = () => workbench.webview("page");
  const status = (text) => review().locator("#status", { hasText: text }).waitFor();
  const decisions = () => {
    const { articles } = JSON.parse(cli(folder, "annotate", ".").stdout);
    return articles.flatMap(({ quotes }) => quotes).filter((quote) => quote.status !== "automatic");
  };
  const expectDecisions = async (check) => {
    for (let tries = 0; tries < 20 && !check(decisions()); tries++) await setTimeout(500);
    assert.ok(check(decisions()), JSON.stringify(decisions()));
  };
  const selectWordIn = (text) =>
    page
      .locator(".view-line", { hasText: text })
      .first()
      .dblclick({ position: { x: 30, y: 8 } });

  before(async () => {
    folder = folderWith(ARTICLES);
    const settings = { "files.autoSave": "afterDelay", "files.autoSaveDelay": 10 };
    workbench = await openWorkbench({
      home: folderWith(),
      folder,
      file: path.join(folder, "known.txt"),
      settings,
    });
    page = workbench.page;
    page.setDefaultTimeout(60_000);
    await page.locator('.view-line [class*="TextEditorDecorationType"]').first().waitFor();
  });
  afterEach(async function () {
    await setTimeout(500);
    await page.screenshot({
      path: path.join(ROOT, "out/screens", `${this.currentTest.title.replace(/\W+/g, "-")}.png`),
    });
    assert.equal(await page.locator(".tab.dirty").count(), 0);
    for (const [name, text] of Object.entries(ARTICLES))
      assert.equal(fs.readFileSync(path.join(folder, name), "utf8"), text);
  });
  after(() => workbench?.close());

  it("pick the name that was typed in full, and leave nothing selected under the list", async () => {
    await selectWordIn("harbour");
    await page.keyboard.press(process.platform === "darwin" ? "Control+Alt+Q" : "Alt+Q");
    await page.locator(".quick-input-widget:visible").waitFor();
    await page.keyboard.type("Ida Brandt");
    await page.locator(".quick-input-list .monaco-list-row", { hasText: "Brandtner" }).waitFor();
    assert.equal(await page.locator(".selected-text").count(), 0);
    await page.keyboard.press("Enter");
    await expectDecisions((all) => all[0]?.speaker === "person:ida-brandt");
    await workbench.command("Newsmark: Undo Correction");
    await page
      .locator(".notification-toast", {
        hasText: "Undone: “The harbour is closed,” set to Ida Brandt",
      })
      .waitFor();
  });

  it("deal with two quotes by two presses of Enter, each shown with an outline", async () => {
    await selectWordIn("harbour");
    await workbench.command("Newsmark: Review Attributions");
    await status("8 left");
    await setTimeout(300);
    await page.keyboard.press("Enter");
    await setTimeout(100);
    await page.keyboard.press("Enter");
    await status("6 left");
    await expectDecisions((all) => all.length === 2);
    const topic = /The (\w+)/.exec(await review().locator("#previous").innerText())[1];
    await page.locator(".view-line", { hasText: `${topic},` }).waitFor();
    const outlines = await page
      .locator('.view-overlays [class*="TextEditorDecorationType"]')
      .evaluateAll((all) => all.map((one) => getComputedStyle(one).outlineStyle));
    assert.deepEqual(
      [outlines.includes("solid"), await page.locator(".selected-text").count()],
      [true, 0],
    );
  });

  it("go back a step, and type a name with no pause", async () => {
    await page.keyboard.press("ArrowLeft");
    await status("7 left");
    await expectDecisions((all) => all.length === 1);
    await page.keyboard.type("Una Pell\n");
    await expectDecisions((all) => all.some(({ speaker }) => speaker === "person:una-pell"));
  });

  it("reach no unseen quote by a key that bounces or is held", async () => {
    const press = (repeat) =>
      `document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true, repeat: ${repeat} }))`;
    const inPage = (script) => review().locator("body").evaluate(new Function(script));
    await inPage(`${press(false)}; ${press(false)}; ${press(false)}`);
    await setTimeout(200);
    await inPage(press(true));
    await expectDecisions((all) => all.length === 3);
    await status("5 left");
  });

  it("stay out of the articles when they run on past the last quote", async () => {
    for (let i = 0; i < 150; i++) await page.keyboard.press("Enter", { delay: 10 });
    await status("Nothing is left to review.");
    await page.keyboard.type("stray words\n");
    await expectDecisions((all) => all.length === TOPICS.length);
    await page.keyboard.press("Escape");
    await page.locator(".tab", { hasText: "Review" }).waitFor({ state: "detached" });
  });

  it("stay out of the articles while Review opens", async () => {
    await page.locator(".view-line", { hasText: "waited" }).first().click();
    await workbench.command("Newsmark: Review This Article");
    await page.locator(".tab", { hasText: "Review Article" }).waitFor();
    for (let i = 0; i < 30; i++) await page.keyboard.press("Enter");
    await status("Nothing is left to review.");
  });

  it("never get far ahead of what is stored", async () => {
    const stored = () => fs.readdirSync(path.join(folder, ".newsmark/corrections")).length;
    const berths = Array.from({ length: 40 }, (_, i) => `"We will not wait at berth ${i + 1}."`);
    const before = stored();
    fs.writeFileSync(path.join(folder, "berths.txt"), berths.join("\n\nThe fog stayed.\n\n"));
    await page.keyboard.press("Escape");
    await setTimeout(2000);
    await workbench.command("Newsmark: Review Attributions");
    await status("40 left");
    while (!(await review().locator("#status").innerText()).startsWith("Nothing"))
      await page.keyboard.press("Enter", { delay: 55 });
    assert.ok(stored() - before >= 33, `${stored() - before} of 40 are stored`);
  });
});
