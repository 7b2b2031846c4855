import * as vscode from "vscode";
import type { Analysis } from "../engine/analysis";
import { append } from "../engine/collections";
import type { Span } from "../engine/text/span";
import type { Feature } from "./feature";
import { prompts } from "./prompts";
import { setting } from "./settings";
import { rangeOf } from "./targets";
import type { Workspace } from "./workspace/workspace";

const colour = (name: string): vscode.ThemeColor => new vscode.ThemeColor(`newsmark.${name}`);

const underline = (
  name: string,
  borderStyle: string,
  width: number,
): vscode.DecorationRenderOptions => ({
  borderColor: colour(name),
  borderStyle,
  borderWidth: `0 0 ${width}px 0`,
});

const badge = (contentText: string, name: string): vscode.DecorationRenderOptions => ({
  after: { contentText, color: colour(name), fontWeight: "bold", margin: "0 0.15em" },
});

/** Kinds differ in line as well as in hue. */
const STYLES = {
  people: { ...underline("person", "solid", 2), color: colour("person") },
  places: { ...underline("place", "dashed", 2), color: colour("place") },
  organizations: underline("organization", "dotted", 1),
  quotations: {
    backgroundColor: colour("quotation"),
    overviewRulerColor: colour("quotation"),
    overviewRulerLane: vscode.OverviewRulerLane.Left,
  },
  paraphrases: { backgroundColor: colour("paraphrase") },
  confirmed: badge("✓", "confirmed"),
  corrected: badge("✎", "corrected"),
} satisfies Record<string, vscode.DecorationRenderOptions>;

type Style = keyof typeof STYLES;

const NAME_STYLES = {
  person: "people",
  unnamed: "people",
  place: "places",
  organization: "organizations",
} as const;
/** A longer article is painted around what is on screen, and again as it scrolls. */
const MOST_PAINTED = 2000;
const MARGIN_LINES = 40;

function spansByStyle({ entities, mentions, quotes }: Analysis): Map<Style, Span[]> {
  const spans = new Map<Style, Span[]>();
  const shown = new Set(
    Object.values(NAME_STYLES as Record<string, Style>)
      .concat("quotations", "paraphrases")
      .filter((kind) => setting(`newsmark.highlight.${kind}`)),
  );
  for (const mention of mentions) {
    const style = NAME_STYLES[entities[mention.entity].type];
    if (!shown.has(style)) continue;
    append(spans, style, mention);
    if (mention.correction) append(spans, "corrected", mention);
  }
  for (const quote of quotes) {
    if (shown.has("quotations")) for (const span of quote.marked) append(spans, "quotations", span);
    if (shown.has("paraphrases") && quote.kind !== "direct")
      for (const span of quote.spans) append(spans, "paraphrases", span);
    if (
      quote.status !== "automatic" &&
      shown.has(quote.kind === "indirect" ? "paraphrases" : "quotations")
    )
      append(spans, quote.status, quote.spans[quote.spans.length - 1]);
  }
  return spans;
}

/**
 * Paints every visible editor. Between an edit and its analysis, the editor moves the old
 * highlights along.
 */
export function highlights(workspace: Workspace): Feature {
  const types = Object.entries(STYLES).map(([style, options]) => ({
    style: style as Style,
    type: vscode.window.createTextEditorDecorationType({
      ...options,
      rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
    }),
  }));
  const isLong = (analysis: Analysis | undefined): analysis is Analysis =>
    !!analysis && analysis.mentions.length + analysis.quotes.length > MOST_PAINTED;
  const analysisOf = ({ document }: vscode.TextEditor): Analysis | undefined =>
    workspace.documents.highlights.get(document.uri.toString())?.analysis;

  const paint = (editor: vscode.TextEditor): void => {
    const entry = workspace.documents.highlights.get(editor.document.uri.toString());
    if (entry && entry.documentVersion !== editor.document.version) return;
    const analysis = analysisOf(editor);
    const spans = analysis && spansByStyle(analysis);
    const [top, bottom] = [
      editor.visibleRanges.at(0)?.start.line ?? 0,
      editor.visibleRanges.at(-1)?.end.line ?? 0,
    ];
    const [from, to] = isLong(analysis)
      ? [
          analysis.lineStarts[Math.max(0, top - MARGIN_LINES)],
          analysis.lineStarts.at(bottom + MARGIN_LINES) ?? Infinity,
        ]
      : [0, Infinity];
    for (const { style, type } of types) {
      const near = spans?.get(style)?.filter(({ start, end }) => end >= from && start <= to) ?? [];
      editor.setDecorations(type, analysis ? near.map((span) => rangeOf(analysis, span)) : []);
    }
  };
  const paintAll = (): void => vscode.window.visibleTextEditors.forEach(paint);
  return {
    commands: {
      async toggleHighlights() {
        const kinds = ["people", "places", "organizations", "quotations", "paraphrases"];
        const items = kinds.map((kind) => ({
          name: kind,
          label: kind[0].toUpperCase() + kind.slice(1),
          picked: setting<boolean>(`newsmark.highlight.${kind}`),
        }));
        const picked = await prompts().showQuickPick(items, {
          canPickMany: true,
          title: "Highlight",
        });
        if (!picked) return;
        const settings = vscode.workspace.getConfiguration("newsmark.highlight");
        for (const item of items.filter((one) => picked.includes(one) !== one.picked)) {
          await settings.update(
            item.name,
            !item.picked,
            settings.inspect(item.name)?.workspaceValue === undefined,
          );
        }
      },
    },
    disposables: [
      ...types.map(({ type }) => type),
      workspace.documents.onDidChange((uri) =>
        vscode.window.visibleTextEditors
          .filter(({ document }) => document.uri.toString() === uri.toString())
          .forEach(paint),
      ),
      vscode.window.onDidChangeVisibleTextEditors(paintAll),
      vscode.window.onDidChangeTextEditorVisibleRanges(
        ({ textEditor }) => isLong(analysisOf(textEditor)) && paint(textEditor),
      ),
      vscode.workspace.onDidChangeConfiguration(
        (change) => change.affectsConfiguration("newsmark.highlight") && paintAll(),
      ),
    ],
  };
}
