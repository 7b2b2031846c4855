import type { Quote } from "../engine/analysis";
import type { Citation } from "./article";

/** Below this confidence, an attribution is shown as doubtful. */
export const SURE = 0.9;

export const isDoubtful = ({ status, speaker, confidence }: Quote): boolean =>
  status === "automatic" && speaker !== null && confidence < SURE;

/** Whether nobody has checked an attribution that is unknown, doubtful or disputed. */
export const isUnchecked = ({ quote, speaker, echo }: Citation): boolean =>
  isDoubtful(quote) || (quote.status === "automatic" && (!speaker || !!echo?.disputed));
