/** A PDF's text layer, through pdf.js. */
import { getDocumentProxy } from "unpdf";
import { type PageText, pageTexts } from "./pdfLines";
import { pdfStory } from "./pdfText";
import type { Story } from "./record";

const MOST_PAGES = 500;

/** The tables without which pdf.js drops the text of many East Asian fonts, Latin letters too. */
class PackagedCMaps {
  async fetch({ name }: { name: string }): Promise<object> {
    // The bundler takes in every file that fits this pattern.
    const table = (await import(`../../../node_modules/pdfjs-dist/cmaps/${name}.bcmap`)) as {
      default: Uint8Array;
    };
    return { cMapData: table.default.slice(), isCompressed: true };
  }
}

const OPTIONS = { verbosity: 0, CMapReaderFactory: PackagedCMaps, useWorkerFetch: false };

export async function readPdf(bytes: Uint8Array): Promise<Story> {
  const pdf = await getDocumentProxy(new Uint8Array(bytes), OPTIONS).catch((error: Error) => {
    throw new Error(
      error.name === "PasswordException" ? "it has a password" : "it is not a PDF, or is damaged",
      { cause: error },
    );
  });
  try {
    if (pdf.numPages > MOST_PAGES)
      throw new Error(`it has ${pdf.numPages} pages, and the limit is ${MOST_PAGES}`);
    const pages: PageText[][] = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      const { items } = await page.getTextContent();
      const pieces = items.filter((item) => "str" in item);
      pages.push(pageTexts(pieces, page.view));
    }
    return pdfStory(pages);
  } finally {
    await pdf.loadingTask.destroy();
  }
}
