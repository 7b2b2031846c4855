import { articlesIn, type Library } from "../../index/library";
import type { Article } from "../../library/article";
import type { FileFormat } from "./format";
import { jsonArray } from "./json";
import { NAME_LABELS, QUOTE_LABELS, type Region, regionsOf, SOURCE_LABEL } from "./standoff";

const LABELS = [...Object.values(NAME_LABELS), ...Object.values(QUOTE_LABELS), SOURCE_LABEL];

const CONFIG = `<View>
  <Relations>
    <Relation value="saidBy"/>
    <Relation value="continues"/>
  </Relations>
  <Labels name="label" toName="text">
${LABELS.map((label) => `    <Label value="${label}"/>`).join("\n")}
  </Labels>
  <Text name="text" value="$text"/>
</View>
`;

function task(article: Article, text: string): object {
  const regions = regionsOf(article);
  const numbers = new Map(regions.map((region, index) => [region, index + 1]));
  const idOf = (region: Region, part = 0): string => `r${numbers.get(region) ?? 0}p${part}`;
  const relation = (from: string, to: string, label: string): object => ({
    type: "relation",
    from_id: from,
    to_id: to,
    direction: "right",
    labels: [label],
  });
  const labels = regions.flatMap((region) =>
    region.spans.map(({ start, end, text }, part) => ({
      id: idOf(region, part),
      type: "labels",
      from_name: "label",
      to_name: "text",
      value: { start, end, text, labels: [region.label] },
      score: region.confidence,
      meta: { text: [`${region.note} [${region.status}]`] },
    })),
  );
  const relations = regions.flatMap((region) => [
    ...(region.saidBy ? [relation(idOf(region), idOf(region.saidBy), "saidBy")] : []),
    ...region.spans
      .slice(1)
      .map((_, part) => relation(idOf(region, part + 1), idOf(region, part), "continues")),
  ]);
  const data = { text, path: article.path, ...article.analysis.metadata };
  return { data, predictions: [{ model_version: "newsmark", result: [...labels, ...relations] }] };
}

function* tasks(library: Library): Generator<object> {
  for (const article of articlesIn(library)) yield task(article, library.text(article.path) ?? "");
}

export const labelStudio: FileFormat = {
  label: "Label Studio",
  extension: "json",
  companion: [".config.xml", CONFIG],
  *write(library) {
    yield* jsonArray(tasks(library));
    yield "\n";
  },
};
