/** The open articles. Their highlights have a thread of their own, and never wait for the rest. */
import * as vscode from "vscode";
import { isMissing } from "../../disk/files";
import type { Analysis } from "../../engine/analysis";
import type { TextCorrection } from "../../engine/corrections/placement";
import { checkDecoded, checkSize } from "../../formats/articleFile";
import { isMarkdown } from "../../formats/articlePath";
import { causeOf } from "../../formats/plainText";
import { correctionsDigest } from "../../library/corrections/assignment";
import type { Document } from "../../service/facade";
import { Pool } from "../../worker/pool";
import { Coalescer } from "../coalesce";
import { inBackground } from "../messages";
import type { RemoteService } from "./connection";
import { decode, ENCODING_REMEDY, readFile } from "./files";
import { libraryPath } from "./paths";
import type { Scope } from "./scope";

/** The analysis of one version of a document. */
export interface Highlights {
  readonly uri: vscode.Uri;
  readonly analysis?: Analysis;
  /** What was analysed. */
  readonly text?: string;
  readonly markdown?: boolean;
  /** Why there is no analysis. */
  readonly problem?: string;
  readonly documentVersion: number;
  readonly corrections: string;
}

const OPENING = 10_000;
/** Typing must pause for this long before the library is told. */
const SHARE_AFTER_MS = 100;

const hasTab = (uri: vscode.Uri): boolean =>
  vscode.window.tabGroups.all.some(({ tabs }) =>
    tabs.some(
      ({ input }) =>
        input instanceof vscode.TabInputText && input.uri.toString() === uri.toString(),
    ),
  );

/** The document to read in place of a file. The editor also keeps hidden ones, which may lag. */
export function openDocument(uri: vscode.Uri): vscode.TextDocument | undefined {
  const document = vscode.workspace.textDocuments.find(
    (one) => !one.isClosed && one.uri.toString() === uri.toString(),
  );
  const isVisible = vscode.window.visibleTextEditors.some((editor) => editor.document === document);
  const isLone = !vscode.workspace.getWorkspaceFolder(uri) && hasTab(uri);
  return isVisible || document?.isDirty || isLone ? document : undefined;
}

const withPlainLines = (text: string): string => text.replace(/\r\n?/g, "\n");

/** A saved file's text is as on disk, line ends too, so that offsets equal the command line's. */
export async function contentOf(document: vscode.TextDocument): Promise<Document> {
  const typed = document.getText();
  const markdown = document.languageId === "markdown" || isMarkdown(document.uri.path);
  checkSize(typed.length);
  if (document.isDirty || document.isUntitled) return { text: typed, markdown, isUnsaved: true };
  const bytes = await readFile(document.uri);
  checkSize(bytes.length);
  // Decoding is a round trip to the editor's window, which the next keystroke would wait for.
  const isAsTyped = Buffer.from(typed).equals(bytes);
  const decoded = isAsTyped ? typed : await decode(bytes, { encoding: document.encoding });
  const saved = checkDecoded(decoded, bytes, ENCODING_REMEDY);
  return { text: withPlainLines(saved) === withPlainLines(typed) ? saved : typed, markdown };
}

export class Documents implements vscode.Disposable {
  /** By URI. */
  readonly highlights = new Map<string, Highlights>();
  private readonly changes = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changes.event;
  private readonly pool: Pool;
  private readonly highlighting = new Coalescer();
  private readonly sharing = new Coalescer();
  /** The path and version under which the service has each document, by URI. */
  private readonly shared = new Map<string, { uri: vscode.Uri; path: string; version?: number }>();
  private readonly unshared = new Map<string, { uri: vscode.Uri; timer: NodeJS.Timeout }>();

  constructor(
    context: vscode.ExtensionContext,
    private readonly scope: Scope,
    private readonly service: () => Promise<RemoteService>,
    private readonly correctionsFor: (uri: vscode.Uri) => readonly TextCorrection[],
  ) {
    this.pool = new Pool(context.asAbsolutePath("dist/worker.js"));
    const first = vscode.window.visibleTextEditors.find(({ document }) => scope.includes(document));
    // This starts the engine while the corrections are still being read.
    if (first)
      this.pool
        .analyse({ text: first.document.getText().slice(0, OPENING) })
        .catch(() => undefined);
  }

  /** The documents that have been taken up, even those that are still being read. */
  uris(): vscode.Uri[] {
    const all = [...this.highlights, ...this.unshared, ...this.shared];
    return [...new Map<string, { uri: vscode.Uri }>(all).values()].map(({ uri }) => uri);
  }

  has(uri: vscode.Uri): boolean {
    return [this.highlights, this.unshared, this.shared].some((map) => map.has(uri.toString()));
  }

  /** For a document that has been opened, changed, saved or closed. */
  refresh(uri: vscode.Uri): void {
    const key = uri.toString();
    inBackground(this.highlight(uri));
    clearTimeout(this.unshared.get(key)?.timer);
    this.unshared.set(key, {
      uri,
      timer: setTimeout(() => inBackground(this.share(uri)), SHARE_AFTER_MS),
    });
  }

  followCorrections(): void {
    for (const { uri, corrections } of this.highlights.values()) {
      if (corrections !== correctionsDigest(this.correctionsFor(uri)))
        inBackground(this.highlight(uri));
    }
  }

  /** The highlights of a document as it now stands. */
  async current(document: vscode.TextDocument): Promise<Highlights | undefined> {
    const key = document.uri.toString();
    if (this.highlights.get(key)?.documentVersion !== document.version)
      await this.highlight(document.uri);
    return this.highlights.get(key);
  }

  /** Resolves once the service has a document as it now stands. */
  share(uri: vscode.Uri): Promise<void> {
    const key = uri.toString();
    return this.sharing.run(key, async () => {
      const isStale = this.unshared.has(key);
      clearTimeout(this.unshared.get(key)?.timer);
      this.unshared.delete(key);
      const [document, before] = [this.articleAt(uri), this.shared.get(key)];
      if (!isStale && document?.version === before?.version) return;
      const path = libraryPath(uri);
      // It is listed at once, so that it is let go of if it is closed meanwhile.
      if (document && !before) this.shared.set(key, { uri, path });
      const service = await this.service();
      if (before && before.path !== path) await service.setDocument(before.path);
      // The text is taken last. If typing went on meanwhile, an earlier one would be read again.
      const {
        analysis,
        markdown,
        corrections = "",
      } = (document && (await this.current(document))) ?? {};
      const version = document?.version;
      const content = document && (await contentOf(document).catch(() => undefined));
      const known = analysis && { analysis, markdown, corrections };
      if (content ?? before) await service.setDocument(path, content && { ...content, known });
      if (content) this.shared.set(key, { uri, path, version });
      else this.shared.delete(key);
    });
  }

  async shareAll(): Promise<void> {
    await Promise.all([...this.unshared.values()].map(({ uri }) => this.share(uri)));
    await this.sharing.idle();
  }

  dispose(): void {
    for (const { timer } of this.unshared.values()) clearTimeout(timer);
    this.pool.dispose();
    this.changes.dispose();
  }

  private articleAt(uri: vscode.Uri): vscode.TextDocument | undefined {
    const document = openDocument(uri);
    return document && this.scope.includes(document) ? document : undefined;
  }

  private highlight(uri: vscode.Uri): Promise<void> {
    return this.highlighting.run(uri.toString(), async () => {
      const [document, before] = [this.articleAt(uri), this.highlights.get(uri.toString())];
      const highlights = document && (await this.read(document, before));
      if (highlights) this.highlights.set(uri.toString(), highlights);
      else this.highlights.delete(uri.toString());
      if (!highlights || highlights !== before) this.changes.fire(uri);
      // Corrections may have arrived while it was being read.
      if (highlights) this.followCorrections();
    });
  }

  /** Gives `before` itself if that still holds, as it does after most saves. */
  private async read(
    document: vscode.TextDocument,
    before?: Highlights,
  ): Promise<Highlights | undefined> {
    const corrections = this.correctionsFor(document.uri);
    const basis = {
      uri: document.uri,
      documentVersion: document.version,
      corrections: correctionsDigest(corrections),
    };
    try {
      const { text, markdown } = await contentOf(document);
      const isUnchanged =
        before?.documentVersion === basis.documentVersion &&
        before.corrections === basis.corrections &&
        before.text === text &&
        before.markdown === markdown;
      if (isUnchanged) return before;
      const analysis = await this.pool.analyse({ text, markdown, corrections });
      return { ...basis, analysis, text, markdown };
    } catch (error) {
      return isMissing(error) ? undefined : { ...basis, problem: causeOf(error) };
    }
  }
}
