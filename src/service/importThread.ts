/** Imports on a thread of its own, since one large page can take seconds. */
import type { Outcome } from "../formats/import/outcome";
import { serve } from "./threads";

/** The editor's side. Sources are known by their indexes. */
export interface ImportHost {
  size(source: number): Promise<number>;
  read(source: number): Promise<Uint8Array>;
  /** The next `.news` file that is there already, or undefined after the last. */
  nextExisting(): Promise<string | undefined>;
  create(name: string, content: string): Promise<boolean>;
  progress(share: number): void;
  askTextColumn(file: string, names: readonly string[]): Promise<string | undefined>;
}

const stopping = new AbortController();

async function* existing(): AsyncGenerator<string> {
  for (let next = await host.nextExisting(); next !== undefined; next = await host.nextExisting())
    yield next;
}

const functions = {
  async run(
    names: readonly string[],
    decoding: { encoding?: string; remedy: string },
  ): Promise<Outcome> {
    const { importArticles } = await import("../formats/import/importer");
    const sources = names.map((name, i) => ({
      name,
      size: () => host.size(i),
      read: () => host.read(i),
    }));
    return importArticles(
      sources,
      { existing, create: (name, content) => host.create(name, content) },
      {
        ...decoding,
        signal: stopping.signal,
        progress(share) {
          host.progress(share).catch(() => undefined);
        },
        askTextColumn: (file, columns) => host.askTextColumn(file, columns),
      },
    );
  },
  stop: () => stopping.abort(),
};

export type ImportFunctions = typeof functions;

const host = serve<ImportHost>(functions);
