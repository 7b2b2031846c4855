/** The tasks that give articles their dates, their outlets' names, and their originals. */
import type { Metadata } from "../../engine/text/frontMatter";
import type { ArticleHead } from "../../library/article";
import { type DateOrder, firstDayOf, isInFigures, lastDayOf, readDate } from "../../library/dates";
import { publishersOf } from "../../library/outlets";
import { DATE_WITNESSES, folderOf, withDetails } from "../../library/provenance";
import { FEWEST_SHARED_MARKS, isReprint } from "../../library/reprints";
import { parsed } from "../database";
import type { Context } from "./context";
import { wakeEchoesIn } from "./echoes";
import { Following } from "./following";

/** Has the orders of day and month that a folder's dates show. */
export const datesHeading = (path: string): string => `dates ${folderOf(path)}`;

export class Provenances {
  readonly following: Following;

  constructor(private readonly context: Context) {
    const { database, agenda } = context;
    this.following = new Following(database, agenda, {
      stage: "reprint",
      table: "articles",
      holders: "marks",
      fewestShared: FEWEST_SHARED_MARKS,
      keysOf: (article) => this.marksOf(article),
      onMoved(article, _, original) {
        database.run(
          `UPDATE articles SET provenance = json_patch(provenance,
             json_object('reprintOf', (SELECT path FROM articles WHERE id = ?2))) WHERE id = ?1`,
          article,
          original,
        );
        wakeEchoesIn(agenda, article);
      },
    });
  }

  redoDetails(article: number): void {
    const { database, agenda, decided } = this.context;
    const row = database.first<Record<"path" | "metadata" | "provenance", string>>(
      "SELECT path, metadata, provenance FROM articles JOIN outlines USING (id) WHERE id = ?",
      article,
    );
    if (!row) return;
    const before = parsed<ArticleHead>(row.provenance);
    const stated = withDetails(row.path, parsed<Metadata>(row.metadata), decided.detailsByPath);
    const published = stated.date && readDate(stated.date, this.orderFor(row.path, stated.date));
    const publisher = stated.outlet === before.outlet ? before.publisher : undefined;
    if (stated.outlet !== before.outlet) agenda.add("outlets");
    if (published !== before.published) this.following.stir(article);
    database.run(
      `UPDATE articles SET provenance = ?, outlet = ?, publisher = ?, published = ?,
       first_day = ?, last_day = ? WHERE id = ?`,
      JSON.stringify({ ...stated, publisher, published, reprintOf: before.reprintOf }),
      ...[stated.outlet ?? "", publisher ?? "", published ?? ""],
      ...(published ? [firstDayOf(published), lastDayOf(published)] : [null, null]),
      article,
    );
    if (published !== before.published) this.following.stir(article);
  }

  redoOutlets(): void {
    const { database, decided } = this.context;
    const commonestFirst = database.column<string>(
      "SELECT outlet FROM articles WHERE outlet > '' GROUP BY 1 ORDER BY count(*) DESC, 1",
    );
    for (const [outlet, publisher] of publishersOf(commonestFirst, decided.outletMerges)) {
      database.run(
        `UPDATE articles SET publisher = ?2, provenance = json_set(provenance, '$.publisher', ?2)
         WHERE outlet = ?1 AND publisher != ?2`,
        outlet,
        publisher,
      );
    }
  }

  /** A reprint of a reprint is one of the first article too. */
  redoReprint(article: number): void {
    const marks = this.marksOf(article);
    const twin = this.following
      .peersOf(article, marks)
      .find((peer) => isReprint(this.marksOf(peer), marks));
    this.following.follow(article, twin ? this.following.headOf(twin) : null);
  }

  private marksOf(article: number): number[] {
    const sql = "SELECT marks FROM outlines WHERE id = ?";
    return this.context.database.column<string>(sql, article).flatMap(parsed<number[]>);
  }

  /** The user's order, or the one that enough of the folder's dates show and none denies. */
  private orderFor(path: string, date: string): DateOrder | undefined {
    const { decided, evidence } = this.context;
    if (decided.dateOrder || !isInFigures(date)) return decided.dateOrder;
    const shown = evidence.counts(datesHeading(path));
    return shown.length === 1 && shown[0][1] >= DATE_WITNESSES
      ? (shown[0][0] as DateOrder)
      : undefined;
  }
}
