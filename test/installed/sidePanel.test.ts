import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { openWorkbench } from "../../scripts/editor/workbench";
import { folderWith, ROOT, SEEDS } from "../support";

const said = (words, name) => `"${words}," ${name} said.\n\n`;
const ARTICLES = {
  ...SEEDS,
  "berths.txt": Array.from({ length: 30 }, (_, i) =>
    said(`Berth ${i + 1} is ready`, "Nora Quist"),
  ).join(""),
  "fares.txt":
    said("Ferry fares will not rise", "Paul Ferris") +
    said("Ferry tickets stay valid", "Ida Brandt") +
    `READ MORE: ${said("Ferry crews are tired", "Tom Avery")}`,
};

describe("the side panel, on screen", function () {
  this.timeout(240_000);
  let workbench, page, folder;
  const pane = () => workbench.webview("pane");
  const summary = (text) => pane().locator("#summary", { hasText: text }).waitFor();
  const chip = (text) => pane().getByRole("button", { name: `Drop the filter ${text}` });
  const row = (text, state = "") =>
    page.locator(`.sidebar .monaco-list-row${state}`, { hasText: text }).first();
  const noRowSelected = () =>
    page.locator(".sidebar .monaco-list-row.selected").waitFor({ state: "detached" });
  const heading = (text) => workbench.webview("page").locator("h1", { hasText: text }).waitFor();
  const search = (words) => pane().getByRole("searchbox").fill(words);
  const shoot = (name) => page.screenshot({ path: path.join(ROOT, "out/screens", `${name}.png`) });

  before(async () => {
    folder = folderWith(ARTICLES);
    const settings = { "window.autoDetectColorScheme": true };
    // A window that is opened on a file does not restore its tabs.
    workbench = await openWorkbench({ home: folderWith(), folder, settings });
    page = workbench.page;
    page.setDefaultTimeout(30_000);
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await row("fares.txt").dblclick();
    await page.locator('.activitybar [aria-label^="Newsmark"]').first().click();
    await row("Nora Quist").waitFor({ timeout: 90_000 });
    await page.locator(".statusbar", { hasText: "to read" }).waitFor({ state: "detached" });
  });
  afterEach(function () {
    return shoot(this.currentTest.title.replace(/\W+/g, "-"));
  });
  after(() => workbench?.close());

  it("shows five quotes, and a paraphrase as its sentence", async () => {
    await row("Mike Pompeo").click();
    const paraphrase = pane().locator(".statement", { hasText: /Pompeo said .*continues to work/ });
    assert.doesNotMatch(await paraphrase.locator("strong").first().innerText(), /Pompeo said/);
    await row(/^said .*continues to work/).waitFor();
    const whole = await pane()
      .locator("article")
      .evaluateAll((all) => all.filter((one) => one.getBoundingClientRect().bottom <= innerHeight));
    assert.ok(whole.length >= 5, `${whole.length} quotes are in view`);
    await page.emulateMedia({ colorScheme: "dark" });
    await page.locator(".monaco-workbench.vs-dark").waitFor();
    await pane().locator("article").nth(1).hover();
    await shoot("the-side-panel-in-the-dark");
    await page.emulateMedia({ colorScheme: "light" });
    await page.locator(".monaco-workbench.vs").waitFor();
    await row("Mike Pompeo").click();
  });

  it("takes the first click in a scrolled list", async () => {
    await row("Nora Quist").click();
    await summary("30 quotes");
    await row("Nora Quist").click();
    const quote = pane().locator("article", { hasText: "Berth 25 " });
    await quote.hover();
    const { y } = await quote.boundingBox();
    await quote.getByRole("button", { name: "Copy" }).click({ delay: 150 });
    await page.locator(".statusbar", { hasText: "Copied the quote" }).waitFor();
    assert.equal((await quote.boundingBox()).y, y);
    assert.match(await page.evaluate(() => navigator.clipboard.readText()), /^“Berth 25 /);
    await quote.getByText("Berth 25").click();
    await quote.getByRole("button", { name: "Confirm Nora Quist" }).waitFor();
    await shoot("an-opened-quote");
    await page.locator(".tab", { hasText: "fares.txt" }).click();
  });

  it("lists a speaker again after their chip was dropped", async () => {
    for (let time = 0; time < 2; time++) {
      await chip("Nora Quist").click();
      await noRowSelected();
      await row("Nora Quist").click();
      await summary("30 quotes");
    }
  });

  it("lists what the tree does when a search leaves the selected speaker out", async () => {
    await search("ferry");
    await summary("2 quotes in 1 article");
    await chip("Nora Quist").waitFor({ state: "detached" });
    await row("Ida Brandt").waitFor();
    await noRowSelected();
  });

  it("says how many quotes it leaves out, and shows them", async () => {
    await pane().getByRole("button", { name: "1 left out" }).waitFor();
    await workbench.command("Copy the Quotes Shown");
    await page.locator(".notification-toast", { hasText: /Copied .* 1 quote left out/ }).waitFor();
    await workbench.command("Notifications: Clear All Notifications");
    await pane().getByRole("button", { name: "1 left out" }).click();
    await pane()
      .locator("article", { hasText: /crews are tired[^]*in a teaser/ })
      .waitFor();
    await row(/Left out\s*1 quote/, ".selected").waitFor();
    await chip("in page furniture").click();
    await noRowSelected();
  });

  it("keeps an open report under the filters, which its figures leave alone", async () => {
    await workbench.command("Newsmark: Show Source Report");
    const report = workbench.webview("page");
    await report.getByRole("link", { name: "Ida Brandt: 1 quote" }).click();
    await row("Ida Brandt", ".selected").waitFor();
    await report.getByRole("link", { name: "2 quotes in 1 article" }).waitFor();
    await search("berth");
    await report.getByRole("link", { name: "30 quotes in 1 article" }).waitFor();
    await search("ferry");
    await workbench.command("View: Close Editor");
  });

  it("shows the page of the name under the cursor, whoever is selected", async () => {
    await row("Ida Brandt").click();
    await chip("Ida Brandt").waitFor();
    await page.locator(".view-line span span", { hasText: "Ferris" }).first().click();
    await workbench.command("Newsmark: Show Speaker's Page");
    await heading("Paul Ferris");
  });

  it("follows a speaker whose name is edited, and outlasts a reload", async () => {
    await row("Paul Ferris").click();
    await chip("Paul Ferris").waitFor();
    const edited = ARTICLES["fares.txt"].replace("Paul Ferris", "Paul Farrow");
    fs.writeFileSync(path.join(folder, "fares.txt"), edited);
    const inStep = async () => {
      await chip("Paul Farrow").waitFor();
      await summary("1 quote in 1 article");
      await row("Paul Farrow", ".selected").waitFor();
      await heading("Paul Farrow");
    };
    await inStep();
    await Promise.all([page.waitForEvent("load"), workbench.command("Developer: Reload Window")]);
    await inStep();
    await workbench.command("View: Close Editor");
  });

  it("follows a listed file that is renamed", async () => {
    await workbench.command("Newsmark: Group Quotes");
    await page.locator(".quick-input-list .monaco-list-row", { hasText: "By article" }).click();
    await row(/^fares\.txt/).click();
    await chip("fares.txt").waitFor();
    fs.renameSync(path.join(folder, "fares.txt"), path.join(folder, "tickets.txt"));
    await chip("tickets.txt").waitFor();
    await summary("2 quotes in 1 article");
    await row("tickets.txt", ".selected").waitFor();
  });

  it("offers to annotate pasted text, and then the commands that can act on it", async () => {
    const offered = async (typed) => {
      await page.keyboard.press("F1");
      await page.locator(".quick-input-box input").fill(`>${typed}`);
      const rows = page.locator(".quick-input-list .monaco-list-row");
      await rows.first().waitFor();
      await page.waitForTimeout(500);
      const titles = await rows.locator(".label-name").allInnerTexts();
      await page.keyboard.press("Escape");
      return titles;
    };
    await workbench.command("View: Close All Editors");
    await workbench.command("File: New Untitled Text File");
    await page.locator(".editor-instance .view-line").first().click();
    await page.keyboard.insertText(
      `Rain fell all night in the valley. ${said("The dam is sound", "Una Pell")}`,
    );
    for (const key of ["A", "X", "V"]) await page.keyboard.press(`ControlOrMeta+${key}`);
    await page.locator(".notification-toast").getByRole("button", { name: "Annotate" }).click();
    const name = page.locator('.view-line [class*="TextEditorDecorationType"]', {
      hasText: "Pell",
    });
    await name.first().waitFor();
    assert.ok(!(await offered("Newsmark: Confirm Quote")).includes("Newsmark: Confirm Quote"));
    await name.first().click();
    assert.equal((await offered("Set Speaker"))[0], "Newsmark: Set Speaker");
    assert.equal((await offered("Confirm Quote"))[0], "Newsmark: Confirm Quote");
  });

  it("has no broken picture on the extension's page", async () => {
    await page.locator('.activitybar [aria-label^="Extensions"]').first().click();
    await page.locator(".extension-list-item", { hasText: "Newsmark" }).first().click();
    const readme = workbench.webview("page");
    await readme.getByText("Who said what").first().waitFor();
    const isBroken = (all) => all.filter((image) => !image.naturalWidth).length;
    assert.equal(await readme.locator("img").evaluateAll(isBroken), 0);
  });
});
