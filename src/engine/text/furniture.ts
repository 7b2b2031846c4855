/** Paragraphs that belong to the page and not to the story. */
export type FurnitureKind = "byline" | "caption" | "credit" | "teaser" | "footer";

export const MONTH = String.raw`(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\.?`;
export const FULL_DATE = String.raw`(?:${MONTH} \d\d?(?:st|nd|rd|th)?,? \d{4}|\d\d?(?:st|nd|rd|th)? ${MONTH},? \d{4})`;

/** Captions open with a dated scene in the present tense. */
const SCENE = new RegExp(
  String.raw`^(?!(?:(?!\d{4}\. ).)*\b(?:said|told|was|were|had)\b)[^"“]{0,160}?(?<!\b(?:to|will|would|the|a|his|her|their) )\b(?:(?:speak|walk|stand|sit|attend|arrive|hold|pose|gather|wave|listen|look|talk|wait|greet|shake|gesture|smile|carr(?:y|ie)|deliver|participate|react)s?|(?:watch|address|march)(?:es)?|testifies|(?:is|are) (?:seen|shown|pictured))\b(?! (?:\w+ed|began|broke|took|fell|will)\b)[^"“]{0,200}?${FULL_DATE}(?:\.|,? in\b)`,
);

const FORMS: readonly (readonly [FurnitureKind, longest: number, RegExp])[] = [
  [
    "teaser",
    250,
    /^[([]? ?(related( (articles?|stor(y|ies)|content|coverage|video))\b|(related|read( (more|also|next))?|also (read|see|on \w+)|see (also|more)|watch|more|recommended|don['’]t miss) ?[:|»–—-])/i,
  ],
  ["teaser", 200, /^\[ ?\p{Lu}[^\]]{15,}[^.\]] ?\]$/u],
  [
    "teaser",
    80,
    /^(more (from|on|stories)|read (more|the full|next)|you (may|might) also like|trending( now)?)\b[^.]*\.{0,3}$/i,
  ],
  [
    "credit",
    200,
    /^[([]?(©|ⓒ|\(c\) |copyright (©|\(c\)|\d{4})|image (copyright|source|credit)|(photos?|photographs?|images?|pictures?|illustrations?|credit|source)( credit| courtesy)?(:| by ))/i,
  ],
  [
    "credit",
    300,
    /\bcontributed (reporting|to (this|the) (report|story|article))|^[(—– -]*((additional )?reporting|writing|editing|edited|with (assistance|files|reporting)) (by|from) /i,
  ],
  [
    "footer",
    300,
    /^[-– (]*(sign up (for|to)|subscribe (to|now|for|here)|click (here|for)|follow (@|(us|him|her|them|\S+ \S+) (on|at) )|share this|send tips|this (story|article) (was|has been|is|originally|first)|the (views|opinions) expressed)|all rights reserved|^(advertisement|story continue[sd] below|continue reading)\b.{0,40}$/i,
  ],
  [
    "byline",
    120,
    /^(By|BY|Written by|Words by|Byline):? (\p{Lu}[\p{L}.'’-]* ?){2,4}($|[,|/(–—-]|and |AND |& |in |for )(?!.*\p{Ll}{3}\.$)/u,
  ],
  [
    "caption",
    600,
    /^(FILE( PHOTO)? ?[-–—:]|(image |photo |media )?caption\b|pictured[:,]|enlarge this image|in this [^.]{0,40}\b(photo|image)\b)/i,
  ],
  [
    "caption",
    600,
    /(\((AP |AFP |File )?Photo\b[^)]*\)|\bPhoto(graph)?: [^.]{2,60}|Getty Images\)?|\bREUTERS\/[^.]{2,60}|\/(AP|AFP|EPA|Reuters)\)?|hide caption)\.?$|, (left|right|cent(er|re)), \p{Ll}+s\b|\([LRC]\) /u,
  ],
  ["caption", 600, SCENE],
];

/** Judges a paragraph, given on one line, by its general form. */
export const furnitureKind = (line: string): FurnitureKind | undefined =>
  FORMS.find(([, longest, form]) => line.length <= longest && form.test(line))?.[0];
