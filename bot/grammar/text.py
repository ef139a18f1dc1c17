"""A message in two spellings of one length: as typed, and folded for the patterns to read."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from bot.grammar.tables import patterns, search, table
from models.script import simplified

GAP = "\0"  # stands where words have been taken out
_QUOTES = str.maketrans(dict.fromkeys("“”„「」『』《》〈〉【】‘’", '"'))
_SELECTORS = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef]")


@dataclass
class Text:
    """`folded` is simplified and lower-case, with ASCII punctuation and one kind of quote."""

    typed: str
    folded: str

    @classmethod
    def of(cls, message: str) -> Self:
        lines = unicodedata.normalize("NFC", _SELECTORS.sub("", message)).splitlines()
        typed = "\n".join("".join(map(_visible, line)) for line in lines).strip()
        folded = simplified("".join(map(_fold, typed))).translate(_QUOTES)
        return cls(typed, folded)

    def __getitem__(self, span: slice) -> "Text":
        return Text(self.typed[span], self.folded[span])

    def find(self, name: str) -> re.Match[str] | None:
        return search(name, self.folded)

    def group(self, found: re.Match[str], name: str | int = 0) -> str:
        """Give a matched group as it was typed."""
        return self.typed[slice(*found.span(name))]

    def drop(self, found: re.Match[str]) -> None:
        """Take out a match: its groups whose names begin with `drop`, or else all of it."""
        names = [name for name in found.groupdict() if name.startswith("drop")]
        for start, end in [found.span(name) for name in names] or [found.span()]:
            if start < end:
                self.folded = self.folded[:start] + GAP * (end - start) + self.folded[end:]

    def take(self, name: str) -> Iterator[re.Match[str]]:
        """Take out every match of a named pattern, giving each in turn."""
        for pattern in patterns(name):
            for found in pattern.finditer(self.folded):
                self.drop(found)
                yield found

    def remove(self, name: str) -> bool:
        """Take out every match of a named pattern, and say whether there was one."""
        return bool(list(self.take(name)))

    def correct(self, name: str) -> None:
        """Mend the folded spelling by a table of right words and patterns for their slips."""
        for right, slips in table(name).items():
            self.folded = re.sub(slips, right, self.folded)

    def rest(self) -> str:
        """Give what has not been taken, as typed, with a space for each gap."""
        kept = (" " if f == GAP else t for t, f in zip(self.typed, self.folded, strict=True))
        return "".join(kept).strip()


def _visible(character: str) -> str:
    """Drop what cannot be seen, and give letters, digits and radicals their usual form."""
    if character.isspace():
        return " "
    category = unicodedata.category(character)
    if category in ("Cc", "Cf", "Cs"):
        return ""
    usual = unicodedata.normalize("NFKC", character)
    return usual if len(usual) == 1 and usual.isalnum() else character


def _fold(character: str) -> str:
    folded = unicodedata.normalize("NFKC", character).lower()
    return folded if len(folded) == 1 else character
