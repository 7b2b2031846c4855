/** Which files are articles, by their names. Activation loads this, so it imports nothing. */
const NOT_NEWS =
  /^(licen[cs]e|copying|copyright|notice|third-?party-?notices|readme|changelog|changes|authors|contributors|contributing|robots|cmakelists|cmakecache|llms)([-_. \d]|mit|apache|bsd|l?gpl|full|lesser)*\.(txt|md)$|^([\w.]+[-_.](?=requirements\.))?(requirements|constraints)([-_.](dev|test|tests|docs|ci|lock|prod|base|build|lint))*\.txt$|\.licen[cs]e\.txt$/i;
const TOOL_FOLDER = /(^|\/)(node_modules|site-packages|\.[^/.][^/]*|[^/]*\.(egg|dist)-info)\//;

export const isMarkdown = (path: string): boolean => /\.(md|markdown)$/i.test(path);

/** False for hidden folders and those of tools. The path ends in a slash. */
export const isArticleFolder = (path: string): boolean => !TOOL_FOLDER.test(path);

/** Judges a path from the root, by its name alone. */
export function isArticlePath(path: string, withMarkdown: boolean): boolean {
  const name = path.slice(path.lastIndexOf("/") + 1);
  return (
    (/\.(txt|news)$/i.test(name) || (withMarkdown && isMarkdown(name))) &&
    !name.startsWith(".") &&
    !NOT_NEWS.test(name) &&
    isArticleFolder(path)
  );
}

/** It starts the library's path of a document that is in no folder. No other path starts so. */
export const OUTSIDE = "//";

export const isOutside = (path: string): boolean => path.startsWith(OUTSIDE);

export const NO_HOME =
  "Corrections are kept in the article's workspace folder. " +
  "Save the article in a folder, and open that with File > Open Folder.";

/** A folder's path ends in a slash, and the root's own is empty. */
export const isFolderPath = (path: string): boolean => path === "" || path.endsWith("/");
