import type { UnnamedKind } from "../analysis";
import { isDocument, type Source } from "./sources";

/** Such people are known to the reporter, who leaves their names out. */
const INSIDER =
  /^(official|source|aide|advis[eo]r|diplomat|insider|staffer|operative|spokes(wo)?m[ae]n|spokesperson|spokespeople|representative)s?$/;
const ANONYMITY =
  /\b(anonym|unnamed|unidentified|familiar with|close to|knowledge of|briefed|not to be (named|identified))/i;
const CROWD =
  /^(police|people|public|crowd|staff|family|media|press|some|many|others|both|most|few|everyone|jury|opposition|left|right)$/;
const SHARE = /%|\bper ?cent\b|\b(majority|plurality|number of|handful|half|thirds|quarters)\b/i;
/** Common nouns for a person, and the endings of many more. */
const SOMEONE = /(man|person|boy|girl|child|teen|veteran|[^m]ent|ant|ist|ian|er|or|ee)$/;
const PAPER =
  /^(law|bill|act|measure|amendment|plan|proposal|rule|policy|data|record|sign|headline|draft|guidance|warrant|paperwork|research|evidence|review|audit|motion|summary|charge|editorial|op|ed|blog|platform|order)s?$/;

/** Why a source has no name. */
export function unnamedKindOf({ form, head, noun }: Source, phrase: string): UnnamedKind {
  if (ANONYMITY.test(phrase)) return "withheld";
  if (
    noun === "document" ||
    PAPER.test(head) ||
    isDocument(head.replace(/ies$/, "y").replace(/s$/, ""))
  )
    return "document";
  if (INSIDER.test(head)) return "withheld";
  if (noun === "plural" || CROWD.test(head) || SHARE.test(phrase)) return "group";
  if (form === "definite") return "unresolved";
  if (noun === "body") return "group";
  return noun === "role" || SOMEONE.test(head) ? "withheld" : "unresolved";
}
