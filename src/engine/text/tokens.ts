import type { Span } from "./span";
import { wordSet } from "./words";

export interface Token extends Span {
  /** Composed, with one form for each kind of apostrophe, dash and quotation mark. */
  text: string;
  paragraph: number;
  sentence: number;
  /** Between quotation marks, the marks themselves excluded. */
  quoted: boolean;
}

const ABBREVIATIONS = wordSet(`
  mr mrs ms mx dr prof rev fr st mt ft sen sens rep reps gov gen lt col maj capt sgt cpl cmdr adm
  brig pvt det supt insp hon pres atty jr sr inc corp co ltd bros dept univ ave blvd rd vs jan feb
  aug sept oct nov dec ala ariz calif colo conn fla kan ky md mich minn mo mont neb nev okla tenn va
  vt wis wyo ga
`);
/** Ordinary words too, so these take their full stop only after a comma, as in "Peoria, Ill." */
const STATES = wordSet("ark del ill ind la mass miss ore pa wash");

const TOKEN = new RegExp(
  [
    String.raw`(?:https?://|www\.)[^\s<>"“”]*[^\s<>"“”'’.,;:!?)\]]`,
    String.raw`[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+`,
    String.raw`(?:\p{L}\.){2,12}(?![\p{L}\p{N}])|(?:\p{Lu}\.){1,12}\p{Lu}(?![\p{L}\p{N}\p{M}])`,
    String.raw`\d+(?:[.,:]\d+)+`,
    String.raw`(?<=[\p{L}\p{N}\p{M}.])['’ʼ][sS](?![\p{L}\p{N}])`,
    String.raw`[@#]?[\p{L}\p{N}\uFFFD](?:[\p{L}\p{N}\p{M}\uFFFD\u00ad_]|&(?=\p{Lu})|['’ʼ](?![sS](?![\p{L}\p{N}]))(?=\p{L}))*`,
    String.raw`\.{3}|-{2,3}|''|\x60\x60|[^\s\p{Cf}]`,
  ].join("|"),
  "gu",
);

function normalise(raw: string): string {
  if (/^[\w.,]+$/.test(raw)) return raw;
  if (/^(--+|[–―])$/.test(raw)) return "—";
  if (raw === "…") return "...";
  return raw
    .normalize("NFC")
    .replaceAll("\u00ad", "")
    .replace(/[‐‑]/g, "-")
    .replace(/[’ʼ](?=\p{L})/gu, "'");
}

function takesFullStop(word: string, before: string | undefined): boolean {
  if (!/^\p{Lu}/u.test(word)) return word === "vs" || word === "v";
  const lower = word.toLowerCase();
  return (
    (word.length === 1 && word !== "I") ||
    ABBREVIATIONS.has(lower) ||
    (before === "," && STATES.has(lower))
  );
}

export function tokenize(text: string, within: Span, paragraph: number): Token[] {
  const tokens: Token[] = [];
  for (const match of text.slice(within.start, within.end).matchAll(TOKEN)) {
    const start = within.start + match.index;
    const end = start + match[0].length;
    const last = tokens.at(-1);
    if (match[0] === "." && last?.end === start && takesFullStop(last.text, tokens.at(-2)?.text)) {
      tokens[tokens.length - 1] = { ...last, end, text: `${last.text}.` };
    } else {
      tokens.push({ start, end, text: normalise(match[0]), paragraph, sentence: 0, quoted: false });
    }
  }
  return tokens;
}

export const isWord = (token: Token | undefined): boolean =>
  /^[@#]?[\p{L}\p{N}]/u.test(token?.text ?? "");
export const isCapitalised = (token: Token | undefined): boolean =>
  !!token && token.text[0] !== token.text[0].toLowerCase();

const OPENERS = wordSet("The He She It They We I But In A An This That “");

/**
 * Numbers one paragraph's sentences, starting at `first`, and returns the next free number. Marks
 * must be paired by now.
 */
export function numberSentences(tokens: readonly Token[], first: number): number {
  let sentence = first;
  let ended = false;
  tokens.forEach((token, i) => {
    const closes = /^[”’)\]]$/.test(token.text);
    const afterAbbreviation =
      /^(\p{L}\.){2,}$/u.test(tokens[i - 1]?.text ?? "") && OPENERS.has(token.text);
    if (afterAbbreviation || (ended && !closes && /^[\p{Lu}\p{N}“‘([]/u.test(token.text)))
      sentence++;
    if (!closes) ended = /^[.?!]$/.test(token.text);
    token.sentence = sentence;
  });
  return sentence + 1;
}
