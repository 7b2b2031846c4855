import { createHash } from "node:crypto";
import { articlesIn, type Library } from "../../index/library";
import type { Identity } from "../../library/identities";
import type { TextSpan } from "../annotations";
import type { FileFormat } from "./format";
import { jsonArray, wireArticle } from "./json";

const CONTEXT = [
  "http://www.w3.org/ns/anno.jsonld",
  { newsmark: "urn:newsmark:term:", "newsmark:speaker": { "@type": "@id" } },
];
const SURROUNDING = 32;

const iri = (kind: string, id: string): string => `urn:newsmark:${kind}:${encodeURIComponent(id)}`;
const textual = (purpose: string, value: string): object => ({
  type: "TextualBody",
  purpose,
  value,
});
const identifying = ({ id, name }: Identity): object => ({
  type: "SpecificResource",
  purpose: "identifying",
  source: { id: iri("entity", id), label: name },
});

function* annotations(library: Library): Generator<object> {
  for (const article of articlesIn(library)) {
    const { path, mentions, quotes } = wireArticle(article);
    const identities = new Map(article.identities.map((identity) => [identity.id, identity]));
    const points = Array.from(library.text(path) ?? "");
    const target = ({ start, end, text }: TextSpan): object => ({
      type: "SpecificResource",
      source: path.split("/").map(encodeURIComponent).join("/"),
      selector: [
        {
          type: "TextQuoteSelector",
          exact: text,
          prefix: points.slice(Math.max(0, start - SURROUNDING), start).join(""),
          suffix: points.slice(end, end + SURROUNDING).join(""),
        },
        { type: "TextPositionSelector", start, end },
      ],
    });
    for (const mention of mentions) {
      const body = [
        textual("tagging", mention.type),
        identifying(identities.get(mention.entity) as Identity),
      ];
      yield {
        id: iri("mention", `${path}@${mention.start}`),
        type: "Annotation",
        motivation: "identifying",
        body,
        target: target(mention),
        "newsmark:status": mention.status,
      };
    }
    for (const quote of quotes) {
      const speaker = identities.get(quote.speaker ?? "");
      const body = [
        textual("tagging", "quote"),
        textual("classifying", quote.kind),
        textual("describing", quote.evidence),
      ];
      if (speaker) body.push(identifying(speaker));
      if (quote.note) body.push(textual("commenting", quote.note));
      const terms = {
        "newsmark:speaker": speaker && iri("entity", speaker.id),
        "newsmark:status": quote.status,
        "newsmark:confidence": quote.confidence,
      };
      yield {
        id: iri("quote", quote.id),
        type: "Annotation",
        motivation: "describing",
        body,
        target: quote.spans.map(target),
        ...terms,
      };
    }
  }
}

/**
 * One page of W3C Web Annotations. Each target's source is the article's path, relative to the
 * root.
 */
export const w3c: FileFormat = {
  label: "W3C Web Annotation",
  extension: "jsonld",
  *write(library) {
    const versions = library.heads().map(({ version }) => version);
    const id = iri("page", createHash("sha1").update(versions.join()).digest("hex"));
    const header = JSON.stringify({ "@context": CONTEXT, id, type: "AnnotationPage" }, null, 2);
    yield `${header.slice(0, -2)},\n  "items": `;
    yield* jsonArray(annotations(library), "  ");
    yield "\n}\n";
  },
};
