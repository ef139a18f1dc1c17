"""Draw outlines: the theme's own images, extended by the words that poets put beside them."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from random import Random

from models.outline.associations import association

Usable = Callable[[str], bool]


def _draw(random: Random, ranked: Iterable[str], chosen: Sequence[str], usable: Usable) -> str:
    """Draw a word, the earlier the likelier, that shares no character with those chosen."""
    taken = set("".join(chosen))
    words = [word for word in ranked if usable(word) and taken.isdisjoint(word)]
    weights = [1 / (rank + 2) for rank in range(len(words))]
    return random.choices(words, weights)[0] if words else ""


def _companions(words: Iterable[str]) -> list[str]:
    """Rank the words that go with at least two of these; one alone leads astray."""
    votes: Counter[str] = Counter()
    for word in dict.fromkeys(words):
        for rank, companion in enumerate(association(word).companions):
            votes[companion] += 20 - rank
    return [word for word, score in votes.most_common(12) if score > 20]


def facing_word(
    word: str, images: Sequence[str], chosen: Sequence[str], random: Random, usable: Usable
) -> str:
    """Draw a word that faces this one in the corpus; those near the theme come first."""
    near = set("".join(images))
    opposites = sorted(association(word).opposites, key=lambda other: -len(near & set(other)))
    return _draw(random, opposites, [word, *chosen], usable)


def couplet_outline(images: Sequence[str], random: Random, usable: Usable) -> tuple[str, ...]:
    """Give a keyword for the upper line and the word that faces it, if verse knows one."""
    first = _draw(random, images, [], usable)
    return first, facing_word(first, images, [], random, usable)


def poem_outline(
    images: Sequence[str], lines: int, random: Random, usable: Usable, manner: Sequence[str] = ()
) -> tuple[str, ...]:
    """Give a keyword a line, in the order that poems take them. A 律诗's middle ones face.

    With the words of a poet's `manner`, half the keywords are those.
    """
    chosen: list[str] = []
    for turn in range(4 if lines == 4 else 6):
        related = _companions([*images, *chosen])
        first = (images, manner or images, images, manner or related)[turn % 4]
        last = [word for image in images for word in association(image).companions]
        draws = (_draw(random, words, chosen, usable) for words in (first, images, related, last))
        chosen.append(next(filter(None, draws), ""))
    chosen.sort(key=lambda word: association(word).place + random.gauss(0, 0.05))
    if lines == 8:
        for line in (2, 4):
            chosen.insert(line + 1, facing_word(chosen[line], images, chosen, random, usable))
    return tuple(chosen)
