import { caveats, count, KIND_LABELS, shorten, tally } from "../../formats/plainText";
import type { Speaking } from "../../index/identityQueries";
import { type Citation, labelOf, outletOf, speakerName, spotOf } from "../../library/article";
import { type Filter, UNKNOWN } from "../../library/filter";
import { briefLineOf } from "../../library/sentences";
import type { RemoteLibrary } from "../workspace/connection";
import { paged, type Row } from "./tree";

export const TYPE_ICONS = {
  person: "account",
  place: "location",
  organization: "organization",
  unnamed: "eye-closed",
};

const STATUS_ICONS = {
  confirmed: { icon: "pass-filled", colour: "newsmark.confirmed" },
  corrected: { icon: "edit", colour: "newsmark.corrected" },
};

const wordsOf = (citation: Citation): string => shorten(briefLineOf(citation), 160);

export function quoteRow(citation: Citation): Row {
  const { id, article, quote, speaker } = citation;
  const whole = quote.kind === "direct" ? quote.statement : quote.sentence.text;
  const spot = spotOf(article, quote.spans[0]);
  const notes = [
    `${speakerName(speaker)}: ${quote.evidence}`,
    [
      KIND_LABELS[quote.kind],
      ...caveats(quote).filter((caveat) => !caveat.includes("paraphrase")),
      quote.status,
    ].join(" · "),
    quote.note && `Note: ${quote.note}`,
    labelOf(article),
  ];
  const plain = { icon: quote.kind === "indirect" ? "comment" : "quote" };
  return {
    key: id,
    label: wordsOf(citation),
    description: labelOf(article),
    tooltip: `${shorten(whole, 700)}\n\n${notes.filter(Boolean).join("\n")}`,
    ...(quote.status === "automatic" ? plain : STATUS_ICONS[quote.status]),
    context: "quote",
    command: { command: "newsmark.openQuote", title: "Open", arguments: [{ spot }] },
    spot,
  };
}

/** A quote, or an echo with its versions beneath. */
function echoRow(library: RemoteLibrary, citation: Citation): Row {
  const { echo, speaker, quote } = citation;
  if (!echo) return quoteRow(citation);
  const versionRow = (version: Citation): Row => {
    const other = version.speaker?.id !== speaker?.id && {
      description: `given to ${speakerName(version.speaker)}`,
    };
    // Versions differ little in their words, so the outlet goes first, where there is one.
    const outlet = version.article.publisher;
    const label = `${outlet ? `${shorten(outlet, 20)}: ` : ""}${wordsOf(version)}`;
    return { ...quoteRow(version), label, ...other, context: "quote echo" };
  };
  const notes = [
    echo.articles > echo.sources && count(echo.articles - echo.sources, "reprint"),
    echo.disputed && "speakers differ",
  ];
  return {
    ...quoteRow(citation),
    label: `${count(echo.sources, "source")}: ${wordsOf(citation)}`,
    description: notes.filter(Boolean).join(" · "),
    ...(quote.status === "automatic" && { icon: "references" }),
    ...(echo.disputed && { icon: "warning", colour: "list.warningForeground" }),
    context: "quote echo",
    children: () => paged((range) => library.versions(echo.id, range), versionRow),
  };
}

/** `filter` holds for the whole tree, and `scope` for the rows above this one. */
export function speakerRow(
  library: RemoteLibrary,
  speaking: Speaking,
  filter: Filter,
  scope: Filter,
): Row {
  const { speaker, article } = speaking;
  const own = { ...scope, speakers: [speaker?.id ?? UNKNOWN] };
  return {
    key: speaker?.id ?? UNKNOWN,
    label: speakerName(speaker),
    description: [tally(speaking), article ? outletOf(article) : speaker?.titles[0]]
      .filter(Boolean)
      .join(" · "),
    icon: speaker ? TYPE_ICONS[speaker.type] : "question",
    context: speaker && "identity speaker",
    identity: speaker?.id,
    filter: own,
    children: () =>
      paged(
        (range) => library.quotes({ ...filter, ...own }, { ...range, oncePerEcho: true }),
        (citation) => echoRow(library, citation),
      ),
  };
}
