import type { Actor } from "../names/actor";
import { furnitureAt } from "../text/page";
import type { Run } from "../text/span";
import { isWord } from "../text/tokens";
import { clashes, focusOf, type Inquiry } from "./inquiry";
import { flags, type Option, scale } from "./ranker";
import { type Statement, wordAt } from "./reading";
import type { Source } from "./sources";
import { agreement, contextOf, history, situationOf } from "./speakerFeatures";

const LIMITS = { person: 7, unnamed: 4, organization: 5, place: 2 };
const AHEAD = 30;

/**
 * Actors named just after the words: in their paragraph, or in a line of its own that signs them.
 */
function upcoming({ reading: { page, cast }, statement }: Inquiry): Map<Actor, string> {
  const found = new Map<Actor, string>();
  const end = statement.runs[statement.runs.length - 1].to;
  for (
    let i = end;
    i < end + AHEAD && page.tokens[i]?.paragraph === page.tokens[end - 1].paragraph;
    i++
  ) {
    const name = cast.nameAt[i];
    const actor = name && !page.tokens[i].quoted ? cast.actorOf.get(name) : undefined;
    const isInSentence = page.tokens[i].sentence === page.tokens[end - 1].sentence;
    if (actor && !found.has(actor))
      found.set(actor, `ahead ${scale(Math.floor((i - end) / 2))} ${String(isInSentence)}`);
  }
  const below = page.paragraphs[page.tokens[end - 1].paragraph + 1] as Run | undefined;
  const signs =
    below &&
    below.from - end <= 1 &&
    ((below.to - below.from < 14 && isWord(page.tokens[below.to - 1])) ||
      /^[\p{Ll}—-]/u.test(page.tokens[below.from].text));
  const signature = signs ? cast.nameAt.slice(below.from, below.from + 3).find(Boolean) : undefined;
  const signer = signature && cast.actorOf.get(signature);
  return signer ? found.set(signer, "signed") : found;
}

/** "He" is never a body or a crowd, and "an official" is never someone already met. */
function canMean({ form, noun, head, name }: Source, actor: Actor): boolean {
  const individual = actor.type === "person" || actor.noun === "role" || actor.noun === "other";
  if (form === "he") return individual;
  if (form === "it")
    return actor.type !== "person" && actor.noun !== "role" && actor.noun !== "plural";
  if (form === "indefinite")
    return actor.type !== "unnamed" && (noun === "document" || (noun === "body" && !individual));
  if (form !== "definite") return true;
  // "Kenya's health ministry" is no body but a ministry.
  if (name && noun === "body") return !individual && actor.descriptors.has(head);
  if (actor.type === "unnamed")
    return (
      actor.descriptors.has(head) ||
      (actor.noun === "role" && (noun === "document" || /^(official|source)$/.test(head)))
    );
  return noun === "role" ? individual : noun !== "body" || !individual;
}

/**
 * Everyone who might have said a statement, with the evidence for each. An undefined value is "none
 * of these".
 */
export function speakerOptions(inquiry: Inquiry): Option<Actor | undefined>[] {
  const {
    reading: { page, cast },
    discourse,
    statement,
    source,
    newcomer,
    next,
  } = inquiry;
  const situation = situationOf(inquiry);
  const option = (value: Actor | undefined, features: string[]): Option<Actor | undefined> => ({
    value,
    features: features.flatMap((feature) => [feature, `${situation}: ${feature}`]),
  });
  const circumstances = contextOf(inquiry);
  const context = (label: string): string[] => [
    label,
    ...circumstances.map((feature) => `${label} ${feature}`),
  ];
  const nobody = option(undefined, context("nobody"));

  if (source.form === "name" && source.name) {
    const named = cast.actorOf.get(source.name);
    const namesakes = cast.namesakes.get(source.name) ?? [];
    const lead = `lead ${scale(Math.floor(namesakes.at(0)?.behind ?? 0))}`;
    const own = (actor: Actor | undefined, label: string): Option<Actor | undefined> => {
      const standing = actor && discourse.standingOf(actor);
      const past = namesakes.length && standing ? history(inquiry, standing, 0, 0) : [];
      return option(actor, [
        label,
        `${label} ${actor?.type ?? ""} ${source.noun ?? ""}`,
        ...past.map((feature) => `namesake ${feature}`),
        ...flags({ [`${label} ${lead}`]: namesakes.length }),
      ]);
    };
    return [own(named, "named"), ...namesakes.map(({ actor }) => own(actor, "namesake")), nobody];
  }

  // In "she said Dov was late", she is not Dov.
  const spokenOf = new Set(
    statement.source
      ? statement.runs
          .slice(0, 1)
          .flatMap(({ from, to }) =>
            cast.nameAt
              .slice(from, Math.min(to, from + 60))
              .filter(
                (name) =>
                  name?.type === "person" &&
                  !page.tokens[name.from].quoted &&
                  !cast.namesakes.has(name),
              ),
          )
          .map((name) => name && cast.actorOf.get(name))
      : [],
  );
  // Nor is she in "she told Dov".
  const addressee =
    statement.cue &&
    source.form === "he" &&
    /^(told|tells|asked|asks)$/.test(wordAt(page, statement.cue.to - 1))
      ? cast.nameAt[statement.cue.to]
      : undefined;
  if (addressee && !cast.namesakes.has(addressee)) spokenOf.add(cast.actorOf.get(addressee));
  // A teaser is about another story.
  const isTeaser = furnitureAt(page, statement.runs[0].from) === "teaser";
  const fits = (actor: Actor): boolean =>
    !isTeaser && canMean(source, actor) && !spokenOf.has(actor);
  const employer =
    source.name && source.noun !== "document" && source.noun !== "body"
      ? cast.actorOf.get(source.name)
      : undefined;
  const counts = { person: 0, unnamed: 0, organization: 0, place: 0 };
  const recent = discourse
    .recent()
    .filter(
      ({ actor }) =>
        actor !== employer &&
        fits(actor) &&
        (++counts[actor.type] <= LIMITS[actor.type] || actor.descriptors.has(source.head)),
    );
  const leading = recent
    .filter(({ lastLeading }) => lastLeading)
    .sort((a, b) => (b.lastLeading?.from ?? 0) - (a.lastLeading?.from ?? 0));
  const ahead = upcoming(inquiry);
  const paragraphOf = (one: Statement): number => page.tokens[focusOf(one)].paragraph;
  if (next && !ahead.has(next.speaker))
    ahead.set(next.speaker, `next ${scale(paragraphOf(next.statement) - paragraphOf(statement))}`);
  const actors = new Set([
    ...recent.map(({ actor }) => actor),
    ...[...ahead.keys()].filter((actor) => actor !== employer && fits(actor)),
  ]);
  const options = [...actors].map((actor) => {
    const standing = discourse.standingOf(actor);
    const order = recent.filter(
      (other) =>
        other.actor.type === actor.type &&
        other.last.from > (standing?.last.from ?? 0) &&
        !clashes(source, other.actor),
    ).length;
    const past = standing
      ? history(inquiry, standing, order, leading.indexOf(standing))
      : ["unmet"];
    const alike = [...actors].filter(
      (other) => other.type === actor.type && !clashes(source, other),
    );
    const isPrevious = discourse.previous?.speaker === actor;
    return option(actor, [
      `type ${actor.type}`,
      `type ${actor.type} ${actor.noun ?? ""} ${source.gender ? "" : source.head}`,
      ...past,
      ...agreement(inquiry, actor, standing),
      ...flags({ [ahead.get(actor) ?? ""]: ahead.has(actor) }),
      `among ${actor.type} ${Math.min(4, alike.length)}`,
      ...circumstances
        .filter((feature) => feature.startsWith("sentence"))
        .map((feature) => `${feature} ${standing ? Math.min(order, 1) : "unmet"}`),
      ...(isPrevious ? context("previous").slice(1) : []),
    ]);
  });
  // "The official" goes on from an official who spoke just before.
  const resumed =
    source.form === "definite" &&
    !source.name &&
    recent
      .slice(0, 8)
      .some(({ actor }) => actor.type === "unnamed" && actor.descriptors.has(source.head));
  return [
    ...options,
    ...(newcomer && !actors.has(newcomer) && !resumed
      ? [option(newcomer, [...context("newcomer"), `newcomer ${newcomer.type}`])]
      : []),
    nobody,
  ];
}
