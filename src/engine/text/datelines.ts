/** The lines in which an article says where and when it was written. */
export const MONTH = String.raw`(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\.?`;
export const FULL_DATE = String.raw`(?:${MONTH} \d\d?(?:st|nd|rd|th)?,? \d{4}|\d\d?(?:st|nd|rd|th)? ${MONTH},? \d{4})`;

export const NAME = String.raw`\p{Lu}[\p{L}&]*(?:\.\p{L}+)*(?: \p{Lu}[\p{L}&]*){0,3}`;
/** "LAGOS, Nigeria (AFP) —", "(Reuters) -" or "OSLO —". */
export const DATELINE = new RegExp(
  String.raw`^(?:[\p{L}.,/'’ \d-]{0,45}\((${NAME})\) ?(?:[—–-]+|:| (?=\p{Lu}))|\p{Lu}[\p{Lu}.'’ -]{2,30}(?:, [\p{L}. ]{2,25})? ?(?:[—–]|--| - ))`,
  "u",
);
export const DATE_LINE = new RegExp(
  String.raw`^(?:(?:published|updated|posted|date)(?: on)?:? )?(?:\w+day,? )?(${FULL_DATE}|\d{4}-\d\d-\d\d)(?![^]*\p{Ll}{4}\.$)`,
  "iu",
);
