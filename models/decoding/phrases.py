"""Whether poets have used a phrase, or faced two words.

A small network forgets; the corpus does not.
"""

from functools import cache
from pathlib import Path

from models.screen.bloom import BloomFilter

SHIPPED = Path(__file__).parent / "data" / "phrases.bloom"
TAIL = "。"  # marks a phrase that ends its clause


@cache
def _filter() -> BloomFilter:
    return BloomFilter(SHIPPED)


def _known(phrase: str) -> bool:
    return _filter().holds_any((phrase,))


def support(clause: str, complete: bool) -> float:
    """Give a bonus in nats for the last character of a clause, by the known phrases that it ends.

    The weights are those that best predict development verse when added to the network's logits.
    """
    size = len(clause)
    if size < 2 or not _known(clause[-2:]):
        return 0.0
    bonus = 0.6 if size % 2 and not complete else 1.8  # a pair across two feet says less
    if size > 2:
        bonus += 1.1 * _known(clause[-3:]) + 1.9 * (complete and _known(clause[-3:] + TAIL))
    return bonus + 1.1 * (size > 3 and _known(clause[-4:]))


def facing_key(one: str, other: str) -> str:
    return f"{one}/{other}" if one < other else f"{other}/{one}"


def parallelism(clause: str, above: str) -> float:
    """Give a bonus for the last character of a clause, if it, or its word, has faced that above."""
    if not _known(facing_key(clause[-1], above[-1])):
        return 0.0
    return 0.5 + 1.0 * (len(clause) > 1 and _known(facing_key(clause[-2:], above[-2:])))
