import assert from "node:assert/strict";
import fc from "fast-check";
import { differencesFrom, isFault } from "../../src/library/check/differences";
import { passagesFor, quotedWords } from "../../src/library/check/passage";
import { SourceText } from "../../src/library/check/sourceText";
import { compareVersions } from "../../src/library/check/versions";

/** "honest", "tidied", "altered", or what is at stake. `draft` may have the quote in marks. */
function outcome(said, draft) {
  const span = { start: draft.indexOf("“") + 1, end: draft.length };
  const quote = quotedWords(draft, [span]);
  const [passage] = passagesFor(quote, [new SourceText(said, () => ({ citations: [] }) as never)]);
  const differences = differencesFrom(draft, quote, passage);
  const faults = differences.filter(isFault);
  if (faults.length) return faults.find(({ stake }) => stake)?.stake ?? "altered";
  return differences.some(({ tidied }) => tidied) ? "tidied" : "honest";
}

/** "{a|b}" is a in the source and b in the quote, and "{a}" is in the source alone. */
const sides = (line) =>
  [0, 1].map((side) => line.replace(/\{([^}]*)\}/g, (_, both) => both.split("|")[side] ?? ""));

const TABLE = {
  honest: [
    "The rate is {3¾|3.75} percent this year",
    "The rate is {3 3/4|3¾} percent this year",
    "The rate is {1-1/2|one and a half} percent this year",
    "The rate is {three point two five|3.25} {per cent|%} this year",
    "The rate rose by {¼|a quarter} point this year",
    "The rate is {0.50|.5} percent this year",
    "The tunnel cost {$3.2 billion|$3.2bn} in the end",
    "The tunnel cost {half a million pounds|£500k} in the end",
    "The tunnel cost {two and a half million euros|€2.5m} in the end",
    "The tunnel opened in {nineteen eighty-four|1984} at last",
    "The tunnel opened on the {twenty-first|21st} of June",
    "The alarm rang at {nine fifteen|9:15} that morning",
    "The alarm rang at {9.15pm|9:15 p.m.} that day",
    "The alarm rang at {nine|9:00} that morning",
    "The alarm rang at {9:15|9.15} that morning",
    "The tunnel opened on {June third|June 3} at last",
    "The rate rose by {half a|½} point this year",
    "The water was {minus two|−2} degrees that morning",
    "The work takes {six to eight|6–8} weeks in summer",
    "We {cannot|can not} dig in the winter",
    "We dug {(Laughter) }all through the winter",
    "We dug {the tunnel|[the tunnel](https://example.org/a)} all winter",
    "We dug it {then|[in 2019]} with our hands",
    "{I don't deny that }the lock is leaking badly",
    "{There is no doubt that }the lock is leaking badly",
    "{It is no secret that }the lock is leaking badly",
    "{I don't want to alarm you, but }the lock is leaking badly",
    "{We had no warning and }the lock is leaking badly",
    "{No, }the lock is leaking badly",
    "{I don't know, honestly, }the lock is leaking badly",
    "{we never had a survey so let me say it plainly }the lock is leaking badly",
    "{Nobody disputes that }the lock is leaking badly",
    "{The keeper claims that “}the lock is leaking badly",
    "{The keeper said it was wrong to “}open the lock at night",
    "{That is not so. }The lock is leaking badly",
    "{An official who was not named said “}the lock is leaking badly",
    "{I deny that |She denied that “}the lock is leaking badly",
    "{I do not think |She did not believe that “}the lock is leaking badly",
    "{If it rains |If the weather turns, “}we will close the lock",
    "{If you look at the gauge, }the lock is leaking badly",
    "{Even if it rains, }we will open the lock",
    "If it rains, {if we see|…} Mill Brook rise, we will close the lock",
    "{It may flood if it rains, but }we will open the lock",
    "We will close the lock{. If it rains, we will go home}",
    "{Fewer than |Fewer than “}40 boats came through the lock",
    "We saw {<|less than }5 boats that day",
    "{>> }5 boats came through the lock",
    "{We’re|We're} closing the lock today",
  ],
  tidied: [
    "We had, {you know, }three boats that year",
    "We had {like }a whole fleet that year",
    "We had, {I mean, like, }three boats that year",
    "That year was {like }really hard for us",
    "we had {you know }three boats that year",
    "Last year {we had, we had }we had three boats",
    "Last year we {bou- }bought three boats",
    "Last year {we sold- }we bought three boats",
    "Last year {we were -- }we bought three boats",
    "Last year {I have, }I actually have bought boats",
    "Last year {I didn't, }I didn't buy boats",
    "Last year {the, }we bought three boats",
  ],
  altered: [
    "The harbour was {like }a battlefield that night",
    "They treated us {like }cattle that night",
    "The old crew are {like }family to me",
    "That night was {like }war on the quay",
    "The crews fled {like }cowards.",
    "The hall will reopen {(if the noise stops) }in the spring",
    "It looked {like }smoke from the quay",
    "The crews, as {you know, }have gone home",
    "We will rebuild — {if we can — }before the winter",
    "We will cut jobs and {we will cut pay — }we will cut costs",
    "That year {we lied, }we apologised and moved on",
    "The quay {(apart from the steps) }is safe to use",
    "{If it rains, }we will close the lock",
    "{if it rains }we will close the lock",
    "{If }the lock is leaking badly{, we will close it}",
    "{As long as the rain lasts, }boats must wait outside",
    "{She asked whether }the lock is leaking badly",
    "We will close the lock{ unless the rain stops}",
    "We will close the lock{, but only if we must}",
    "We tried. {If it rains,|…} we will close the lock",
    "They know {we're|were} the owners of the lock",
    "They say {we'll|well} pay for the lock",
  ],
  remark: ["We voted for the plan {|(a foolish plan) }and went home"],
  number: [
    "The alarm rang at {9:15|9:50} that morning",
    "The alarm rang at {9:15|9}",
    "The water was {-2|2} degrees that morning",
    "{-}2 degrees is too cold to dive",
    "The fund stood at {-$2m|$2m} last year",
    "The work takes {6-8|68} weeks in summer",
    "The work takes {6-8|6.8} weeks in summer",
    "The work will take 6{-8 weeks}",
    "{It takes 6 to }8 weeks in the summer",
    "The rate is {3¾|3} percent this year",
    "The rate is {.5|5} percent this year",
    "The tunnel cost {$3 million|$3bn} in the end",
    "The tunnel cost {$3 million|£3 million} in the end",
    "The tunnel cost {fifty|[15]} million in the end",
    "We ran {roughly }ten boats that year",
    "{Less than }half of the boats came back",
    "{Fewer than |More than “}40 boats came through the lock",
    "{Up to }40 boats came through the lock",
    "{Almost }every boat came through the lock",
    "That year we saw {no more than|…} 40 boats come through",
    "The lock will cost us 5{ percent more}",
    "We saw {<}5 boats that day",
    "We saw {>|<}5 boats that day",
    "{≥}5 boats came through the lock",
    "We saw 40{+} boats that day",
    "We lost {two, three|23} boats that year",
  ],
  negation: [
    "{I reject the suggestion that }the lock is leaking badly",
    "{There is no evidence at all that }the lock is leaking badly",
    "{No engineer I have met believes }the lock is leaking badly",
    "{It would be wrong to say }the lock is leaking badly",
    "{It is a myth that }the lock is leaking badly",
    "{I'm not saying, you know, that }the lock is leaking badly",
    "{I never told Mr. Hale that }the lock is leaking badly",
    "{I never said: “}the lock is leaking badly",
    "{The keeper denied that “}the lock is leaking badly",
    "{I would not go so far as to say }the lock is leaking badly",
    "{I never said\n\n}I left the lock open",
    "{I take issue with the notion that }the lock is leaking badly",
    "{I doubt }the lock is leaking badly",
    "{I do not [00:01:09] think }the lock is leaking badly",
    "{Some people say }the lock is leaking badly{. That is simply not true.}",
    "They call it safe. {(It is not.) }We sail on Monday",
    "{None of }our locks are leaking badly",
    "Whatever they say {I deny that|…} the lock is leaking badly",
    "Will I resign? I certainly will{ not}",
    "The paint is {non-}toxic to the fish",
    "We will {|[not] }open the lock today",
    "We were {not able|notable} to open the lock",
  ],
};

describe("a quote set against what was said", () => {
  for (const [expected, lines] of Object.entries(TABLE))
    for (const line of lines)
      it(`${expected}: ${JSON.stringify(line)}`, () => {
        const [said, draft] = sides(line);
        assert.equal(outcome(said, draft), expected);
      });
});

describe("a version set against the fullest", () => {
  const stakes = (line) => {
    const [fullest, version] = sides(line);
    return compareVersions(version, fullest).flatMap(({ stake }) => stake ?? []);
  };

  it("has the same things at stake as in a check", () =>
    assert.deepEqual(
      [
        "The tunnel will cost {$70 million|$70 billion} to dig.",
        "{I do not believe }the tunnel will be dug in time.",
        "{As I told Henrik, }the tunnel will cost {$70 million|$70m} to dig.",
      ].map(stakes),
      [["number"], ["negation"], []],
    ));

  it("keeps all of the version's words and marks", () => {
    const version = "Yes, the tunnel (sadly) will cost “£7m”, or more.";
    const differences = compareVersions(
      version,
      "The tunnel will cost £9m, or more. We regret it.",
    );
    const quoted = differences.map((difference) => difference.quoted).filter(Boolean);
    assert.equal(quoted.join(" "), version);
  });
});

describe("any wording", () => {
  const PIECES =
    `we not never deny that say like you know I mean , . … - — “ ” ( ) [ ] 3 3-5 -4 4¼ 9:15
    $ £2m twenty one a half and point million to un- lock gate`.split(/\s+/);
  const wording = fc
    .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 14 })
    .map((pieces) => `Boats ${pieces.join(" ")} sailed`);

  it("has no fault against itself, and keeps its words against any other", () =>
    fc.assert(
      fc.property(wording, wording, (one, other) => {
        assert.deepEqual(compareVersions(one, one).filter(isFault), []);
        const quoted = compareVersions(one, other).map((difference) => difference.quoted);
        assert.equal(quoted.join("").replaceAll(" ", ""), one.replaceAll(" ", ""));
      }),
      { seed: 22, numRuns: 500 },
    ));
});
