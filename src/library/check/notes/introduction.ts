/** A surname that is used before the person is introduced. */
import { groupBy } from "../../../engine/collections";
import { paragraphSpans } from "../../../engine/text/paragraphs";
import { oneLine } from "../../../engine/text/words";
import { peopleNamed, type Rule } from "./rule";

/** Headlines, summaries and captions use surnames freely, and end with no full stop. */
const SENTENCE_END = /[.?!]["”’']?$/;
const SAYING = /\b(sa(id|ys)|told|tells|add(ed|s)|wrote|writes|asked|replied|explained)\b/;
const MIDDLE_OF_SENTENCE = /\p{Ll}{2} \p{Ll}{2}/u;

/** Only the speaker of a quotation counts, since the famous are mentioned by surname anywhere. */
export const introduction: Rule = ({ text, analysis }) => {
  const paragraphs = paragraphSpans(text);
  const speakersAt = new Set(
    analysis.quotes.flatMap(({ kind, source, cue }) =>
      kind === "direct" && source && SAYING.test(cue?.text ?? "")
        ? `${source.start} ${source.end}`
        : [],
    ),
  );
  return [...groupBy(peopleNamed(analysis), ({ entity }) => entity).values()].flatMap(
    (mentions) => {
      const full = mentions.find((mention) => /\s/.test(mention.text));
      const speaking = mentions.find(({ start, end }) => speakersAt.has(`${start} ${end}`));
      if (!full || !speaking || speaking.start >= full.start || !full.text.endsWith(speaking.text))
        return [];
      const paragraph = paragraphs.findLast(({ start }) => start <= speaking.start) ?? speaking;
      const own = text.slice(paragraph.start, paragraph.end);
      // A title or a given name that the analysis left out, or gave to another, introduces them
      // too.
      const isIntroduced = text
        .slice(0, speaking.start)
        .split(speaking.text)
        .slice(0, -1)
        .some((before) => /\p{Lu}[\p{L}.-]*\s$/u.test(before.slice(-30)));
      if (
        isIntroduced ||
        !/\p{Ll}/u.test(speaking.text) ||
        !SENTENCE_END.test(own) ||
        !MIDDLE_OF_SENTENCE.test(own)
      )
        return [];
      return {
        ...speaking,
        message:
          `${speaking.text} speaks here, ` +
          `but is introduced only later, as ${oneLine(full.text)}.`,
      };
    },
  );
};
