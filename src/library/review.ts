import type { Quote } from "../engine/analysis";
import { unique } from "../engine/collections";
import type { Echo, Echoes } from "./echoes";
import type { Citation, Library } from "./library";
import { mapped, sorted } from "./pace";

const SURE = 0.9;

export const isDoubtful = ({ status, speaker, confidence }: Quote): boolean =>
  status === "automatic" && speaker !== null && confidence < SURE;

/** Whether nobody has checked an attribution that is unknown, doubtful or disputed. */
export const isUnchecked = ({ quote, speaker }: Citation, echo: Echo | undefined): boolean =>
  isDoubtful(quote) || (quote.status === "automatic" && (!speaker || !!echo?.disputed));

/** The unchecked attributions, least sure first. */
export async function needsReview(library: Library, echoes: Echoes): Promise<Citation[]> {
  const wanted = (citation: Citation): boolean => isUnchecked(citation, echoes.of.get(citation));
  const sureness = ({ speaker, quote }: Citation): number => quote.confidence + Number(!!speaker);
  const bySpeaker = await mapped(library.bySpeaker.values(), (citations) =>
    citations.filter(wanted),
  );
  return sorted(unique(bySpeaker.flat()), (a, b) => sureness(a) - sureness(b));
}
