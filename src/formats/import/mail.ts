/** A saved email, through postal-mime. Its text is turns, since a reply holds other people's words. */
import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import { convert } from "html-to-text";
import PostalMime from "postal-mime";
import { checkSize } from "../articleFile";
import { figure } from "../plainText";
import { dayIn } from "./dates";
import { mailTurns, writerOf } from "./mailTurns";
import { checkMarkup } from "./markupLimits";
import type { Story } from "./record";
import { transcriptText } from "./transcript";

/** Attachments of 25 MB, the most that mail servers usually take, have half as many. */
const MOST_LINES = 1_000_000;
const SELECTORS = [
  { selector: "a", options: { ignoreHref: true } },
  { selector: "tr", format: "block" },
  { selector: "td", format: "block" },
  ...["img", "s", "strike", "del"].map((selector) => ({ selector, format: "skip" })),
  ...["h1", "h2", "h3", "h4", "h5", "h6"].map((selector) => ({ selector, format: "paragraph" })),
];

/** A quoted message's lines get the ">" that they would have in plain text. */
function textOfHtml(html: string): string {
  checkMarkup(html, { elements: 100_000 });
  return convert(html, { wordwrap: false, selectors: SELECTORS });
}

/** Some versions of Node decode windows-1252 as Latin-1, which has no curly marks. */
const mended = (text: string): string =>
  text.replace(/[\x80-\x9f]+/g, (run) => legacyHookDecode(Buffer.from(run, "latin1"), "cp1252"));

function checkLines(bytes: Uint8Array): void {
  const lines = bytes.reduce((total, byte) => total + Number(byte === 0x0a), 0);
  if (lines > MOST_LINES)
    throw new Error(`it has more than the limit of ${figure(MOST_LINES)} lines`);
}

export async function readMail(bytes: Uint8Array): Promise<Story> {
  checkLines(bytes);
  const { from, subject, headers, text, html, attachments } = await PostalMime.parse(bytes);
  if (!from && !subject) throw new Error("it is not an email: it has no sender and no subject");
  const body = mended(text?.trim() ? text : textOfHtml(html ?? ""));
  checkSize(body.length);
  const sender = mended(from?.name ?? "");
  // The day is the sender's own, which may not be Greenwich's.
  const sent = headers.find(({ key }) => key === "date")?.value;
  return {
    title: mended(subject ?? ""),
    author: sender || from?.address,
    date: sent && dayIn(sent),
    text: mailTurns(body, writerOf(sender))
      .map((turn) => transcriptText([turn]))
      .join("\n\n"),
    attachments: attachments
      .filter(({ related }) => !related)
      .map(({ filename, mimeType }) => filename ?? mimeType),
  };
}
