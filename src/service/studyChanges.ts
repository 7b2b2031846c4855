/** Turns what coders and reviewers have decided into changes for the store. */
import { version as release } from "../../package.json";
import { AnchorText } from "../engine/corrections/anchors";
import { isMarkdown } from "../formats/articlePath";
import type { Library } from "../index/library";
import { namingOf } from "../library/aliases";
import type { Article } from "../library/article";
import type { ArticleRef } from "../library/corrections/entries";
import type { Change } from "../library/corrections/history";
import type { Draw } from "../library/study/accuracy";
import { type Answer, areRivals } from "../library/study/codes";
import { anchorsOf, quoteLike } from "../library/study/study";
import { locate } from "./folder";
import type { Service } from "./service";

/** A quote, by its index in one version of an article. */
interface QuoteOrder {
  readonly path: string;
  readonly version: string;
  readonly number: number;
}

/** An empty value takes the coder's answer back. */
export type CodeOrder = QuoteOrder & Answer;
export type SampledOrder = QuoteOrder & { readonly draw: Draw };

/** An article, with all that it takes to make entries about it. */
export interface Subject {
  readonly article: Article;
  readonly text: AnchorText;
  /** The id of its folder. */
  readonly folder: string;
  readonly ref: ArticleRef;
}

/** One pass over the articles serves them all. Those that are in no folder are left out. */
export function subjectsAt(
  service: Service,
  library: Library,
  paths: readonly string[],
): (path: string) => Subject | undefined {
  const refs = service.assigner.referTo(paths.filter((path) => library.head(path)));
  return (path) => {
    const [ref, place] = [refs.get(path), locate(service.folders, path)];
    const article = ref && library.article(path);
    if (!ref || !place || !article) return undefined;
    const text = new AnchorText(library.text(path) ?? "");
    return { article, text, folder: place.folder.id, ref };
  };
}

function subjectOf(service: Service, library: Library, { path, version }: QuoteOrder): Subject {
  const subject = subjectsAt(service, library, [path])(path);
  if (!subject) throw new Error("Only an article in the workspace folder can be coded.");
  if (subject.article.version !== version) throw new Error(`${path} has just changed. Try again.`);
  return subject;
}

/** The entry supersedes those that it answers anew. There is none for an answer that stands. */
export function answerChanges(
  library: Library,
  { article, text, folder, ref }: Subject,
  number: number,
  answer: Answer,
): Change<string>[] {
  const here = library.studyPlacements(article.path).filter((one) => one.number === number);
  const rivals = (library.study().byPath.get(article.path) ?? [])
    .filter((entry) => entry.kind === "code")
    .filter((code) => areRivals(code, answer) && here.some(({ id }) => id === code.id));
  if ((rivals.at(-1)?.value ?? "") === answer.value) return [];
  const supersedes = rivals.map(({ id }) => id);
  if (!answer.value) return [{ folder, entry: { kind: "removal", supersedes } }];
  const anchors = anchorsOf(article.analysis.quotes[number], text);
  return [{ folder, entry: { kind: "code", article: ref, anchors, ...answer, supersedes } }];
}

export function codeChanges(service: Service, order: CodeOrder): Change<string>[] {
  const { coder, variable, value, settles, number } = order;
  return service.index.use(({ library }) => {
    const subject = subjectOf(service, library, order);
    return answerChanges(library, subject, number, { coder, variable, value, settles });
  });
}

/** One correction may change the speakers that follow, so the model is asked without any. */
export async function sampledChange(
  service: Service,
  order: SampledOrder,
): Promise<Change<string>> {
  const { path, number, draw } = order;
  const { subject, text } = service.index.use(({ library }) => ({
    subject: subjectOf(service, library, order),
    text: library.text(path) ?? "",
  }));
  const document = service.indexer.documents.get(path) ?? { markdown: isMarkdown(path) };
  const { quotes, entities } = await service.indexer.analyse({ ...document, text });
  const quote = subject.article.analysis.quotes[number];
  const own = quoteLike(quote.spans, quotes);
  const speaker = own === undefined ? undefined : quotes[own].speaker;
  const found = typeof speaker === "number" ? namingOf(entities[speaker]) : speaker;
  const anchors = anchorsOf(quote, subject.text);
  return {
    folder: subject.folder,
    entry: { kind: "sampled", article: subject.ref, anchors, draw, found, release },
  };
}
