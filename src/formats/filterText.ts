/** A filter in words, a condition at a time. */
import { type Filter, type SourceKind, UNKNOWN, UNNAMED_KINDS } from "../library/filter";
import { count, figure, KIND_LABELS } from "./plainText";

export const NO_OUTLET = "Outlet not stated";

export const UNNAMED_SOURCES = "Unnamed sources";
export const FURNITURE = "captions, teasers and other page furniture";

export const leftOutText = (quotes: number): string =>
  `${count(quotes, "quote")} left out, in ${FURNITURE}`;

export const SOURCE_LABELS: Record<SourceKind, string> = {
  named: "Named",
  institutional: "Institutional",
  withheld: "Withheld",
  group: "Group",
  document: "Document",
  unresolved: "Unresolved",
  unknown: "Unknown",
};

export const STATUS_LABELS: Record<NonNullable<Filter["status"]>, string> = {
  unchecked: "Needs review",
  automatic: "Automatic",
  confirmed: "Confirmed",
  corrected: "Corrected",
};

export interface Condition {
  readonly key: keyof Filter;
  readonly label: string;
}

const sourcesText = (kinds: readonly SourceKind[]): string =>
  kinds.join() === UNNAMED_KINDS.join() ? UNNAMED_SOURCES : `${kinds.join(" or ")} sources`;

/** `nameOf` gives an identity's name, if it is still there. */
export function conditionsOf(
  filter: Filter,
  nameOf: (id: string) => string | undefined,
): Condition[] {
  const {
    speakers,
    words,
    kinds,
    outlet,
    since,
    until,
    status,
    sourceKinds,
    category,
    code,
    sample,
    path,
    echo,
    furniture,
  } = filter;
  const speakerOf = (id: string): string =>
    id === UNKNOWN ? "Unknown speaker" : (nameOf(id) ?? "A speaker who is gone");
  const labels: Record<keyof Filter, string | undefined> = {
    speakers:
      speakers &&
      (speakers.length > 3 ? `${speakers.length} speakers` : speakers.map(speakerOf).join(" or ")),
    words: words && `“${words.replace(/^["“](.*)["”]$/, "$1")}”`,
    kinds: kinds?.map((kind) => KIND_LABELS[kind].toLowerCase()).join(" or "),
    outlet: outlet === "" ? NO_OUTLET : outlet,
    since: since && `from ${since}`,
    until: until && `until ${until}`,
    status: status && STATUS_LABELS[status].toLowerCase(),
    sourceKinds: sourceKinds && sourcesText(sourceKinds),
    anonymous: filter.anonymous && "anonymous sources",
    reprints: filter.reprints === false ? "no reprints" : filter.reprints && "in reprints",
    category: category && `${category.name}: ${category.value || "none"}`,
    code: code && `${code.name}: ${code.value || "no code"}${code.coder ? ` (${code.coder})` : ""}`,
    sample: sample && `sample of ${figure(sample.size)}, seed ${sample.seed}`,
    path,
    except: filter.except && `without ${count(filter.except.length, "article")}`,
    echo: echo && "one statement's versions",
    furniture: furniture && "in page furniture",
  };
  return Object.entries(labels).flatMap(([key, label]) =>
    label ? { key: key as keyof Filter, label } : [],
  );
}
