import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { openWorkbench } from "../../scripts/editor/workbench";
import { cli, folderWith, ROOT } from "../support";

const berth = (number) => `"We will not wait another day at berth ${number}."`;
const PARAGRAPHS = [
  "The fog was in the news.",
  '"We have waited long enough for the ferry."',
  "The rain came later.",
  '"We will wait for it no more, whatever the weather," she said.',
  ...[1, 2, 3, 4, 5].flatMap((number) => [
    `Day ${number} was cold and the fog stayed.`,
    berth(number),
  ]),
];

describe("Review's cards", function () {
  this.timeout(240_000);
  let workbench, page, folder;
  const review = () => workbench.webview("page");
  const cardWith = async (words) => {
    await review().locator("#passage", { hasText: words }).waitFor();
    await setTimeout(200);
  };
  const firstRow = () => review().locator("#choices li").first().innerText();
  const quoteWith = (words) =>
    JSON.parse(cli(folder, "annotate", ".").stdout).articles[0].quotes.find(({ spans }) =>
      spans[0].text.includes(words),
    );
  const expectStored = async (words, expected) => {
    const stored = () => {
      const { speaker, status } = quoteWith(words);
      return `${speaker} ${status}`;
    };
    for (let tries = 0; tries < 10 && stored() !== expected; tries++) await setTimeout(500);
    assert.equal(stored(), expected);
  };
  const clickLine = (words) =>
    page.locator(".view-line", { hasText: words }).click({ position: { x: 40, y: 8 } });
  const toPage = async () => {
    await review().locator("#who").click();
    await setTimeout(300);
  };

  before(async () => {
    folder = folderWith({ "fog.txt": `${PARAGRAPHS.join("\n\n")}\n` });
    const settings = { "files.autoSave": "afterDelay", "files.autoSaveDelay": 10 };
    const file = path.join(folder, "fog.txt");
    workbench = await openWorkbench({ home: folderWith(), folder, file, settings });
    page = workbench.page;
    page.setDefaultTimeout(40_000);
    await page.locator('.view-overlays [class*="TextEditorDecorationType"]').first().waitFor();
    await workbench.command("Newsmark: Review This Article");
    await cardWith("waited long enough");
  });
  afterEach(function () {
    const name = `review-${this.currentTest.title.replace(/\W+/g, "-")}.png`;
    return page.screenshot({ path: path.join(ROOT, "out/screens", name) });
  });
  after(() => workbench?.close());

  it("follow a correction to the card before, and back", async () => {
    await page.keyboard.type("Una Pell\n");
    await review()
      .locator("#passage", { hasText: /whatever|berth 1/ })
      .waitFor();
    const rows = await review().locator("#choices li").allInnerTexts();
    assert.ok(
      rows.some((row) => row.startsWith("Una Pell")),
      rows.join(),
    );
    // Whether "she" goes on from her is the model's to say, and the card must say the same.
    const { speaker } = quoteWith(await review().locator("mark").innerText());
    assert.equal(rows[0].startsWith("Una Pell"), speaker === "person:una-pell");

    await page.keyboard.press("ArrowLeft");
    await cardWith("waited long enough");
    assert.doesNotMatch(await review().locator("#choices").innerText(), /Una Pell/);
    for (const next of ["whatever", "berth 1"]) {
      await page.keyboard.press("Enter");
      await cardWith(next);
    }
    await expectStored("waited long enough", "null confirmed");
  });

  it("offer a name that was typed on the card before, ahead of a new one", async () => {
    await page.keyboard.type("Bo Lindqvist\n");
    await cardWith("berth 2");
    await page.keyboard.type("Bo Li");
    assert.match(await firstRow(), /^Bo Lindqvist/);
    await page.keyboard.press("Enter");
    await cardWith("berth 3");
    await expectStored("berth 2", "person:bo-lindqvist corrected");
  });

  it("leave a speaker that was just set in the editor", async () => {
    await clickLine("berth 3");
    await page.keyboard.press(process.platform === "darwin" ? "Control+Alt+Q" : "Alt+Q");
    await page.locator(".quick-input-list .monaco-list-row").first().waitFor();
    await page.keyboard.type("Ida Brandt");
    await page.locator(".quick-input-list .monaco-list-row", { hasText: "Ida" }).first().waitFor();
    await page.keyboard.press("Enter");
    await cardWith("berth 4");
    await expectStored("berth 3", "person:ida-brandt corrected");
  });

  it("take decisions after an edit, and leave the cursor alone during it", async () => {
    await clickLine("was in the news");
    await page.keyboard.press("End");
    await page.keyboard.type(" It had come on Monday.", { delay: 40 });
    await toPage();
    await page.keyboard.type("Tom Avery\n");
    await cardWith("berth 5");
    await page.keyboard.type("Jill Strand\n");
    await review().locator("#status", { hasText: "Nothing is left" }).waitFor();
    await expectStored("berth 4", "person:tom-avery corrected");
    await expectStored("berth 5", "person:jill-strand corrected");
    assert.equal(
      fs.readFileSync(path.join(folder, "fog.txt"), "utf8"),
      `${PARAGRAPHS.join("\n\n").replace("news.", "news. It had come on Monday.")}\n`,
    );
  });
});
