"""对仗 and repeats: what facing lines may not share, and which words should answer each other."""

from collections.abc import Iterator
from functools import cache
from operator import eq

from models.prosody.books import simplify
from models.prosody.findings import Finding, table


@cache
def _synonyms() -> dict[str, int]:
    entries = table("words")["synonyms"]
    return {word: number for number, entry in enumerate(entries) for word in entry.split()}


def facing_faults(upper: str, lower: str, line: int) -> Iterator[Finding]:
    """A character facing itself, and 合掌. The lines have one length and no punctuation."""
    if any(map(eq, upper, lower)):
        for index, character in enumerate(upper):
            if character == lower[index]:
                particle = simplify(character) in table("words")["particles"]
                yield Finding("particle" if particle else "faces-itself", line, index)
    synonyms, plain = _synonyms(), simplify(upper)
    for index in range(len(upper) - 1):
        if (meaning := synonyms.get(plain[index : index + 2])) is not None:
            words = upper[index : index + 2], lower[index : index + 2]
            if words[0] != words[1] and synonyms.get(simplify(words[1])) == meaning:
                yield Finding("synonyms", line, index, words)


def _is_self_parallel(first: int, second: int, sizes: list[int]) -> bool:
    """自对: the two places match in different clauses, counting from either end."""
    places = [(n, i, size - i) for n, size in enumerate(sizes) for i in range(size)]
    (clause, head, tail), (other, other_head, other_tail) = places[first], places[second]
    return clause != other and (head == other_head or tail == other_tail)


def _unmirrored(text: str, facing: str, line: int, sizes: list[int]) -> Iterator[Finding]:
    for index, character in enumerate(text):
        first = text.index(character)
        if facing[first] != facing[index]:
            key = "self-parallel" if _is_self_parallel(first, index, sizes) else "unmirrored"
            yield Finding(key, line, index, (first + 1,))


def couplet_repeats(upper: str, lower: str, sizes: list[int]) -> Iterator[Finding]:
    """Repeats within a line must be mirrored; between the lines they may only trade places."""
    if len(set(upper + lower)) == 2 * len(upper):
        return
    yield from _unmirrored(upper, lower, 0, sizes)
    yield from _unmirrored(lower, upper, 1, sizes)
    for index, character in enumerate(lower):
        first = upper.find(character)
        if first >= 0 and upper[index] not in (character, lower[first]):
            yield Finding("shared", 1, index, (first + 1,))


def class_notes(upper: str, lower: str, line: int) -> Iterator[Finding]:
    """Numerals, colours and directions should face their own kind."""
    for index, pair in enumerate(zip(upper, lower, strict=True)):
        for name, words in table("words")["classes"].items():
            for one, other in (pair, pair[::-1]):
                if (
                    simplify(one) in words["core"]
                    and simplify(other) not in words["core"] + words["also"]
                ):
                    yield Finding("word-class", line, index, (one, other, name))


def doubling_notes(upper: str, lower: str, line: int) -> Iterator[Finding]:
    """叠字 should face 叠字."""
    for index in range(len(upper) - 1):
        pair = upper[index : index + 2], lower[index : index + 2]
        for one, other in (pair, pair[::-1]):
            if one[0] == one[1] and other[0] != other[1]:
                yield Finding("doubled", line, index, (one, other))
