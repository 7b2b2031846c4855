import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { openWorkbench } from "../../scripts/editor/workbench";
import { folderWith, ROOT } from "../support";

const MARKUP = "<img src=x onerror=alert(1)>";
const article = (outlet, date, ...paragraphs) =>
  `---\noutlet: ${outlet}\ndate: ${date}\n---\n\n${paragraphs.join("\n\n")}\n`;
const said = (words, name = "Mayor Nora Quist") => `"${words}," ${name} said.`;
const BRIDGE = "The bridge will stay closed until engineers have inspected all 14 cables";
const ARTICLES = {
  "a.news": article(
    "Coast Courier",
    "2021-02-01",
    said(BRIDGE),
    said(`The sign reads ${MARKUP} in red`),
  ),
  "b.news": article(
    "Harbour Times",
    "2021-04-09",
    said(BRIDGE.replace("14", "40")),
    said("Fares will not rise", "Paul Ferris"),
  ),
  "c.news": article(
    "Harbour Times",
    "2021-05-20",
    ...Array.from({ length: 120 }, (_, i) => said(`Berth ${i + 1} is ready`)),
  ),
  "d.txt": said("The bridge is a sorry sight"),
};

describe("the Quotes pane and the pages, on screen", function () {
  this.timeout(240_000);
  let workbench, page, folder;
  const pane = () => workbench.webview("pane");
  const summary = (text) => pane().locator("#summary", { hasText: text }).waitFor();

  before(async () => {
    folder = folderWith(ARTICLES);
    workbench = await openWorkbench({
      home: folderWith(),
      folder,
      file: path.join(folder, "b.news"),
    });
    page = workbench.page;
    page.setDefaultTimeout(60_000);
    await page.locator('.activitybar [aria-label^="Newsmark"]').first().click();
  });
  afterEach(async function () {
    await page.screenshot({
      path: path.join(ROOT, "out/screens", `${this.currentTest.title.replace(/\W+/g, "-")}.png`),
    });
    for (const [name, text] of Object.entries(ARTICLES))
      assert.equal(fs.readFileSync(path.join(folder, name), "utf8"), text);
  });
  after(() => workbench?.close());

  it("start with a legend, then list the selected speaker's quotes a page at a time", async () => {
    await pane().getByText("words in quotation marks").waitFor();
    await page.locator(".sidebar .monaco-list-row", { hasText: /Nora Quist\s*124 quotes/ }).click();
    await summary("124 quotes in 4 articles");
    assert.ok((await pane().locator("article").count()) < 124);
    while ((await pane().locator("article").count()) < 124)
      await pane().locator("article").last().press("End");
    await pane().locator("article", { hasText: MARKUP }).waitFor();
    assert.equal(await pane().locator("img").count(), 0);
  });

  it("combine filters, say what a date leaves out, and drop them one by one", async () => {
    await pane().getByRole("searchbox").fill("bridge");
    await summary("3 quotes in 3 articles");
    await pane().getByTitle("Filter and sort").click();
    await pane().getByLabel("From", { exact: true }).fill("06/03/2021");
    await page.keyboard.press("Enter");
    await pane().getByRole("alert").filter({ hasText: "day first or month first" }).waitFor();
    await pane().getByLabel("From", { exact: true }).fill("March 2021");
    await page.keyboard.press("Enter");
    await summary("1 quote in 1 article. Left out for want of a date: 1 article");
    await pane().getByRole("button", { name: "Drop the filter from 2021-03" }).click();
    await summary("3 quotes in 3 articles");
    await pane().getByTitle("Filter and sort").click();
  });

  it("open, confirm and compare from the keyboard", async () => {
    await pane().getByRole("searchbox").press("ArrowDown");
    for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
    await page.locator(".tab.active", { hasText: "a.news" }).waitFor();
    for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
    await pane()
      .locator("article.current:focus", { hasText: /14 cables[^]*✓ confirmed/ })
      .waitFor();
    for (const key of ["Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
    const versions = workbench.webview("page").locator(".version");
    await versions.last().waitFor();
    assert.match((await versions.allInnerTexts()).join(), /2021-02-01[^]*2021-04-09/);
    assert.deepEqual((await versions.locator(".loud").allInnerTexts()).sort(), ["14", "40"]);
  });

  it("show a speaker's page, with who printed a statement first", async () => {
    await workbench.command("View: Close All Editors");
    await workbench.command("Newsmark: Show Speaker's Page");
    const main = workbench.webview("page").locator("main", { hasText: "Most repeated" });
    assert.match(
      await main.innerText(),
      /Nora Quist[^]*Mayor\s+2021-02-01\s+2021-05-20[^]*First printed in Coast Courier[^]*Paul Ferris/,
    );
    await main.getByRole("link", { name: "2021-05: 120 quotes" }).click();
    await summary("120 quotes in 1 article");
  });

  it("keep the report in step with the articles", async () => {
    await workbench.command("Newsmark: Show Source Report");
    const report = workbench.webview("page");
    await report.getByRole("link", { name: "Paul Ferris: 1 quote" }).waitFor();
    fs.writeFileSync(path.join(folder, "e.txt"), said("Tickets stay valid", "Paul Ferris"));
    await report.getByRole("link", { name: "Paul Ferris: 2 quotes" }).click();
    await summary("2 quotes in 2 articles");
  });

  it("follow the cursor", async () => {
    await pane().locator("article", { hasText: "Fares" }).click();
    await workbench.command("Newsmark: Follow the Cursor");
    await page.locator(".view-line span span", { hasText: "inspected" }).first().click();
    await pane().locator("article.current", { hasText: "40 cables" }).waitFor();
    await summary("2 quotes in 1 article");
  });

  it("find a half-remembered quotation", async () => {
    await workbench.command("View: Close All Editors");
    await workbench.command("Newsmark: Find a Quotation");
    await page.locator(".quick-input-title", { hasText: "Find a Quotation" }).waitFor();
    await page.keyboard.type("the bridge stays shut until engineers have inspected the cables\n");
    await workbench
      .webview("page")
      .locator(".finding", { hasText: /Nora Quist[^]*Coast Courier[^]*Harbour Times/ })
      .waitFor();
  });
});
