/** Imports on a thread of its own, since one large page can take seconds. */
import type { ExistingFile, ImportOptions, Input } from "../formats/import/importer";
import type { Outcome } from "../formats/import/outcome";
import { serve } from "../worker/threads";

/** The editor's side. Inputs are known by their indexes. */
export interface ImportHost extends Required<Pick<ImportOptions, "decode" | "askColumn">> {
  size(input: number): Promise<number>;
  read(input: number): Promise<Uint8Array>;
  /** The next `.news` file that is there already, or undefined after the last. */
  nextExisting(): Promise<ExistingFile | undefined>;
  create(name: string, content: string): Promise<boolean>;
  progress(share: number): void;
}

const stopping = new AbortController();

async function* existing(): AsyncGenerator<ExistingFile> {
  for (let next = await host.nextExisting(); next; next = await host.nextExisting()) yield next;
}

const functions = {
  async run(named: readonly Pick<Input, "name" | "origin">[], remedy: string): Promise<Outcome> {
    const { importArticles } = await import("../formats/import/importer");
    const inputs = named.map((input, i) => ({
      ...input,
      size: () => host.size(i),
      read: () => host.read(i),
    }));
    return importArticles(
      inputs,
      { existing, create: (name, content) => host.create(name, content) },
      {
        remedy,
        decode: (bytes, file) => host.decode(bytes, file),
        askColumn: (file, field, names) => host.askColumn(file, field, names),
        signal: stopping.signal,
        progress(share) {
          host.progress(share).catch(() => undefined);
        },
      },
    );
  },
  stop: () => stopping.abort(),
};

export type ImportFunctions = typeof functions;

const host = serve<ImportHost>(functions);
