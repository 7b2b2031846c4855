import { Parser } from "htmlparser2";
import { figure } from "../plainText";

interface MarkupLimits {
  readonly elements: number;
  /** The most that all the elements' depths may add up to. */
  readonly nesting?: number;
  readonly xmlMode?: boolean;
  /** What the user can do about too many elements. */
  readonly remedy?: string;
}

const DEEPEST = 300;

/** It streams, so HTML or XML past the limits is refused before a tree is built. */
export function checkMarkup(markup: string, limits: MarkupLimits): void {
  let [elements, depth, nesting] = [0, 0, 0];
  const onopentagname = (): void => {
    elements++;
    depth++;
    nesting += depth;
    if (elements > limits.elements) {
      const cause = `it has more than the limit of ${figure(limits.elements)} elements`;
      throw new Error(limits.remedy ? `${cause}; ${limits.remedy}` : cause);
    }
    if (depth > DEEPEST)
      throw new Error(`its elements are nested deeper than the limit of ${DEEPEST}`);
    if (limits.nesting && nesting > limits.nesting)
      throw new Error(
        `its elements' depths add up to more than the limit of ${figure(limits.nesting)}`,
      );
  };
  new Parser({ onopentagname, onclosetag: () => depth-- }, { xmlMode: limits.xmlMode }).end(markup);
}
