import { unzipSync, zipSync } from "fflate";
import { extractRawText } from "mammoth";
import { FULL_DATE } from "../../engine/text/furniture";
import { isoDate } from "../../engine/text/metadata";
import { oneLine } from "../../engine/text/words";
import type { Story, StoryRecord } from "./record";

const LARGEST_UNZIPPED = 50_000_000;
const LONGEST_TITLE = 200;
const NEXIS_END = "End of Document";
const NEXIS_DATE = new RegExp(`^${FULL_DATE}`);

/** Repacks the XML alone. Each part is inflated into a buffer of its declared size, so a false size cannot get past the limit. */
function boundedCopy(bytes: Uint8Array): Buffer {
  if (bytes[0] !== 0x50 || bytes[1] !== 0x4b) throw new Error("it is not a .docx file, or it has a password; save it again from Word");
  let total = 0;
  const parts = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!/\.(xml|rels)$/.test(name)) return false;
      total += originalSize;
      if (total > LARGEST_UNZIPPED) throw new Error(`it unzips to more than the limit of ${LARGEST_UNZIPPED / 1e6} MB`);
      return true;
    },
  });
  return Buffer.from(zipSync(parts, { level: 0 }));
}

/** A Nexis Uni article: title, outlet and date, labelled lines, "Body", the text, then its classification. */
function nexisStory(lines: readonly string[]): Story {
  const body = lines.indexOf("Body");
  if (body < 0) throw new Error("it has no 'Body'");
  const header = lines.slice(0, body);
  // Counting back from the date passes over the cover page before the first article.
  const dated = header.findLastIndex((line) => NEXIS_DATE.test(line));
  const [title, outlet] = dated >= 2 ? header.slice(dated - 2) : header;
  const end = lines.findIndex((line, i) => i > body && /^(Classification$|Load-Date:)/.test(line));
  return {
    text: lines.slice(body + 1, end < 0 ? undefined : end).join("\n\n"),
    title,
    outlet,
    date: dated < 0 ? undefined : isoDate(header[dated]),
    author: header.find((line) => line.startsWith("Byline:"))?.replace(/^Byline: ?(by )?/i, ""),
  };
}

export async function wordRecords(bytes: Uint8Array): Promise<StoryRecord[]> {
  const lines = (await extractRawText({ buffer: boundedCopy(bytes) })).value.split("\n").map(oneLine).filter(Boolean);
  if (!lines.includes(NEXIS_END) || !lines.includes("Body")) {
    const titled = lines.length > 1 && lines[0].length <= LONGEST_TITLE && !/\.["”’']?$/.test(lines[0]);
    return [{ read: () => ({ title: titled ? lines[0] : undefined, text: lines.slice(Number(titled)).join("\n\n") }) }];
  }
  const articles: string[][] = [[]];
  for (const line of lines) {
    if (line === NEXIS_END) articles.push([]);
    else articles[articles.length - 1].push(line);
  }
  return articles.filter(({ length }) => length).map((article, i) => ({ where: `article ${i + 1}`, read: () => nexisStory(article) }));
}
