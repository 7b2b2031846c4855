/** The Markdown of hovers. All article text passes through `escapeMarkdown`. */
import type { Entity, Mention } from "../engine/analysis";
import { groupBy, sum, unique } from "../engine/collections";
import {
  count,
  describeCategories,
  describeCodes,
  describePlace,
  describePost,
  describeUnnamed,
  KIND_LABELS,
  shorten,
} from "../formats/plainText";
import type { Tally } from "../index/counts";
import type { Appearance, Spelling } from "../index/identityQueries";
import {
  type Article,
  type Citation,
  labelOf,
  outletOf,
  speakerName,
  speakerNames,
  spotOf,
} from "../library/article";
import type { Echo } from "../library/echoes";
import type { Identity } from "../library/identities";
import { lineOf } from "../library/sentences";
import { commandLink, escapeMarkdown as text, paragraphs, row } from "./markup";

export const HOVER_COMMANDS = [
  "showQuotes",
  "showSpeaker",
  "showMentions",
  "changeName",
  "setSpeaker",
  "confirmQuote",
  "rejectQuote",
  "addNote",
  "codeQuotes",
  "compareVersions",
  "copyQuote",
  "mergeSpeakers",
  "renameSpeaker",
  "splitSpeaker",
];

/** What the library knows of a name. */
export interface NameFacts extends Tally {
  /** The first few. */
  readonly appearances: readonly Appearance[];
  readonly spellings: readonly Spelling[];
  /** Why this article's name was joined to the others. */
  readonly reasonHere?: string;
}

export const MOST_SOURCES = 6;
const MOST_NAMESAKES = 3;
const LONGEST_STRETCH = 600;
const TYPE_LABELS = {
  person: "Person",
  place: "Place, not located",
  organization: "Organization",
  unnamed: "Unnamed source",
};

export const partialNotice = (pending: number): string =>
  "*Counts are partial: " +
  `${pending ? count(pending, "article") : "the other articles"} still to be read.*`;

function bySource({ appearances, articles }: NameFacts): string {
  const lines = [...groupBy(appearances, ({ article }) => article.path).values()].map((own) => {
    const [mentions, quotes] = [
      sum(own.map((one) => one.mentions)),
      sum(own.map((one) => one.quotes)),
    ];
    return (
      `- ${text(shorten(labelOf(own[0].article), 60))}: ` +
      `${count(mentions, "mention")}${quotes ? `, ${count(quotes, "quote")}` : ""}`
    );
  });
  const more =
    articles > lines.length ? [`- and ${count(articles - lines.length, "more article")}`] : [];
  return [...lines, ...more].join("\n");
}

/** The grounds for taking several articles' names for one, this article's own first. */
function whyJoined(
  { type }: Identity,
  nameHere: string,
  { spellings, reasonHere }: NameFacts,
): string {
  const elsewhere = spellings
    .filter(({ name, reason }) => reason && !(reasonHere && name === nameHere))
    .map(
      ({ name, articles, reason }) =>
        `“${name}” in ${count(articles, "article")}: ${reason ?? ""}.`,
    );
  const lines = [...(reasonHere ? [`“${nameHere}” here: ${reasonHere}.`] : []), ...elsewhere].slice(
    0,
    2,
  );
  const byName = sum(spellings.filter(({ reason }) => !reason).map(({ articles }) => articles));
  if (type === "person" && byName > 1)
    lines.push(`The same full name in ${count(byName, "article")}.`);
  return lines.length ? `Why joined: ${lines.join(" ")}` : "";
}

function namesakes({ possiblePlaces = [] }: Entity): string {
  const labels = unique(possiblePlaces.map(describePlace));
  const more = labels.length > MOST_NAMESAKES ? ["and more"] : [];
  const listed = [...labels.slice(0, MOST_NAMESAKES), ...more];
  return listed.length ? `Places of this name: ${listed.join("; ")}` : "";
}

export function nameHover(article: Article, mention: Mention, facts: NameFacts): string {
  const identity = article.identities[mention.entity];
  const { id, name, type, titles, aliases, place } = identity;
  const entity = article.analysis.entities[mention.entity];
  const spot = { spot: spotOf(article, mention) };
  const zoom = place?.kind === "town" || place?.kind === "capital" ? 10 : 5;
  const map =
    place &&
    `https://www.openstreetmap.org/?mlat=${place.latitude}&mlon=${place.longitude}&zoom=${zoom}`;
  return paragraphs(
    row(
      `**${text(name)}**`,
      place ? text(describePlace(place)) : TYPE_LABELS[type],
      (mention.correction ?? identity.corrected) && "✎ corrected",
      mention.furniture && `in a ${mention.furniture}`,
    ),
    !place && text(namesakes(entity)),
    row(text(titles.slice(0, 3).join("; ")), text(describeCategories(identity))),
    aliases.length > 0 && `Also written: ${text(aliases.slice(0, 6).join(", "))}`,
    bySource(facts),
    text(whyJoined(identity, entity.name, facts)),
    row(
      facts.quotes > 0 &&
        commandLink(`Show ${count(facts.quotes, "quote")}`, "showQuotes", { identity: id }),
      facts.quotes > 0 && commandLink("Page", "showSpeaker", { identity: id }),
      commandLink("Mentions", "showMentions", { identity: id }),
      map && `[Map](${map})`,
      commandLink("Change type", "changeName", spot),
      commandLink("Rename", "renameSpeaker", spot),
      commandLink("Merge", "mergeSpeakers", spot),
      commandLink("Split", "splitSpeaker", spot),
    ),
  );
}

function echoLines(
  citation: Citation,
  { disputed, suggestion, articles }: Echo,
  versions: readonly Citation[],
): string {
  const elsewhere = versions.filter(({ article }) => article.path !== citation.article.path);
  const named = unique(elsewhere.map(({ article }) => shorten(outletOf(article), 45))).slice(0, 3);
  const rest =
    articles - 1 > named.length ? ` (${count(articles - 1, "other article")} in all)` : "";
  const speakers = unique(versions.map(({ speaker }) => speakerName(speaker)));
  const spot = spotOf(citation.article, citation.quote.spans[0]);
  return paragraphs(
    row(
      `Also in ${text(named.join("; ") + rest)}`,
      commandLink("Compare versions", "compareVersions", { spot }),
    ),
    disputed && `⚠ The outlets give these words to different people: ${text(speakers.join(", "))}`,
    suggestion &&
      suggestion.unnamed.id === citation.speaker?.id &&
      row(
        `Another outlet names ${text(suggestion.named.name)}`,
        commandLink("Merge", "mergeSpeakers", {
          identity: suggestion.unnamed.id,
          into: suggestion.named.id,
        }),
      ),
  );
}

function emphasised(citation: Citation): string {
  const stretches = lineOf(citation).map(({ text: words, isReported }) => {
    const shown = text(shorten(words, LONGEST_STRETCH));
    if (isReported) return `**${shown}**`;
    // Escaping drops the spaces at the edges, which have to stay.
    return words.replace(/\S(.*\S)?/, () => shown);
  });
  return stretches.join("");
}

/** `versions` are those of the quote's echo. */
export function quoteHover(
  citation: Citation,
  versions: readonly Citation[],
  study: { readonly hasCodebook?: boolean; readonly coder?: string } = {},
): string {
  const codes = describeCodes(citation, study.coder ?? "");
  const { quote, speaker, article, echo } = citation;
  const spot = { spot: spotOf(article, quote.spans[0]) };
  const standing = {
    automatic: speaker && `${Math.min(99, Math.round(quote.confidence * 100))}% sure`,
    confirmed: "✓ confirmed",
    corrected: "✎ corrected",
  }[quote.status];
  const unnamed = speaker?.unnamedKind ? ` (${describeUnnamed(speaker)})` : "";
  return paragraphs(
    row(
      `**${text(speakerNames(citation))}**${unnamed}`,
      text(describePost(quote)),
      KIND_LABELS[quote.kind],
      quote.time && `at ${text(quote.time)}`,
      standing,
      quote.furniture && `in a ${quote.furniture}`,
    ),
    quote.kind !== "direct" && emphasised(citation),
    `Evidence: ${text(quote.evidence)}`,
    row(
      quote.hedge && `Hedged: ${text(`'${quote.hedge.text}'`)}`,
      quote.relay && `Relayed by ${text(quote.relay.text)}`,
    ),
    quote.note && `Note: ${text(quote.note)}`,
    codes && `Codes: ${text(codes)}`,
    echo && echoLines(citation, echo, versions),
    row(
      commandLink("Set speaker", "setSpeaker", spot),
      quote.status !== "confirmed" && commandLink("Confirm", "confirmQuote", spot),
      commandLink("Not a quote", "rejectQuote", spot),
      commandLink("Note", "addNote", spot),
      study.hasCodebook && commandLink("Code", "codeQuotes", spot),
      commandLink("Copy", "copyQuote", spot),
    ),
  );
}
