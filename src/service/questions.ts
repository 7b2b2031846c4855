/** Everything that can be asked about the articles: `Library`'s methods, and those of queries.ts. */
import type { Bound, Library } from "../index/library";
import type * as queries from "./queries";

type Signatures = Library & Bound<typeof queries>;

export type Questions = {
  readonly [Name in keyof Signatures]: (
    ...args: Parameters<Signatures[Name]>
  ) => Promise<ReturnType<Signatures[Name]>>;
};

/** Typed methods over the façade's `ask`, on this thread or another. */
export const questionsFor = (
  ask: (name: keyof Questions, args: unknown[]) => Promise<unknown>,
): Questions =>
  new Proxy({} as Questions, {
    // It must not pass for a promise.
    get: (_, name) =>
      name === "then" ? undefined : (...args: unknown[]) => ask(name as keyof Questions, args),
  });
