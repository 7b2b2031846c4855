import assert from "node:assert/strict";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { launchBrowser } from "../../scripts/editor/browser";
import { cli, folderWith, SEEDS } from "../support";

it("the report, in a browser, has every section, loads nothing and keeps article text as text", async () => {
  const markup = '<img src="x.png" onerror="document.title=1">';
  const folder = folderWith({
    ...SEEDS,
    "odd.news": `---\noutlet: ${markup}\n---\n"The harbour is closed," Nora Quist said.`,
    "quiet.news":
      '---\noutlet: Vell Courier\n---\n"It is late," said a pilot, who asked not to be named.',
  });
  assert.equal(cli(folder, "report", ".", "--output", "report.html").status, 0);
  const browser = await launchBrowser();
  try {
    const [page, events] = [await browser.newPage(), []];
    page
      .on("request", (request) => events.push(path.basename(request.url())))
      .on("console", (message) => events.push(message.text()));
    await page.goto(pathToFileURL(path.join(folder, "report.html")).href);
    assert.deepEqual(events, ["report.html"]);
    assert.match(
      await page.locator("meta[http-equiv]").getAttribute("content"),
      /^default-src 'none'/,
    );
    assert.equal(await page.locator("img, script").count(), 0);

    const sections = await page.locator("section").allInnerTexts();
    const expected = [
      /quoted most[^]*Mike Pompeo/,
      /by outlet[^]*Associated Press[^]*Kwon Jong Gun/,
      /Kinds of source[^]*<img src="x\.png"[^]*100%/,
      /Anonymous sourcing[^]*Vell Courier\s+1\s/,
      /Over time[^]*has a date/,
      /never quoted[^]*Donald Trump/,
      /worded differently[^]*nonsense/,
      /Places[^]*Hanoi/,
    ];
    expected.forEach((pattern, i) => assert.match(sections[i], pattern));
    assert.ok((await page.locator("rect.direct").first().boundingBox()).width > 50);
    assert.ok((await page.locator(".map circle").count()) > 8);
  } finally {
    await browser.close();
  }
});
