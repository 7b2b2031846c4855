import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { openWorkbench } from "../../scripts/editor/workbench";
import { code, serviceOn, STUDY } from "../study";
import { folderWith, ROOT } from "../support";

describe("a study in the editor", function () {
  this.timeout(220_000);
  let workbench, page, folder;
  const [pane, tab] = ["pane", "page"].map((which) => () => workbench.webview(which));
  const shows = (frame, selector, hasText) =>
    frame.locator(selector, { hasText }).first().waitFor();
  const screenshot = (name) =>
    page.screenshot({ path: path.join(ROOT, "out/screens", `study-${name}.png`) });
  const entries = () => {
    const study = path.join(folder, ".newsmark/study");
    const names = fs.readdirSync(study).filter((name) => name.endsWith(".json"));
    return names.map((name) => JSON.parse(fs.readFileSync(path.join(study, name), "utf8")));
  };
  /** Presses a key on the card whose heading has these words. */
  const answer = async (status, key) => {
    await shows(tab(), "#status", status);
    await setTimeout(300);
    await page.keyboard.press(key);
  };
  const finish = async () => {
    await shows(tab(), "#status", "Nothing is left");
    await tab().locator("#close").click();
  };

  before(async () => {
    folder = folderWith(STUDY);
    const service = await serviceOn(folder);
    for (const words of [
      "cannot sail",
      "island needs",
      "shelves will",
      "bridge would",
      "Nobody has",
    ])
      await code(service, words, "Bo", "neither");
    await service.close();
    const settings = {
      "window.autoDetectColorScheme": true,
      "workbench.preferredLightColorTheme": "Default Light Modern",
      "workbench.preferredDarkColorTheme": "Default Dark Modern",
    };
    const file = path.join(folder, "ferry.txt");
    workbench = await openWorkbench({ home: folderWith(), folder, file, settings });
    page = workbench.page;
    page.setDefaultTimeout(60_000);
    await page
      .locator('.view-overlays [class*="TextEditorDecorationType"]')
      .first()
      .waitFor({ timeout: 90_000 });
    await workbench.command("Focus on Quotes View");
  });
  afterEach(async function () {
    if (this.currentTest.state === "failed") await screenshot(`failed-${Date.now()}`);
  });
  after(() => workbench?.close());

  it("draws a sample in the pane", async () => {
    await pane().locator("summary").click();
    await pane().locator("#size").fill("2");
    await pane().locator("#size").press("Enter");
    await shows(pane(), "#conditions", "sample of 2, seed 1");
    await shows(pane(), "#summary", "2 quotes");
    assert.equal(await pane().locator(".codes").count(), 0);
    await screenshot("sample-light");
    await pane().locator("summary").click();
  });

  it("codes it with a key a value, and shows no other coder's answer", async () => {
    await workbench.command("Newsmark: Code Quotes");
    await shows(page, ".quick-input-title", "Your Name");
    await page.locator(".quick-input-box input").fill("Ana");
    await page.keyboard.press("Enter");
    await answer("4 left · coding stance as Ana", "Enter");
    await screenshot("coding-light");
    assert.doesNotMatch(await tab().locator("main").innerText(), /\bBo\b/);
    assert.equal(await pane().locator(".codes").count(), 0);
    await answer("4 left", "1");
    await answer("3 left · coding tone", "ArrowLeft");
    await answer("4 left", "2");
    await answer("3 left", "2");
    await answer("2 left", "3");
    await answer("1 left", "1");
    await finish();
    await shows(pane(), ".codes", "stance: against; tone: 1");
    await shows(pane(), ".codes", "stance: neither; tone: -1");
    assert.equal(fs.readFileSync(path.join(folder, "ferry.txt"), "utf8"), STUDY["ferry.txt"]);
  });

  it("settles a disagreement, and reviews the sample", async () => {
    await page.emulateMedia({ colorScheme: "dark" });
    await workbench.command("Newsmark: Settle Coders' Disagreements");
    await shows(tab(), "#choices li", /neither.*Bo/);
    await screenshot("settling-dark");
    await answer("1 left · settling stance", "2");
    await finish();
    assert.deepEqual(
      entries().flatMap(({ settles, value }) => (settles ? value : [])),
      ["against"],
    );
    await workbench.command("Newsmark: Review Attributions");
    await answer("2 left · sample with seed 1", "Enter");
    await answer("1 left", "Enter");
    await finish();
  });

  it("reports agreement and accuracy", async () => {
    await workbench.command("Newsmark: Show Source Report");
    await shows(tab(), "#method", /2 of 2 were real.*2 coders agreed on 50\.0% of 2 quotes/);
    await tab().locator("#method").scrollIntoViewIfNeeded();
    await screenshot("method-dark");
    await page.emulateMedia({ colorScheme: "light" });
    await tab()
      .locator("h2", { hasText: "Codes: stance" })
      .evaluate((one) => one.scrollIntoView());
    await setTimeout(1000);
    await screenshot("report-light");
    await workbench.command("View: Close Editor");
  });

  it("codes one quote again from the pane", async () => {
    const quote = pane().locator("article", { hasText: "stance: against" });
    await quote.click();
    await quote.locator("button", { hasText: "Code" }).click();
    await shows(tab(), "#choices li", /against.*yours/);
    await answer("2 left", "ArrowRight");
    await answer("1 left", "Backspace");
    await finish();
    await shows(pane(), ".codes", /stance: against$/);
  });

  it("applies an edited table, once it has listed the rows", async () => {
    const table = path.join(folder, "edited.csv");
    fs.writeFileSync(
      table,
      "path,quote,code:tone\nbridge.txt,Not there,1\n" +
        "bridge.txt,A bridge would end all of these troubles for good,1\n",
    );
    await workbench.command("Newsmark: Apply an Edited CSV");
    await shows(page, ".quick-input-list .monaco-list-row", "edited.csv");
    await page.locator(".quick-input-list .monaco-list-row", { hasText: "edited.csv" }).click();
    await shows(page, ".quick-input-list .monaco-list-row", /Row 2.*no quote with these words/);
    await screenshot("apply-light");
    await page.keyboard.press("Enter");
    await shows(page, ".notification-toast", "Stored 0 speakers, 0 categories and 1 code");
  });
});
