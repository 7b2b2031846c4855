/** Tells a story that has been seen before. In doubt it is new: a repeat is easier to mend than a loss. */
import { digest } from "../../engine/text/offsets";
import { sharedWording, sketchOf } from "../../engine/text/sketch";
import { wordKeys } from "../../engine/text/words";
import { isBefore, readDate } from "../../library/dates";
import type { Story } from "./record";

/** Where a story was seen. */
export interface Sighting {
  readonly place: string;
  /** The imported file that has it. Undefined for an article that was there already. */
  readonly input?: object;
}

export interface Twin extends Sighting {
  /** What the two have in common. */
  readonly shared: string;
}

const ADDRESS = /^(?:https?:\/\/)?(?:www\.)?([^\s/?#.]+\.[^\s/?#]+)([/?#].*)/i;
/** A site may count its visitors so. After "#/" or "#!" comes a page, and not a place in one. */
const NO_PART_OF_ADDRESS = /#(?![/!]).*|[?&]utm_\w+=[^&#]*/g;
/** An address may be used again, or stand for a whole live report. */
const SAME_STORY = 0.6;

/** Undefined for a site's front page, and for what is no URL. */
function addressOf({ url = "" }: Story): string | undefined {
  const [, host = "", rest = ""] = ADDRESS.exec(url.trim()) ?? [];
  const page = rest.replace(NO_PART_OF_ADDRESS, "").replace(/\/$/, "");
  return page ? host.toLowerCase() + page : undefined;
}

const MINUS_SIGN = /(?<![^\s(])[-−–](?=\d)/g;

const wordsOf = (text: string): string => wordKeys(text.replace(MINUS_SIGN, "minus ")).join(" ");

/** Equal for one story in two files, whatever their marks and line ends. */
const wordingOf = ({ title = "", outlet = "", text }: Story): string =>
  digest([title, outlet, text].map(wordsOf).join("\n"));

const dateOf = ({ date = "" }: Story): string | undefined => readDate(date);

export class SeenStories {
  private readonly byId = new Map<string | undefined, Sighting>();
  private readonly byWording = new Map<string, (Sighting & { date?: string })[]>();
  private readonly byAddress = new Map<string | undefined, Sighting & { sketch: number[] }>();
  /** The last imported file to have a copy of a story at each address. */
  private readonly copiedBy = new Map<string | undefined, object>();

  add(story: Story, id: string | undefined, sighting: Sighting): void {
    const [address, wording] = [addressOf(story), wordingOf(story)];
    if (id) this.byId.set(id, sighting);
    const alike = this.byWording.get(wording) ?? [];
    alike.push({ ...sighting, date: dateOf(story) });
    this.byWording.set(wording, alike);
    if (address) this.byAddress.set(address, { ...sighting, sketch: sketchOf(story.text) });
  }

  /**
   * One file's records that share only an address, such as a story's versions, are all wanted. That
   * holds too where an earlier run brought in some of them.
   */
  twinOf(story: Story, id: string, input: object): Twin | undefined {
    const address = addressOf(story);
    const copy = this.copyOf(story, id);
    if (copy) {
      this.copiedBy.set(address, input);
      return copy;
    }
    const addressed = this.byAddress.get(address);
    if (!addressed || [addressed.input, this.copiedBy.get(address)].includes(input))
      return undefined;
    const isAlike = sharedWording(addressed.sketch, sketchOf(story.text)) >= SAME_STORY;
    return isAlike ? { ...addressed, shared: "URL and most of the text" } : undefined;
  }

  private copyOf(story: Story, id: string): Twin | undefined {
    const alike = this.byWording.get(wordingOf(story)) ?? [];
    const own = dateOf(story);
    // A notice that is printed every week is that many stories.
    const worded = alike.find(({ date }) => !isBefore(date, own) && !isBefore(own, date));
    if (worded) return { ...worded, shared: "headline, outlet and text" };
    const imported = this.byId.get(id);
    return imported && { ...imported, shared: "import-id" };
  }
}
