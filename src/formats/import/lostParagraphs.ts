/** Readability drops parts of a story that have many links, or stand apart. This puts them back. */
import { append, groupBy, sum } from "../../engine/collections";
import { oneLine } from "../../engine/text/words";

export interface Block {
  readonly text: string;
  /** The same for the blocks that one template made. */
  readonly setting: string;
  readonly article: Element | null;
  /** A block that is mostly a link leads to another story. */
  readonly isLink: boolean;
}

const SETTING_DEPTH = 3;
const FEWEST_KEPT = 2;
const HIDDEN = '[hidden], [aria-hidden="true"], [style*="display:none"], [style*="display: none"]';

/** Readability may keep a paragraph without a button or a note in it, so it is known by its ends. */
const endsOf = (text: string): string[] => [text.slice(0, 40), text.slice(-40)];

function settingOf(block: Element): string {
  const names = [block.tagName === "P" ? block.className : ""];
  for (let at = block.parentElement; at && names.length <= SETTING_DEPTH; at = at.parentElement)
    names.push(`${at.tagName}.${at.className}`);
  return names.join(" ");
}

/** Take these before Readability changes the tree. */
export const blocksOf = (document: Document): Block[] =>
  [...document.querySelectorAll("p, h2, h3")]
    .filter((block) => !block.querySelector("br, p, div, script, style") && !block.closest(HIDDEN))
    .map((block) => {
      const text = oneLine(block.textContent);
      const linked = sum([...block.querySelectorAll("a")].map((link) => link.textContent.length));
      return {
        text,
        setting: settingOf(block),
        article: block.closest("article"),
        isLink: linked > text.length / 2,
      };
    })
    .filter(({ text }) => text);

/** Adds each block that stands among those kept, and is set as they are. */
export function withLostParagraphs(story: string, blocks: readonly Block[]): string {
  const paragraphs = story.split("\n\n");
  const kept = new Set(paragraphs);
  const keptEnds = new Set(paragraphs.flatMap(endsOf));
  const isKept = ({ text }: Block): boolean => kept.has(text);
  const isLost = ({ text, isLink }: Block): boolean =>
    !isLink && !endsOf(text).some((end) => keptEnds.has(end));
  const bySetting = groupBy(blocks.filter(isKept), ({ setting }) => setting);
  const last = blocks.findLastIndex(isKept);
  const lostAfter = new Map<string | undefined, string[]>();
  let previous: Block | undefined;
  for (const [i, block] of blocks.entries()) {
    const peers = bySetting.get(block.setting) ?? [];
    const isAmongKept =
      (previous && i < last) || (block.article && block.article === peers.at(0)?.article);
    if (isKept(block)) previous = block;
    else if (peers.length >= FEWEST_KEPT && isAmongKept && isLost(block))
      append(lostAfter, previous?.text, block.text);
  }
  const restored = (after: string | undefined): string[] => lostAfter.get(after)?.splice(0) ?? [];
  return [...restored(undefined), ...paragraphs.flatMap((text) => [text, ...restored(text)])].join(
    "\n\n",
  );
}
