import { oneLine } from "../../../engine/text/words";
import type { Rule } from "./rule";

/** A figure in a paraphrase that the closest passage does not have. */
export const figure: Rule = ({ text, paraphrases }) =>
  paraphrases.flatMap(({ strayFigures, closest }) =>
    strayFigures.map(({ start, end }) => {
      const written = `“${oneLine(text.slice(start, end))}”`;
      const message = closest
        ? `${written} is not in the passage that is closest to this paraphrase.`
        : `${written} is in a paraphrase that no passage is close to.`;
      return { start, end, message };
    }),
  );
