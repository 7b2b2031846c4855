/** The pages that open again after a reload. Activation needs these, and no more of `pages.ts`. */
export const PAGE_KINDS = ["report", "speaker", "versions", "find"] as const;
export type PageKind = (typeof PAGE_KINDS)[number];

export const viewTypeOf = (kind: string): string => `newsmark.page.${kind}`;
