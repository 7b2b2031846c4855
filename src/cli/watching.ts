import fs from "node:fs";
import path from "node:path";
import { setImmediate } from "node:timers/promises";
import { isMissing } from "../disk/files";
import { isArticleFolder } from "../formats/articlePath";
import { CORRECTIONS_FOLDER, STUDY_FOLDER } from "../formats/correctionFile";
import { IGNORE_FILES } from "../formats/ignoreFiles";
import { foldersAbove } from "../service/discovery";
import type { Session } from "./reading";

const QUIET_MS = 300;
/** A network drive may report no changes. */
const SURVEY_MS = 60_000;

async function stampOf(file: string): Promise<string> {
  const facts = await fs.promises.lstat(file).catch(() => undefined);
  return facts?.isFile() ? `${file} ${facts.size} ${facts.mtimeMs} ${facts.ctimeMs}` : file;
}

/** Refreshes a session when its folders change. It watches those alone, since files may be very many. */
export class Watcher {
  private readonly watchers: fs.FSWatcher[] = [];
  private readonly folders: string[] = [];
  private isStale = true;
  private isClosed = false;
  /** The survey from just before the last refresh. */
  private surveyed = "";
  private refreshing: Promise<void> = Promise.resolve();
  private quiet?: NodeJS.Timeout;
  private nextSurvey: NodeJS.Timeout;

  constructor(
    private readonly session: Session,
    surveyMs = SURVEY_MS,
  ) {
    this.nextSurvey = setTimeout(() => {
      this.lookForUnreported().catch(() => undefined);
    }, surveyMs);
  }

  /** Resolves once the service has been told of every change that is known so far. */
  async catchUp(): Promise<void> {
    // The news of a change may be in the same turn of the event loop.
    await setImmediate();
    if (this.isStale && !this.isClosed) this.refreshing = this.refresh();
    await this.refreshing;
  }

  close(): void {
    this.isClosed = true;
    clearTimeout(this.nextSurvey);
    this.stopWatching();
  }

  private async refresh(): Promise<void> {
    this.isStale = false;
    this.watchAfresh();
    this.surveyed = await this.survey();
    try {
      if (!this.isClosed) await this.session.service.refresh();
    } catch (error) {
      this.isStale = true;
      throw error;
    }
  }

  /** It leaves the service alone unless something has changed, so no call waits for it. */
  private async lookForUnreported(): Promise<void> {
    const survey = await this.survey();
    if (this.isClosed) return;
    if (survey !== this.surveyed) this.noteChange();
    this.nextSurvey.refresh();
  }

  /** The names, sizes and times of what the folders hold, and of the ignore files above them. */
  private async survey(): Promise<string> {
    const { root, paths } = this.session;
    const files = paths
      .flatMap(foldersAbove)
      .flatMap((folder) => IGNORE_FILES.map((name) => path.join(root, folder, name)));
    for (const folder of [...this.folders])
      for (const name of await fs.promises.readdir(folder).catch(() => []))
        files.push(path.join(folder, name));
    const stamps = await Promise.all(files.map(stampOf));
    return stamps.join("\n");
  }

  private stopWatching(): void {
    clearTimeout(this.quiet);
    this.folders.length = 0;
    for (const watcher of this.watchers.splice(0)) watcher.close();
  }

  private watchAfresh(): void {
    const { root, paths } = this.session;
    this.stopWatching();
    for (const folder of [".newsmark", CORRECTIONS_FOLDER, STUDY_FOLDER])
      this.watch(path.join(root, folder));
    const folders = paths.map((inner) => path.join(root, inner));
    for (const folder of folders)
      for (const entry of this.watch(folder))
        if (entry.isDirectory() && isArticleFolder(`${entry.name}/`))
          folders.push(path.join(folder, entry.name));
  }

  /** Gives what the folder holds. Where it cannot be watched, every call looks at the files again. */
  private watch(folder: string): fs.Dirent[] {
    const onChange = (): void => this.noteChange();
    this.folders.push(folder);
    try {
      this.watchers.push(fs.watch(folder, onChange).on("error", onChange));
      return fs.readdirSync(folder, { withFileTypes: true });
    } catch (error) {
      if (!isMissing(error)) this.isStale = true;
      return [];
    }
  }

  private noteChange(): void {
    this.isStale = true;
    clearTimeout(this.quiet);
    // After a failure the next call tries again, and reports it.
    this.quiet = setTimeout(() => {
      this.catchUp().catch(() => undefined);
    }, QUIET_MS);
  }
}
