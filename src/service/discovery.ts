/** Decides which of a folder's files are articles. A folder's path ends in a slash, or is "". */
import { type Files, isMissing, MISNAMED } from "../disk/files";
import { isArticleFolder, isArticlePath } from "../formats/articlePath";
import { IGNORE_FILES, IgnoreFiles } from "../formats/ignoreFiles";
import { isDocument } from "../formats/import/extensions";

export interface ArticleRules {
  readonly markdown?: boolean;
  /** Takes Word files, PDFs, captions and web pages too, as the sources of a check. */
  readonly documents?: boolean;
  /** A symbolic link is reported and not read, since it may lead out of the folder. */
  readonly refusesLinks?: boolean;
  /** The user's own choices, which go before every rule. */
  readonly choices?: ReadonlyMap<string, boolean>;
}

/** Takes a file or folder that had to be passed over. */
export type Report = (path: string, error: unknown) => void;

export const isIgnoreFile = (path: string): boolean =>
  IGNORE_FILES.includes(path.slice(path.lastIndexOf("/") + 1));

export const foldersAbove = (path: string): string[] => [
  "",
  ...Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index + 1)),
];

export class Discovery {
  private readonly ignored = new IgnoreFiles();

  constructor(
    private readonly files: Files,
    private readonly rules: ArticleRules = {},
  ) {}

  /** By the ignore files that have been read so far. */
  ignores(path: string): boolean {
    return this.ignored.ignores(path);
  }

  includes(path: string): boolean {
    return this.rules.choices?.get(path) ?? (this.isNamedAsArticle(path) && !this.ignores(path));
  }

  async readIgnoreFilesAbove(path: string): Promise<void> {
    for (const folder of foldersAbove(path)) await this.readIgnoreFiles(folder);
  }

  /** `top` is wanted even if it is hidden or ignored, since it was named outright. */
  async articlesUnder(top: string, report?: Report): Promise<string[]> {
    await this.readIgnoreFilesAbove(top);
    const judge = this.ignores(top) ? new Discovery(this.files, this.rules) : this;
    const found: string[] = [];
    const folders = [top];
    for (const folder of folders) {
      const entries = await this.files.list(folder).catch((error: unknown) => {
        if (!isMissing(error)) report?.(folder, error);
        return [];
      });
      if (entries.some(({ name }) => isIgnoreFile(name))) await judge.readIgnoreFiles(folder);
      for (const { name, isFolder, isLink, isMisnamed } of entries) {
        const path = folder + name + (isFolder ? "/" : "");
        const below = path.slice(top.length);
        const isWanted =
          (isFolder ? isArticleFolder(below) : this.isNamedAsArticle(below)) &&
          !judge.ignores(path);
        if (!(this.rules.choices?.get(path) ?? isWanted)) continue;
        if (isMisnamed) report?.(path, new Error(MISNAMED));
        else if (isLink && this.rules.refusesLinks) report?.(path, new Error("it is a link"));
        else (isFolder ? folders : found).push(path);
      }
    }
    return found;
  }

  private isNamedAsArticle(path: string): boolean {
    return (
      isArticlePath(path, !!this.rules.markdown) || (!!this.rules.documents && isDocument(path))
    );
  }

  private async readIgnoreFiles(folder: string): Promise<void> {
    const read = (name: string): Promise<string> =>
      this.files.read(folder + name).then(
        (bytes) => new TextDecoder().decode(bytes),
        () => "",
      );
    this.ignored.add(folder, await Promise.all(IGNORE_FILES.map(read)));
  }
}
