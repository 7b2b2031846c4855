/** A quote's words against a source's, as every page shows them. */
import { sourceSideOf, STAKE_LABELS } from "../formats/checkText";
import { type Difference, isFault, type Stake } from "../library/check/differences";
import { type Html, html, spaced } from "./html";

const LONGEST_DROPPED = 400;

/** Words that one side lacks. A stake makes them loud. */
function change(tag: "ins" | "del", words: string, stake?: Stake): Html[] {
  if (!words) return [];
  if (!stake) return [html`<${tag}>${words}</${tag}>`];
  return [html`<${tag} class="loud" title="Serious: ${STAKE_LABELS[stake]}">${words}</${tag}>`];
}

function partsOf(difference: Difference): Html[] {
  const { quoted, stake, tidied } = difference;
  const source = sourceSideOf(difference, LONGEST_DROPPED);
  if (isFault(difference))
    return [...change("del", source, stake), ...change("ins", quoted, stake)];
  if (quoted) return [html`${quoted}`];
  if (tidied) return [html`<del class="tidied" title="Tidied">${source}</del>`];
  return source ? [html`<span class="quiet" title="${source}">[…]</span>`] : [];
}

export const comparison = (differences: readonly Difference[]): Html =>
  spaced(differences.flatMap(partsOf));
