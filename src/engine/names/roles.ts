/** What an article says that its people do, and for whom. */
import { type Page, phraseOf } from "../text/page";
import type { Run } from "../text/span";
import { wholeName } from "./bodyBounds";
import type { Actor, Cast } from "./actor";
import type { Name } from "./mentions";
import { titleRunsAt } from "./titles";

export interface Post {
  readonly role?: string;
  readonly affiliation?: string;
}

const LINK = /^(of|at|with|for|from)$/;

/** The body named at a token, after "of", "at" or the like, and perhaps "the". */
function linkedBody({ tokens }: Page, cast: Cast, link: number): Name | undefined {
  if (!LINK.test(tokens[link]?.text ?? "")) return undefined;
  const from = link + (tokens[link + 1]?.text === "the" ? 2 : 1);
  // The tagger may leave a place out of a body's name: "Kansas [Highway Patrol]".
  const first = cast.nameAt[from];
  const isLeftOut = !first && /^\p{Lu}/u.test(tokens[from]?.text ?? "");
  const rest = cast.nameAt[first?.to ?? from + 1];
  const name = first?.type === "place" || isLeftOut ? rest : first;
  return name?.type === "organization" && tokens[name.to]?.text !== "'s"
    ? { ...name, from }
    : undefined;
}

function postInTitle(page: Page, cast: Cast, mention: Name, title: Run): Post {
  const bodyName = (name: Name | undefined): string | undefined =>
    name && phraseOf(page, wholeName(page.tokens, name));
  // Before a name, "Secretary of State" is all one title.
  for (let link = title.from + 1; title.from > mention.from && link < title.to; link++) {
    const body = linkedBody(page, cast, link);
    if (body && page.tokens[body.from].text !== "State")
      return { role: phraseOf(page, { from: title.from, to: link }), affiliation: bodyName(body) };
  }
  const leading = cast.nameAt
    .slice(title.from, title.to - 1)
    .find((name) => name?.type === "organization" && name.to < title.to);
  return { role: phraseOf(page, title), affiliation: bodyName(leading) };
}

function postAt(page: Page, cast: Cast, mention: Name): Post {
  const posts = titleRunsAt(page, mention, cast.nameAt).map((title) =>
    postInTitle(page, cast, mention, title),
  );
  // "Told Ana Dov at the White House" is a place, and "with the police" a meeting.
  const link = mention.to + Number(page.tokens[mention.to]?.text === ",");
  const employer = /^(of|from)$/.test(page.tokens[link]?.text ?? "")
    ? linkedBody(page, cast, link)
    : undefined;
  const post = posts.find(({ affiliation }) => affiliation) ?? posts.at(0);
  return {
    role: post?.role,
    affiliation:
      post?.affiliation ?? (employer && phraseOf(page, wholeName(page.tokens, employer))),
  };
}

/**
 * As the story first gives them. What a headline or somebody's own words call a person counts only
 * where it gives none.
 */
export function postOf(page: Page, cast: Cast, { type, mentions }: Actor): Post {
  if (type !== "person") return {};
  const isReported = ({ from }: Name): boolean => !page.tokens[from].quoted;
  const isInStory = ({ from }: Name): boolean =>
    page.paragraphs[page.tokens[from].paragraph].role === "body";
  const reported = mentions
    .filter(isReported)
    .sort((a, b) => Number(isInStory(b)) - Number(isInStory(a)));
  for (const mention of reported) {
    const post = postAt(page, cast, mention);
    if (post.role ?? post.affiliation) return post;
  }
  return {};
}
