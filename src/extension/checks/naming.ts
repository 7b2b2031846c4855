/** Says once who a source's "Speaker 2" is. That is stored as a merge within that source. */
import { oneLine, wordKeys } from "../../engine/text/words";
import { shorten } from "../../formats/plainText";
import type { CheckedQuote } from "../../library/check/draft";
import type { Match } from "../../library/check/match";
import { plainLabel } from "../markup";
import { answered, prompts } from "../prompts";
import type { Workspace } from "../workspace/workspace";

/** A quote whose source gives the words to somebody without a name. */
export type Nameless = CheckedQuote & { readonly match: Match & { readonly label: string } };

export const isNameless = (quote: CheckedQuote): quote is Nameless =>
  quote.verdict !== "not-found" && quote.match?.label !== undefined;

async function pickVoice(quotes: readonly Nameless[]): Promise<Nameless> {
  const byVoice = new Map(
    quotes.map((one) => [`${one.match.label} ${one.match.article.path}`, one]),
  );
  if (byVoice.size === 1) return quotes[0];
  const items = [...byVoice.values()].map((quote) => ({
    label: plainLabel(quote.match.label),
    description: plainLabel(quote.match.article.path),
    detail: plainLabel(shorten(quote.match.wording, 120)),
    quote,
  }));
  return answered(await prompts().showQuickPick(items, { title: "Name Which Speaker?" })).quote;
}

function askName({ match, speaker }: Nameless): Thenable<string | undefined> {
  return prompts().showInputBox({
    title: plainLabel(`Who is ${match.label} in ${match.article.path}?`),
    value: speaker,
    prompt: "All that they say in this source will count as this person's",
    validateInput: (name) => (wordKeys(name).length ? undefined : "Type a name."),
  });
}

/** Names the source's speaker of one of these quotes. */
export async function nameSpeaker(
  workspace: Workspace,
  quotes: readonly CheckedQuote[],
  given?: unknown,
): Promise<void> {
  const nameless = quotes.filter(isNameless);
  if (!nameless.length) throw new Error("No quote of this draft is from an unnamed speaker.");
  const quote = await pickVoice(nameless);
  const name = oneLine(typeof given === "string" ? given : answered(await askName(quote)));
  const { folder, ref } = await workspace.store.referTo(quote.match.article);
  const from = { type: "unnamed" as const, name: quote.match.label };
  await workspace.history.apply([
    { folder, entry: { kind: "identity", article: ref, from, to: { type: "person", name } } },
  ]);
}
