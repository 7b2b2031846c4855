/** The Markdown of hovers. All article text passes through `escapeMarkdown`. */
import type { Mention } from "../engine/analysis";
import { groupBy, unique } from "../engine/collections";
import {
  count,
  describePlace,
  describePost,
  KIND_LABELS,
  shorten,
  UNNAMED_LABELS,
} from "../formats/plainText";
import { type Article, labelOf, outletOf } from "../library/article";
import type { Echo } from "../library/echoes";
import type { Identity } from "../library/identities";
import { type Citation, type Library, speakerName, speakerNames } from "../library/library";
import { entityOf } from "../library/linkage/member";
import { commandLink, escapeMarkdown as text } from "./markup";
import { spotOf } from "./targets";

export const HOVER_COMMANDS = [
  "showQuotes",
  "showMentions",
  "changeName",
  "setSpeaker",
  "confirmQuote",
  "rejectQuote",
  "addNote",
  "compareVersions",
  "copyQuote",
  "mergeSpeakers",
  "renameSpeaker",
  "splitSpeaker",
];

const MOST_SOURCES = 6;
const TYPE_LABELS = {
  person: "Person",
  place: "Place",
  organization: "Organization",
  unnamed: "Unnamed source",
};

const paragraphs = (...parts: (string | false | undefined)[]): string =>
  parts.filter(Boolean).join("\n\n");
const row = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(" · ");

function bySource(library: Library, identity: Identity): string {
  const articles = unique(identity.members.map(({ article }) => article));
  const lines = articles.slice(0, MOST_SOURCES).map((article) => {
    const identities = library.identitiesIn(article.path);
    const mentions = article.analysis.mentions.filter(
      ({ entity }) => identities[entity] === identity,
    ).length;
    const quotes = library
      .citationsIn(article.path)
      .filter(({ speaker, quote }) => speaker === identity && !quote.furniture).length;
    return `- ${text(shorten(labelOf(article), 60))}: ${count(mentions, "mention")}${quotes ? `, ${count(quotes, "quote")}` : ""}`;
  });
  return [
    ...lines,
    ...(articles.length > MOST_SOURCES
      ? [`- and ${count(articles.length - MOST_SOURCES, "more article")}`]
      : []),
  ].join("\n");
}

/** The grounds for taking several articles' names for one, this article's own first. */
function whyJoined({ type, members }: Identity, article: Article): string {
  const inferred = members
    .filter(({ reason }) => reason)
    .sort((a, b) => Number(b.article === article) - Number(a.article === article));
  const lines = [...groupBy(inferred, (member) => entityOf(member).name)]
    .slice(0, 2)
    .map(([name, [first, ...rest]]) => {
      const where = first.article === article ? "here" : `in ${count(rest.length + 1, "article")}`;
      return `“${name}” ${where}: ${first.reason ?? ""}.`;
    });
  const byName = members.length - inferred.length;
  if (type === "person" && byName > 1)
    lines.push(`The same full name in ${count(byName, "article")}.`);
  return lines.length ? `Why joined: ${lines.join(" ")}` : "";
}

export function nameHover(library: Library, article: Article, mention: Mention): string {
  const identity = library.identitiesIn(article.path)[mention.entity];
  const { id, name, type, titles, aliases, place } = identity;
  const quotes = library.quotesOf(identity).length;
  const spot = { spot: spotOf(article, mention) };
  const zoom = place?.kind === "town" || place?.kind === "capital" ? 10 : 5;
  return paragraphs(
    row(
      `**${text(name)}**`,
      place
        ? text(describePlace(place))
        : type === "place"
          ? "Place, not located"
          : TYPE_LABELS[type],
      (mention.correction ?? identity.corrected) && "✎ corrected",
      mention.furniture && `in a ${mention.furniture}`,
    ),
    text(titles.slice(0, 3).join("; ")),
    aliases.length > 0 && `Also written: ${text(aliases.slice(0, 6).join(", "))}`,
    bySource(library, identity),
    text(whyJoined(identity, article)),
    row(
      quotes > 0 && commandLink(`Show ${count(quotes, "quote")}`, "showQuotes", { identity: id }),
      commandLink("Mentions", "showMentions", { identity: id }),
      place &&
        `[Map](https://www.openstreetmap.org/?mlat=${place.latitude}&mlon=${place.longitude}&zoom=${zoom})`,
      commandLink("Change type", "changeName", spot),
      ...["Rename", "Merge", "Split"].map((verb) =>
        commandLink(
          verb,
          verb === "Merge" ? "mergeSpeakers" : `${verb.toLowerCase()}Speaker`,
          spot,
        ),
      ),
    ),
  );
}

function echoLines(citation: Citation, { versions, disputed, suggestion }: Echo): string {
  const others = unique(
    versions
      .filter(({ article }) => article !== citation.article)
      .map(({ article }) => shorten(outletOf(article), 45)),
  );
  const rest = others.length > 3 ? ` and ${others.length - 3} more` : "";
  return paragraphs(
    row(
      `Also in ${text(others.slice(0, 3).join("; "))}${rest}`,
      commandLink("Compare versions", "compareVersions", {
        spot: spotOf(citation.article, citation.quote.spans[0]),
      }),
    ),
    disputed &&
      `⚠ The outlets give these words to different people: ${text(unique(versions.map(({ speaker }) => speakerName(speaker))).join(", "))}`,
    suggestion &&
      suggestion.unnamed === citation.speaker &&
      row(
        `Another outlet names ${text(suggestion.named.name)}`,
        commandLink("Merge", "mergeSpeakers", {
          identity: suggestion.unnamed.id,
          into: suggestion.named.id,
        }),
      ),
  );
}

export function quoteHover(citation: Citation, echo: Echo | undefined): string {
  const { quote, speaker, article } = citation;
  const spot = { spot: spotOf(article, quote.spans[0]) };
  const standing = {
    automatic: speaker && `${Math.min(99, Math.round(quote.confidence * 100))}% sure`,
    confirmed: "✓ confirmed",
    corrected: "✎ corrected",
  }[quote.status];
  return paragraphs(
    row(
      `**${text(speakerNames(citation))}**${speaker?.unnamedKind ? ` (${UNNAMED_LABELS[speaker.unnamedKind].one})` : ""}`,
      text(describePost(quote)),
      KIND_LABELS[quote.kind],
      quote.time && `at ${text(quote.time)}`,
      standing,
      quote.furniture && `in a ${quote.furniture}`,
    ),
    quote.kind !== "direct" && text(shorten(quote.statement, 300)),
    `Evidence: ${text(quote.evidence)}`,
    row(
      quote.hedge && `Hedged: ${text(`'${quote.hedge.text}'`)}`,
      quote.relay && `Relayed by ${text(quote.relay.text)}`,
    ),
    quote.note && `Note: ${text(quote.note)}`,
    echo && echoLines(citation, echo),
    row(
      commandLink("Set speaker", "setSpeaker", spot),
      quote.status !== "confirmed" && commandLink("Confirm", "confirmQuote", spot),
      commandLink("Not a quote", "rejectQuote", spot),
      commandLink("Note", "addNote", spot),
      commandLink("Copy", "copyQuote", spot),
    ),
  );
}
