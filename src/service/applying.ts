/**
 * Works out the corrections that an edited table asks for. What already stands asks for none, so
 * the same table adds nothing the second time. An empty cell takes away no code and no category.
 */
import { groupBy } from "../engine/collections";
import type { Speaker } from "../engine/corrections/placement";
import type { EditedRow, EditedTable } from "../formats/editedTable";
import { causeOf, shorten } from "../formats/plainText";
import type { Library } from "../index/library";
import { slugOf } from "../library/aliases";
import { type Citation, speakerName } from "../library/article";
import { caseless, namesFor, spellingOf } from "../library/categories";
import { entriesFor } from "../library/corrections/decisions";
import type { Change } from "../library/corrections/history";
import type { Identity } from "../library/identities";
import { codesOf } from "../library/study/codes";
import { anchorsOf } from "../library/study/study";
import { Aliasing } from "./aliasing";
import {
  isAsExported,
  isListedIn,
  isNobody,
  isSaidBy,
  isUnchangedSince,
  quoteOf,
  speakerMeant,
  valueMeant,
} from "./editedRows";
import type { Service } from "./service";
import { speakerOfRow } from "./speakerNames";
import { answerChanges, type Subject, subjectsAt } from "./studyChanges";

export interface RowNote {
  readonly row: number;
  readonly text: string;
}

interface Edit extends RowNote {
  readonly kind: "speaker" | "category" | "code";
}

export interface Applied {
  /** What is stored. */
  readonly changed: readonly Edit[];
  /** What could not be. */
  readonly problems: readonly RowNote[];
  /** Cells that differ from what stands, but were so when the table was exported. */
  readonly passedOver: readonly RowNote[];
}

/** What one cell says that something should be. */
interface Wish extends Edit {
  /** Wishes about the same thing must agree. */
  readonly about: string;
  readonly value: string;
  /** None where it stands already. */
  readonly changes: readonly Change<string>[];
}

const pathOf = ({ path = "" }: EditedRow): string => path.replaceAll("\\", "/");

class Application {
  readonly problems: RowNote[] = [];
  readonly passedOver: RowNote[] = [];
  readonly wishes: Wish[] = [];
  private readonly aliasing: Aliasing;
  private readonly variables: ReadonlyMap<string, readonly string[]>;

  constructor(
    private readonly service: Service,
    private readonly library: Library,
    private readonly coder = "",
  ) {
    this.aliasing = new Aliasing(service, library);
    this.variables = library.variables();
  }

  takeQuotes(rows: readonly EditedRow[]): void {
    const byPath = groupBy(rows, pathOf);
    const subjectAt = subjectsAt(this.service, this.library, [...byPath.keys()]);
    for (const [path, own] of byPath) {
      const subject = subjectAt(path);
      for (const row of own) this.attempt(row, () => this.takeQuote(row, subject));
    }
  }

  /** The least named go first, so that a namesake who is renamed is not also set apart. */
  takeSpeakers(rows: readonly EditedRow[]): void {
    const articles = new Map(
      rows.map((row) => [row, this.library.countsOf(row.id ?? "").articles]),
    );
    const ordered = rows.toSorted((a, b) => (articles.get(a) ?? 0) - (articles.get(b) ?? 0));
    const givenUp = new Map(
      rows
        .filter(({ name = "", id }) => id && !isAsExported(this.library, name, id))
        .map(({ id = "", row }) => [id.split("~")[0], row]),
    );
    for (const row of ordered) this.attempt(row, () => this.takeSpeaker(row, givenUp));
  }

  private attempt({ row }: EditedRow, work: () => void): void {
    try {
      work();
    } catch (error) {
      this.problems.push({ row, text: causeOf(error) });
    }
  }

  private takeQuote(row: EditedRow, subject: Subject | undefined): void {
    if (!subject) throw new Error(`there is no article '${pathOf(row)}'`);
    const citation = quoteOf(row, subject.article);
    for (const code of row.codes)
      this.attempt(row, () => this.wishCode(row, subject, citation, code));
    const name = row.speaker;
    const categories = [...row.listedCategories, ...row.categories];
    const isSame = name === undefined || isSaidBy(name, citation, subject.article);
    const id = row.speaker_id;
    const isTyped = name !== undefined && id !== undefined && !isAsExported(this.library, name, id);
    if (isSame && !isTyped) return this.wishCategories(row, citation.speaker, categories);
    // A name that fits its id was either exported so, or copied from another row with that id.
    if (!isTyped && id !== undefined && !isUnchangedSince(row, citation)) {
      this.passedOver.push({ row: row.row, text: "its speaker has changed since it was exported" });
      return;
    }
    if (!isSame || citation.quote.status === "automatic") this.wishSpeaker(row, subject, citation);
    if (!row.categories.length) return;
    const meant = speakerMeant(this.library, name ?? "", subject.article);
    this.wishCategories(row, meant, row.categories);
  }

  /** `givenUp` has the rows that rename someone, by the slug of the former name. */
  private takeSpeaker(row: EditedRow, givenUp: ReadonlyMap<string, number>): void {
    const { library } = this;
    const { name = "", id = "" } = row;
    const categories = [...row.listedCategories, ...row.categories];
    const isRenamed = !!id && !isAsExported(library, name, id);
    if (!isRenamed && !categories.length) return;
    const identity = speakerOfRow(library, row);
    if (!identity && library.identity(id))
      throw new Error(`${id} now has other roles; if it is no namesake, empty the row's roles`);
    if (!identity) throw new Error(`'${name}' fits no speaker, or more than one`);
    this.wishCategories(row, identity, categories);
    if (!isRenamed || identity.id !== id) return;
    if (isNobody(name)) throw new Error(`${identity.name} is left without a name`);
    // That could mean a merge or a name handed on, and would hand on the other row's id.
    const former = identity.type !== "unnamed" && givenUp.get(slugOf({ ...identity, name }));
    if (former) throw new Error(`row ${former} renames ${name}; use that name in a later table`);
    const changes = this.aliasing.carryOut({ rename: id, name });
    const text = `${identity.name} is ${name}`;
    this.wishes.push({ row: row.row, kind: "speaker", about: id, value: name, text, changes });
  }

  private wishCode(
    { row, coded_by = "", exported_codes }: EditedRow,
    subject: Subject,
    citation: Citation,
    [heading, cell]: readonly [string, string],
  ): void {
    const { library, coder } = this;
    const variable = spellingOf(heading, this.variables.keys());
    const value = valueMeant(cell, this.variables.get(variable));
    const isOthers = coded_by.split("; ").some((one) => one && caseless(one) !== caseless(coder));
    const own = codesOf(citation.answers, coder).get(variable);
    const isOwn = own === value;
    if (!isOwn && (isOthers || own) && isListedIn(exported_codes, variable, value)) {
      const why = isOthers ? "is as others coded it" : "has changed since it was exported";
      if (coder) this.passedOver.push({ row, text: `its ${variable} ${why}` });
      return;
    }
    const listed = library.codebook().find(({ name }) => name === variable)?.values;
    if (!isOwn && !listed) throw new Error(`the codebook has no variable '${variable}'`);
    if (!isOwn && !listed?.some((one) => one.value === value))
      throw new Error(`the codebook has no value '${value}' for ${variable}`);
    if (!coder) throw new Error("a code needs its coder's name; add --coder NAME");
    const number = subject.article.citations.indexOf(citation);
    this.wishes.push({
      row,
      kind: "code",
      about: `${citation.id} ${variable}`,
      value,
      text: `${variable}: ${value}, for ${shorten(citation.quote.statement, 60)}`,
      changes: answerChanges(library, subject, number, { coder, variable, value }),
    });
  }

  private wishSpeaker(row: EditedRow, subject: Subject, citation: Citation): void {
    const { article, text, folder, ref } = subject;
    const name = row.speaker ?? "";
    const identity = isNobody(name) ? undefined : speakerMeant(this.library, name, article);
    const isNewBody =
      row.speaker_type === "organization" && !row.speaker_id?.startsWith("organization:");
    const typed: Speaker = { type: isNewBody ? "organization" : "person", name, written: name };
    const choice = isNobody(name)
      ? undefined
      : this.aliasing.choose(article.path, typed, identity?.id);
    const anchors = anchorsOf(citation.quote, text);
    const decision = {
      kind: "quote",
      anchors,
      verdict: "corrected",
      speaker: choice?.speaker ?? null,
    } as const;
    const made = this.service.assigner.correctionsFor(article.path);
    const entries = entriesFor(decision, ref, text, made);
    const who = choice && !identity ? `${name} (new)` : speakerName(identity);
    this.wishes.push({
      row: row.row,
      kind: "speaker",
      about: citation.id,
      value: identity?.id ?? name,
      text: `${who} said ${shorten(citation.quote.statement, 60)}`,
      changes: [...entries.map((entry) => ({ folder, entry })), ...(choice?.changes ?? [])],
    });
  }

  private wishCategories(
    { row, exported_categories }: EditedRow,
    identity: Identity | undefined,
    categories: EditedRow["categories"],
  ): void {
    for (const [category, value] of categories) {
      if (!identity)
        throw new Error(`its speaker is unknown or new, and cannot have a ${category} yet`);
      const [, own] =
        Object.entries(identity.categories ?? {}).find(
          ([name]) => caseless(name) === caseless(category),
        ) ?? [];
      const stands = !!own && caseless(own) === caseless(value);
      if (own && isListedIn(exported_categories, category, value)) {
        if (!stands)
          this.passedOver.push({ row, text: `its ${category} has changed since it was exported` });
        continue;
      }
      const rows = namesFor(identity).map((speaker) => ({ speaker, category, value }));
      const folders = stands ? [] : this.service.folders;
      this.wishes.push({
        row,
        kind: "category",
        about: `${identity.id} ${caseless(category)}`,
        value,
        text: `${category}: ${value}, for ${identity.name}`,
        changes: folders.map(({ id }) => ({ folder: id, entry: { kind: "categories", rows } })),
      });
    }
  }
}

const inRowOrder = <T extends RowNote>(notes: readonly T[]): T[] =>
  notes.toSorted((a, b) => a.row - b.row);

export function planTable(
  service: Service,
  library: Library,
  { of, rows }: EditedTable,
  coder?: string,
): Applied & { readonly changes: Change<string>[] } {
  const application = new Application(service, library, coder);
  if (of === "quotes") application.takeQuotes(rows);
  else application.takeSpeakers(rows);
  const { wishes, problems, passedOver } = application;
  const granted: Wish[] = [];
  const byTopic = groupBy(wishes, ({ kind, about }) => `${kind} ${about}`);
  for (const [first, ...others] of byTopic.values()) {
    const rival = others.find(({ value }) => caseless(value) !== caseless(first.value));
    if (rival)
      problems.push({
        row: rival.row,
        text: `it has ${rival.text}, but row ${first.row} has ${first.text}`,
      });
    else if (first.changes.length) granted.push(first);
  }
  return {
    changed: inRowOrder(granted).map(({ row, kind, text }) => ({ row, kind, text })),
    problems: inRowOrder(problems),
    passedOver: inRowOrder(passedOver),
    changes: granted.flatMap(({ changes }) => changes),
  };
}
