/** One speaker's page. */
import { groupBy, sum } from "../engine/collections";
import { leftOutText, NO_OUTLET } from "../formats/filterText";
import {
  count,
  describeCategories,
  describePost,
  figure,
  shorten,
  tally,
} from "../formats/plainText";
import type { Library } from "../index/library";
import { earliestFirst, extentOf, labelOf, spotOf } from "../library/article";
import { isBefore } from "../library/dates";
import type { Echo } from "../library/echoes";
import type { Filter } from "../library/filter";
import { type Html, html, type Links, page } from "./html";
import { quoteLine, section, table } from "./parts";
import { timeline } from "./timeline";

const SHOWN = { names: 12, roles: 12, outlets: 12, statements: 10, beside: 18 };

function roles(library: Library, filter: Filter): Html {
  const groups = library.breakdown(filter, ["role", "affiliation", "published"]);
  const byPost = groupBy(groups, ({ keys: [role, affiliation] }) =>
    describePost({ role, affiliation }),
  );
  const posts = [...byPost]
    .filter(([post]) => post)
    .map(([post, own]) => ({
      post,
      dates: own.flatMap(({ keys }) => keys[2] || []).sort(),
      articles: sum(own.map(({ articles }) => articles)),
    }))
    .sort((a, b) => b.articles - a.articles);
  const rows = posts
    .slice(0, SHOWN.roles)
    .sort((a, b) => (a.dates.at(0) ?? "9").localeCompare(b.dates.at(0) ?? "9"))
    .map(
      ({ post, dates, articles }) => html`<tr>
        <th scope="row">${post}</th>
        <td>${dates.at(0) ?? "–"}</td>
        <td>${dates.at(-1) ?? "–"}</td>
        <td>${figure(articles)}</td>
      </tr>`,
    );
  return section({
    title: "Roles",
    about: "As the articles that quote this speaker give them.",
    total: posts.length,
    shown: SHOWN.roles,
    body: () => table(["Role", "First", "Last", "Articles"], rows, "wide"),
    ifEmpty: "No article gives a role.",
  });
}

function outlets(library: Library, filter: Filter, links: Links): Html {
  const groups = library.breakdown(filter, ["outlet"]);
  const items = groups.slice(0, SHOWN.outlets).map((group) => {
    const [outlet] = group.keys;
    const link = links.to({ filter: { ...filter, outlet } }, tally(group));
    return html`<li>${outlet || NO_OUTLET} <small>${link}</small></li>`;
  });
  const body = (): Html => html`<ul class="names">${items}</ul>`;
  return section({
    title: "Outlets",
    about: "Those that quote this speaker most.",
    total: groups.length,
    shown: SHOWN.outlets,
    body,
  });
}

/** Who was first is said only where one article's date is surely before every other's. */
function statement(library: Library, id: string, echo: Echo, links: Links): Html {
  const versions = library.versions(echo.id).items;
  const own = versions.find(({ speaker }) => speaker?.id === id) ?? versions[0];
  const [first, ...later] = versions.toSorted((a, b) => earliestFirst(a.article, b.article));
  const { published } = first.article;
  const isAlone = later.every(
    ({ article }) => article.path === first.article.path || isBefore(published, article.published),
  );
  const link = links.to(
    { spot: spotOf(first.article, extentOf(first.quote)), end: extentOf(first.quote).end },
    shorten(labelOf(first.article), 110),
  );
  const spread = `${count(echo.sources, "source")}, ${count(echo.articles, "article")}`;
  const origin = isAlone
    ? html`First printed in ${link}`
    : html`Printed in ${link}; the dates do not show who printed it first.`;
  return html`<div class="statement">
  <p>${quoteLine(own)}</p>
  <p class="quiet">
    ${links.to({ filter: { echo: echo.id } }, spread)}
    · ${origin}
    ${echo.disputed && html`· <strong>Outlets differ on who said it.</strong>`}
  </p>
</div>`;
}

export function speakerPage(library: Library, id: string, links: Links): string {
  const speaker = library.identity(id);
  if (!speaker) return page("Speaker", html`<p>This name is no longer in the articles.</p>`, links);
  const filter = { speakers: [id] };
  const echoes = library.echoesAmong(filter, "all", { limit: SHOWN.statements });
  const beside = library.quotedBeside(id, SHOWN.beside).map(
    ({ identity, articles }) =>
      html`<li>
        ${links.to({ speaker: identity.id }, identity.name)}
        <small>${count(articles, "article")}</small>
      </li>`,
  );
  const aliases = speaker.aliases.slice(0, SHOWN.names).join(", ");
  const categories = describeCategories(speaker);
  const leftOut = library.leftOut(filter);
  const body = html`<p class="quiet">
  ${links.to({ filter }, tally(library.tally(filter)))}.
  ${leftOut > 0 && html`${links.to({ filter: { ...filter, furniture: true } }, leftOutText(leftOut))}.`}
  ${aliases && `Also written: ${aliases}.`}
  ${categories && `Your categories: ${categories}.`}
</p>
${roles(library, filter)}
${timeline(library, filter, links)}
${outlets(library, filter, links)}
${section({
  title: "Most repeated",
  about: "Statements that two or more articles carry. Reprints of one story are one source.",
  total: echoes.total,
  shown: SHOWN.statements,
  body: () => echoes.items.map((echo) => statement(library, id, echo, links)),
})}
${section({
  title: "Quoted beside them",
  about: "Named speakers in the same articles.",
  total: beside.length,
  body: () => html`<ul class="names">${beside}</ul>`,
})}`;
  return page(speaker.name, body, links);
}
