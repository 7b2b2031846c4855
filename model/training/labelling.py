"""Turns a labeller's words into offsets. `labelling.md` has the rules and the form."""

import re
from dataclasses import dataclass, field
from itertools import product
from typing import Any

Span = tuple[int, int]

PLAIN = str.maketrans("“”‘’`–—\xa0", "\"\"'''-- ")
SPEAKER = re.compile(r"([A-Z]{1,2}) (person|org|unnamed|anonymous|group|document) (.+)")
STATEMENT = re.compile(r"(\d+)(\??) ([A-Z+]+|-) ?([^|]*)\|([^|]*)\|([^|]+)(?:\| ?via (.+))?")
FURNITURE = re.compile(r"(\d+) (byline|caption|credit|teaser|footer)")


class Refused(Exception):
    """A line that cannot be read, or whose words are not in the text."""


def paragraphs(text: str) -> list[Span]:
    return [match.span() for match in re.finditer(r"\S[^\n]*", text)]


def gap(a: Span, b: Span) -> int:
    """The characters between two spans, negative where they overlap."""
    return max(a[0], b[0]) - min(a[1], b[1])


@dataclass
class Labels:
    """One article's labels, added a line at a time."""

    text: str
    speakers: dict[str, dict[str, Any]] = field(default_factory=dict)
    statements: list[dict[str, Any]] = field(default_factory=list)
    furniture: list[tuple[int, int, str]] = field(default_factory=list)

    def add(self, line: str) -> None:
        if match := SPEAKER.fullmatch(line):
            self.add_speaker(*match.groups())
        elif match := STATEMENT.fullmatch(line):
            self.add_statement(*match.groups())
        elif match := FURNITURE.fullmatch(line):
            self.furniture.append((*self.paragraph(match[1]), match[2]))
        else:
            raise Refused("not in the form")

    def paragraph(self, number: str, around: int = 0) -> Span:
        spans = paragraphs(self.text)
        if not number.isdigit() or not 1 <= int(number) <= len(spans):
            raise Refused(f"no paragraph {number}")
        index = int(number) - 1
        return spans[max(0, index - around)][0], spans[min(len(spans) - 1, index + around)][1]

    def occurrences(self, words: str, within: Span) -> list[Span]:
        """Where the words stand, whatever marks are among them; in another case only if need be."""
        parts = words.translate(PLAIN).replace('"', " ").split()
        pattern = r"(?<!\w)" + r"[\s\"',]+".join(map(re.escape, parts)) + r"(?!\w)"
        for flags in (re.NOFLAG, re.IGNORECASE) if parts else ():
            matches = re.compile(pattern, flags).finditer(self.text.translate(PLAIN), *within)
            if spans := [match.span() for match in matches]:
                return spans
        return []

    def find(self, words: str, *places: Span) -> list[Span]:
        for within in places:
            if spans := self.occurrences(words, within):
                return spans
        raise Refused(f"cannot find: {words.strip()}")

    def add_speaker(self, letter: str, kind: str, rest: str) -> None:
        whole = (0, len(self.text))
        if kind not in ("person", "org"):
            description, _, body = rest.partition(">")
            number, _, words = description.partition(" ")
            first = self.find(words, self.paragraph(number))[0]
            self.speakers[letter] = {"kind": kind, "descriptions": [first], "for": body.strip()}
            return
        forms, *roles = rest.split("|")
        written, _, described = forms.partition("~")
        fullest, *shorter = written.split(";")
        names = self.find(fullest, whole)
        for form in shorter:
            names += [s for s in self.occurrences(form, whole) if all(gap(s, n) >= 0 for n in names)]
        self.speakers[letter] = {
            "kind": kind,
            "names": names,
            "descriptions": [s for words in described.split(";") for s in self.occurrences(words, whole)],
            "roles": [self.role(role.strip(), names) for role in roles if role.strip()],
        }

    def role(self, written: str, names: list[Span]) -> list[Span | None]:
        """The role nearest to its holder's name, then the employer nearest to that role. One may be missing."""
        number, _, rest = written.partition(" ")
        job, _, employer = rest.partition("@")

        def nearest(words: str, anchors: list[Span]) -> Span:
            found = self.find(words, self.paragraph(number), self.paragraph(number, 1))
            return min(found, key=lambda span: min(gap(span, anchor) for anchor in anchors))

        role = nearest(job, names) if job.strip() else None
        return [role, nearest(employer, [role] if role else names)] if employer else [role]

    def said(self, words: str, within: Span, taken: list[Span]) -> Span:
        """The first free run that fits; it ends at punctuation if it can."""
        first, dots, last = words.partition(" .. ")
        runs = self.find(first, within)
        if dots:
            ends = self.find(last.strip().rstrip(".,\"”"), within)
            runs = [(a[0], b[1]) for a in runs for b in ends if b[0] >= a[0] and b[1] >= a[1]]
        free = [run for run in runs if all(gap(run, other) >= 0 for other in taken)]
        if not free:
            raise Refused(f"out of order, or overlaps another statement: {words.strip()}")
        return min(free, key=lambda run: (bool(re.match(r" \w", self.text[run[1] :])), run))

    def add_statement(
        self, number: str, optional: str, letters: str, source: str, cue: str, words: str, via: str | None
    ) -> None:
        speakers = [] if letters == "-" else letters.split("+")
        if not set(speakers) <= self.speakers.keys():
            raise Refused(f"no speaker {letters}")
        own, wider = self.paragraph(number), self.paragraph(number, 1)
        taken = [span for statement in self.statements for span in statement["spans"]]
        spans: list[Span] = []
        for piece in words.split(" + "):
            spans.append(self.said(piece, own, taken + spans))

        def outside(phrase: str) -> list[Span]:
            for within in (own, wider):
                found = self.occurrences(phrase, within)
                if free := [s for s in found if all(gap(s, other) >= 0 for other in taken + spans)]:
                    return free
            raise Refused(f"cannot find outside the statements' words: {phrase.strip()}")

        def distance(choice: tuple[Span, ...]) -> int:
            return min(gap(choice[-1], span) for span in spans) + gap(choice[0], choice[-1])

        phrases = {key: words for key, words in (("source", source), ("cue", cue)) if words.strip()}
        nearest = min(product(*map(outside, phrases.values())), key=distance) if phrases else ()
        statement = {"spans": sorted(spans), "speakers": speakers, **dict(zip(phrases, nearest, strict=True))}
        if via:
            statement["via"] = min(outside(via), key=lambda span: gap(span, spans[0]))
        if optional:
            statement["optional"] = True
        self.statements.append(statement)
