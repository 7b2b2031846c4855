import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { openWorkbench } from "../../scripts/editor/workbench";
import { SURE } from "../../src/library/doubt";
import { cli, folderWith, ROOT } from "../support";

const SET_SPEAKER = process.platform === "darwin" ? "Control+Alt+Q" : "Alt+Q";
const berth = (number) =>
  `Day ${number} was cold.\n\n"We will not wait another day at berth ${number}."\n`;
const ARTICLES = {
  "fog.txt":
    'The fog was in the news.\n\n"We have waited long enough for the ferry."\n\nThe rain came later.\n\n"We will wait for it no more, whatever the weather," she said.\n',
  // One quote each, so that no decision settles the next.
  ...Object.fromEntries([1, 2, 3, 4, 5].map((number) => [`berth${number}.txt`, berth(number)])),
};

describe("Review's cards", function () {
  this.timeout(220_000);
  let workbench, page, folder;
  const review = () => workbench.webview("page");
  const cardWith = async (words) => {
    await review().locator("#passage", { hasText: words }).waitFor();
    await setTimeout(200);
  };
  const isDone = () => review().locator("#status", { hasText: "Nothing is left" }).waitFor();
  const firstRow = () => review().locator("#choices li").first().innerText();
  const quoteWith = (words) =>
    JSON.parse(cli(folder, "annotate", ".").stdout)
      .articles.flatMap(({ quotes }) => quotes)
      .find(({ spans }) => spans[0].text.includes(words));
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
  const askSpeakerOf = async (words) => {
    await clickLine(words);
    await page.keyboard.press(SET_SPEAKER);
    await page.locator(".quick-input-list .monaco-list-row", { hasText: "Not a quote" }).waitFor();
  };
  const toPage = async () => {
    await review().locator("#who").click();
    await setTimeout(300);
  };

  before(async () => {
    folder = folderWith(ARTICLES);
    const settings = {
      "files.autoSave": "afterDelay",
      "files.autoSaveDelay": 10,
      "workbench.colorTheme": "Default Dark Modern",
    };
    const file = path.join(folder, "fog.txt");
    workbench = await openWorkbench({ home: folderWith(), folder, file, settings });
    page = workbench.page;
    page.setDefaultTimeout(20_000);
    await page
      .locator('.view-overlays [class*="TextEditorDecorationType"]')
      .first()
      .waitFor({ timeout: 60_000 });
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
    await expectStored("waited long enough", "person:una-pell corrected");
    // Whether "she" goes on from her is the model's to say, and the page must say the same.
    const { speaker, confidence } = quoteWith("whatever");
    if (speaker && confidence >= SURE) await isDone();
    else {
      await cardWith("whatever");
      assert.equal((await firstRow()).startsWith("Una Pell"), speaker === "person:una-pell");
    }

    await page.keyboard.press("ArrowLeft");
    await cardWith("waited long enough");
    assert.doesNotMatch(await review().locator("#choices").innerText(), /Una Pell/);
    await page.keyboard.press("Enter");
    await cardWith("whatever");
    assert.doesNotMatch(await review().locator("#choices").innerText(), /Una Pell/);
    await page.keyboard.press("Enter");
    await isDone();
    await expectStored("waited long enough", "null confirmed");
  });

  it("offer a name that was typed on the card before, ahead of a new one", async () => {
    await workbench.command("Newsmark: Review Attributions");
    await cardWith("berth 1");
    await page.keyboard.type("Bo Lindqvist\n");
    await cardWith("berth 2");
    await page.keyboard.type("Bo Lind");
    assert.match(await firstRow(), /^Bo Lindqvist/);
    await page.keyboard.press("Enter");
    await cardWith("berth 3");
    await expectStored("berth 2", "person:bo-lindqvist corrected");
  });

  it("leave a speaker that was just set in the editor", async () => {
    await askSpeakerOf("berth 3");
    // With no pause, Enter gets ahead of the list, where Bo Lindqvist is the best match.
    await page.keyboard.type("Bo Lindq \n");
    await cardWith("berth 4");
    await expectStored("berth 3", "person:bo-lindq corrected");
  });

  it("leave the choice to a row that is picked with the arrow keys", async () => {
    await toPage();
    await askSpeakerOf("berth 4");
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Enter");
    await cardWith("berth 5");
    assert.equal(quoteWith("berth 4"), undefined);
    await workbench.command("Newsmark: Undo Correction");
    await cardWith("berth 4");
  });

  it("take decisions after an edit, and leave the cursor alone during it", async () => {
    await toPage();
    await clickLine("Day 4");
    await page.keyboard.press("End");
    await page.keyboard.type(" It had come on Monday.", { delay: 40 });
    await toPage();
    await page.keyboard.type("Tom Avery\n");
    await cardWith("berth 5");
    await page.keyboard.type("Jill Strand\n");
    await isDone();
    await expectStored("berth 4", "person:tom-avery corrected");
    await expectStored("berth 5", "person:jill-strand corrected");
    assert.equal(
      fs.readFileSync(path.join(folder, "berth4.txt"), "utf8"),
      berth(4).replace("cold.", "cold. It had come on Monday."),
    );
  });

  it("bring back a quote whose decision is undone from outside the page", async () => {
    await workbench.command("Newsmark: Undo Correction");
    await cardWith("berth 5");
    assert.match(await firstRow(), /^Unknown speaker/);
  });
});
