import { caveats, tally, UNNAMED_LABELS } from "../formats/plainText";
import { labelOf } from "../library/article";
import { type Library, rankSpeakers, speakerName } from "../library/library";
import { matcher, namesOf } from "../library/search";

/** Keeps an article's control characters from steering the terminal. */
export const printable = (text: string): string => text.replace(/[^\P{Cc}\n]/gu, "\uFFFD");

/** Quotes by speaker, for reading: a block of text for each speaker whose name matches. */
export async function quoteListing(library: Library, speaker = ""): Promise<string[]> {
  const matches = matcher(speaker);
  return (await rankSpeakers(library.bySpeaker))
    .filter(([identity]) => namesOf(identity).some((name) => matches(name)))
    .map(([identity, citations]) => {
      const role = identity?.unnamedKind
        ? `unnamed source: ${UNNAMED_LABELS[identity.unnamedKind].one}`
        : identity?.titles[0];
      const lines = citations.map(({ quote, article }) => {
        const label = labelOf(article);
        return `  ${quote.statement}\n      ${[...caveats(quote), label, ...(label.endsWith(article.path) ? [] : [article.path])].join(" · ")}\n`;
      });
      return printable(
        `${speakerName(identity)}${role ? ` (${role})` : ""}: ${tally(citations)}\n${lines.join("")}\n`,
      );
    });
}
