import { append, groupBy, unique } from "../collections";
import { type Page, phraseOf } from "../text/page";
import { wholeName } from "./bodyBounds";
import { acronymOf, bodyKey, bodyWords, initialsOf, isClippedFrom } from "./bodyName";
import type { Group, Likeness } from "./actor";
import type { Name } from "./mentions";

const ALIKE_AT = 0.7;
/** Only so many of the longest names are compared with a short one, which keeps a long article linear. */
const MOST_COMPARED = 100;

/**
 * Groups an article's mentions of organizations: a name, its acronym, and its first or last words
 * where they fit no other or the resolver takes them for it.
 */
export function groupBodies(page: Page, names: readonly Name[], likeness: Likeness): Group[] {
  const written = (name: Name): string =>
    phraseOf(page, name.correction ? name : wholeName(page.tokens, name));
  const forms = [...groupBy(names, (name) => bodyKey(written(name))).values()]
    .map((mentions): Group => ({ name: written(mentions[0]), mentions }))
    .sort((a, b) => bodyWords(b.name).length - bodyWords(a.name).length);
  const groups: Group[] = [];
  const byShortForm = new Map<string, Group[]>();
  const byEnd = new Map<number, Group>();
  for (const form of forms) {
    const acronym = acronymOf(form.name);
    const bracketed =
      acronym &&
      form.mentions.find(({ from }) => page.tokens[from - 1]?.text === "(" && byEnd.has(from - 1));
    const matches = bracketed
      ? [byEnd.get(bracketed.from - 1)]
      : byShortForm.get(acronym ? `.${acronym}` : bodyWords(form.name).join(" "));
    const isMeant = (group: Group): boolean =>
      isClippedFrom(form.name, group.name) &&
      (likeness(form.mentions[0], (name) => group.mentions.includes(name)) ?? 0) >= ALIKE_AT;
    const longer =
      matches?.length === 1 ? matches[0] : groups.slice(0, MOST_COMPARED).find(isMeant);
    if (longer) {
      for (const mention of form.mentions) longer.mentions.push(mention);
      continue;
    }
    groups.push(form);
    for (const { to } of form.mentions) byEnd.set(to, form);
    const words = bodyWords(form.name);
    // "Senate" is not the "Senate Finance Committee", but "Boeing" is "Boeing Company".
    const shortened =
      /^(company|group|corporation|news|agency|party|university|holdings|airlines|research)$/.test(
        words.at(-1) ?? "",
      )
        ? [words.slice(0, -1).join(" ")]
        : [];
    const endings = words
      .slice(1)
      .map((_, i) => words.slice(i + 1).join(" "))
      .filter(
        (ending) =>
          ending.includes(" ") ||
          /^(times|post|journal|ministry|commission|committee|council|court)$/.test(ending),
      );
    for (const short of unique([
      ...initialsOf(form.name).map((initials) => `.${initials}`),
      ...shortened,
      ...endings,
    ]))
      append(byShortForm, short, form);
  }
  for (const group of groups) group.mentions.sort((a, b) => a.from - b.from);
  return groups;
}
