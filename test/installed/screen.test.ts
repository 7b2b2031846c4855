import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { openWorkbench, PACKAGE } from "../../scripts/editor/workbench";
import { folderWith, ROOT, SEEDS } from "../support";

describe("the installed package, on screen, in Restricted Mode", function () {
  this.timeout(240_000);
  let workbench, page, folder;
  const row = (text) => page.locator(".sidebar .monaco-list-row", { hasText: text }).first();
  const word = (text) =>
    page
      .locator('.view-line [class*="TextEditorDecorationType"]', {
        hasText: new RegExp(`^${text}$`),
      })
      .first();
  const webview = () => workbench.webview("page");
  const pane = () => workbench.webview("pane");

  before(async () => {
    folder = folderWith(SEEDS);
    workbench = await openWorkbench({
      home: folderWith(),
      folder,
      file: path.join(folder, Object.keys(SEEDS)[2]),
      restricted: true,
    });
    page = workbench.page;
    page.setDefaultTimeout(60_000);
  });
  afterEach(function () {
    return page?.screenshot({
      path: path.join(ROOT, "out/screens", `${this.currentTest.title.replace(/\W+/g, "-")}.png`),
    });
  });
  after(() => workbench?.close());

  it("is under 70 MB", () => assert.ok(fs.statSync(PACKAGE).size < 70e6));

  it("highlights people, places and quotations, each in its own way", async () => {
    await page.locator(".statusbar", { hasText: "Restricted Mode" }).waitFor();
    const colour = (text) => word(text).evaluate((element) => getComputedStyle(element).color);
    assert.notEqual(await colour("Putin"), await colour("Russia"));
    const overlays = await page
      .locator('.view-overlays [class*="TextEditorDecorationType"]')
      .evaluateAll((all) => all.map((one) => getComputedStyle(one).borderBottomStyle));
    assert.deepEqual([...new Set(overlays)].sort(), ["dashed", "dotted", "none", "solid"]);
  });

  it("shows a hover, whose link leads to the quotes", async () => {
    await word("Kwon").hover();
    await page
      .locator(".monaco-hover:visible", { hasText: "Kwon Jong Gun" })
      .getByText(/Show \d+ quotes/)
      .click();
    await row("2 sources").waitFor();
    await workbench.command("Newsmark: Show All Quotes");
    await row("Mike Pompeo").waitFor();
  });

  it("sets a new speaker from the keyboard, and marks the quote as corrected", async () => {
    await page
      .locator(".view-line span span", { hasText: "Everyone" })
      .first()
      .click({ position: { x: 60, y: 6 } });
    await page.keyboard.press(process.platform === "darwin" ? "Control+Alt+Q" : "Alt+Q");
    await page
      .locator(".quick-input-list .monaco-list-row.focused", { hasText: "Kwon Jong Gun" })
      .waitFor();
    await page.keyboard.type("Ida Brandt");
    await page
      .locator(".quick-input-list .monaco-list-row.focused", { hasText: /Ida Brandt\s*new person/ })
      .waitFor();
    await page.keyboard.press("Enter");
    await page.waitForFunction(() =>
      [...document.querySelectorAll(".view-line span")].some(
        (span) => getComputedStyle(span, "::after").content === '"✎"',
      ),
    );
    assert.equal(fs.readdirSync(path.join(folder, ".newsmark/corrections")).length, 1);
  });

  it("switches one kind of highlight off", async () => {
    await workbench.command("Newsmark: Choose Highlights");
    await page.locator(".quick-input-list .monaco-list-row", { hasText: "Places" }).click();
    await page.keyboard.press("Enter");
    await word("Russia").waitFor({ state: "detached" });
    await word("Putin").waitFor();
  });

  it("compares versions, each linked to its place", async () => {
    await page.locator(".view-line span span", { hasText: "nonsense" }).first().click();
    await workbench.command("Newsmark: Compare Versions");
    await webview()
      .locator(".version", { hasText: /CNN[^]*\[…\].*talking nonsense/ })
      .waitFor();
    await webview().getByRole("link", { name: /^Associated Press/ }).click();
    await page.locator(".tab.active", { hasText: Object.keys(SEEDS)[1] }).waitFor();
    await workbench.command("View: Close All Editors");
  });

  it("opens the source report, whose figures lead to their quotes by keyboard", async () => {
    await workbench.command("Newsmark: Show Source Report");
    await webview()
      .getByRole("link", { name: /^Mike Pompeo, direct/ })
      .press("Enter");
    await pane().locator("article", { hasText: "nothing's changed" }).click();
    await page.locator(".tab.active", { hasText: Object.keys(SEEDS)[0] }).waitFor();
  });
});
