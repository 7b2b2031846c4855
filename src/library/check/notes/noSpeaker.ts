/** A quotation that stands alone, with nothing before or after it to say who spoke. */
import { paragraphSpans } from "../../../engine/text/paragraphs";
import { countLeading } from "../../../engine/text/span";
import type { Rule } from "./rule";

/** How many paragraphs on each side may hold the speaker. */
const REACH = 2;
/** A line this short under a quotation, with a name in it, signs it. */
const LONGEST_SIGNATURE = 80;
const SPEECH =
  /["“”:]|^\s*[—–-]|\b(sa(id|ys?)|told|asked|added|wrote|according|statement|tweet\w*)\b/im;

export const noSpeaker: Rule = ({ text, analysis: { quotes, mentions, entities } }) => {
  const paragraphs = paragraphSpans(text);
  return quotes.flatMap(({ kind, speaker, cue, source, furniture, status, spans }) => {
    if (
      kind !== "direct" ||
      speaker !== null ||
      cue ||
      source ||
      furniture ||
      status !== "automatic"
    )
      return [];
    const [{ start }, { end }] = [spans[0], spans[spans.length - 1]];
    const [first, last] = [start, end].map(
      (offset) => countLeading(paragraphs, (one) => one.start <= offset) - 1,
    );
    const standsAlone = start - paragraphs[first].start <= 1 && paragraphs[last].end - end <= 2;
    const [from, to] = [
      paragraphs[Math.max(0, first - REACH)].start,
      (paragraphs.at(last + 1) ?? paragraphs[last]).end,
    ];
    const below = text.slice(paragraphs[last].end, to);
    const around = `${text.slice(from, paragraphs[first].start)} ${below}`;
    const signedBy = below.length < LONGEST_SIGNATURE ? to : start;
    const namesSomeone = mentions.some(
      (mention) =>
        entities[mention.entity].type === "person" &&
        mention.start >= paragraphs[Math.max(0, first - 1)].start &&
        (mention.end <= start || (mention.start >= end && mention.end <= signedBy)),
    );
    // A pull quote repeats words from the story, and a heading has no full stop.
    const opening = spans[0].text.slice(0, 25);
    const isDisplay =
      text.indexOf(opening) !== text.lastIndexOf(opening) || !/[.?!]$/.test(text.slice(start, end));
    // At the very top it is a headline, or opens a story that goes on to say whose words they are.
    if (!standsAlone || isDisplay || first < 1 || namesSomeone || SPEECH.test(around)) return [];
    return { start, end, message: "Nothing near this quote says who spoke." };
  });
};
