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
    if word in tables.stop_words():
        return []
    end = start + len(word)
    if entry := tables.classical(word):
        return [Mention(entry, word, start, end)]
    near = tables.neighbour(word)
    if near and near.head == word:
        return [Mention(near, word, start, end)]
    parts = [] if word.isascii() else list(_terms_inside(word, start))
    return parts or ([Mention(near, word, start, end, SIMILAR)] if near else [])


def _terms_inside(word: str, start: int) -> Iterator[Mention]:
    """Yield the terms that open or close a compound, as 面包 does 面包师傅."""
    lexicon = tables.lexicon()
    cuts = range(len(word) - 1, 1, -1)
    head = next((word[:n] for n in cuts if word[:n] in lexicon), "")
    tail = next((word[-n:] for n in cuts if word[-n:] in lexicon), "")
    if head and len(head) + len(tail) <= len(word):
        yield Mention(lexicon[head], head, start, start + len(head), PART_OF_A_WORD)
    if tail:
        end = start + len(word)
        yield Mention(lexicon[tail], tail, end - len(tail), end, PART_OF_A_WORD)
