"""The two rhyme books: what each says of a character, alone and beside its neighbours.

`models.training.readings` compiles the data. A character's tones are summed up in one code:

    P Z   that tone only
    Q Y   level (Q) or oblique (Y), but for the few words that say otherwise
    p z   that tone as a rule, the other unusual
    L O   both usual, the level (L) or the oblique (O) the likelier
    ?     unknown
"""

import json
import re
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

DATA = Path(__file__).parent / "data"
OLD, NEW = "平水韵", "新韵"
FILES = {OLD: "pingshui.json", NEW: "xinyun.json"}


class Reading(NamedTuple):
    likeliest: str
    usual: str
    possible: str


CODES = {
    "P": Reading("P", "P", "P"),
    "Z": Reading("Z", "Z", "Z"),
    "Q": Reading("P", "P", "P"),
    "Y": Reading("Z", "Z", "Z"),
    "p": Reading("P", "P", "PZ"),
    "z": Reading("Z", "Z", "PZ"),
    "L": Reading("P", "PZ", "PZ"),
    "O": Reading("Z", "PZ", "PZ"),
    "?": Reading("?", "PZ", "PZ"),
}
TWO_TONED = "QYpzLO"
_TWO_TONED = re.compile(f"[{TWO_TONED}]")
_SILENT = "--"


class _Codes(dict[int, str]):
    def __missing__(self, key: int) -> str:
        return "?"


@cache
def _load(name: str) -> Any:
    return json.loads((DATA / name).read_bytes())


@cache
def _simplifier() -> dict[int, int]:
    scripts = _load("scripts.json")
    return str.maketrans(scripts["traditional"], scripts["simplified"])


@cache
def _scripts() -> tuple[frozenset[str], frozenset[str]]:
    scripts = _load("scripts.json")
    return frozenset(scripts["traditional"]), frozenset(scripts["simplified only"])


def simplify(text: str) -> str:
    """Convert character by character, for look-ups only."""
    return text.translate(_simplifier())


def is_traditional(text: str) -> bool:
    old, new = _scripts()
    return not old.isdisjoint(text) and len(old.intersection(text)) > len(new.intersection(text))


def _by_word(table: dict[str, str]) -> dict[str, str]:
    return {word: value for value, words in table.items() for word in words.split()}


def _holding(table: dict[str, str], character: str) -> frozenset[str]:
    return frozenset(key for key, characters in table.items() if character in characters)


class Book:
    """One book, for one script: in traditional text 丰 is not 豐, nor 干 幹."""

    def __init__(self, name: str, traditional: bool) -> None:
        self.name = name
        self._data = _load(FILES[name])
        self._own = self._data["traditional"] if traditional else {"codes": {}, "groups": {}}
        self._traditional = traditional
        self._codes = _Codes()
        for code, characters in [*self._data["codes"].items(), *self._own["codes"].items()]:
            self._codes.update(dict.fromkeys(map(ord, characters), code))
        self.groups = cache(self._groups)

    @cached_property
    def words(self) -> dict[str, str]:
        """Two characters → the tone of each there: P, Z, x (found in both) or - (no opinion)."""
        return _by_word(self._data["words"])

    @cached_property
    def rhyme_words(self) -> dict[str, str]:
        """Two characters → the group of the second there, if it has several (两行 is 阳)."""
        return _by_word(self._data["rhyme words"])

    def code(self, character: str) -> str:
        return self._codes[ord(character)]

    def word_opinions(self, clause: str, index: int) -> str:
        """What the pairs ending and starting at `index` say of its tone, as two of P Z x -."""
        before = clause[index - 1 : index + 1] if index else ""
        after = clause[index : index + 2]
        if self._traditional:
            before, after = simplify(before), simplify(after)
        return self.words.get(before, _SILENT)[1] + self.words.get(after, _SILENT)[0]

    def codes(self, clause: str) -> str:
        """The code of each character in context: a word makes its tone the one usual reading."""
        codes = clause.translate(self._codes)
        for match in _TWO_TONED.finditer(codes):
            index = match.start()
            opinions = self.word_opinions(clause, index)
            if opinions != _SILENT:
                codes = codes[:index] + _in_context(match[0], opinions) + codes[index + 1 :]
        return codes.replace("Q", "P").replace("Y", "Z")

    def _groups(self, character: str) -> frozenset[str]:
        """The level groups in which it usually rhymes."""
        own = _holding(self._own["groups"], character)
        return own or _holding(self._data["groups"], character)

    def rare_groups(self, character: str) -> frozenset[str]:
        return _holding(self._data["rare groups"], character)

    def oblique_groups(self, character: str) -> frozenset[str]:
        return _holding(self._data["oblique groups"], character)

    def rhyme_class(self, character: str) -> str | None:
        return min(_holding(self._data["rhyme classes"], character), default=None)

    def unaided_tones(self, character: str) -> frozenset[str]:
        """The tones that it may be given with no word to go by."""
        code = self.code(character)
        if code in "LO?":
            return _holding(self._data["unaided"], simplify(character))
        return frozenset(CODES[code].usual)

    def is_spoken_level(self, character: str) -> bool:
        """Whether it is an 入声 character that Mandarin has made level, as 白 and 竹 are."""
        return character in self._data["spoken level"]

    def title(self, group: str) -> str:
        """The group's full name: 十一尤 for 尤."""
        return self._data["titles"][group]  # type: ignore[no-any-return]


@cache
def _in_context(code: str, opinions: str) -> str:
    tones = opinions.replace("-", "")
    if "x" not in tones and len(set(tones)) == 1:
        return code if CODES[code].possible == tones[0] else tones[0].lower()
    likeliest = tones.replace("x", "") + CODES[code].likeliest
    return "L" if likeliest[0] == "P" else "O"


@cache
def open_book(name: str, traditional: bool = False) -> Book:
    return Book(name, traditional)


def syllable(character: str) -> str:
    """Its level Mandarin syllable without the tone, or nothing if it has none."""
    return _syllables().get(character, "")


@cache
def _syllables() -> dict[str, str]:
    return {each: sound for sound, text in _load("syllables.json").items() for each in text}
