"""The checker's result. What only a reader or the writer needs is worked out when asked for."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from models.prosody.books import Book
from models.prosody.findings import PAUSE, Fault, Finding, table
from models.prosody.strict import is_strict_couplet, is_strict_poem
from models.prosody.taste import couplet_notes, poem_notes

_TONE_RULES = ("alternation", "opposition", "adhesion", "ending", "couplet-ending", "three-oblique")


@dataclass
class Verdict:
    """How a piece fares in one rhyme book."""

    kind: Literal["poem", "couplet"]
    form: str  # 五绝 七绝 五律 七律 对联; also 古绝, 古体诗, 五言排律, 七言诗句 and the like
    source: Book = field(repr=False)
    lines: list[str]  # a couplet's clauses are apart by "，"
    tones: list[str]  # P, Z or ? for each character, as the metre reads it, and the line's "，"
    findings: list[Finding] = field(repr=False)
    rhyme: str = ""  # the group's full name, such as 十一尤
    scheme: str = ""  # a regulated poem's line types, such as ABCD
    title: str = ""
    banner: str = ""
    rival: "Verdict | None" = field(default=None, repr=False)  # in the other book, if none is named

    @property
    def book(self) -> str:
        return self.source.name

    @property
    def books(self) -> tuple[str, ...]:
        """This book, and the other as well where the piece is legal and fares the same in it."""
        if self.rival and self.legal and self.rival.severity == self.severity:
            return self.book, self.rival.book
        return (self.book,)

    @property
    def severity(self) -> tuple[int, int]:
        """The numbers of errors and of warnings."""
        levels = [finding.level(self.kind) for finding in self.findings]
        return levels.count("error"), levels.count("warn")

    @property
    def legal(self) -> bool:
        """No error. A 古绝 is legal too: see `form`."""
        return not self.severity[0]

    @property
    def strict(self) -> bool:
        """No error, no warning, and nothing denied to the writer: see `models.prosody.strict`."""
        if any(self.severity):
            return False
        if self.kind == "couplet":
            return is_strict_couplet(self.lines[0], self.lines[1], self.source)
        return is_strict_poem(self.lines, self.form, self.source)

    @cached_property
    def faults(self) -> list[Fault]:
        """Errors, warnings and notes, in the order of their places."""
        findings = sorted([*self.findings, *self._notes()], key=lambda each: (each.line, each.at))
        return [self._word(finding) for finding in findings]

    def _notes(self) -> Iterator[Finding]:
        plain = [line.replace(PAUSE, "") for line in self.lines]
        if self.scheme:
            yield from poem_notes(plain, self.tones, self.source)
        elif self.kind == "couplet" and len(plain[0]) == len(plain[1]):
            yield from couplet_notes(plain[0], plain[1], self.banner)

    def _word(self, finding: Finding) -> Fault:
        rule, at = table("rules")[finding.key], slice(finding.at, finding.at + 1)
        character = self.lines[finding.line].replace(PAUSE, "")[at]
        message = rule["message"].format(*finding.details, character=character)
        if finding.key in _TONE_RULES and self.source.is_spoken_level(character):
            message += table("replies")["entering"].format(character)
        return Fault(
            finding.level(self.kind), rule["rule"], finding.line + 1, finding.at + 1, message
        )
