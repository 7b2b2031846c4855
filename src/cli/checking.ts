/** Checks drafts on disk, for the command line and the API alike. */
import fs from "node:fs";
import path from "node:path";
import { causeOf } from "../formats/plainText";
import type { CheckedDraft, CheckOptions } from "../library/check/draft";
import { folderAt, type ReadingOptions, type Session } from "./reading";
import { pathFrom, rootOf } from "./targets";

export interface Checked {
  /** The folder that the drafts' paths are from, which also holds the sources. */
  readonly root: string;
  readonly drafts: readonly CheckedDraft[];
  /** Gives a source's path from that folder. */
  readonly sourcePath: (path: string) => string;
}

/** With no sources at all, there are only notes. A draft that cannot be read is reported. */
export async function checkDrafts(
  given: readonly string[],
  against: readonly string[],
  sources: Session,
  options: ReadingOptions & Pick<CheckOptions, "rulesOff" | "strict">,
): Promise<Checked> {
  const files = given.map((file) => path.resolve(file));
  const hasSources = sources.paths.length > 0;
  const root = rootOf([
    ...files.map((file) => path.dirname(file)),
    ...(hasSources ? [sources.root] : []),
  ]);
  const unread = new Map(sources.service.problems());
  const missing = against
    .map((source) => pathFrom(sources.root, path.resolve(source)))
    .filter((source) => unread.has(source) || !fs.existsSync(path.join(sources.root, source)));
  const drafts: CheckedDraft[] = [];
  for (const file of files) {
    try {
      const own = rootOf([path.dirname(file)]);
      const { damaged, ...checked } = await sources.service.checkFile({
        home: folderAt({ root: own, paths: [] }, options),
        file: pathFrom(own, file),
        path: pathFrom(sources.root, file),
        within: hasSources ? [""] : undefined,
        rulesOff: options.rulesOff,
        strict: options.strict,
        missing,
      });
      for (const [name, cause] of damaged) options.report(path.join(own, name), cause);
      drafts.push({ ...checked, path: pathFrom(root, file) });
    } catch (error) {
      options.report(file, causeOf(error));
    }
  }
  return { root, drafts, sourcePath: (source) => pathFrom(root, path.join(sources.root, source)) };
}
