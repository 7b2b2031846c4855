/** A surname that is used before the person is introduced. */
import { groupBy } from "../../../engine/collections";
import { overlap } from "../../../engine/text/span";
import { oneLine } from "../../../engine/text/words";
import { peopleNamed, type Rule } from "./rule";

/** A title or a given name that the analysis left out of the name: "President Dov". */
const INTRODUCED = /\p{Lu}[\p{L}.-]* $/u;
/** Headlines, summaries and captions use surnames freely, and end with no full stop. */
const SENTENCE_END = /[.?!]["”’']?\s*$/;

export const introduction: Rule = ({ text, analysis }) => {
  const { lineStarts, quotes, entities } = analysis;
  const lineAround = (offset: number): string => {
    const line = lineStarts.findLastIndex((start) => start <= offset);
    return text.slice(lineStarts[line], lineStarts.at(line + 1));
  };
  const isInSentence = (offset: number): boolean =>
    SENTENCE_END.test(lineAround(offset)) || /\p{Ll}\. /u.test(lineAround(offset));
  return [...groupBy(peopleNamed(analysis), ({ entity }) => entity)].flatMap(
    ([entity, mentions]) => {
      const { name } = entities[entity];
      const introducing = mentions.findIndex((mention) => /\s/.test(mention.text));
      const early = mentions.slice(0, Math.max(0, introducing));
      // A speaker is the one whom a reader must know. The famous are mentioned by surname anywhere.
      const speaking = early.find((mention) =>
        quotes.some(({ source }) => source && overlap(source, mention)),
      );
      const isKnown = early.some(({ start }) =>
        INTRODUCED.test(text.slice(Math.max(0, start - 30), start)),
      );
      if (
        !speaking ||
        isKnown ||
        !isInSentence(speaking.start) ||
        !name.endsWith(` ${speaking.text}`)
      )
        return [];
      return {
        ...speaking,
        message: `${speaking.text} speaks here, but is introduced only later, as ${oneLine(mentions[introducing].text)}.`,
      };
    },
  );
};
