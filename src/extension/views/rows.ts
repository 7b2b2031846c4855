import { groupBy } from "../../engine/collections";
import { caveats, count, KIND_LABELS, shorten, tally } from "../../formats/plainText";
import { labelOf, outletOf } from "../../library/article";
import type { Echoes } from "../../library/echoes";
import type { Identity } from "../../library/identities";
import { type Citation, speakerName } from "../../library/library";
import { spotOf } from "../targets";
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

/** The source goes first, since a narrow side bar cuts off whatever follows the words. */
const labelFor = (source: string, { quote }: Citation): string =>
  `${shorten(source, 14)}: ${shorten(quote.statement, 120)}`;

export function quoteRow(citation: Citation): Row {
  const { id, article, quote, speaker } = citation;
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
  return {
    key: id,
    label: labelFor(outletOf(article), citation),
    description: labelOf(article),
    tooltip: `${shorten(quote.statement, 700)}\n\n${notes.filter(Boolean).join("\n")}`,
    ...(quote.status === "automatic"
      ? { icon: quote.kind === "indirect" ? "comment" : "quote" }
      : STATUS_ICONS[quote.status]),
    context: "quote",
    command: { command: "newsmark.openQuote", title: "Open", arguments: [{ spot }] },
    spot,
  };
}

/** Quotes, with each echo shown once and its versions beneath. */
export function quoteRows(
  citations: readonly Citation[],
  echoes: Echoes | undefined,
): Promise<Row[]> {
  return paged(
    [...groupBy(citations, (citation) => echoes?.of.get(citation) ?? citation).values()],
    ([citation]) => {
      const [row, echo] = [quoteRow(citation), echoes?.of.get(citation)];
      if (!echo) return row;
      const versionRow = (version: Citation): Row => {
        const other = version.speaker !== citation.speaker && {
          description: `given to ${speakerName(version.speaker)}`,
        };
        return { ...quoteRow(version), ...other, context: "quote echo" };
      };
      const articles = new Set(echo.versions.map(({ article }) => article)).size;
      return {
        ...row,
        label: labelFor(count(echo.sources, "source"), citation),
        description: [
          articles > echo.sources && count(articles - echo.sources, "reprint"),
          echo.disputed && "speakers differ",
        ]
          .filter(Boolean)
          .join(" · "),
        ...(echo.disputed
          ? { icon: "warning", colour: "list.warningForeground" }
          : citation.quote.status === "automatic" && { icon: "references" }),
        context: "quote echo",
        children: () => paged(echo.versions, versionRow),
      };
    },
  );
}

export function speakerRow(
  speaker: Identity | undefined,
  citations: readonly Citation[],
  echoes: Echoes | undefined,
): Row {
  const role =
    speaker?.type === "unnamed" ? outletOf(speaker.members[0].article) : speaker?.titles[0];
  return {
    key: speaker?.id ?? "unknown",
    label: speakerName(speaker),
    description: [tally(citations), role].filter(Boolean).join(" · "),
    icon: speaker ? TYPE_ICONS[speaker.type] : "question",
    context: speaker && "identity",
    identity: speaker?.id,
    children: () => quoteRows(citations, echoes),
  };
}
