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
    """Rank the words that go with these, first those that go with several."""
    votes: Counter[str] = Counter()
    for word in words:
        for rank, companion in enumerate(association(word).companions):
            votes[companion] += 20 - rank
    return [word for word, _ in votes.most_common(12)]


def facing_word(word: str, chosen: Sequence[str], random: Random, usable: Usable) -> str:
    return _draw(random, association(word).opposites, [word, *chosen], usable)


def couplet_outline(images: Sequence[str], random: Random, usable: Usable) -> tuple[str, ...]:
    """Give a keyword for the upper line and the word that faces it."""
    paired = [image for image in images if association(image).opposites]
    first = _draw(random, paired or images, [], usable)
    return first, facing_word(first, [], random, usable)


def poem_outline(
    images: Sequence[str], lines: int, random: Random, usable: Usable
) -> tuple[str, ...]:
    """Give a keyword a line, in the order that poems take them. A 律诗's middle ones face."""
    chosen: list[str] = []
    for turn in range(4 if lines == 4 else 6):
        own = "" if turn % 4 == 3 else _draw(random, images, chosen, usable)
        chosen.append(own or _draw(random, _companions([*images, *chosen]), chosen, usable))
    chosen.sort(key=lambda word: association(word).place + random.gauss(0, 0.05))
    if lines == 8:
        for line in (2, 4):
            chosen.insert(line + 1, facing_word(chosen[line], chosen, random, usable))
    return tuple(chosen)
