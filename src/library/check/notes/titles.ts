/** Two titles for one person, of which nobody holds both at once. */
import { groupBy } from "../../../engine/collections";
import { peopleNamed, type Rule } from "./rule";

/** Each line is a set of posts that exclude each other, with their short forms. */
const RIVAL_POSTS = [
  "Senator|Sen. Representative|Rep.|Congressman|Congresswoman Governor|Gov. Mayor " +
    "Councillor|Councilor|Councilman|Councilwoman",
  "Sergeant|Sgt. Lieutenant|Lt. Captain|Capt. Major|Maj. Colonel|Col. Corporal|Cpl.",
].map((line) => line.split(" ").map((post) => post.split("|")));
const LAST_WORDS = /(\S+) +(\S+) $/;
/** A post that was, may be, or is part of a longer one. */
const QUALIFIER = /^(former|ex|then|onetime|retired|future|acting|deputy|lt|lieutenant|state)\b/i;

export const titles: Rule = ({ text, analysis }) =>
  [...groupBy(peopleNamed(analysis), ({ entity }) => entity).values()].flatMap((mentions) => {
    const titled = mentions.flatMap((mention) => {
      const before = ` . ${text.slice(Math.max(0, mention.start - 60), mention.start)}`.replace(
        /\s/g,
        " ",
      );
      const [, qualifier = "", title = ""] = LAST_WORDS.exec(before) ?? [];
      return QUALIFIER.test(qualifier) || /former/i.test(before) ? [] : { mention, title };
    });
    return RIVAL_POSTS.flatMap((posts) => {
      const held = titled
        .map((one) => ({ ...one, post: posts.find((forms) => forms.includes(one.title)) }))
        .filter(({ post }) => post);
      const other = held.find(({ post }) => post !== held[0].post);
      if (!other) return [];
      return {
        ...other.mention,
        message: `${other.mention.text} is “${other.title}” here, and “${held[0].title}” earlier.`,
      };
    });
  });
