import type { Quote } from "../engine/analysis";
import type { Echoes } from "./echoes";
import type { Citation, Library } from "./library";
import { mapped, sorted } from "./pace";

const SURE = 0.9;

export const isDoubtful = ({ status, speaker, confidence }: Quote): boolean =>
  status === "automatic" && speaker !== null && confidence < SURE;

/** The attributions that nobody has checked and that are unknown, doubtful or disputed, least sure first. */
export async function needsReview(library: Library, echoes: Echoes): Promise<Citation[]> {
  const wanted = (citation: Citation): boolean =>
    isDoubtful(citation.quote) || (citation.quote.status === "automatic" && (!citation.speaker || !!echoes.of.get(citation)?.disputed));
  const sureness = ({ speaker, quote }: Citation): number => quote.confidence + Number(!!speaker);
  const bySpeaker = await mapped(library.bySpeaker.values(), (citations) => citations.filter(wanted));
  return sorted(bySpeaker.flat(), (a, b) => sureness(a) - sureness(b));
}
