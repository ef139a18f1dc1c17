"""Find the subjects that a text mentions, by longest match over its words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from models.understanding import tables
from models.understanding.tables import Entry
from models.understanding.words import cut

LONGEST_RUN = 5  # words in one lexicon term
# How far a match is trusted; a whole lexicon term counts 1.
PART_OF_A_WORD = 0.9
ONE_CHARACTER = 0.8
SIMILAR = 0.45
_ENGLISH_ENDING = re.compile("(?<=[a-z]{3})(?:s|ing|ed)$")


@dataclass(frozen=True)
class Mention:
    entry: Entry
    word: str
    start: int
    end: int
    trust: float = 1.0

    @property
    def guessed(self) -> bool:
        """Tell whether only similarity, or a use in verse, vouches for the word."""
        return self.trust == SIMILAR or self.entry.kind in ("title", "verse")


def find_mentions(text: str) -> list[Mention]:
    """List the mentions in reading order."""
    words, found, at = cut(text), [], 0
    while at < len(words):
        length, mention = _longest_term(words[at : at + LONGEST_RUN])
        found += [mention] if mention else _outside_lexicon(*words[at])
        at += length
    return found


def _longest_term(words: list[tuple[str, int]]) -> tuple[int, Mention | None]:
    lexicon = tables.lexicon()
    for length in range(len(words), 0, -1):
        term = "".join(word for word, _ in words[:length])
        if entry := lexicon.get(term) or lexicon.get(_ENGLISH_ENDING.sub("", term)):
            last, last_start = words[length - 1]
            trust = ONE_CHARACTER if len(term) == 1 and term.isalpha() else 1.0
            return length, Mention(entry, term, words[0][1], last_start + len(last), trust)
    return 1, None


def _outside_lexicon(word: str, start: int) -> list[Mention]:
    """Try in turn verse, place names, the word's parts, similarity and its last character."""
    if word in tables.stop_words():
        return []
    end, near = start + len(word), tables.neighbour(word)
    if entry := tables.classical(word) or (near if near and near.head == word else None):
        return [Mention(entry, word, start, end)]
    if not word.isascii() and (parts := list(_parts(word, start))):
        return parts
    if guess := near or _by_last_character(word):
        return [Mention(guess, word, start, end, SIMILAR)]
    return []


def _parts(word: str, start: int) -> Iterator[Mention]:
    """Yield the known words that open or close a compound, as 面包 does 面包师傅."""
    sizes = range(len(word) - 1, 1, -1)
    opening = next((word[:size] for size in sizes if _known(word[:size])), "")
    closing = next((word[-size:] for size in sizes if _known(word[-size:])), "")
    if len(opening) + len(closing) > len(word):
        opening = ""
    for part, at in ((opening, start), (closing, start + len(word) - len(closing))):
        if entry := _known(part):
            yield Mention(entry, part, at, at + len(part), PART_OF_A_WORD)


def _known(word: str) -> Entry | None:
    if word in tables.stop_words():
        return None
    return tables.lexicon().get(word) or tables.classical(word)


def _by_last_character(word: str) -> Entry | None:
    """A compound noun ends in its class: 鸵鸟 stays the subject, with the images of 鸟."""
    if len(word) > tables.LONGEST_SUBJECT or word[-1] not in tables.rules("reading")["classes"]:
        return None
    return tables.lexicon()[word[-1]].lent_to(word)
