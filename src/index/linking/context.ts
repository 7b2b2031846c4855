import type { AliasWeb } from "../../library/linkage/aliasWeb";
import type { Decisions } from "../../library/links";
import type { Details } from "../../library/provenance";
import type { Database } from "../database";
import type { Agenda } from "./agenda";
import type { Evidence } from "./evidence";

/** The user's decisions, ready to be looked up. */
export interface Decided extends Decisions {
  readonly web: AliasWeb;
  readonly detailsByPath: ReadonlyMap<string, Details>;
  /** The ids and slugs by which categories may find their speakers. */
  readonly categorized: ReadonlySet<string>;
}

/** What every task has to hand. */
export interface Context {
  readonly database: Database;
  readonly agenda: Agenda;
  readonly evidence: Evidence;
  readonly decided: Decided;
}

/** What a task reads when it asks for an article's quotes, or the clusters of its members. */
export const articleKey = (article: number): string => `article ${article}`;
/** What a task reads when it asks for a member's identity. */
export const memberKey = (article: number, entity: number): string => `member ${article} ${entity}`;
/** What a task reads when it asks for an identity's name and id. */
export const identityKey = (row: number): string => `identity ${row}`;
