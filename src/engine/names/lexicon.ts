import { wordSet } from "../text/words";

export const HONORIFICS = wordSet(`
  mr mrs ms miss mx dr sir dame lord lady madam madame mme monsieur herr frau señor señora baroness
  cllr hon shri smt shrimati pandit datuk dato datin seri puan encik tun alhaji hajia otunba engr
  barr comrade cde maulana mufti daw adv atty
`);

export const PRONOUNS = wordSet(
  "he she it they we i you him her them his its their who which that",
);

const ROLES = wordSet(`
  president premier minister secretary chancellor governor gov senator sen sens representative rep
  reps mayor leader speaker whip chair chief head boss director executive officer ceo cfo coo cto pm
  cm founder owner manager deputy official commissioner ambassador envoy diplomat negotiator consul
  king queen prince princess emperor sultan emir sheikh pope bishop archbishop cardinal priest
  pastor rabbi imam rev reverend ayatollah cleric general gen colonel col major maj captain capt
  lieutenant lt sergeant sgt admiral adm commander cmdr marshal brig sheriff detective det inspector
  constable superintendent trooper agent judge justice magistrate prosecutor attorney lawyer counsel
  solicitor barrister coroner professor prof doctor dr lecturer researcher fellow dean principal
  teacher student scholar expert analyst adviser advisor aide consultant assistant associate partner
  member mp mla mep legislator lawmaker councillor councilor councilmember candidate nominee
  spokesperson editor reporter correspondent anchor host author writer commentator blogger publisher
  producer presenter photographer pollster actor actress singer musician star coach player striker
  goalkeeper athlete champion driver pilot nurse surgeon engineer architect chef farmer worker
  employee resident witness survivor victim voter supporter organizer organiser coordinator
  campaigner advocate volunteer administrator treasurer auditor supervisor operator investor banker
  billionaire entrepreneur tycoon curator critic veteran democrat republican mother father son
  daughter wife husband brother sister widow uncle aunt cousin friend neighbor neighbour colleague
  lady counterpart source
`);

/** A word in its plain form: lower case, no full stop. */
export const bare = (word: string): string => word.toLowerCase().replace(/\.$/, "");

export const isRole = (word: string): boolean =>
  ROLES.has(bare(word)) || /^\p{Ll}{3,}(ist|ician|arian)$|^\p{L}{4,}(wo)?man$/u.test(word);

const KIN = wordSet(`
  wife husband spouse widow widower son daughter stepson stepdaughter child mother father mom dad
  mum brother sister uncle aunt nephew niece cousin grandson granddaughter grandmother grandfather
  lady
`);

export const isKin = (word: string): boolean => KIN.has(bare(word));

const SAME_ROLE = new Map(
  `senator:sen,sens governor:gov representative:rep,reps,congressman,congresswoman general:gen
   professor:prof doctor:dr colonel:col major:maj captain:capt lieutenant:lt sergeant:sgt
   admiral:adm commander:cmdr detective:det reverend:rev chair:chairman,chairwoman,chairperson
   spokesperson:spokesman,spokeswoman adviser:advisor lawyer:attorney pope:pontiff
   minister:pm,cm,premier`
    .split(/\s+/)
    .flatMap((entry) => {
      const [role, forms] = entry.split(":");
      return forms.split(",").map((form) => [form, role] as const);
    }),
);

/** Equal for "Sen." and "senator". */
export const roleKey = (word: string): string => SAME_ROLE.get(bare(word)) ?? bare(word);

const NARROWS_ROLE = wordSet("vice deputy attorney inspector solicitor");

/** The roles among some words, each in its usual form. A vice president is no president. */
export function rolesIn(words: readonly string[]): string[] {
  return words.flatMap((word, i) => {
    if (!isRole(word) || (NARROWS_ROLE.has(bare(word)) && isRole(words[i + 1] ?? ""))) return [];
    return NARROWS_ROLE.has(bare(words[i - 1] ?? ""))
      ? `${bare(words[i - 1])} ${roleKey(word)}`
      : roleKey(word);
  });
}

export type Gender = "f" | "m";

const FEMININE = wordSet(`
  she her herself ms mrs miss madam dame lady queen princess mother wife daughter sister widow aunt
  girl actress mom mum niece granddaughter grandmother
`);
const MASCULINE = wordSet(`
  he him his himself mr sir lord king prince father husband son brother uncle boy pope dad nephew
  grandson grandfather
`);

/** Serves only to match pronouns and to tell namesakes apart. It is never shown or exported. */
export function genderOfWord(word: string): Gender | undefined {
  const plain = bare(word);
  if (
    FEMININE.has(plain) ||
    /^(|spokes|chair|congress|council|business|assembly)woman$/.test(plain)
  )
    return "f";
  return MASCULINE.has(plain) || /^(|spokes|congress|council|business|assembly)man$/.test(plain)
    ? "m"
    : undefined;
}
